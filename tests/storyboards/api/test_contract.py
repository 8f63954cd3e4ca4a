"""The routes and shapes that users script against."""

import uuid
from pathlib import Path

import pytest
from django.core.management import call_command

from storyboards.records.audit import audit
from tests.jobs import drain, live_jobs

EXAMPLE = Path(__file__).parents[3] / "examples" / "lantern.fountain"


def get(api, path, **query):
    response = api.get(f"/api/v1/{path}", query)
    assert response.status_code == 200, response.content
    return response.json()


def post(api, path, body=None, *, expect, **options):
    response = api.post(f"/api/v1/{path}", body, **options)
    assert response.status_code == expect, response.content
    return response.json()


def test_a_script_becomes_a_rendered_board(api, scripted):
    series = post(api, "series/", {"name": "Lantern"}, expect=201)
    issue = post(api, "issues/", {"series": series["id"], "title": "One"}, expect=201)["id"]
    with EXAMPLE.open("rb") as file:
        report = post(api, f"issues/{issue}/script/", {"file": file}, format="multipart", expect=200)
    queued = post(api, f"issues/{issue}/render/", {"only": "missing"}, expect=202)["queued"]
    drain()

    board = get(api, f"issues/{issue}/scenes/")
    shots = [shot for scene in board["results"] for shot in scene["shots"]]
    assert (len(board["results"]), board["next"], len(shots)) == (report["added"], None, queued)
    for shot in shots:
        frame = shot["start_frame"]
        assert (frame["job"]["status"], frame["take"]["job"], frame["stale"]) == (
            "completed",
            frame["job"]["id"],
            False,
        )
    assert api.get(shots[0]["start_frame"]["take"]["url"]).getvalue().startswith(b"\x89PNG")
    assert audit() == []


def test_scenes_shots_and_jobs_have_the_agreed_fields(api, issue):
    scene = post(
        api, f"issues/{issue.pk}/scenes/", {"slugline": "INT. HOLD", "description": "Dark."}, expect=201
    )
    shot = post(api, f"scenes/{scene['id']}/shots/", {"description": "A rat."}, expect=201)
    job = post(api, f"shots/{shot['id']}/render/", expect=202)

    assert scene.keys() >= {"id", "label", "slugline", "description", "revision", "video", "shots"}
    assert shot.keys() >= {"id", "label", "description", "duration_frames", "revision", "start_frame"}
    assert shot["start_frame"].items() >= {"job": None, "take": None, "stale": False}.items()
    assert job.items() >= {"kind": "image", "status": "queued", "attempts": 0, "error": None}.items()
    assert job.keys() >= {"id", "progress", "prompt", "queued_at", "started_at", "finished_at"}
    assert job["owner"] == f"pipeline:{issue.pk}:storyboards:scene0:shot0:sid{scene['id']}:tid{shot['id']}"
    assert get(api, f"jobs/{job['id']}/").items() >= job.items()


def test_the_owner_filter_goes_by_id_whatever_the_index(api, chase, rooftop, wide):
    video = post(api, f"scenes/{chase.pk}/video/", expect=202)
    post(api, f"shots/{wide.pk}/render/", expect=202)
    post(api, f"scenes/{rooftop.pk}/video/", expect=202)

    found = get(api, "jobs/", owner=video["owner"].replace("scene0", "scene7"), status="queued")
    assert [job["id"] for job in found["results"]] == [video["id"]]


def test_paging_through_jobs_meets_each_once(api, issue, chase):
    for number in range(5):
        post(api, f"scenes/{chase.pk}/shots/", {"description": f"Shot {number}"}, expect=201)
    post(api, f"issues/{issue.pk}/render/", {"only": "all"}, expect=202)

    page, seen = get(api, "jobs/", issue=issue.pk, limit=2), []
    while seen.extend(job["id"] for job in page["results"]) or page["next"]:
        page = api.get(page["next"]).json()
    assert sorted(seen) == sorted(str(job.pk) for job in live_jobs())


def test_a_repeated_idempotency_key_answers_with_the_same_job(api, chase):
    first, second, other = (
        post(api, f"scenes/{chase.pk}/video/", headers={"Idempotency-Key": key}, expect=202) for key in "aab"
    )
    assert first["id"] == second["id"] != other["id"]


