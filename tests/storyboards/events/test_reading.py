"""GET issues/{id}/events/ and series/{id}/events/."""

import threading

import pytest
from django.db import transaction

from storyboards import services
from storyboards.models import Issue, Shot
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import run
from tests.races.threads import start


def read(api, book, **query):
    path = "issues" if isinstance(book, Issue) else "series"
    return api.get(f"/api/v1/{path}/{book.pk}/events/", query).json()


def actions(answer):
    return [event["action"] for event in answer["results"]]


def test_a_series_log_names_the_records_of_its_issues(api, series, wide):
    [event] = read(api, series, record=wide.pk)["results"]
    assert event["record_title"] == f"Shot {wide.label}"
    assert "`checkpoint`" in read(api, series, since="yesterday")["error"]


def test_events_come_newest_first_and_can_be_narrowed(api, series, issue, wide, owner, scripted):
    services.edit(Shot, wide.pk, {"size": "close"}, actor=owner)
    job = run(services.request_render(SHOT_FRAME, wide.pk))

    edited, created = read(api, issue, target=wide.pk)["results"]
    assert {name: edited[name] for name in ("action", "actor", "target", "before", "after")} == {
        "action": "shot.edited",
        "actor": "owner",
        "target": str(wide.pk),
        "before": {"size": "wide"},
        "after": {"size": "close"},
    }
    assert (created["actor"], created["id"] < edited["id"], created["at"] <= edited["at"]) == (
        None,
        True,
        True,
    )
    assert actions(read(api, issue, target=job.pk)) == ["job.completed", "job.queued"]
    of_the_shot = ["take.landed", "job.completed", "job.queued", "shot.edited", "shot.created"]
    assert actions(read(api, issue, record=wide.pk)) == of_the_shot
    assert actions(read(api, issue, record=wide.pk, without="job,take.landed,sho")) == of_the_shot[3:]
    assert actions(read(api, issue)) == [*of_the_shot, "scene.created", "issue.created"]
    assert actions(read(api, series)) == [*actions(read(api, issue)), "member.added", "series.created"]


def test_another_series_events_cant_be_reached_by_a_filter(api, issue):
    other = services.create_series(name="Secret")
    assert (
        actions(read(api, issue.series, target=other.pk)) == actions(read(api, issue, record=other.pk)) == []
    )


def test_pages_join_up_while_events_are_added(api, issue, wide, close):
    whole, page, seen = read(api, issue)["results"], read(api, issue, limit=1), []
    while page["next"]:
        seen += page["results"]
        services.create_scene(issue_id=issue.pk)
        page = api.get(page["next"]).json()
    assert seen + page["results"] == whole


@pytest.mark.parametrize("name", ["cursor", "since", "target", "record", "limit"])
def test_a_bad_parameter_is_named(api, issue, name):
    assert name in read(api, issue, **{name: "9" * 30})["error"]


@pytest.mark.django_db(transaction=True)
def test_a_follower_never_misses_a_slow_commit(api, issue, wide, close):
    written, finish = threading.Event(), threading.Event()

    @transaction.atomic
    def slow_edit():
        services.edit(Shot, wide.pk, {"description": "Slow."})
        written.set()
        finish.wait(30)

    checkpoint = read(api, issue)["checkpoint"]
    slow = start(slow_edit)
    assert written.wait(30)
    services.edit(Shot, close.pk, {"description": "Quick."})
    first = read(api, issue, since=checkpoint)
    finish.set()
    slow.result(30)
    second = read(api, issue, since=first["checkpoint"])

    [quick], [late] = first["results"], second["results"]
    assert (quick["after"], late["after"]) == ({"description": "Quick."}, {"description": "Slow."})
    assert late["id"] < quick["id"]
    assert read(api, issue, since=second["checkpoint"])["results"] == []
