"""GET news/ and POST news/seen/."""

import threading
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from rest_framework.test import APIClient

from media_jobs.models import Event
from media_jobs.scheduling.batch_endings import announce_finished_batches
from pipeline.backups.restoring import restore
from pipeline.backups.saving import back_up
from storyboards import services
from storyboards.models import Cover, Issue, Role, Season, SeenEvent, Series, Shot
from storyboards.rendering.batches import Only
from storyboards.review.comments_authors import Guest
from tests.jobs import drain
from tests.operations.studio import lose_the_database
from tests.races.threads import start


@pytest.fixture
def theo(series):
    user = User.objects.create_user("theo")
    services.set_role(series_id=series.pk, user=user, role=Role.EDITOR)
    return user


@pytest.fixture
def his(theo):
    client = APIClient()
    client.force_authenticate(theo)
    return client


def news(client, **query):
    return client.get("/api/v1/news/", query).json()["results"]


def told(client, **query):
    return [(item["kind"], item["text"]) for item in news(client, **query)]


def mark(client, items):
    assert client.post("/api/v1/news/seen/", {"ids": [item["id"] for item in items]}).status_code == 204


def say(shot, by, text, **options):
    return services.add_comment(Shot, shot.pk, by=by, text=text, **options)


def test_replies_and_mentions_reach_those_whom_they_concern(api, his, api_as, owner, theo, wide):
    viewer = api_as("viewer")
    first = say(wide, owner, "Closer, says @owner.", internal=False)
    say(wide, Guest("Sam"), "Yes.", parent_id=first.pk)
    say(wide, theo, "Done, @owner.", parent_id=first.pk)
    thanks = say(wide, owner, "Thanks.", parent_id=first.pk)

    assert told(api) == [("mention", "Done, @owner."), ("reply", "Yes.")]
    assert told(his) == [("reply", "Thanks."), ("guest_comment", "Yes.")]
    assert told(viewer) == []
    assert {name: news(api)[1][name] for name in ("actor", "record_title", "issue_title", "path")} == {
        "actor": "Sam (guest)",
        "record_title": "Shot 1A",
        "issue_title": "The Crossing",
        "path": f"/issues/{wide.issue_id}/#{wide.pk}/comments",
    }
    page = api.get("/api/v1/news/", {"limit": 1}).json()
    assert page["results"] + api.get(page["next"]).json()["results"] == news(api)
    services.delete_comment(thanks.pk, by=owner)
    assert told(his) == [("guest_comment", "Yes.")]


def test_an_edit_tells_whom_it_adds_once_and_no_longer_whom_it_drops(his, owner, wide):
    comment = say(wide, owner, "Closer.")
    for text in ("Closer, @theo.", "Much closer, @theo."):
        services.edit_comment(comment.pk, by=owner, text=text)
    assert told(his) == [("mention", "Much closer, @theo.")]
    services.edit_comment(comment.pk, by=owner, text="Never mind.")
    assert told(his) == []


def test_a_seasons_cover_leads_to_the_series(his, owner, series):
    season = services.create_season(series_id=series.pk)
    cover = services.create_cover(Season, season.pk, side="front")
    services.add_comment(Cover, cover.pk, by=owner, text="@theo")
    assert news(his)[0]["path"] == f"/series/{series.pk}/issues/#{cover.pk}/comments"


def test_a_batch_is_news_to_who_asked_and_a_retake_to_the_other_editors(
    api, his, api_as, issue, wide, scripted
):
    batch = services.render_batch(issue_id=issue.pk, only=Only.ALL, actor="theo")
    services.cancel_batch(batch_id=batch.id)
    services.retry_batch(batch_id=batch.id, actor="owner")
    drain()
    announce_finished_batches()
    services.ask_for_retake(take_id=Shot.objects.get().start_frame.take_id, actor="owner")

    retake, finished, canceled = news(his)
    assert (retake["kind"], retake["path"]) == ("retake", f"/issues/{issue.pk}/#{wide.pk}/details")
    assert (finished["jobs"]["completed"], canceled["jobs"]["canceled"]) == (1, 1)
    assert (finished["kind"], finished["path"]) == ("batch", f"/issues/{issue.pk}/")
    assert (news(api), news(api_as("viewer"))) == ([finished], [])


def test_nothing_comes_from_what_is_out_of_reach(his, owner, theo, series, issue, wide):
    say(wide, owner, "@theo")
    for model, record in [(Shot, wide), (Issue, issue), (Series, series)]:
        services.delete(model, record.pk)
        assert news(his) == []
        services.restore(model, record.pk)
        [item] = news(his)
    series.members.filter(user=theo).delete()
    mark(his, [item])
    assert (news(his), news(his, seen=True), SeenEvent.objects.count()) == ([], [], 0)


def test_old_news_and_its_marks_go(his, owner, wide):
    say(wide, owner, "@theo")
    mark(his, news(his))
    Event.objects.update(at=F("at") - timedelta(days=91))
    SeenEvent.objects.update(seen_at=F("seen_at") - timedelta(days=91))
    mark(his, [])
    assert (news(his), SeenEvent.objects.count()) == ([], 0)


@pytest.mark.django_db(transaction=True)
def test_what_was_seen_is_kept_and_never_covers_a_slow_commit(api, his, owner, wide, close, tmp_path):
    written, finish = threading.Event(), threading.Event()

    @transaction.atomic
    def slowly():
        say(wide, owner, "Slow, @theo.")
        written.set()
        finish.wait(30)

    slow = start(slowly)
    assert written.wait(30)
    say(close, Guest("Sam"), "Quick.")
    seen = news(his)
    for _ in range(2):
        mark(his, seen)
    finish.set()
    slow.result(30)

    back_up(tmp_path / "backup.tar")
    lose_the_database()
    restore(tmp_path / "backup.tar")
    assert told(his) == [("mention", "Slow, @theo.")]
    assert told(his, seen=True) == told(api) == [("guest_comment", "Quick.")]
