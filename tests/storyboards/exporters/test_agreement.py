"""What holds for every format of a board."""

from fractions import Fraction
from itertools import accumulate, groupby

import av
import opentimelineio as otio
import pytest
from PIL import Image

from media_jobs.common.errors import Invalid
from storyboards.exporters.timecode import timecode
from storyboards.importers import read_screenplay
from storyboards.models import Issue, Scene, Series, Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.revisions.scripts import import_script
from tests.storyboards.exporters.boards import (
    export,
    fill,
    number_of,
    pages_of,
    rows_of,
    shades_of,
    timeline_of,
)


@pytest.mark.parametrize("name", ["23.976", "24", "25", "29.97"])
def test_the_video_the_timelines_and_the_shot_list_agree_to_the_frame(issue, tmp_path, name):
    rate = edit(Issue, issue.pk, {"frame_rate": name}).rate
    edit(Series, issue.series_id, {"aspect_ratio": "1:1"})
    # A rounded NTSC rate is a frame out by the end of the first minute, where drop-frame timecode also skips.
    lengths = [1, 37, 1795 if rate.denominator > 1 else 95, 2, 1, 9]
    shots = fill(issue, lengths[:3], lengths[3:])
    starts = [0, *accumulate(lengths)][:-1]
    for extension in ("mp4", "csv", "otio", "edl", "xml"):
        assert export(issue, tmp_path / f"cut.{extension}") == []

    runs = [(number, len(list(run))) for number, run in groupby(shades_of(tmp_path / "cut.mp4"))]
    assert runs == list(enumerate(lengths, 1))
    with av.open(tmp_path / "cut.mp4") as container:
        stream = container.streams.video[0]
        assert (stream.average_rate, stream.duration * stream.time_base) == (rate, sum(lengths) / rate)

    rows = rows_of(tmp_path / "cut.csv")
    assert [(row["Shot ID"], int(row["Frames"])) for row in rows] == [
        (str(s.pk), s.duration_frames) for s in shots
    ]
    assert [otio.opentime.from_timecode(row["In"], float(rate)).value for row in rows] == starts

    for extension in ("otio", "edl", "xml"):
        timeline = timeline_of(tmp_path / f"cut.{extension}", rate)
        clips = list(timeline.find_clips())
        assert [clip.duration().value for clip in clips] == lengths
        assert [round(clip.range_in_parent().start_time.value) for clip in clips] == starts
        for number, (clip, shot) in enumerate(zip(clips, shots, strict=True), 1):
            assert clip.duration().rate == pytest.approx(float(rate))
            assert str(shot.pk) in str(clip.metadata)
            file = tmp_path / clip.media_reference.target_url.removeprefix("file://localhost")
            assert number_of(Image.open(file)) == number
    assert ("FCM: DROP FRAME" in (tmp_path / "cut.edl").read_text()) == (name == "29.97")
    assert f"{rows[-1]['In']} {rows[-1]['Out']}" in (tmp_path / "cut.edl").read_text()


@pytest.mark.parametrize("rate", ["24000/1001", "25", "30000/1001", "60000/1001"])
def test_timecode_matches_opentimelineio(rate):
    rate = Fraction(rate)
    for frames in (*range(1790, 1810), *range(3590, 3610), *range(17975, 17990), *range(0, 500_000, 997)):
        assert timecode(frames, rate) == otio.opentime.RationalTime(frames, float(rate)).to_timecode()


def test_notes_boneyard_and_what_is_omitted_or_deleted_stay_out(issue, tmp_path):
    script = (
        "INT. HALL - DAY\n\nA kept line. [[SECRET note]]\n\n/* SECRET boneyard */\n\n"
        "INT. SECRET CELLAR - DAY\n\nA SECRET scene.\n\nINT. ATTIC - DAY\n\nMice run over the boards.\n"
    )
    import_script(issue_id=issue.pk, screenplay=read_screenplay(script.encode()))
    cut = script.replace("INT. SECRET CELLAR - DAY\n\nA SECRET scene.\n\n", "")
    import_script(issue_id=issue.pk, screenplay=read_screenplay(cut.encode()))
    assert Scene.objects.filter(omitted=True).count() == 1
    shot = edit(Shot, issue.shots.get(description__startswith="Mice").pk, {"description": "SECRET"})
    delete(Shot, shot.pk)
    delete(Scene, shot.scene_id)
    for extension in ("pdf", "csv", "otio", "xml"):
        export(issue, path := tmp_path / f"cut.{extension}")
        text = "".join(pages_of(path)) if extension == "pdf" else path.read_text()
        assert "A kept line." in text
        assert "SECRET" not in text


def test_chosen_scenes_come_in_the_boards_order_from_time_zero(issue, tmp_path):
    shots = fill(issue, [5], [6], [7])
    export(issue, tmp_path / "list.csv", scenes=(shots[2].scene_id, shots[1].scene_id))
    assert [(row["Shot"], row["Start frame"]) for row in rows_of(tmp_path / "list.csv")] == [
        ("2A", "0"),
        ("3A", "6"),
    ]


def test_a_scene_with_no_shots_still_appears(issue, chase, tmp_path):
    export(issue, tmp_path / "list.csv")
    (row,) = rows_of(tmp_path / "list.csv")
    assert (row["Shot ID"], row["Action"], row["Frames"]) == (str(chase.pk), chase.description, "96")


@pytest.mark.parametrize("extension", ["pdf", "mp4", "otio", "csv"])
def test_a_shot_with_no_take_is_warned_of(issue, wide, tmp_path, extension):
    (warning,) = export(issue, tmp_path / f"cut.{extension}")
    assert warning.endswith("no take: 1A.")


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(b"rot")])
def test_a_lost_file_gets_a_placeholder_too(issue, tmp_path, damage):
    fill(issue, [3])
    damage(tmp_path / issue.shots.get().start_frame.take.file.path)
    assert "missing or damaged: 1A" in export(issue, tmp_path / "board.pdf")[0]
    assert "NOT RENDERED" in pages_of(tmp_path / "board.pdf")[1]


def test_files_are_read_through_storage_that_has_no_paths(issue, tmp_path, settings):
    settings.STORAGES = settings.STORAGES | {
        "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    }
    fill(issue, [3])
    assert [export(issue, tmp_path / f"cut.{extension}") for extension in ("pdf", "mp4", "xml")] == [
        [],
        [],
        [],
    ]


def test_an_empty_issue_is_refused(issue, tmp_path):
    with pytest.raises(Invalid, match="no scenes"):
        export(issue, tmp_path / "board.pdf")
