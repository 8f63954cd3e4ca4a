"""Real exports, of this version and of the first release, are cut and imported into a stored board."""

import io
import random
import re
from pathlib import Path

import opentimelineio as otio
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from media_jobs.common.errors import Conflict
from storyboards.conforming.timelines import import_timeline
from storyboards.importers.timeline import read_timeline
from storyboards.models import Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.rendering.reading import read_scenes
from tests.storyboards.conforming.cutting import (
    assert_all_is_reported,
    assert_only_these_moved,
    clips,
    random_edit,
    shows_what_was_dragged,
    written,
)
from tests.storyboards.exporters.boards import export, fill, timeline_of

#: What the first release wrote for the board of `shots`.
RELEASED = Path(__file__).with_name("first-release")


@pytest.fixture
def shots(issue):
    return {shot.label: shot for shot in fill(issue, [10, 11], [12, 13], [14], [15, 16, 17])}


def exported(issue, path, **options):
    export(issue, path, **options)
    return timeline_of(path)


def released(shots, path):
    """With this board's ids in place of those that it was written with."""
    text = (RELEASED / path.name).read_text("utf-8")
    for clip in timeline_of(RELEASED / "cut.otio").find_clips():
        ids, shot = clip.metadata["shotlock"], shots[clip.name]
        text = text.replace(ids["shot"], str(shot.pk)).replace(ids["scene"], str(shot.scene_id))
    path.write_text(text, "utf-8")
    return timeline_of(path)


def saved(timeline, cut=None, **frames):
    """An .otio file of these clips, with `frames` as their new lengths."""
    timeline = timeline.clone()
    track = timeline.tracks[0]
    named = {clip.name.partition("_")[0]: clip.clone() for clip in track}
    track[:] = [named[label] for label in cut or named]
    for label, length in frames.items():
        named[label].source_range = otio.opentime.TimeRange(duration=otio.opentime.RationalTime(length, 24))
    return otio.adapters.write_to_string(timeline).encode()


def apply(issue, file):
    return import_timeline(issue_id=issue.pk, timeline=read_timeline(file))


def layout(issue):
    return {scene.label: [shot.label for shot in scene.live_shots] for scene in read_scenes(issue)}


def lengths():
    return dict(Shot.objects.values_list("label", "duration_frames"))


@pytest.mark.parametrize("is_released", [False, True], ids=["today", "first release"])
@pytest.mark.parametrize("extension", ["otio", "edl", "xml"])
@pytest.mark.slow
def test_only_what_was_dragged_moves_and_the_original_undoes_it(
    issue, shots, tmp_path, extension, is_released
):
    path = tmp_path / f"cut.{extension}"
    timeline = released(shots, path) if is_released else exported(issue, path)
    dice, original, frames = random.Random(f"{extension} {is_released}"), layout(issue), lengths()
    cutaway = (clips("1A 1B 2A 4C 2B 3A 4A 4B"), {"4C"})
    for cut, dragged in (cutaway, *(random_edit(dice, original) for _ in range(5))):
        report = apply(issue, saved(timeline, cut, **{cut[0]: 99}))
        assert_all_is_reported(original, after := layout(issue), report)
        if shows_what_was_dragged(original, cut, dragged):
            assert_only_these_moved(original, after, cut, dragged)
        assert lengths() == frames | {cut[0]: 99}
        apply(issue, saved(timeline))
        assert (written(layout(issue)), lengths()) == (written(original), frames)
    assert audit() == []


@pytest.mark.parametrize("extension", ["otio", "edl", "xml"])
def test_a_shot_goes_home_to_the_scene_that_its_clip_names_whatever_the_labels(
    issue, shots, tmp_path, extension
):
    timeline = exported(issue, tmp_path / f"cut.{extension}")
    apply(issue, saved(timeline, clips("1A 3A 4A 1B 2A 2B 4B 4C")))
    renumber(issue_id=issue.pk)
    report = apply(issue, saved(timeline))
    assert dict(Shot.objects.values_list("pk", "scene")) == {s.pk: s.scene_id for s in shots.values()}
    assert report.absent == []


def test_some_scenes_of_a_reordered_board_go_back_among_the_others(issue, shots, tmp_path):
    move(Scene, shots["3A"].scene_id, after=None)
    original = written(layout(issue))
    timeline = exported(issue, tmp_path / "cut.otio", scenes=(shots["3A"].scene_id, shots["4A"].scene_id))
    apply(issue, saved(timeline, clips("4A 4B 4C 3A")))
    assert list(layout(issue)) == ["1", "2", "4", "3"]
    apply(issue, saved(timeline))
    assert written(layout(issue)) == original


def test_the_report_warns_of_work_on_the_board_that_the_timeline_replaces(issue, shots, tmp_path):
    timeline = exported(issue, tmp_path / "cut.otio")
    edit(Shot, shots["2A"].pk, {"duration_frames": 50})
    move(Shot, shots["4C"].pk, after=None)
    (warning,) = apply(issue, saved(timeline, **{"1A": 5})).warnings
    assert warning == "This replaces what was done on the board since the export: 2A, 4C."


def test_the_api_applies_a_preview_only_while_it_holds(api, issue, shots, tmp_path):
    file = saved(exported(issue, tmp_path / "cut.otio"), **{"1A": 5})

    def send(**body):
        body["file"] = SimpleUploadedFile("cut.otio", file)
        return api.post(f"/api/v1/issues/{issue.pk}/timeline/", body, "multipart")

    first = send(dry_run=True).data
    edit(Shot, shots["2A"].pk, {"duration_frames": 50})
    refusal = send(preview=first.get("preview", ""))
    assert (refusal.status_code, refusal.data.get("code")) == (409, "PIPELINE_PREVIEW_OUTDATED")
    assert (lengths()["1A"], lengths()["2A"]) == (10, 50)

    second = send(dry_run=True).data
    edit(Shot, shots["2A"].pk, {"description": "An edit that no timeline touches."})
    assert send(preview=second["preview"]).data == second
    assert (lengths()["1A"], lengths()["2A"]) == (5, 12)


def test_the_command_applies_a_preview_only_while_it_holds(issue, shots, tmp_path):
    (path := tmp_path / "new.otio").write_bytes(saved(exported(issue, tmp_path / "cut.otio"), **{"1A": 5}))
    call_command("import_timeline", issue.pk, path, "--dry-run", stdout=(shown := io.StringIO()))
    flag = re.search(r"--preview \w+", shown.getvalue())[0].split()
    move(Shot, shots["4C"].pk, after=None)
    with pytest.raises(Conflict, match="changed since the preview"):
        call_command("import_timeline", issue.pk, path, *flag)
    move(Shot, shots["4C"].pk, after=shots["4B"].pk)
    call_command("import_timeline", issue.pk, path, *flag, stdout=io.StringIO())
    assert lengths()["1A"] == 5
