"""Versions and logos through the API and admin."""

import io

from django.core.files.storage import default_storage
from django.urls import reverse

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Take
from storyboards import limits
from storyboards.api.serializers.versions import ComparisonSerializer, VersionContentSerializer
from storyboards.models import Series, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_issue, create_series
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.review.logos import logo_of
from storyboards.review.versions import create_version, versions_of
from tests.events import logged
from tests.jobs import stored_files
from tests.pictures import drawing, saved
from tests.storyboards.exporters.boards import fill, give_picture


def test_an_editor_makes_one_a_viewer_compares_it_and_only_an_owner_deletes_it(api, api_as, issue):
    [shot], editor, viewer = fill(issue, [10]), api_as("editor"), api_as("viewer")
    route = f"/api/v1/issues/{issue.pk}/versions/"
    made = editor.post(route, {"name": "Round 1"})
    assert (made.status_code, made.json()["name"], made.json()["created_by"]) == (
        201,
        "Round 1",
        "another-editor",
    )
    assert editor.post(route, {"name": "Round 1"}).json() == made.json()
    edit(Shot, shot.pk, {"description": "Snow."})
    give_picture(shot.start_frame_id, 2)
    refused = editor.post(route, {"name": "Round 1"})
    assert (refused.status_code, refused.json()["code"]) == (409, "PIPELINE_DUPLICATE")
    later = editor.post(route, {"name": "Round 2"}).json()
    assert viewer.get(route).json()["results"] == [later, made.json()]

    url = f"/api/v1/versions/{made.json()['id']}/"
    for query in ({}, {"to": later["id"]}):
        diff = viewer.get(f"{url}diff/", query).json()
        ids = [[entry["id"] for entry in diff[key]] for key in ("added", "removed", "moved", "changed")]
        assert ids == [[], [], [], [str(shot.pk)]]
    content = viewer.get(f"{url}content/").json()
    assert ComparisonSerializer(diff).data == diff, "The schema describes every field."
    assert VersionContentSerializer(content).data == content

    assert [client.delete(url).status_code for client in (editor, api, api)] == [403, 204, 409]
    assert [viewer.get(f"{url}{part}").status_code for part in ("", "content/", "diff/")] == [404] * 3
    assert logged("version.deleted") == [("version.deleted", "owner")]


def test_a_comparison_with_another_issues_version_is_refused(api, series, issue):
    url = f"/api/v1/versions/{create_version(issue_id=issue.pk, name='A').pk}/diff/"
    holders = (series, create_series(name="Someone else's"))
    others = [create_version(issue_id=create_issue(series_id=s.pk, title="B").pk, name="B") for s in holders]
    answers = [api.get(url, {"to": to}) for to in (others[0].pk, others[1].pk, "soon")]
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (400, "PIPELINE_VERSION_OF_ANOTHER_ISSUE"),
        (404, "PIPELINE_VERSION_NOT_FOUND"),
        (400, "VALIDATION_ERROR"),
    ]


def test_admin_makes_shows_and_deletes_one_through_the_services(admin_client, issue):
    fill(issue, [10])
    action = {"action": "save_version", "_selected_action": [issue.pk]}
    admin_client.post(reverse("admin:storyboards_issue_changelist"), action)
    version = versions_of(issue.pk).get()
    assert (
        version.name in admin_client.get(reverse("admin:storyboards_version_change", args=[version.pk])).text
    )
    url = reverse("admin:storyboards_version_delete", args=[version.pk])
    assert admin_client.get(url).status_code == 200
    admin_client.post(url, {"post": "yes"})
    assert logged("version.") == [("version.created", "admin"), ("version.deleted", "admin")]


def test_a_logo_is_checked_kept_replaced_and_removed(api, series, monkeypatch):
    url, picture = f"/api/v1/series/{series.pk}/logo/", saved(drawing())

    def upload(data):
        return api.post(url, {"file": io.BytesIO(data)}, format="multipart")

    assert "not a whole PNG" in upload(b"<svg/>").json()["error"]
    assert (api.get(url).json(), stored_files()) == ({"take": None}, [])
    upload(picture)
    second = upload(picture).json()
    assert b"".join(api.get(f"/api/v1/takes/{second['take']}/file/").streaming_content) == picture
    assert api.get(f"/api/v1/series/{series.pk}/changes/").status_code == 200
    assert api.post(f"/api/v1/takes/{second['take']}/approve/").status_code == 400

    delete(Series, series.pk)
    assert (upload(picture).status_code, purge(Rule(keep=0)).takes) == (409, 1)
    restore(Series, series.pk)
    assert (api.get(url).json(), audit()) == (second, [])
    default_storage.delete(logo_of(series.pk).file.name)
    assert [violation.id for violation in audit()] == [second["take"]]

    assert [api.delete(url).status_code for _ in range(2)] == [204, 204]
    assert (logged("logo."), purge(Rule(keep=0)).takes, Take.objects.count()) == (
        [("logo.removed", "owner")],
        1,
        0,
    )
    monkeypatch.setattr(limits, "LOGO_BYTES", 10)
    assert "larger than the limit" in upload(picture).json()["error"]
