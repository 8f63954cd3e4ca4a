"""Export, edit with OpenTimelineIO, import."""

import io
import json
import random
from uuid import uuid4

import opentimelineio as otio
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from opentimelineio.opentime import RationalTime, TimeRange

from media_jobs.common.errors import Invalid
from storyboards.conforming.grouping import assign_scenes
from storyboards.conforming.timelines import import_timeline
from storyboards.importers.timeline import read_timeline
from storyboards.models import Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_scene
from storyboards.records.deletion import delete
from storyboards.rendering.reading import read_scenes
from tests.storyboards.exporters.boards import export, fill, timeline_of

UNTOUCHED = "1A:10 1B:20 1C:30 | 2A:40 2B:50 | 3A:60"


def span(frames, start=0, rate=24):
    return TimeRange(RationalTime(start, rate), RationalTime(frames, rate))


def track_of(*items, **options):
    return otio.schema.Track(children=list(items), **options)


class Bench:
    """A board of three scenes, and its clips to cut with."""

    def __init__(self, issue, folder):
        self.issue, self.folder = issue, folder
        self.shots = fill(issue, [10, 20, 30], [40, 50], [60])
        self.takes = self._takes()
        export(issue, folder / "cut.otio")
        self.clips = {clip.name: clip for clip in timeline_of(folder / "cut.otio").find_clips()}

    def clip(self, text):
        """Such as "1A", or "1A:5" for five frames of it."""
        label, _, frames = text.partition(":")
        clip = self.clips[label].clone()
        if frames:
            clip.source_range = span(int(frames))
        return clip

    def cut(self, text):
        return [self.clip(each) for each in text.split()]

    def file(self, *tracks):
        return otio.adapters.write_to_string(otio.schema.Timeline(tracks=list(tracks))).encode()

    def apply(self, *tracks):
        report = import_timeline(issue_id=self.issue.pk, timeline=read_timeline(self.file(*tracks)))
        assert self._takes() == self.takes
        assert audit() == []
        return report

    def _takes(self):
        return dict(Shot.objects.values_list("pk", "start_frame__take"))

    def __str__(self):
        scenes = (scene.live_shots for scene in read_scenes(self.issue))
        return " | ".join(" ".join(f"{s.label}:{s.duration_frames}" for s in shots) for shots in scenes)


@pytest.fixture
def bench(issue, tmp_path):
    return Bench(issue, tmp_path)


def labels(items):
    return [item.label for item in items]


@pytest.mark.parametrize(
    ("cut", "board"),
    [
        ("1A 1B 1C 2A 2B 3A", UNTOUCHED),
        ("3A:7 1C 1A 1B:25 2A 2B", "3A:7 | 1C:30 1A:10 1B:25 | 2A:40 2B:50"),
        ("1A 1C 2A 2B 1B 3A", "1A:10 1C:30 | 2A:40 2B:50 1B:20 | 3A:60"),
        ("2B 1A 1B 1C 3A 2A", "2B:50 1A:10 1B:20 1C:30 | 3A:60 | 2A:40"),
        ("1A:4 1A:3 1B 1C 2A 2B 3A", UNTOUCHED.replace("1A:10", "1A:7")),
        ("1A 1B 1A 1C 2A 2B 3A", UNTOUCHED.replace("1A:10", "1A:20")),
        ("1C 1A 3A", "1C:30 1B:20 1A:10 | 2A:40 2B:50 | 3A:60"),
        ("2B 2A", "1A:10 1B:20 1C:30 | 2B:50 2A:40 | 3A:60"),
    ],
    ids=[
        "untouched",
        "reordered and trimmed",
        "between scenes",
        "scattered",
        "split",
        "copied",
        "removed",
        "a part",
    ],
)
def test_the_board_follows_and_no_take_is_lost(bench, cut, board):
    bench.apply(track_of(*bench.cut(cut)))
    assert str(bench) == board
    again = bench.apply(track_of(*bench.cut(cut)))
    assert (again.moved_scenes, again.moved_shots, again.retimed) == ([], [], [])


def test_the_report_names_the_fewest_moves_and_all_that_was_skipped(bench):
    delete(Shot, bench.shots[4].pk)
    stranger = otio.schema.Clip("Logo", source_range=span(24))
    report = bench.apply(track_of(*bench.cut("3A 1C 1A:5 1B 2B"), stranger))
    assert (labels(report.moved_scenes), labels(report.moved_shots)) == (["3"], ["1C"])
    assert (labels(report.retimed), labels(report.absent)) == (["1A"], ["2A"])
    assert [(clip.name, clip.at) for clip in report.unknown] == [
        ("2B", "00:00:04:19"),
        ("Logo", "00:00:06:21"),
    ]


def test_a_disabled_clip_counts_as_removed(bench):
    clips = bench.cut("1B:1 1A 1C")
    clips[0].enabled = False
    assert "1B" in labels(bench.apply(track_of(*clips)).absent)
    assert str(bench) == UNTOUCHED


