"""Moves, fades and dissolves, to the frame: in the MP4, and out to the timelines and back."""

import io
import random
from fractions import Fraction

import opentimelineio as otio
import pytest
from PIL import Image

from media_jobs.imaging.motion import MOVES, moving
from storyboards.conforming.timelines import import_timeline
from storyboards.exporters.transitions import Edges, fitted, halves
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue, Movement, Shot
from storyboards.records.editing import edit
from storyboards.rendering.takes import upload_take
from tests.storyboards.exporters.boards import export, fill, frames_of, give_picture, shades_of, timeline_of

FIELDS = ("duration_frames", "fade_in_frames", "transition", "transition_frames")
#: Every kind of end meets every kind of start.
DIRECTED = [
    (12, 4, "dissolve", 5),
    (13, None, "dissolve", 6),
    (14, None, "fade-out", 3),
    (15, 2, "fade-out", 7),
    (16, None, "", None),
    (17, 17, "", None),
    (18, None, "fade-out", 18),
]


def direct(shots, values):
    for shot, each in zip(shots, values, strict=True):
        edit(Shot, shot.pk, dict(zip(FIELDS, each, strict=True)))


def stored():
    return list(Shot.objects.order_by("scene__position", "position").values_list(*FIELDS))


def bring_back(issue, timeline):
    data = otio.adapters.write_to_string(timeline).encode()
    return import_timeline(issue_id=issue.pk, timeline=read_timeline(data))


def test_fades_lie_within_their_shots_and_a_dissolve_is_centred_on_the_cut(issue, tmp_path):
    shots = fill(issue, [1], [1, 1])
    direct(shots, [(8, 4, "dissolve", 5), (7, None, "fade-out", 2), (2, None, "dissolve", 9)])
    for shot, shade in zip(shots, (8, 20, 3), strict=True):
        give_picture(shot.start_frame_id, shade)
    export(issue, tmp_path / "film.mp4")
    assert shades_of(tmp_path / "film.mp4") == [0, 2, 4, 6, 8, 8, 10, 12, 14, 16, 18, 20, 20, 10, 0, 3, 3]


def test_a_pan_starts_on_its_first_frame_and_ends_on_its_last(issue, tmp_path):
    [shot, _] = fill(issue, [5, 2])
    picture, file = Image.new("RGB", (640, 360)), io.BytesIO()
    picture.paste("white", (320, 0, 640, 360))
    picture.save(file, "PNG")
    upload_take(slot_id=shot.start_frame_id, data=file.getvalue())
    edit(Shot, shot.pk, {"movement": "pan-right"})
    export(issue, tmp_path / "film.mp4")
    rows = [
        frame.convert("L").crop((0, 180, 640, 181)).tobytes() for frame in frames_of(tmp_path / "film.mp4")
    ]
    assert [sum(level < 128 for level in row) for row in rows] == [400, 375, 320, 265, 240, 640, 640]


@pytest.mark.parametrize("movement", MOVES)
def test_every_move_is_a_choice_and_stays_within_its_picture(movement):
    assert movement in Movement.values
    frames = moving(Image.new("RGB", (160, 90), "white"), movement, 3, (64, 36))
    assert [frame.convert("L").getextrema() for frame, _ in frames] == [(255, 255)] * 3


def test_transitions_never_overlap_and_fitting_twice_changes_nothing():
    dice = random.Random(1)
    for _ in range(500):
        lengths = [dice.randint(1, 12) for _ in range(4)]
        ends = [{dice.choice(["fade_out", "dissolve"]): dice.randint(0, 15)} for _ in lengths]
        edges = fitted(lengths, [Edges(dice.choice([0, dice.randint(1, 15)]), **end) for end in ends])
        for length, each in zip(lengths, edges, strict=True):
            head, tail = (
                each.fade_in + halves(each.dissolved_into)[1],
                each.fade_out + halves(each.dissolve)[0],
            )
            assert head + tail <= length
        assert fitted(lengths, edges) == edges


@pytest.mark.parametrize(
    ("format", "rate"), [("otio", "24"), ("edl", "24"), ("edl", "29.97"), ("xml", "23.976")]
)
def test_they_reach_each_timeline_and_come_back(issue, tmp_path, format, rate):
    issue = edit(Issue, issue.pk, {"frame_rate": rate})
    shots = fill(issue, [1, 1], [1] * 5)
    direct(shots, DIRECTED)
    export(issue, tmp_path / f"cut.{format}")
    timeline = timeline_of(tmp_path / f"cut.{format}", Fraction(issue.rate))
    assert round(timeline.duration().value) == sum(frames for frames, *_ in DIRECTED)

    report = bring_back(issue, timeline)
    assert (report.retimed, report.transitions, report.unknown, report.warnings) == ([], [], [], [])
    timeline.metadata.pop("shotlock", None)
    direct(shots, [(9, None, "", None)] * 4 + [(9, 1, "dissolve", 2)] * 2 + [(9, None, "", None)])
    edit(Shot, shots[4].pk, {"transition": "fade-out"})
    edit(Shot, shots[5].pk, {"fade_in_frames": None})
    bring_back(issue, timeline)
    assert stored() == DIRECTED


def test_a_timeline_changes_only_the_transitions_that_its_editor_changed(issue, tmp_path):
    shots = fill(issue, [24] * 4)
    direct(shots, [(24, None, "dissolve", None), (24, None, "smash-cut", None), *[(24, None, "", None)] * 2])
    export(issue, tmp_path / "cut.otio")
    edit(Shot, shots[3].pk, {"transition": "fade-out"})
    timeline = timeline_of(tmp_path / "cut.otio")
    track = timeline.tracks[0]
    del track[1]
    after_the_cut = (otio.opentime.RationalTime(frames, 24) for frames in (0, 8))
    track.insert(3, otio.schema.Transition("", "SMPTE_Dissolve", *after_the_cut))
    assert [each.text for each in bring_back(issue, timeline).transitions] == [
        "ends with a cut",
        "dissolve, 8 f",
    ]
    assert stored() == [
        *((24, None, "", None), (24, None, "smash-cut", None)),
        *((28, None, "dissolve", 8), (20, None, "fade-out", None)),
    ]


def test_a_timeline_that_may_have_lost_its_transitions_leaves_the_boards(issue, tmp_path):
    shots = fill(issue, [24, 24])
    export(issue, tmp_path / "cut.edl")
    edit(Shot, shots[0].pk, {"transition": "dissolve"})
    [warning] = bring_back(issue, timeline_of(tmp_path / "cut.edl")).warnings
    assert (stored()[0][2], "keeps its own" in warning) == ("dissolve", True)
