"""Sound in the MP4, the timelines and the subtitles."""

import io
import wave
from xml.etree import ElementTree
from zipfile import ZipFile

import av
import numpy as np
import pytest
from django.core.files.storage import default_storage

from media_jobs.models import Job
from storyboards.conforming.timelines import import_timeline
from storyboards.exporters.slate import Slate
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue, Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from tests.jobs import run
from tests.sounds import encoded, heard, pitch_of, tone
from tests.storyboards.exporters.boards import export, fill, frames_of, shades_of, timeline_of
from tests.storyboards.sound.scoring import RATE, add_track, click, clicks_in, give_reading, sound_in


@pytest.mark.parametrize("rate", ["23.976", "29.97"])
def test_every_click_is_heard_on_its_cut(issue, tmp_path, rate):
    issue = edit(Issue, issue.pk, {"frame_rate": rate})
    shots = fill(issue, [3, 61, 2], [5, 7, 2])
    for shot in shots[:2]:
        give_reading(shot, data=click(rate=22_050))
    for shot, form in zip(shots[2:], ("mp3", "m4a", "flac", "ogg"), strict=True):
        add_track(issue, data=click(form, seconds=0.2), shot=shot.pk)
    path = tmp_path / "film.mp4"
    assert export(issue, path) == []
    assert clicks_in(path) == pytest.approx(
        [float(n / issue.rate) for n in (0, 3, 64, 66, 71, 78)], abs=0.001
    )
    with av.open(path) as container:
        lengths = [float(stream.duration * stream.time_base) for stream in container.streams]
        assert (container.streams.audio[0].codec_context.name, container.streams.audio[0].start_time) == (
            "aac",
            0,
        )
    assert lengths == pytest.approx([float(80 / issue.rate)] * 2, abs=0.001)


