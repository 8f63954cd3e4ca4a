"""A reading that someone chose sounds the same after a split or a merge, and no line is heard twice."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from media_jobs.common.errors import Conflict
from storyboards.cutting import merging, splitting
from storyboards.models import Shot
from storyboards.records.audit import audit
from storyboards.services import approve, edit, merge_shot, pick_take, restore_shot, split_shot, upload_take
from tests.jobs import fresh, slot, stale, stored_files
from tests.sounds import encoded, heard, pitch_of, tone
from tests.storyboards.speech.helpers import lines, reading, says, speak_all

pytestmark = pytest.mark.usefixtures("scripted")

RATE = 48_000
#: It never repeats, so a piece that is out of place shows.
SWEEP = 0.5 * np.sin(2 * np.pi * 200 * (1 + np.arange(round(1.5 * RATE)) / RATE) ** 2)


def record(shot, data=None):
    return upload_take(slot_id=shot.speech_id, data=data or encoded(SWEEP))


def sound_of(shot):
    take = reading(shot)
    with take.file.open("rb") as file:
        samples = heard(file.read())
    assert take.seconds == pytest.approx(len(samples) / RATE, abs=1e-4)
    return samples


@pytest.mark.parametrize("at", [{"line": 0}, {"line": 2}, {"frame": 20}])
def test_a_split_cuts_a_recording_and_leaves_nothing_to_speak(issue, asking, at):
    record(asking)
    second = split_shot(shot_id=asking.pk, **at)
    assert len(sound_of(asking)) == fresh(asking).duration_frames * RATE // 24
    assert_allclose(np.concatenate([sound_of(asking), sound_of(second)]), SWEEP, atol=1e-3)
    assert (stale(issue), speak_all(issue).queued, audit()) == (set(), 0, [])


def test_a_split_cuts_a_picked_voice_at_its_line(issue, asking):
    speak_all(issue)
    pick_take(take_id=reading(asking).pk)
    second = split_shot(shot_id=asking.pk, line=2)
    assert [reading(each).seconds for each in (asking, second)] == pytest.approx([5 / 24, 0.3 - 5 / 24])
    assert (stale(issue), speak_all(issue).queued) == (set(), 0)


def test_a_split_after_a_recording_leaves_it_whole_with_all_its_lines(issue, asking):
    own = record(asking, tone(0.5))
    second = split_shot(shot_id=asking.pk, frame=24)
    assert (reading(asking), reading(second), second.dialogue, stale(issue)) == (own, None, [], set())


def test_the_halves_of_a_stale_recording_are_stale(issue, asking):
    record(asking)
    edit(Shot, asking.pk, {"dialogue": lines(("MARA", "Where?"), ("TOM", "There."))})
    second = split_shot(shot_id=asking.pk, line=1)
    assert stale(issue) == {asking.speech_id, second.speech_id}


def test_undoing_a_split_brings_the_recording_back_and_redoing_it_the_halves(issue, asking):
    whole = record(asking)
    second = split_shot(shot_id=asking.pk, line=1)
    halves = reading(asking), reading(second)
    merge_shot(shot_id=asking.pk)
    assert (reading(asking), slot(asking, "speech").chosen, stale(issue)) == (whole, True, set())
    restore_shot(shot_id=second.pk)
    assert ((reading(asking), reading(second)), len(stored_files()), audit()) == (halves, 3, [])


def test_halves_that_were_pulled_apart_keep_their_pause(asking):
    record(asking)
    split_shot(shot_id=asking.pk, line=2)
    cut = len(sound_of(asking))
    edit(Shot, asking.pk, {"duration_frames": fresh(asking).duration_frames + 24})
    merge_shot(shot_id=asking.pk)
    assert_allclose(sound_of(asking), np.insert(SWEEP, cut, np.zeros(RATE)), atol=1e-3)


def test_a_merge_joins_two_recordings_and_undoing_it_parts_them(issue, asking, answering):
    own = record(asking, tone(1, pitch=300)), record(answering, tone(1, pitch=700))
    merge_shot(shot_id=asking.pk)
    first, pause, second = np.split(sound_of(asking), [RATE, 4 * RATE])
    assert (pitch_of(first), pause.any(), pitch_of(second)) == (300, False, 700)
    assert (stale(issue), speak_all(issue).queued) == (set(), 0)
    restore_shot(shot_id=answering.pk)
    assert ((reading(asking), reading(answering)), stale(issue), audit()) == (own, set(), [])


@pytest.mark.parametrize("recorded", [0, 1])
def test_a_merge_keeps_a_voice_beside_a_recording(issue, asking, answering, recorded):
    speak_all(issue)
    record((asking, answering)[recorded])
    own, before = (reading(asking), reading(answering)), (sound_of(asking), sound_of(answering))
    merge_shot(shot_id=asking.pk)
    both = sound_of(asking)
    assert_allclose(both[: len(before[0])], before[0], atol=1e-3)
    assert_allclose(both[4 * RATE :], before[1], atol=1e-3)
    restore_shot(shot_id=answering.pk)
    assert (reading(asking), reading(answering)) == own
    assert [slot(each, "speech").chosen for each in (asking, answering)] == [not recorded, bool(recorded)]


def test_a_merge_loses_no_line_to_an_approved_reading(issue, asking, answering):
    speak_all(issue)
    approve(take_id=reading(answering).pk)
    merge_shot(shot_id=asking.pk)
    assert (len(sound_of(asking)), stale(issue)) == (round(4.1 * RATE), set())


def test_a_recording_keeps_its_time_after_a_shot_with_no_reading(issue, asking, answering):
    record(answering)
    merge_shot(shot_id=asking.pk)
    assert_allclose(sound_of(asking), np.concatenate([np.zeros(4 * RATE), SWEEP]), atol=1e-3)
    assert stale(issue) == {asking.speech_id}  # It lacks the first shot's lines.
    restore_shot(shot_id=answering.pk)
    assert reading(asking) is None


def test_a_recording_whose_file_is_missing_stops_no_cut(asking):
    own = record(asking)
    own.file.storage.delete(own.file.name)
    second = split_shot(shot_id=asking.pk, line=1)
    assert (reading(asking), reading(second), stored_files()) == (own, None, [])


@pytest.mark.parametrize("module", [splitting, merging])
def test_a_recording_that_arrives_meanwhile_is_not_displaced(monkeypatch, chase, module):
    shot, following = (says(chase, ("MARA", "One."), ("TOM", "Two.")) for _ in range(2))
    for each in (shot, following):
        record(each)
    recording, late = module.recording, []

    def overtaken(recut):
        late.append(record(shot))
        return recording(recut)

    monkeypatch.setattr(module, "recording", overtaken)
    with pytest.raises(Conflict, match="Try again"):
        split_shot(shot_id=shot.pk, line=1) if module is splitting else merge_shot(shot_id=shot.pk)
    assert ([reading(shot)], fresh(shot).duration_frames, len(stored_files())) == (late, 96, 3)
