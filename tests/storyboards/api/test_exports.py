import io
import uuid
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage

from media_jobs.models import Job, LooseFile, Slot, Status, Take
from storyboards.models import Issue, Scene, Season
from storyboards.records.audit import audit
from storyboards.records.creation import create_cover, create_season
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from tests.jobs import drain, live_jobs, run
from tests.storyboards.exporters.boards import fill, give_picture


def ask(client, issue, format="csv", headers=None, **options):
    body = {"format": format, **options}
    return client.post(f"/api/v1/issues/{issue.pk}/exports/", body, format="json", headers=headers)


def follow(client, answer):
    return client.get(f"/api/v1/exports/{answer.data['id']}/").data


def test_a_viewer_asks_for_an_export_and_downloads_it_by_name(api_as, issue, wide):
    edit(Issue, issue.pk, {"title": 'Маяк "1"'})
    viewer = api_as("viewer")
    answer = ask(viewer, issue, "pdf", grid="2x2", scenes=[wide.scene_id])
    assert (answer.status_code, answer.data["status"], answer.data["url"]) == (202, "queued", None)
    assert viewer.get(f"/api/v1/exports/{answer.data['id']}/file/").data["code"] == "EXPORT_NOT_READY"
    drain()
    export = follow(viewer, answer)
    assert (export["status"], export["progress"], len(export["warnings"])) == ("completed", 1, 1)
    download = viewer.get(export["url"], headers={"Accept": "application/pdf"})
    assert download["Content-Disposition"].endswith("%D0%9C%D0%B0%D1%8F%D0%BA%201%20storyboard.pdf")
    assert download.getvalue().startswith(b"%PDF")
    assert audit() == []


def test_a_timeline_downloads_as_a_zip_with_its_media(api, issue):
    fill(issue, [3, 4])
    answer = ask(api, issue, "otio")
    drain()
    with ZipFile(io.BytesIO(api.get(follow(api, answer)["url"]).getvalue())) as archive:
        timeline, *media = archive.namelist()
        assert (timeline, len(media)) == ("The Crossing.otio", 2)
        assert all(name.encode() in archive.read(timeline) for name in media)


def test_a_season_is_exported_and_listed_apart_from_its_issues(api, issue, wide):
    season = create_season(series_id=issue.series_id)
    give_picture(create_cover(Season, season.pk, side="front").proof_id, 1)
    of_issue, of_season = (
        ask(api, issue),
        api.post(f"/api/v1/seasons/{season.pk}/exports/", {"format": "cbz"}),
    )
    drain()
    assert follow(api, of_season)["file_name"] == "Night Ferry - Season 1.cbz"

    def listed(path):
        return [(each["id"], each["status"]) for each in api.get(f"/api/v1/{path}").data["results"]]

    assert listed(f"seasons/{season.pk}/exports/") == [(of_season.data["id"], "completed")]
    assert listed(f"exports/?season={season.pk}") == [(of_season.data["id"], "completed")]
    assert listed(f"issues/{issue.pk}/exports/") == [(of_issue.data["id"], "completed")]


def test_exports_do_not_displace_each_other_but_a_repeated_key_is_one_export(api, issue, wide):
    key = {"Idempotency-Key": "k"}
    answers = [ask(api, issue), ask(api, issue), ask(api, issue, headers=key), ask(api, issue, headers=key)]
    assert answers[2].data["id"] == answers[3].data["id"]
    assert [job.queue for job in live_jobs()] == ["exports"] * 3


@pytest.mark.parametrize(
    "body",
    [
        {"format": "gif"},
        {"format": "pdf", "grid": "9x9"},
        {"format": "pdf", "scenes": []},
        {"format": "pdf", "scenes": [str(uuid.uuid4())]},
        {"format": "cbz"},
    ],
)
def test_a_request_that_cannot_be_served_leaves_nothing(api, issue, wide, body):
    assert ask(api, issue, **body).status_code == 400
    assert not Slot.objects.filter(role="export").exists()


def test_a_viewer_cancels_only_their_own_and_an_editor_any(api, api_as, issue, wide):
    viewer = api_as("viewer")
    own, other = ask(viewer, issue).data["id"], ask(api, issue).data["id"]
    assert viewer.post(f"/api/v1/exports/{other}/cancel/").status_code == 403
    assert viewer.post(f"/api/v1/exports/{own}/cancel/").data["status"] == "canceled"
    assert api_as("editor").post(f"/api/v1/exports/{other}/cancel/").data["status"] == "canceled"


def test_an_outsider_finds_nothing(api, api_as, issue, wide):
    export, outsider = f"/api/v1/exports/{ask(api, issue).data['id']}/", api_as(None)
    drain()
    answers = [ask(outsider, issue), outsider.get(export), outsider.get(f"{export}file/")]
    assert {answer.status_code for answer in (*answers, outsider.post(f"{export}cancel/"))} == {404}
    assert outsider.get("/api/v1/exports/").data["results"] == []


def test_deleting_the_issue_cancels_its_export(api, issue, wide):
    answer = ask(api, issue)
    delete(Issue, issue.pk)
    assert follow(api, answer)["status"] == "canceled"
    assert ask(api, issue).status_code == 409


def test_a_chosen_scene_that_is_deleted_meanwhile_fails_the_export_by_name(api, issue, chase, rooftop):
    answer = ask(api, issue, scenes=[chase.pk])
    delete(Scene, chase.pk)
    drain()
    assert f"{chase.pk} has been deleted" in follow(api, answer)["error"]
    assert follow(api, answer)["explanation"]["summary"] == "One of the chosen scenes has been deleted."


def test_a_retry_repeats_the_options(api, issue, wide):
    first = ask(api, issue, delimiter="semicolon").data["id"]
    api.post(f"/api/v1/exports/{first}/cancel/")
    again = api.post(f"/api/v1/jobs/{first}/retry/")
    drain()
    assert b"Scene;Heading" in api.get(follow(api, again)["url"]).getvalue()


def test_storage_that_is_down_is_tried_again_and_not_taken_for_missing_frames(api, issue, monkeypatch):
    def down(*_):
        raise ConnectionError

    fill(issue, [1])
    monkeypatch.setattr(default_storage, "open", down)
    job = run(Job.objects.get(pk=ask(api, issue, "pdf").data["id"]))
    assert (job.status, job.attempts) == (Status.QUEUED, 1)
    assert not Take.objects.filter(job=job).exists()
    assert not LooseFile.objects.exists()
