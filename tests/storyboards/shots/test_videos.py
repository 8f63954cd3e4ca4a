"""A shot's own video."""

import pytest

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Job
from storyboards.models import Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME, SHOT_VIDEO
from tests.guests import guest_of, share
from tests.jobs import drain, fresh, run, slot, stale
from tests.storyboards.exporters.boards import export, fill, give_picture, give_video, shades_of

ANIMATIC = RenderOptions(backend="animatic", width=64, height=64)


def test_it_waits_for_its_frame_starts_from_it_and_goes_stale_with_it(api, scripted, issue, wide):
    edit(Shot, wide.pk, {"movement": "push-in", "notes": "Borrow the zebra."})
    frame = request_render(SHOT_FRAME, wide.pk)
    answer = api.post(f"/api/v1/shots/{wide.pk}/video/")
    job = run(Job.objects.get(pk=answer.json()["id"]))
    assert (answer.status_code, job.kind, job.waiting_on) == (202, "video", wide.start_frame_id)
    assert ("push" in job.prompt.lower(), "zebra" in job.prompt) == (True, False)
    drain()
    assert slot(wide, "video").take.sources == {str(wide.start_frame_id): str(fresh(frame).take.pk)}
    assert stale(issue) == set()
    give_picture(wide.start_frame_id, 1)
    assert stale(issue) == {wide.video_id}


def test_one_that_was_made_from_words_goes_stale_once_there_is_a_frame(scripted, issue, wide):
    run(request_render(SHOT_VIDEO, wide.pk))
    assert stale(issue) == set()
    give_picture(wide.start_frame_id, 1)
    assert stale(issue) == {wide.video_id}
    again = request_render(SHOT_VIDEO, wide.pk)
    delete(Shot, wide.pk)
    assert fresh(again).status == "canceled"


def test_the_animatic_uses_it_for_that_shot_alone_even_within_the_scenes_video(issue, tmp_path):
    first, second, _ = fill(issue, [2, 3, 2])
    give_video(second, [11, 12], 24)

    def shades(**options):
        export(issue, tmp_path / "film.mp4", **options)
        return shades_of(tmp_path / "film.mp4")

    assert shades() == [1, 1, 11, 12, 12, 3, 3]
    assert shades(frames_only=True) == [1, 1, 2, 2, 2, 3, 3]
    give_video(first.scene, range(14, 21), 24)
    assert shades() == [14, 15, 11, 12, 12, 19, 20]
    edit(Shot, first.pk, {"transition": "dissolve", "transition_frames": 3})
    assert shades()[1:3] == [14, 13]


def test_a_scenes_built_in_video_uses_it_too_and_goes_stale_with_it(issue):
    first, second = fill(issue, [2, 3])
    run(request_render(SCENE_VIDEO, first.scene_id, ANIMATIC))
    give_video(second, [11, 12, 13, 14], 24)
    assert stale(issue) == {first.scene.video_id}
    take = run(request_render(SCENE_VIDEO, first.scene_id, ANIMATIC)).take
    assert shades_of(take.file.path) == pytest.approx([1, 1, 11, 12, 13], abs=0.5)


def test_a_version_keeps_it_from_a_purge_and_a_guest_can_play_it(issue, tmp_path):
    [shot] = fill(issue, [2])
    shown = give_video(shot, [11, 12], 24)
    version = share(issue)
    later = give_video(shot, [13, 14], 24)
    assert purge(Rule(keep=1)).held == 1
    export(issue, tmp_path / "film.mp4", version=version.pk)
    assert shades_of(tmp_path / "film.mp4") == [11, 12]
    sam = guest_of(version)
    assert [sam.get(f"takes/{take.pk}/video/").status_code for take in (shown, later)] == [200, 404]
