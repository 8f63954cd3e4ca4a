"""Series, seasons, issues and their stages."""

import pytest

from pipeline.portos.routes import parsing
from storyboards.models import Issue, Season, Series
from storyboards.records.creation import create_issue
from tests.jobs import fresh
from tests.pipeline.portos.routes.script import Script, ids, ok, page, refused, scene


@pytest.fixture
def url(series):
    return f"/api/pipeline/series/{series.pk}"


def test_a_series_maps_its_fields_and_keeps_the_rest(api, owner):
    body = {"name": "Tides", "universeId": "u", "styleNotes": "Ink", "titleLogo": "Rope", "premise": "Debts"}
    made = ok(api.post("/api/pipeline/series", body | {"unknown": 1}), 201)
    row = Series.objects.get(pk=made["id"], members__user=owner)
    assert made == made | body
    assert (row.style, row.masthead, row.extra) == ("Ink", "Rope", {"universeId": "u", "premise": "Debts"})


def test_a_series_round_trip_changes_nothing(api, url, series):
    ok(api.post(f"{url}/seasons", {"title": "One", "locked": True}), 201)
    read = api.get(url)
    written = api.patch(url, read.json(), headers={"If-Match": read["ETag"]})
    assert (ok(written), written["ETag"]) == (read.json(), read["ETag"])


def test_a_stale_series_patch_is_refused(api, url):
    tag = api.get(url)["ETag"]
    ok(api.post(f"{url}/seasons", {"title": "A colleague's"}), 201)
    assert api.patch(url, {"seasons": []}, headers={"If-Match": tag}).status_code == 412


def test_a_seasons_array_merges_by_id(api, url, script):
    one, two = (ok(api.post(f"{url}/seasons", {"title": title}), 201) for title in ("One", "Two"))
    ok(api.patch(script.url, {"seasonId": two["id"]}))
    seasons = ok(api.patch(url, {"seasons": [one | {"themes": ["salt"]}, {"title": "Three"}]}))["seasons"]
    assert [(season["title"], season["themes"]) for season in seasons] == [("One", ["salt"]), ("Three", [])]
    assert (seasons[0]["id"], script.issue()["seasonId"]) == (one["id"], None)
    assert refused(api.patch(url, {"seasons": [two]})) == (409, "PIPELINE_SEASON_STALE_TARGET")


def test_a_locked_season_takes_only_its_lock_and_status(api, url):
    season = f"{url}/seasons/{ok(api.post(f'{url}/seasons', {'locked': True}), 201)['id']}"
    assert refused(api.patch(season, {"title": "New"})) == (409, "PIPELINE_SEASON_LOCKED")
    assert refused(api.delete(season)) == (409, "PIPELINE_SEASON_LOCKED")
    assert ok(api.patch(season, {"status": "complete"}))["status"] == "complete"
    assert ok(api.patch(season, {"locked": False, "title": "New"}))["title"] == "New"


def test_a_season_needs_a_title_or_a_number(api, url):
    assert refused(api.post(f"{url}/seasons", {"number": 0})) == (400, "PIPELINE_SEASON_VALIDATION")
    assert not Season.objects.exists()


def test_deleting_a_season_hands_its_issues_on(api, url, script):
    one, two = (ok(api.post(f"{url}/seasons", {}), 201)["id"] for _ in range(2))
    ok(api.patch(script.url, {"seasonId": one}))
    answer = api.delete(f"{url}/seasons/{one}", {"reassignTo": one})
    assert refused(answer) == (400, "PIPELINE_SEASON_REASSIGN_TARGET_INVALID")
    answer = api.delete(f"{url}/seasons/{one}", {"reassignTo": two})
    assert ok(answer) == {"id": one, "reassignedIssueCount": 1, "reassignedTo": two}
    assert (script.issue()["seasonId"], ids(ok(api.get(f"{url}/seasons")))) == (two, [two])


def test_issues_are_listed_whole_or_by_the_page(api, url, issue):
    Issue.objects.update(stages={"prose": {"runHistory": [{"runId": "r"}]}, "odd": 1})
    second = ok(api.post(f"{url}/issues", {"title": "Two", "pageTarget": 8}), 201)
    first, _ = ok(api.get(f"{url}/issues"))
    assert (first["stages"]["prose"]["runHistory"], first["stages"]["odd"]) == ([], 1)
    assert ok(api.get(f"{url}/issues?offset=1")) == {
        "items": [second],
        "total": 2,
        "offset": 1,
        "limit": 1000,
    }
    assert ids(ok(api.get("/api/pipeline/issues/recent?limit=1"))) == [second["id"]]
    assert refused(api.get(f"{url}/issues?limit=0")) == (400, "VALIDATION_ERROR")


def test_a_list_takes_the_same_queries_however_long_it_is(api, url, series, django_assert_max_num_queries):
    for number in range(4):
        script = Script(api, create_issue(series_id=series.pk, title=str(number)).pk)
        script.save_scenes([scene("A", "a", "b"), scene("B", "c")])
        script.save_pages([page("a", "b")])
    with django_assert_max_num_queries(8):
        assert len(ok(api.get(f"{url}/issues"))) == 4


def test_a_stage_patch_keeps_what_it_does_not_name(script, issue):
    ok(script.patch("storyboards", status="error", errorMessage="Oops", genConfig={"a": 1}, input="In"))
    ok(script.patch("storyboards", status="ready", genConfig={"b": 2}, locked=True))
    stage = script.stage("storyboards")
    assert stage == stage | {"errorMessage": "", "genConfig": {"a": 1, "b": 2}, "input": "In", "locked": True}
    assert fresh(issue).storyboard_locked


def test_clearing_a_cover_keeps_its_renders(script):
    job = script.render("cover/render", coverScript="A ferry.")
    cover = ok(script.patch("comicPages", cover=None))["stages"]["comicPages"]["cover"]
    assert (cover["script"], cover["proofImage"]["jobId"]) == ("", job)


@pytest.mark.parametrize(
    "body",
    [
        *(b"{", b"[]", b"null", b"\xff\xfe\xfd", b'{"title": ""}', b'{"title": "\\ud800"}', b'{"stages": 1}'),
        *(b'{"number": 1e999}', b'{"number": NaN}', b'{"stages": {"prose": null}}', b"[" * 100_000),
        b'{"stages": {"audio": {"music": %b}}}' % (b"[" * 60 + b"]" * 60),
    ],
    ids=lambda body: repr(body[:24]),
)
def test_a_bad_body_is_refused(script, body):
    answer = script.api.generic("PATCH", script.url, body, "application/json")
    assert refused(answer) == (400, "VALIDATION_ERROR")


def test_a_body_may_be_larger_than_djangos_limit_but_not_than_portos(script, monkeypatch):
    assert len(script.save_scenes([{"description": "x" * 100_000}] * 30)) == 30
    monkeypatch.setattr(parsing, "MAX_BYTES", 100)
    assert refused(script.patch("prose", output="x" * 100)) == (413, "REQUEST_TOO_LARGE")


def test_odd_paths_are_not_found(api):
    for path in ("api/pipeline/issues/%00", "api/media-jobs/%00", "api/pipeline/arcs", "data/images/%00.png"):
        answer = api.get(f"/{path}")
        assert (answer.status_code, answer.json().keys()) == (404, {"error", "code", "timestamp"})
