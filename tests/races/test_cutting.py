"""A split, a merge or a change to many shots that races an edit, a landing, a pick or a comment."""

from functools import partial

import pytest
from django.db import transaction

from media_jobs.common.errors import Gone, Invalid
from media_jobs.execution import takes
from media_jobs.models import Slot
from storyboards.cutting import belongings, merging, selections, splitting
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.selections import delete_shots
from storyboards.cutting.splitting import split_shot
from storyboards.models import Issue, Review, Shot, Track
from storyboards.records import editing
from storyboards.records.audit import audit
from storyboards.records.editing import EditConflict, edit
from storyboards.review.approvals import approve
from storyboards.review.comments import add_comment
from storyboards.review.comments_authors import Guest
from tests.jobs import fresh
from tests.races.naive import also_against
from tests.races.threads import start, until_blocked_or_done
from tests.storyboards.exporters.boards import give_picture
from tests.storyboards.sound.scoring import add_track

pytestmark = pytest.mark.django_db(transaction=True)

LINES = [{"line": line} for line in ("One.", "Two.", "Three.")]


def shots_not_locked(monkeypatch):
    monkeypatch.setattr(splitting, "lock_lists", lambda *_: None)
    monkeypatch.setattr(merging, "lock_ids", lambda rows: None)
    monkeypatch.setattr(selections, "for_update", lambda rows: rows)


def slots_not_locked(monkeypatch):
    monkeypatch.setattr(belongings, "lock_slots", Slot.objects.in_bulk)


def take_not_read_again(monkeypatch):
    seen, find_take = {}, takes.find_take
    monkeypatch.setattr(takes, "find_take", lambda pk: seen.setdefault(pk, find_take(pk)))


def issue_not_locked_for_a_pin(monkeypatch):
    lock = editing.lock
    monkeypatch.setattr(editing, "lock", lambda model, pk, **how: model is Issue or lock(model, pk, **how))


def behind(first, second):
    """`second` starts while `first` has yet to commit. Returns its future."""
    with transaction.atomic():
        first()
        return until_blocked_or_done(start(second))


@also_against(shots_not_locked)
def test_a_split_behind_an_edit_splits_the_edited_dialogue(wide, flaw):
    edit(Shot, wide.pk, {"dialogue": LINES[:2]})
    late = behind(
        partial(edit, Shot, wide.pk, {"dialogue": LINES}), partial(split_shot, shot_id=wide.pk, line=1)
    )
    assert late.result(30).dialogue == LINES[1:]


@also_against(shots_not_locked)
def test_a_merge_behind_an_edit_takes_the_edit_in(wide, close, flaw):
    late = behind(partial(edit, Shot, close.pk, {"dialogue": LINES}), partial(merge_shot, shot_id=wide.pk))
    assert late.result(30).dialogue == LINES


@also_against(shots_not_locked)
def test_deleting_many_behind_an_edit_is_refused_whole(issue, wide, close, flaw):
    seen = {shot.pk: shot.revision for shot in (wide, close)}
    deleting = partial(delete_shots, issue_id=issue.pk, shot_ids=list(seen), revisions=seen)
    late = behind(partial(edit, Shot, wide.pk, {"lens": "35mm"}), deleting)
    assert isinstance(late.exception(30), EditConflict)
    assert Shot.objects.live().count() == 2


@also_against(slots_not_locked)
def test_a_take_that_lands_just_ahead_of_a_merge_is_taken_along(wide, close, flaw):
    late = behind(partial(give_picture, close.start_frame_id, 1), partial(merge_shot, shot_id=wide.pk))
    assert late.result(30).start_frame.takes.count() == 1


@also_against(take_not_read_again)
def test_a_pick_behind_the_undo_of_a_merge_never_shows_the_other_shots_take(wide, close, flaw):
    take = give_picture(close.start_frame_id, 1)
    merge_shot(shot_id=wide.pk)
    give_picture(wide.start_frame_id, 2)
    late = behind(partial(restore_shot, shot_id=close.pk), partial(takes.make_current, take_id=take.pk))
    assert (isinstance(late.exception(30), Gone), audit()) == (True, [])


def test_a_verdict_behind_the_undo_of_a_merge_is_not_filed_with_the_other_shot(wide, close):
    take = give_picture(close.start_frame_id, 1)
    merge_shot(shot_id=wide.pk)
    late = behind(partial(restore_shot, shot_id=close.pk), partial(approve, take_id=take.pk))
    assert (isinstance(late.exception(30), Gone), Review.objects.count()) == (True, 0)


def test_a_guests_comment_behind_a_merge_follows_the_shot(wide, close):
    commenting = partial(add_comment, Shot, close.pk, by=Guest("Sam"), text="Closer.")
    comment = behind(partial(merge_shot, shot_id=wide.pk), commenting).result(30)
    assert (comment.slot.target_key, comment.written_on, audit()) == (wide.pk, close.pk, [])


def test_an_edit_a_comment_or_a_repeat_behind_a_merge_is_refused(owner, wide, close):
    merge = partial(merge_shot, shot_id=wide.pk, next_id=close.pk)
    for action, error in (
        (partial(edit, Shot, close.pk, {"lens": "35mm"}), Gone),
        (partial(add_comment, Shot, close.pk, by=owner, text="Closer."), Gone),
        (merge, EditConflict),
    ):
        assert isinstance(behind(merge, action).exception(30), error)
        restore_shot(shot_id=close.pk)
    assert fresh(wide).duration_frames == wide.duration_frames


@also_against(issue_not_locked_for_a_pin)
def test_a_pin_behind_a_merge_is_refused_rather_than_left_silent(issue, wide, close, flaw):
    track = add_track(issue)
    late = behind(partial(merge_shot, shot_id=wide.pk), partial(edit, Track, track.pk, {"shot": close.pk}))
    assert isinstance(late.exception(30), Invalid)
