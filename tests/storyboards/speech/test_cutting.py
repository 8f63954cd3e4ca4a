"""Readings through a split, a merge and a duplicate."""

import pytest

from storyboards.models import Shot
from storyboards.records.audit import audit
from storyboards.services import duplicate_shot, merge_shot, restore_shot, split_shot
from tests.jobs import fresh, stale, stored_files
from tests.storyboards.speech.helpers import reading, says, speak_all

pytestmark = pytest.mark.usefixtures("scripted")


def test_a_duplicate_has_a_copy_that_is_current(issue, asking):
    speak_all(issue)
    copy, original = reading(duplicate_shot(shot_id=asking.pk)), reading(asking)
    assert (copy.copy_of, copy.seconds, copy.lines) == (original.pk, original.seconds, original.lines)
    assert (stale(issue), speak_all(issue).queued, audit()) == (set(), 0, [])


def test_a_split_cuts_where_the_line_is_heard_and_both_halves_are_spoken_anew(issue, asking):
    speak_all(issue)
    second = split_shot(shot_id=asking.pk, line=2)
    assert fresh(asking).duration_frames == round(0.2 * 24)
    assert (reading(second), stale(issue), len(stored_files())) == (None, {asking.speech_id}, 1)
    speak_all(issue)
    assert [reading(each).prompt for each in (asking, second)] == [
        "Where is the ferry?\nGone.",
        "Then we swim.",
    ]


def test_a_split_before_the_first_line_hands_the_reading_on(issue, asking):
    speak_all(issue)
    second = split_shot(shot_id=asking.pk, line=0)
    assert reading(second).copy_of == reading(asking).pk
    assert speak_all(issue).queued == 0


def test_merging_the_halves_makes_the_whole_reading_current_again(issue, asking):
    speak_all(issue)
    whole = reading(asking)
    split_shot(shot_id=asking.pk, line=1)
    speak_all(issue)
    merge_shot(shot_id=asking.pk)
    assert (speak_all(issue).queued, reading(asking), stale(issue)) == (0, whole, set())


def test_a_silent_shot_takes_over_the_reading_of_the_next(issue, wide):
    talking = says(wide.scene, ("TOM", "Gone."))
    speak_all(issue)
    take = reading(talking)
    merge_shot(shot_id=wide.pk)
    assert (reading(wide), stale(issue)) == (take, set())


def test_a_merge_from_before_readings_can_be_undone(asking, answering):
    merge_shot(shot_id=asking.pk)
    merger = fresh(answering).merger
    del merger["belongings"]["speech"]
    Shot.objects.filter(pk=answering.pk).update(merger=merger)
    assert restore_shot(shot_id=answering.pk).dialogue == answering.dialogue
