"""A form writes the fields that its operator changed, and no others."""

from django.contrib.auth.models import Group, Permission, User

from storyboards.accounts.members import set_role
from storyboards.models import Issue, Member, Shot
from storyboards.records.editing import edit
from tests.forms import admin_url, form_values, open_form
from tests.jobs import fresh


def test_saving_again_after_a_conflict_keeps_what_only_the_colleague_changed(admin_client, wide, close):
    url = admin_url(Shot, "change", close.pk)
    form = open_form(admin_client, url) | {"description": "Mine."}
    theirs = {
        "size": "pov",
        "characters": ["ADA", "BO"],
        "dialogue": [{"line": "Now!"}],
        "duration_frames": 7,
    }
    edit(Shot, close.pk, {**theirs, "continues": wide, "description": "Theirs."})

    page = admin_client.post(url, form)
    assert "Their description: Theirs." in page.text
    assert "Their size" not in page.text
    assert form_values(page)["size"] == "pov"

    edit(Shot, close.pk, {"label": "1Z"})
    admin_client.post(url, form_values(admin_client.post(url, form_values(page))))
    shot = fresh(close)
    assert {name: getattr(shot, name) for name in theirs} == theirs
    assert (shot.description, shot.continues, shot.label) == ("Mine.", wide, "1Z")


def test_after_a_conflict_the_operator_can_still_put_a_field_back(admin_client, issue):
    url = admin_url(Issue, "change", issue.pk)
    form = open_form(admin_client, url) | {"title": "Mine"}
    edit(Issue, issue.pk, {"frame_rate": "25", "storyboard_locked": True})

    admin_client.post(url, form_values(admin_client.post(url, form)) | {"frame_rate": "24"})
    assert (fresh(issue).title, fresh(issue).frame_rate, fresh(issue).storyboard_locked) == (
        "Mine",
        "24",
        True,
    )


def test_text_that_a_form_would_tidy_stays_as_it_is_unless_it_is_touched(admin_client, wide):
    edit(Shot, wide.pk, {"description": "  Indented.\n"})
    url = admin_url(Shot, "change", wide.pk)
    admin_client.post(url, open_form(admin_client, url) | {"label": "1Z"})
    assert (fresh(wide).label, fresh(wide).description) == ("1Z", "  Indented.\n")


def test_an_untouched_role_is_not_put_back(admin_client, series):
    bo = User.objects.create_user("bo")
    url = admin_url(Member, "change", set_role(series_id=series.pk, user=bo, role="viewer").pk)
    form = open_form(admin_client, url)
    set_role(series_id=series.pk, user=bo, role="owner")

    assert admin_client.post(url, form).status_code == 302
    assert bo.memberships.get().role == "owner"


def test_a_stale_form_gives_a_user_no_rights_back(admin_client):
    bo, crew = User.objects.create_superuser("bo"), Group.objects.create(name="Crew")
    bo.groups.add(crew)
    url = admin_url(User, "change", bo.pk)
    form = open_form(admin_client, url) | {"first_name": "Bo"}
    User.objects.filter(pk=bo.pk).update(is_superuser=False, is_active=False)
    bo.groups.clear()

    admin_client.post(url, form)
    saved = User.objects.get(pk=bo.pk)
    assert (saved.first_name, saved.is_superuser, saved.is_active, saved.groups.count()) == (
        "Bo",
        False,
        False,
        0,
    )
    assert saved.date_joined == bo.date_joined


def test_a_stale_form_keeps_a_groups_permissions_and_names_stay_unique(admin_client):
    crew, _ = Group.objects.create(name="Crew"), Group.objects.create(name="Cast")
    url = admin_url(Group, "change", crew.pk)
    form = open_form(admin_client, url)
    crew.permissions.add(Permission.objects.first())

    assert "already exists" in admin_client.post(url, form | {"name": "Cast"}).text
    admin_client.post(url, form | {"name": "Camera"})
    assert Group.objects.get(name="Camera").permissions.count() == 1
