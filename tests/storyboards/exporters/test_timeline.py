from xml.etree import ElementTree

import pytest

from media_jobs.common.errors import Invalid
from storyboards.exporters import timeline
from storyboards.models import Issue, Shot
from storyboards.records.editing import edit
from tests.storyboards.exporters.boards import export, fill, give_picture, give_video, timeline_of


def test_an_edl_is_ascii_whatever_the_names(issue, tmp_path):
    (shot,) = fill(issue, [5])
    edit(Issue, issue.pk, {"title": "Café 灯台"})
    edit(Shot, shot.pk, {"label": "Ё/1\n002  AX"})
    (warning,) = export(issue, path := tmp_path / "монтаж.edl")
    assert "ASCII" in warning
    assert path.read_text("ascii").startswith("TITLE: Cafe\n")
    (clip,) = timeline_of(path).find_clips()
    assert (tmp_path / clip.media_reference.target_url).is_file()


def test_an_edl_past_the_limit_is_whole_and_warned_of(issue, tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "EDL_EVENTS", 2)
    fill(issue, [1, 1, 1])
    assert "has 3 events" in export(issue, tmp_path / "cut.edl")[0]
    assert len(timeline_of(tmp_path / "cut.edl").find_clips()) == 3


def test_xml_stays_well_formed_whatever_the_text(issue, tmp_path):
    edit(Shot, fill(issue, [5])[0].pk, {"description": "<b> & \x1b\uffff灯"})
    export(issue, tmp_path / "cut.xml")
    assert ElementTree.parse(tmp_path / "cut.xml").findtext(".//logginginfo/description") == "<b> & 灯"


def test_xml_gives_the_sequence_and_each_clip_one_rate(issue, tmp_path):
    edit(Issue, issue.pk, {"frame_rate": "23.976"})
    fill(issue, [5])
    export(issue, tmp_path / "cut.xml")
    document = ElementTree.parse(tmp_path / "cut.xml")
    for holder in ("sequence", "format/samplecharacteristics", "clipitem"):
        (rate,) = document.findall(f".//{holder}/rate")
        assert (rate.findtext("timebase"), rate.findtext("ntsc")) == ("24", "TRUE")


@pytest.mark.parametrize("extension", ["otio", "xml"])
def test_a_picture_outlasts_its_clip_so_that_an_editor_can_lengthen_it(issue, tmp_path, extension):
    fill(issue, [5])
    export(issue, path := tmp_path / f"cut.{extension}")
    (clip,) = timeline_of(path).find_clips()
    assert (clip.duration().value, clip.available_range().duration.to_seconds()) == (5, 3600)


def test_a_rate_with_no_timecode_is_refused_only_where_one_is_needed(issue, tmp_path):
    edit(Issue, issue.pk, {"frame_rate": "12"})
    fill(issue, [5])
    with pytest.raises(Invalid, match="12 fps has none"):
        export(issue, tmp_path / "cut.edl")
    export(issue, tmp_path / "cut.otio")
    assert timeline_of(tmp_path / "cut.otio").duration().to_seconds() == 5 / 12


def test_the_media_is_what_an_editor_can_open_and_includes_scene_videos(issue, tmp_path):
    (shot,) = fill(issue, [2])
    give_picture(shot.start_frame_id, 3, format="WEBP")
    give_video(shot.scene, [1, 2], 24)
    export(issue, tmp_path / "cut.otio")
    assert sorted(file.suffix for file in (tmp_path / "cut-media").iterdir()) == [".mp4", ".png"]
