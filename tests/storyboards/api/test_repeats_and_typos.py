"""Requests that are sent again, or that hold fields which their route doesn't know."""

import pytest

from media_jobs.models import Job
from media_jobs.scheduling.slots import cancel_job
from storyboards.models import Issue, Scene
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from tests.storyboards.api.test_access import routes

HEADER = "Shotlock-Unknown-Fields"

QUEUEING = [
    "shots/{shots}/render/",
    "scenes/{scenes}/video/",
    "pages/{pages}/render/",
    "panels/{panels}/render/",
    "covers/{covers}/render/",
    "takes/{takes}/reroll/",
    "jobs/{jobs}/retry/",
    "jobs/{exports}/retry/",
    "scenes/{scenes}/refine/",
    "issues/{issues}/exports/",
]


@pytest.mark.parametrize("change", ["lock", "delete"])
def test_a_replayed_key_gets_its_job_whatever_has_happened_since(api, issue, one_of_each, change):
    def post(path, key):
        return api.post(
            f"/api/v1/{path.format(**one_of_each)}", {"format": "csv"}, headers={"Idempotency-Key": key}
        )

    jobs = {}
    for path in QUEUEING:
        jobs[path] = post(path, path).json()["id"]
        cancel_job(job_id=jobs[path])
    if change == "lock":
        edit(Issue, issue.pk, {"storyboard_locked": True, "comic_locked": True})
    else:
        delete(Issue, issue.pk)

    count = Job.objects.count()
    assert {path: post(path, path).json().get("id") for path in QUEUEING} == jobs
    assert post(QUEUEING[0], "another").status_code in (400, 409)
    assert Job.objects.count() == count


def test_a_portos_route_replays_a_key_after_a_lock(api, issue, chase, scripted):
    path = f"/api/pipeline/issues/{issue.pk}/stages/storyboards/scenes/0/video"
    first = api.post(path, {}, headers={"Idempotency-Key": "k"}).json()["jobId"]
    edit(Issue, issue.pk, {"storyboard_locked": True})
    assert api.post(path, {}, headers={"Idempotency-Key": "k"}).json().get("jobId") == first


def test_every_write_that_is_accepted_names_an_unknown_field(api, one_of_each):
    accepted = {}
    for method, route in sorted(routes(with_id=True), key=lambda each: each[0] == "delete"):
        path = route.replace("<str:pk>", one_of_each[route.partition("/")[0]])
        if (
            method != "get"
            and (response := getattr(api, method)(f"/api/v1/{path}", {"tpyo": 1})).status_code < 400
        ):
            accepted[method, route] = response.get(HEADER)
    assert len(accepted) > 35
    assert [route for route, named in accepted.items() if named != "tpyo"] == []


def test_known_and_read_only_fields_are_not_named(api, wide, scripted):
    url = f"/api/v1/shots/{wide.pk}/"
    assert HEADER not in api.patch(url, api.get(url).json())
    response = api.post(f"{url}render/", {"seed": 1, "dry_run": True, "sede": 2}, "multipart")
    assert (response.status_code, response[HEADER]) == (202, "dry_run, sede")


def test_portos_routes_name_unknown_fields(api, issue, chase, scripted):
    path = f"/api/pipeline/issues/{issue.pk}"
    assert api.patch(path, {"title": "Two", "titel": "Two"})[HEADER] == "titel"
    assert api.post(f"{path}/stages/storyboards/scenes/0/video", {"modelId": "", "x": 1})[HEADER] == "x"


def test_any_name_makes_a_short_plain_header(api, chase):
    def named(text):
        return api.patch(f"/api/v1/scenes/{chase.pk}/", text, content_type="application/json")[HEADER]

    assert named('{"a\\r\\nb, c": 1, "雨": 1}') == "a%0D%0Ab%2C%20c, %E9%9B%A8"
    assert named(f'{{"{"x" * 9000}": 1, "y": 1}}') == "y, +1"
    assert named("{" + ",".join(f'"f{number}": 1' for number in range(5000)) + "}").endswith("f19, +4980")


@pytest.mark.parametrize("text", ["{", '{"\\ud800": 1}'])
def test_a_route_that_reads_no_body_accepts_a_broken_one(api, chase, text):
    delete(Scene, chase.pk)
    response = api.post(f"/api/v1/scenes/{chase.pk}/restore/", text, content_type="application/json")
    assert (response.status_code, response.get(HEADER)) == (200, None)
