"""The feed goes by what has committed, so these tests commit."""

import threading

import pytest
from django.db import transaction

from media_jobs.models import Job
from storyboards.models import Character, Scene, Season, Series, Shot
from storyboards.records.creation import (
    create_canon,
    create_cover,
    create_issue,
    create_scene,
    create_season,
)
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from tests import jobs
from tests.races.threads import start
from tests.scripted import png

pytestmark = pytest.mark.django_db(transaction=True)


class Reader:
    """Each call answers with what is new since the one before."""

    def __init__(self, api, path):
        self.api, self.path, self.cursor = api, f"/api/v1/{path}/changes/", ""
        self.first = self()

    def __call__(self, **query):
        answer = self.api.get(self.path, {"since": self.cursor, **query}).json()
        self.cursor = answer["cursor"]
        return answer


def ids(answer):
    return {row["id"] for row in answer["records"]}


def keys(*records):
    return {str(record.pk) for record in records}


@pytest.fixture
def read(api, issue, close, rooftop):
    return Reader(api, f"issues/{issue.pk}")


def test_it_gives_everything_and_then_only_news(read, series, issue, chase, rooftop, wide, close):
    assert read.first["whole"]
    assert ids(read.first) == keys(series, issue, chase, rooftop, wide, close)

    edit(Shot, wide.pk, {"description": "Three figures run."})
    create_scene(issue_id=create_issue(series_id=series.pk, title="Another").pk)
    news = read()

    assert not news["whole"]
    assert [(row["type"], row["description"]) for row in news["records"]] == [("shot", "Three figures run.")]
    assert ids(read()) == set()


def test_a_slow_commit_is_not_missed(read, chase, rooftop):
    written, may_commit = threading.Event(), threading.Event()

    def slowly():
        with transaction.atomic():
            edit(Scene, chase.pk, {"description": "Begun first, committed last."})
            written.set()
            may_commit.wait(30)

    slow = start(slowly)
    assert written.wait(30)
    edit(Scene, rooftop.pk, {"description": "Begun last, committed first."})
    meanwhile = [ids(read()), ids(read())]
    may_commit.set()
    slow.result(30)

    assert meanwhile == [keys(rooftop), set()]
    assert ids(read()) == keys(chase)


def test_moves_and_deletes_are_news(read, chase, rooftop, wide, close):
    move(Shot, wide.pk, after=None, into=rooftop.pk)
    places = {row["id"]: (row["scene"], row["position"]) for row in read()["records"]}
    assert places == {str(wide.pk): (str(rooftop.pk), 0), str(close.pk): (str(chase.pk), 0)}

    delete(Scene, rooftop.pk)
    assert {row["id"] for row in read()["records"] if row["deleted_at"]} == keys(rooftop, wide)


def test_it_follows_a_render_from_queued_to_landed(read, scripted, wide):
    job = request_render(SHOT_FRAME, wide.pk)
    [slot] = read()["slots"]
    assert (slot["target"], slot["job"]["status"], slot["take"]) == (str(wide.pk), "queued", None)

    Job.objects.filter(pk=job.pk).update(progress=0.25)
    assert [slot["job"]["progress"] for slot in read()["slots"]] == [0.25]

    jobs.run(job)
    news = read()
    assert [slot["take"] for slot in news["slots"]] == [str(jobs.slot(wide, "start_frame").take_id)]
    assert news["stale"] == {str(wide.start_frame_id): False}


def test_it_tells_which_takes_a_change_has_made_stale(read, series, wide, close):
    frames = [str(shot.start_frame_id) for shot in (wide, close)]
    for shot in (wide, close):
        upload_take(slot_id=shot.start_frame_id, data=png())
    read()

    edit(Shot, wide.pk, {"description": "Nobody runs."})
    assert read()["stale"] == dict(zip(frames, (True, False), strict=True))
    assert read()["stale"] == {}
    assert read(check="all")["stale"] == dict(zip(frames, (True, False), strict=True))

    edit(Series, series.pk, {"style": "Charcoal"})
    assert read()["stale"] == dict.fromkeys(frames, True)


def test_an_idle_poll_reads_no_rows_of_the_board(read, django_assert_num_queries):
    with django_assert_num_queries(3):  # The issue's series, the reader's role, and the probe.
        news = read()
    assert (news["records"], news["slots"], news["stale"]) == ([], [], {})


def test_a_series_feed_has_its_own_records_and_no_scenes(api, series, issue, chase):
    read = Reader(api, f"series/{series.pk}")
    assert ids(read.first) == keys(series, issue)

    season = create_season(series_id=series.pk)
    made = [
        season,
        create_cover(Season, season.pk, side="front"),
        create_canon(Character, series_id=series.pk, name="Ada"),
    ]
    edit(Scene, chase.pk, {"description": "Rain."})
    assert ids(read()) == keys(*made)


def test_a_cursor_from_another_database_starts_afresh(read):
    read.cursor = "999999999999:999999999999:"
    news = read()
    assert news["whole"]
    assert ids(news) == ids(read.first)


def test_it_refuses_outsiders_and_bad_cursors(api, api_as, series, issue):
    path, outsider = f"/api/v1/issues/{issue.pk}/changes/", api_as(None)
    assert api_as("viewer").get(path).json()["role"] == "viewer"
    assert outsider.get(path).status_code == 404
    assert outsider.get(f"/api/v1/series/{series.pk}/changes/").status_code == 404
    refused = api.get(path, {"since": "yesterday"})
    assert (refused.status_code, refused.json()["error"][:6]) == (400, "since:")
