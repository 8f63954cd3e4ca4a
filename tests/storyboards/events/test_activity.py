"""GET issues/{id}/activity/, and what each role reads in the log."""

import pytest

from media_jobs.models import Event
from pipeline.backups.restoring import restore
from pipeline.backups.saving import back_up
from storyboards import services
from storyboards.accounts.invitations import invite
from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
from storyboards.models import Role, Scene, Shot
from storyboards.rendering.batches import Only
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import drain
from tests.operations.studio import lose_the_database

DRAFT = Screenplay(
    "Rooms",
    tuple(ScriptScene(None, f"INT. ROOM {n} - DAY", "Rain.", (), (ScriptShot("Rain."),)) for n in range(3)),
)


def read(api, issue, **query):
    return api.get(f"/api/v1/issues/{issue.pk}/activity/", query).json()


@pytest.mark.django_db(transaction=True)
def test_each_request_is_one_line_even_after_a_restore(api, owner, issue, scripted, tmp_path):
    for _ in range(2):  # The second changes nothing.
        services.import_script(issue_id=issue.pk, screenplay=DRAFT, actor="mara")
    services.render_batch(issue_id=issue.pk, only=Only.ALL, actor="theo")
    drain()
    checkpoint = read(api, issue)["checkpoint"]
    services.delete(Scene, issue.scenes.first().pk, actor="mara")

    lines = read(api, issue)["results"]
    assert [(line["action"], line["actor"], line["counts"]) for line in lines] == [
        ("scene.deleted", "mara", {"scene.deleted": 1, "shot.deleted": 1}),
        ("batch.created", "theo", {"batch.created": 1}),
        ("issue.imported", "mara", {"issue.imported": 1, "scene.created": 3, "shot.created": 3}),
        ("issue.created", None, {"issue.created": 1}),
    ]
    assert read(api, issue, since=checkpoint)["results"] == lines[:1]
    parts = api.get(f"/api/v1/issues/{issue.pk}/events/", {"transaction": lines[2]["transaction"]}).json()
    assert len(parts["results"]) == 7
    page = read(api, issue, limit=3)
    assert page["results"] + api.get(page["next"]).json()["results"] == lines

    back_up(tmp_path / "backup.tar")
    lose_the_database()
    restore(tmp_path / "backup.tar")
    assert read(api, issue)["results"] == lines


@pytest.mark.parametrize("name", ["cursor", "since", "limit"])
def test_a_bad_parameter_is_named(api, issue, name):
    assert name in read(api, issue, **{name: "9" * 30})["error"]


def test_a_viewer_reads_no_address_and_only_an_owner_reads_invitations(
    api, api_as, owner, series, wide, scripted
):
    invite(series_id=series.pk, role=Role.EDITOR, by=owner)
    services.cancel_job(job_id=services.request_render(SHOT_FRAME, wide.pk).pk)
    failure = {"status": "failed", "error": "Can't reach http://attic.example:8188: refused."}
    Event.objects.filter(action="job.canceled").update(action="job.failed", after=failure)

    def reads(client):
        text = client.get(f"/api/v1/series/{series.pk}/events/").text
        return [word for word in ("can't be reached", "attic.example", "invitation") if word in text]

    assert reads(api) == ["can't be reached", "attic.example", "invitation"]
    assert reads(api_as("editor")) == ["can't be reached", "attic.example"]
    assert reads(api_as("viewer")) == ["can't be reached"]


def test_a_patch_of_an_events_before_brings_the_text_back(api, issue, wide):
    services.edit(Shot, wide.pk, {"description": "Rain."})
    event = api.get(f"/api/v1/issues/{issue.pk}/events/", {"target": wide.pk}).json()["results"][0]
    for behind, status in [(0, 409), (1, 200)]:
        answer = api.patch(
            f"/api/v1/shots/{wide.pk}/", event["before"] | {"revision": wide.revision + behind}
        )
        assert answer.status_code == status
    assert answer.json()["description"] == "Two figures run."