def test_cancel_and_retry(api, chase):
    job = post(api, f"scenes/{chase.pk}/still/", {"seed": 7}, expect=202)
    assert post(api, f"jobs/{job['id']}/retry/", expect=409)["code"] == "JOB_NOT_TERMINAL"
    assert post(api, f"jobs/{job['id']}/cancel/", expect=200)["status"] == "canceled"
    again = post(api, f"jobs/{job['id']}/retry/", expect=202)
    drain()

    assert again["id"] != job["id"]
    take = get(api, f"scenes/{chase.pk}/")["still"]["take"]
    assert (take["job"], take["seed"]) == (again["id"], 7)
    assert post(api, f"jobs/{again['id']}/cancel/", expect=409)["code"] == "ALREADY_TERMINAL"


def test_a_stale_revision_is_a_conflict_that_shows_the_current_text(api, chase):
    url = f"/api/v1/scenes/{chase.pk}/"
    assert api.patch(url, {"description": "Mine.", "revision": 1}).json()["revision"] == 2

    response = api.patch(url, {"description": "Theirs.", "revision": 1})
    assert (response.status_code, response.json()["code"]) == (409, "PIPELINE_EDIT_CONFLICT")
    assert response.json()["context"]["current"]["description"] == "Mine."


def test_what_was_read_can_be_patched_back_whole(api, wide):
    shot = get(api, f"shots/{wide.pk}/")
    assert api.patch(f"/api/v1/shots/{wide.pk}/", shot).json() == shot


@pytest.mark.parametrize(("kind", "action"), [("scene", "video"), ("shot", "render")])
def test_gone_is_409_and_unknown_is_404(api, chase, wide, kind, action):
    target = {"scene": chase, "shot": wide}[kind]
    assert api.delete(f"/api/v1/{kind}s/{target.pk}/").status_code == 204

    code = f"PIPELINE_{kind.upper()}"
    assert post(api, f"{kind}s/{target.pk}/{action}/", expect=409)["code"] == f"{code}_STALE_TARGET"
    assert api.patch(f"/api/v1/{kind}s/{target.pk}/", {"description": "x"}).status_code == 409
    assert api.delete(f"/api/v1/{kind}s/{target.pk}/").status_code == 409
    assert api.get(f"/api/v1/{kind}s/{target.pk}/").json()["context"] == {"deleted": True}
    for unknown in (uuid.uuid4(), "scene-01"):
        assert post(api, f"{kind}s/{unknown}/{action}/", expect=404)["code"] == f"{code}_NOT_FOUND"
    assert live_jobs() == []


def test_the_deleted_can_be_listed_and_restored(api, issue, chase, rooftop):
    api.delete(f"/api/v1/scenes/{chase.pk}/")
    assert [s["id"] for s in get(api, f"issues/{issue.pk}/scenes/", deleted=True)["results"]] == [
        str(chase.pk)
    ]
    assert post(api, f"scenes/{chase.pk}/restore/", expect=200)["position"] == 0


@pytest.mark.parametrize(
    "body",
    [
        {"description": "a\x00b"},
        {"description": None},
        {"duration_frames": 0},
        {"duration_frames": 1.5},
        {"size": "huge"},
        {"dialogue": [{"character": "ANN"}]},
        {"dialogue": "Hello"},
        {"continues": str(uuid.uuid4())},
        {"label": "x" * 41},
        ["not", "an", "object"],
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(api, wide, body):
    before = get(api, f"shots/{wide.pk}/")
    response = api.patch(f"/api/v1/shots/{wide.pk}/", body)
    assert (response.status_code, response.json()["code"]) == (400, "VALIDATION_ERROR")
    assert response.json().keys() == {"error", "code", "context"}
    assert get(api, f"shots/{wide.pk}/") == before


@pytest.mark.parametrize("text", ["{", "[" * 100_000, '{"description": "\\ud800"}'])
def test_broken_json_is_a_400(api, chase, text):
    response = api.patch(f"/api/v1/scenes/{chase.pk}/", text, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (400, "VALIDATION_ERROR")


def test_a_move_must_say_where(api, chase):
    assert "after" in post(api, f"scenes/{chase.pk}/move/", {}, expect=400)["error"]


def test_an_unknown_route_answers_in_json(api):
    assert api.get("/api/v1/nothing/").json()["code"] == "NOT_FOUND"


def test_the_schema_is_valid_and_has_no_warnings(api, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/shots/{id}/render/" in api.get("/api/v1/schema/", {"format": "json"}).json()["paths"]


def test_healthz_is_open(client, db):
    assert client.get("/healthz").status_code == 200
