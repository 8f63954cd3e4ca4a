import io
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command
from PIL import Image, ImageChops

from media_jobs.imaging.frames import Framer, paste
from media_jobs.imaging.typeset import Typeface
from storyboards.exporters.captions import Overlay, Titler
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.snapshot import BoardScene, BoardShot, Speech
from storyboards.models import Issue, Series, Shot
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO
from tests.jobs import run
from tests.storyboards.exporters.boards import export, fill, frames_of, give_video, shades_of


def test_a_scenes_video_is_trimmed_to_its_shots(issue, tmp_path):
    shots = fill(issue, [2], [3, 2], [2])
    give_video(shots[1].scene, range(11, 21), 24)
    assert export(issue, tmp_path / "cut.mp4") == []
    assert shades_of(tmp_path / "cut.mp4") == [1, 1, 11, 12, 13, 14, 15, 4, 4]


def test_a_short_slow_video_keeps_its_speed_and_holds_its_last_picture(issue, tmp_path):
    shots = fill(issue, [14], [1])
    give_video(shots[0].scene, [11, 12, 13], 8)
    export(issue, tmp_path / "cut.mp4")
    assert shades_of(tmp_path / "cut.mp4") == [11] * 3 + [12] * 3 + [13] * 8 + [2]


def test_the_shots_that_a_short_video_does_not_reach_show_their_frames(issue, tmp_path):
    shots = fill(issue, [2, 4, 3, 3], [1])
    give_video(shots[0].scene, [11, 12], 12)
    (warning,) = export(issue, tmp_path / "cut.mp4")
    assert warning.startswith("The scene outlasts its video")
    assert warning.endswith(": 1 (0.2 s of 0.5 s).")
    assert shades_of(tmp_path / "cut.mp4") == [11, 11, 12, 12, 12, 12, 3, 3, 3, 4, 4, 4, 5]


def test_frames_only_leaves_out_the_videos_and_their_warnings(issue, tmp_path):
    shots = fill(issue, [2, 3])
    give_video(shots[0].scene, [11], 24)
    edit(Shot, shots[0].pk, {"duration_frames": 1})
    for format in ("mp4", "otio"):
        flags = (f"--format={format}", f"--out={tmp_path}/cut.{format}", "--resolution=360", "--frames-only")
        call_command("export", issue.pk, *flags, stdout=io.StringIO(), stderr=(warnings := io.StringIO()))
        assert warnings.getvalue() == ""
    assert shades_of(tmp_path / "cut.mp4") == [1, 2, 2, 2]
    assert {file.suffix for file in (tmp_path / "cut-media").iterdir()} == {".png"}


def test_a_fast_video_drops_frames(issue, tmp_path):
    give_video(fill(issue, [4])[0].scene, range(10, 22), 48)
    export(issue, tmp_path / "cut.mp4")
    assert shades_of(tmp_path / "cut.mp4") == [10, 12, 14, 16]


@pytest.mark.slow
def test_long_footage_and_holds_can_follow_each_other(issue, tmp_path):
    edit(Series, issue.series_id, {"aspect_ratio": "1:1"})
    shots = fill(issue, [7], [300], [260])
    numbers = [5 + frame % 17 for frame in range(250)] + [3] * 20 + [5 + frame % 7 for frame in range(30)]
    give_video(shots[1].scene, numbers, 24)
    export(issue, tmp_path / "cut.mp4")
    assert shades_of(tmp_path / "cut.mp4") == [1] * 7 + numbers + [3] * 260


def test_a_video_outlasts_a_change_to_its_scene_with_a_warning(issue, tmp_path):
    (shot,) = fill(issue, [3])
    give_video(shot.scene, [11, 12, 13], 24)
    edit(Shot, shot.pk, {"duration_frames": 2})
    (warning,) = export(issue, tmp_path / "cut.mp4")
    assert "changed since its video" in warning
    assert shades_of(tmp_path / "cut.mp4") == [11, 12]


def test_a_built_in_animatic_lasts_as_long_as_its_scene(issue, tmp_path):
    edit(Issue, issue.pk, {"frame_rate": "29.97"})
    first, _ = fill(issue, [3, 70])
    run(request_render(SCENE_VIDEO, first.scene_id))
    assert export(issue, tmp_path / "cut.mp4") == []
    assert shades_of(tmp_path / "cut.mp4") == [1] * 3 + [2] * 70