def test_gaps_close_and_wipes_become_cuts(bench):
    wipe = otio.schema.Transition("Band Wipe", in_offset=RationalTime(3, 24), out_offset=RationalTime(3, 24))
    a, b, c = bench.cut("1A 1B 1C")
    report = bench.apply(track_of(a, wipe, b, otio.schema.Gap(source_range=span(9)), c))
    assert str(bench) == UNTOUCHED
    assert ["9 frames" in report.warnings[0], "transitions" in report.warnings[1]] == [True, True]


def test_a_shot_on_a_higher_track_hides_the_one_under_it_but_titles_and_sound_do_not(bench):
    over = track_of(otio.schema.Gap(source_range=span(5)), bench.clip("1C:8"))
    title = track_of(otio.schema.Clip("Title", source_range=span(100)))
    sound = track_of(bench.clip("3A:1"), kind="Audio")
    bench.apply(track_of(*bench.cut("1A 1B")), over, title, sound)
    assert str(bench) == "1A:5 1C:8 1B:17 | 2A:40 2B:50 | 3A:60"


def test_a_nested_sequence_counts_as_it_is_trimmed(bench):
    nest = otio.schema.Stack(children=[track_of(*bench.cut("1C 1B"))], source_range=span(15, start=25))
    bench.apply(track_of(nest, bench.clip("1A")))
    assert str(bench).startswith("1C:5 1B:10 1A:10 |")


def test_another_frame_rate_keeps_the_time_without_drift(bench):
    clips = bench.cut("1A 1B 1C")
    for clip in clips:
        clip.source_range = span(13, rate=30)
    bench.apply(track_of(*clips))
    assert str(bench).startswith("1A:10 1B:11 1C:10 |")


def test_a_clip_that_lost_its_metadata_is_known_by_its_file(bench):
    clip = bench.clip("2A:3")
    clip.name = "renamed"
    clip.metadata.clear()
    bench.apply(track_of(clip))
    assert "2A:3 " in str(bench)


@pytest.mark.parametrize("extension", ["edl", "xml"])
def test_ids_survive_a_trip_through_another_format(bench, extension):
    export(bench.issue, path := bench.folder / f"cut.{extension}")
    clips = [clip.clone() for clip in timeline_of(path).find_clips()]
    bench.apply(track_of(*reversed(clips)))
    assert str(bench) == "3A:60 | 2B:50 2A:40 | 1C:30 1B:20 1A:10"


def test_a_scene_with_no_shots_moves_as_one_clip(bench):
    create_scene(issue_id=bench.issue.pk, slugline="INT. VOID")
    export(bench.issue, bench.folder / "cut.otio")
    clips = [clip.clone() for clip in timeline_of(bench.folder / "cut.otio").find_clips()]
    assert bench.apply(track_of(clips[-1], *clips[:-1])).unknown == []
    assert str(bench) == f" | {UNTOUCHED}"


def test_a_change_past_a_limit_refuses_the_whole_import(bench):
    with pytest.raises(Invalid, match="Shot 1A would pass the limit"):
        bench.apply(track_of(*bench.cut("3A:1 1A:90000")))
    assert str(bench) == UNTOUCHED


def test_any_shuffle_leaves_each_scene_in_one_piece_and_whole_scenes_alone():
    dice, scenes = random.Random(1), [uuid4() for _ in range(5)]
    for _ in range(500):
        homes = dice.choices(scenes, k=dice.randrange(1, 25))
        assigned = assign_scenes(homes, scenes)
        assert assigned == sorted(assigned, key=assigned.index)
        assert assign_scenes(assigned, scenes) == assigned


def test_the_api_previews_then_applies_for_an_editor_only(bench, api, api_as):
    def send(client, **body):
        file = SimpleUploadedFile("cut.otio", bench.file(track_of(bench.clip("1A:2"))))
        return client.post(f"/api/v1/issues/{bench.issue.pk}/timeline/", {"file": file, **body}, "multipart")

    assert send(api_as("viewer")).status_code == 403
    preview = send(api, dry_run=True).data
    assert (preview["retimed"][0]["to_frames"], str(bench)) == (2, UNTOUCHED)
    assert send(api).data == preview
    assert str(bench).startswith("1A:2 ")


def test_the_command_previews_in_words_and_applies(bench):
    (path := bench.folder / "edited.otio").write_bytes(bench.file(track_of(*bench.cut("1B 1A:2"))))
    call_command("import_timeline", bench.issue.pk, path, "--dry-run", stdout=(preview := io.StringIO()))
    assert "Shot 1A goes from 10 to 2 frames." in preview.getvalue()
    assert str(bench) == UNTOUCHED
    call_command("import_timeline", bench.issue.pk, path, "--json", stdout=(report := io.StringIO()))
    assert json.loads(report.getvalue())["matched"] == 2
    assert str(bench).startswith("1B:20 1A:2 ")