def test_a_reading_runs_on_over_the_cut_and_mixes_with_a_track_at_its_gain(issue, tmp_path):
    first, _ = fill(issue, [6, 18])
    give_reading(first, 2)
    add_track(issue, gain=0.5)
    assert export(issue, tmp_path / "film.mp4") == ["The reading outlasts the pictures, and is cut off: 1A."]
    samples, start = sound_in(tmp_path / "film.mp4")
    levels = np.abs(np.fft.rfft(samples[RATE // 2 : RATE])) / (RATE / 4)
    assert (start, levels[220], levels[440]) == pytest.approx((0, 0.25, 0.5), abs=0.02)


def test_some_scenes_sound_as_they_do_in_the_whole_issue(issue, tmp_path):
    shots = fill(issue, [24], [24], [24], [24])
    pitches = np.repeat([300, 400, 500, 600], RATE)
    add_track(issue, data=encoded(0.5 * np.sin(2 * np.pi * pitches * np.arange(4 * RATE) / RATE), "flac"))
    scenes = (shots[1].scene_id, shots[3].scene_id)
    export(issue, tmp_path / "part.mp4", scenes=scenes)
    samples, _ = sound_in(tmp_path / "part.mp4")
    assert [pitch_of(samples[at : at + RATE]) for at in (0, RATE)] == [400, 600]
    for format in ("otio", "xml"):
        export(issue, path := tmp_path / f"part.{format}", scenes=scenes)
        [track] = timeline_of(path).audio_tracks()
        ranges = [clip.source_range for clip in track]
        assert [(each.start_time.value, each.duration.value) for each in ranges] == [(24, 24), (72, 24)]


def test_what_is_not_heard_is_warned_of_and_with_nothing_to_hear_there_is_no_stream(issue, tmp_path):
    first, second, _, fourth = fill(issue, [24] * 4)
    export(issue, before := tmp_path / "before.mp4")
    add_track(issue, "Muted", gain=0)
    export(issue, after := tmp_path / "after.mp4")
    with av.open(after) as container:
        assert (len(container.streams), after.read_bytes()) == (1, before.read_bytes())

    default_storage.delete(add_track(issue, "Lost").audio.take.file.name)
    add_track(issue, "Orphan", shot=fourth.pk)
    delete(Shot, fourth.pk)
    give_reading(first, lines=[("ADA", "Now.", 0, 1)])
    for shot in (first, second):
        edit(Shot, shot.pk, {"dialogue": [{"line": "Never."}]})
    for format in ("mp4", "otio"):
        warnings = [each for each in export(issue, tmp_path / f"film.{format}") if "frame" not in each]
        assert [warning.rpartition(": ")[2] for warning in warnings] == ["Lost.", "Orphan.", "1A.", "1B."]
    assert "pictures alone" in export(issue, tmp_path / "film.edl")[0]


def test_the_timecode_counts_every_frame_and_leaves_the_picture_alone(issue, tmp_path):
    issue = edit(Issue, issue.pk, {"frame_rate": "29.97"})
    fill(issue, [9, 2])
    export(issue, path := tmp_path / "film.mp4", timecode=True, labels=True)
    slate = Slate((640, 360), issue.rate)
    stamps = [slate(frame) for frame in range(11)]
    (height, width), left, top = stamps[0].levels.shape, stamps[0].left, stamps[0].top
    shown = (
        np.asarray(frame.convert("L"), int)[top : top + height, left : left + width]
        for frame in frames_of(path)
    )
    assert [np.argmin([np.abs(patch - each.levels).sum() for each in stamps]) for patch in shown] == [
        *range(11)
    ]
    assert shades_of(path) == [1] * 9 + [2] * 2


def test_a_burnt_caption_changes_when_the_next_line_is_heard(issue, tmp_path):
    [shot] = fill(issue, [24])
    give_reading(shot, lines=[("ADA", "A line that is much the longer.", 0, 0.2), ("BO", "No.", 0.25, 1)])
    export(issue, path := tmp_path / "film.mp4", captions=True)
    frames = [frame.tobytes() for frame in frames_of(path)]
    assert frames.index(frames[-1]) == 6


@pytest.fixture
def scored(issue):
    issue = edit(Issue, issue.pk, {"frame_rate": "23.976"})
    first, second, third = fill(issue, [12, 24], [48])
    for shot, seconds in ((first, 0.9), (second, 0.4), (third, 0.4)):
        give_reading(shot, seconds)
    add_track(issue, "Thème <1>", data=tone(9, "ogg"), shot=second.pk, offset_frames=3, gain=0.5)
    return issue


@pytest.mark.parametrize("format", ["otio", "xml"])
def test_a_timeline_has_the_sound_with_its_media_and_comes_back_unchanged(scored, tmp_path, format):
    export(scored, path := tmp_path / f"cut.{format}")
    lanes = [
        [
            (clip.name, clip.range_in_parent().start_time.value, clip.duration().value)
            for clip in track.find_clips()
        ]
        for track in timeline_of(path).audio_tracks()
    ]
    assert lanes == [[("1A", 0, 22), ("2A", 36, 10)], [("1B", 12, 10)], [("Thème <1>", 15, 69)]]
    for track in timeline_of(path).audio_tracks():
        for clip in track.find_clips():
            file = tmp_path / clip.media_reference.target_url.removeprefix(f"file://localhost{tmp_path}/")
            with wave.open(str(file)) as media:
                assert media.getnframes() == round(clip.available_range().duration.to_seconds() * RATE)
            assert pitch_of(heard(file.read_bytes())[:9600]) == (880 if clip.name[0].isdigit() else 440)
    report = import_timeline(issue_id=scored.pk, timeline=read_timeline(path.read_bytes()))
    assert (report.matched, report.retimed, report.unknown, report.warnings) == (3, [], [], [])


def test_xml_gives_each_channel_of_a_track_its_level(scored, tmp_path):
    export(scored, tmp_path / "cut.xml")
    document = ElementTree.parse(tmp_path / "cut.xml")
    items = document.findall(".//audio/track/clipitem[@premiereChannelType='stereo']")
    assert [
        (item.findtext("sourcetrack/trackindex"), float(item.findtext(".//value"))) for item in items
    ] == [("1", 0.5), ("2", 0.5)]
    assert [link.text for link in items[0].iter("linkclipref")] == [item.get("id") for item in items]


def download(api, issue, **options):
    job = api.post(f"/api/v1/issues/{issue.pk}/exports/", options).json()
    run(Job.objects.get(pk=job["id"]))
    return api.get(f"/api/v1/exports/{job['id']}/file/")


def test_a_downloaded_timeline_holds_its_sound(api, scored):
    with ZipFile(io.BytesIO(download(api, scored, format="otio").getvalue())) as archive:
        assert sum(name.endswith(".wav") for name in archive.namelist()) == 4


def test_subtitles_follow_the_readings_or_else_the_shots(api, issue):
    first, second, third = fill(issue, [24, 48, 24])
    give_reading(
        first,
        1.5,
        lines=[("ADA", "(low) Now.", 0.1, 0.5), ("BO", "(nods)", 0.5, 0.5), ("BO", "Go", 0.8, 1.5)],
    )
    long = "The ferry leaves at nine whether you are on it or not, and I am not going to wait for you again."
    edit(Shot, second.pk, {"dialogue": [{"line": long}]})
    give_reading(third, 3, lines=[("", "<i>1</i>\n\n--> {\\an8}", 0, 3)])
    answer = download(api, issue, format="srt")
    assert "The Crossing.srt" in answer["Content-Disposition"]
    assert answer.getvalue().decode().replace("\u2060", "|").split("\r\n") == [
        *("1", "00:00:00,100 --> 00:00:00,500", "Now.", ""),
        *("2", "00:00:00,800 --> 00:00:01,500", "Go", ""),
        *(
            "3",
            "00:00:01,000 --> 00:00:02,269",
            "The ferry leaves at nine whether",
            "you are on it or not, and I am",
            "",
        ),
        *("4", "00:00:02,269 --> 00:00:03,000", "not going to wait for you again.", ""),
        *("5", "00:00:03,000 --> 00:00:04,000", "<|i>1<|/i> --|> {|\\an8}", "", ""),
    ]


def test_subtitles_of_a_board_with_no_dialogue_are_warned_of(issue, tmp_path):
    fill(issue, [5])
    assert export(issue, tmp_path / "film.srt") == ["There is no dialogue, so the file is empty."]
