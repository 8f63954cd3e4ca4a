import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from storyboards.accounts.members import set_role
from storyboards.board.pages import SERIES_TABS, VERSION_TABS
from storyboards.board.policy import POLICY
from storyboards.models import Issue, Series
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.review.versions import create_version


@pytest.fixture
def private_pages(series, issue):
    version = create_version(issue_id=issue.pk, name="</script><b>Round 1")
    return [
        *(f"/versions/{version.pk}/{end}" for end in VERSION_TABS.values()),
        f"/issues/{issue.pk}/",
        f"/issues/{issue.pk}/comic/",
        *(f"/series/{series.pk}/{tab}/" for tab in SERIES_TABS),
    ]


def test_every_page_needs_a_login(client, private_pages):
    for path in ("/", "/queue/", "/account/", *private_pages):
        assert client.get(path).url == f"/sign-in/?next={path}"


def test_a_series_pages_are_for_its_members(client, django_user_model, series, private_pages):
    user = django_user_model.objects.create_user("ada")
    client.force_login(user)
    assert {client.get(path).status_code for path in private_pages} == {404}
    assert series.name not in client.get("/").text

    set_role(series_id=series.pk, user=user, role="viewer")
    for path in ("/", *private_pages):
        page = client.get(path)
        assert series.name in page.text
        assert page["Content-Security-Policy"] == POLICY
    assert client.get("/queue/").context["config"]["editable"] == []


def test_only_an_owner_is_offered_a_deleted_series(client, django_user_model, owner, series, private_pages):
    editor = django_user_model.objects.create_user("ada")
    set_role(series_id=series.pk, user=editor, role="editor")
    delete(Series, series.pk)
    client.force_login(editor)
    assert series.name not in client.get("/").text

    client.force_login(owner)
    assert f"Restore {series.name}" in client.get("/").text
    assert {client.get(path).status_code for path in private_pages} == {404}


def test_names_stay_text(client, owner, series, issue, private_pages):
    edit(Series, series.pk, {"name": "</title><b>Ferry"})
    edit(Issue, issue.pk, {"title": "</script><b>Crossing"})
    client.force_login(owner)
    for path in ("/", *private_pages):
        page = client.get(path).text
        assert "&lt;b&gt;Ferry" in page
        assert "<b>" not in page


def test_every_file_that_a_page_names_exists(client, owner, private_pages):
    client.force_login(owner)
    pages = [client.get(path).text for path in ("/", "/queue/", *private_pages)]
    named = {name for page in pages for name in re.findall(r'"/static/([^"]+)"', page)}
    assert "board/js/core/dom.js" in named
    assert [name for name in named if not finders.find(name)] == []


def test_no_script_turns_text_into_markup():
    scripts = list(Path(finders.find("board/js")).rglob("*.js"))
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|setHTML|srcdoc")
    assert scripts
    assert [path.name for path in scripts if sinks.search(path.read_text())] == []
