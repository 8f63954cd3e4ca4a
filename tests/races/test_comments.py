"""A comment that races a delete, a draft, a purge or its own repeat."""

from functools import partial

import pytest
from django.db import transaction

from media_jobs.common.errors import Gone
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Slot
from storyboards.models import Comment, Shot
from storyboards.records.deletion import delete
from storyboards.records.lookups import find
from storyboards.review import comments, comments_threads
from storyboards.review.comments import add_comment, delete_comment
from tests.jobs import fresh
from tests.races.naive import also_against
from tests.races.threads import start, until_blocked_or_done
from tests.storyboards.review.test_comments import draw
from tests.storyboards.review.test_comments_elsewhere import draft
from tests.storyboards.services.test_scripts import FIRST

pytestmark = pytest.mark.django_db(transaction=True)


def target_not_locked(monkeypatch):
    monkeypatch.setattr(comments, "lock", find)


def slots_not_locked(monkeypatch):
    monkeypatch.setattr(comments, "lock_slots", Slot.objects.in_bulk)


def thread_not_locked(monkeypatch):
    monkeypatch.setattr(comments, "lock_comment", lambda pk, **_: comments_threads.find_comment(pk))


@pytest.fixture
def say(owner):
    return lambda shot, **rest: add_comment(Shot, shot.pk, by=owner, text="Closer.", **rest)


@also_against(target_not_locked)
def test_a_comment_behind_a_delete_is_refused(wide, say, flaw):
    with transaction.atomic():
        delete(Shot, wide.pk)
        late = until_blocked_or_done(start(partial(say, wide)))
    assert isinstance(late.exception(30), Gone)
    assert not Comment.objects.exists()


@also_against(target_not_locked)
def test_a_repeat_that_overtakes_the_first_adds_nothing(wide, say, flaw):
    with transaction.atomic():
        first = say(wide, idempotency_key="k")
        repeat = until_blocked_or_done(start(partial(say, wide, idempotency_key="k")))
    assert repeat.result(30).pk == first.pk


@also_against(target_not_locked)
def test_a_draft_behind_a_comment_keeps_its_shot(issue, say, flaw):
    draft(issue, FIRST)
    fog = Shot.objects.get(label="2B")
    with transaction.atomic():
        say(fog)
        cut = until_blocked_or_done(start(partial(draft, issue, FIRST.replace(fog.description, ""))))
    cut.result(30)
    assert fresh(fog).deleted_at is None


@also_against(slots_not_locked)
def test_a_purge_behind_a_comment_keeps_its_take(wide, say, flaw):
    earlier, _ = draw(wide.start_frame_id), draw(wide.start_frame_id)
    with transaction.atomic():
        say(wide, take_id=earlier)
        purging = until_blocked_or_done(start(partial(purge, Rule(keep=0))))
        assert not purging.done()
    assert purging.result(30).held == 1


@also_against(thread_not_locked)
def test_deleting_a_comment_behind_a_reply_leaves_the_thread(wide, say, owner, flaw):
    first = say(wide)
    with transaction.atomic():
        say(wide, parent_id=first.pk)
        deleting = until_blocked_or_done(start(partial(delete_comment, first.pk, by=owner)))
    deleting.result(30)
    assert [comment.pk for comment in Comment.objects.open()] == [first.pk]
