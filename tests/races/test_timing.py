"""Lengths that are set in bulk meet a colleague's edit."""

from functools import partial

import pytest

from storyboards.models import Shot
from storyboards.records.editing import EditConflict, edit
from storyboards.timing import fitting, lengths
from storyboards.timing.lengths import Length
from tests.races.naive import also_against
from tests.races.test_cutting import behind
from tests.storyboards.timing.test_fitting import read

pytestmark = pytest.mark.django_db(transaction=True)


def shots_not_locked(monkeypatch):
    monkeypatch.setattr(fitting, "lock_ids", lambda rows: None)
    monkeypatch.setattr(lengths, "for_update", lambda rows: rows)


@also_against(shots_not_locked)
def test_a_fit_behind_a_typed_length_leaves_it(issue, wide, flaw):
    read(wide, 1)
    typing = partial(edit, Shot, wide.pk, {"duration_frames": 7})
    behind(typing, partial(fitting.fit_to_dialogue, issue_id=issue.pk)).result(30)
    assert Shot.objects.get().duration_frames == 7


@also_against(shots_not_locked)
def test_a_roll_behind_a_typed_length_is_refused_whole(issue, wide, close, flaw):
    roll = [Length(wide.pk, 90, from_frames=96), Length(close.pk, 102, from_frames=96)]
    typing = partial(edit, Shot, close.pk, {"duration_frames": 7})
    late = behind(typing, partial(lengths.set_lengths, issue_id=issue.pk, lengths=roll))
    assert isinstance(late.exception(30), EditConflict)
    assert list(Shot.objects.values_list("duration_frames", flat=True)) == [96, 7]