def test_a_stale_animatic_gives_way_to_the_frames(issue, tmp_path):
    first, _ = fill(issue, [3, 2])
    assert run(request_render(SCENE_VIDEO, first.scene_id)).take.backend == "animatic"
    edit(Shot, first.pk, {"duration_frames": 1})
    assert export(issue, tmp_path / "cut.mp4") == []
    assert shades_of(tmp_path / "cut.mp4") == [1, 2, 2]


def test_a_damaged_video_gives_way_to_the_frames(issue, tmp_path):
    (shot,) = fill(issue, [3])
    Path(give_video(shot.scene, [11, 12, 13], 24).file.path).write_bytes(b"rot")
    (warning,) = export(issue, tmp_path / "cut.mp4")
    assert "damaged" in warning
    assert shades_of(tmp_path / "cut.mp4") == [1, 1, 1]


def test_captions_take_turns_at_the_foot_and_the_label_stays_at_the_top(issue, tmp_path):
    (shot,) = fill(issue, [12])
    edit(
        Shot,
        shot.pk,
        {"dialogue": [{"character": "ANN", "line": "Run!"}, {"character": "BO", "line": "Where?"}]},
    )
    export(issue, tmp_path / "plain.mp4")
    export(issue, tmp_path / "titled.mp4", captions=True, labels=True)
    plain, titled = frames_of(tmp_path / "plain.mp4"), frames_of(tmp_path / "titled.mp4")

    def changed(one, other):
        return ImageChops.difference(one, other).convert("L").point(lambda level: level > 60).getbbox()

    assert len(titled) == 12
    _, top, _, bottom = changed(plain[0], titled[0])
    assert top < 40 < 320 < bottom
    assert changed(titled[0], titled[-1])[1] > 300


def caption_of(speech):
    shot = BoardShot(None, "1A", 0, 24, None, "", dialogue=(speech,))
    titler = Titler((1280, 720), ExportOptions(Format.MP4, captions=True))
    (overlay,) = titler.overlays(BoardScene(None, "1", "", "", (shot,)), shot)
    return overlay.lines


def test_a_caption_runs_the_way_of_its_words_whatever_the_speakers_name():
    speeches = Speech("שלום.", "SAM"), Speech("Wait!", "דנה"), Speech("...", "דנה")
    assert [caption_of(speech)[0][1].rtl for speech in speeches] == [True, False, True]


def test_a_caption_of_two_lines_leaves_no_word_alone():
    (upper, _), (lower, _) = caption_of(Speech("on and on " * 8, "ANN"))
    assert len(upper) < 2 * len(lower)


def test_captions_with_no_time_to_show_are_warned_of(issue, tmp_path):
    edit(Shot, fill(issue, [1])[0].pk, {"dialogue": [{"line": "One."}, {"line": "Two."}]})
    assert "too short" in export(issue, tmp_path / "cut.mp4", captions=True)[0]


def test_the_video_has_the_shape_of_the_series(issue, tmp_path):
    edit(Series, issue.series_id, {"aspect_ratio": "9:16"})
    fill(issue, [1])
    export(issue, tmp_path / "cut.mp4")
    assert frames_of(tmp_path / "cut.mp4")[0].size == (360, 640)


def test_the_video_letters_a_frame_as_a_picture_is_lettered():
    titler, picture = Titler((640, 360), ExportOptions(Format.MP4)), Image.new("RGB", (640, 360), "#3c8cc8")
    overlay = Overlay(1, "1A · QUAY", (("Now or never.", Typeface("Now")),))
    frame = Framer(picture.size).frame(picture.resize((320, 180)))
    for stamp in titler.stamps(overlay):
        paste(stamp, frame)
    shown, burnt = (
        np.asarray(each.convert("L"), int) for each in (frame.to_image(), titler.burn(picture, overlay))
    )
    assert (burnt.min(), burnt.max()) == (pytest.approx(34, abs=2), 255)
    assert np.abs(shown - burnt).mean() < 3
