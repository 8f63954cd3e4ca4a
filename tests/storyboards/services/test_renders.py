"""Single renders, batches, and what makes a take stale."""

import pytest

from media_jobs.common.errors import Invalid
from media_jobs.models import Job, Status
from media_jobs.scheduling.enqueue import QueueFull
from storyboards.models import Character, Issue, Place, Scene, Series, Shot
from storyboards.records.creation import create_canon, create_shot
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SCENE_VIDEO, SHOT_FRAME
from storyboards.services.jobs import cancel_issue_jobs
from tests.jobs import drain, fresh, live_jobs, run, slot, stale

pytestmark = pytest.mark.usefixtures("scripted")


def batch(issue, only, **options):
    return render_batch(issue_id=issue.pk, only=Only(only), **options)


def test_a_newer_request_supersedes_the_live_one(wide):
    first, second = request_render(SHOT_FRAME, wide.pk), request_render(SHOT_FRAME, wide.pk)
    drain()
    assert (fresh(first).status, slot(wide, "start_frame").take.job) == (Status.CANCELED, second)


def test_a_stamp_changes_neither_the_target_nor_its_issue(issue, wide):
    before = fresh(issue).changed_in, fresh(wide).changed_in, fresh(wide).updated_at
    run(request_render(SHOT_FRAME, wide.pk))
    assert (fresh(issue).changed_in, fresh(wide).changed_in, fresh(wide).updated_at) == before


def test_a_blank_shot_uses_its_scenes_description(chase):
    shot = create_shot(scene_id=chase.pk)
    assert chase.description in request_render(SHOT_FRAME, shot.pk).prompt

    edit(Scene, chase.pk, {"description": " "})
    for surface, target in ((SHOT_FRAME, shot), (SCENE_VIDEO, chase)):
        with pytest.raises(Invalid) as refusal:
            request_render(surface, target.pk)
        assert refusal.value.code == f"PIPELINE_{surface.model.code}_EMPTY_DESCRIPTION"


def test_a_locked_storyboard_refuses_renders_but_takes_edits(issue, wide):
    edit(Issue, issue.pk, {"storyboard_locked": True})
    for ask in (lambda: request_render(SHOT_FRAME, wide.pk), lambda: batch(issue, "all")):
        with pytest.raises(Invalid) as refusal:
            ask()
        assert refusal.value.code == "PIPELINE_STAGE_LOCKED"
    assert edit(Shot, wide.pk, {"size": "close"}).revision == 2


def test_the_request_then_the_series_then_the_server_choose_the_back_end(series, wide):
    assert request_render(SHOT_FRAME, wide.pk).queue == "scripted"
    edit(Series, series.pk, {"image_backend": "sketch"})
    assert request_render(SHOT_FRAME, wide.pk).queue == "sketch"
    assert request_render(SHOT_FRAME, wide.pk, RenderOptions(backend="scripted")).queue == "scripted"


@pytest.mark.parametrize(
    ("backend", "cause"), [("animatic", "makes no images"), ("oils", "no back end called")]
)
def test_a_request_that_the_back_end_cannot_serve_is_refused(issue, wide, backend, cause):
    options = RenderOptions(backend=backend)
    with pytest.raises(Invalid, match=cause):
        request_render(SHOT_FRAME, wide.pk, options)
    with pytest.raises(Invalid, match=cause):
        batch(issue, "all", options=options)
    assert not Job.objects.exists()


def test_one_side_of_a_size_keeps_the_shape(wide):
    order = request_render(SHOT_FRAME, wide.pk, RenderOptions(width=512)).payload
    assert (order["width"], order["height"]) == (512, 288)


def test_a_batch_renders_what_is_missing_stale_or_all(issue, chase, wide, close):
    run(request_render(SHOT_FRAME, wide.pk))
    run(request_render(SHOT_FRAME, close.pk))
    edit(Shot, close.pk, {"description": "A knife."})
    new = create_shot(scene_id=chase.pk)

    for only, shots in {
        "missing": [new],
        "stale": [close],
        "needed": [close, new],
        "all": [wide, close, new],
    }.items():
        batch(issue, only)
        assert {job.slot_id for job in live_jobs()} == {shot.start_frame_id for shot in shots}
        cancel_issue_jobs(issue_id=issue.pk)


def test_repeating_a_batch_restarts_only_what_has_changed(monkeypatch, issue, wide, close):
    monkeypatch.setattr(batches, "CHUNK", 1)
    assert [batch(issue, "all").queued, batch(issue, "all").queued] == [2, 0]
    edit(Shot, wide.pk, {"size": "medium"})
    assert batch(issue, "missing").job_ids == [slot(wide, "start_frame").job_id]


def test_a_batch_says_what_it_had_to_skip(issue, chase, wide):
    blank = create_shot(scene_id=chase.pk)
    edit(Scene, chase.pk, {"description": ""})
    result = batch(issue, "all")
    assert (result.queued, list(result.skipped)) == (1, [blank.pk])


def test_a_batch_can_keep_to_some_scenes_or_another_surface(issue, chase, rooftop, wide):
    create_shot(scene_id=rooftop.pk)
    assert batch(issue, "all", within=[chase.pk]).job_ids == [slot(wide, "start_frame").job_id]
    assert batch(issue, "all", surface=SCENE_STILL).queued == 2


def test_a_series_at_its_cap_is_refused_whole(settings, issue, wide, close):
    settings.SHOTLOCK_MAX_QUEUED_JOBS = 1
    with pytest.raises(QueueFull):
        batch(issue, "all")
    request_render(SHOT_FRAME, wide.pk)
    job = request_render(SHOT_FRAME, wide.pk)  # Superseding adds none.
    with pytest.raises(QueueFull):
        request_render(SHOT_FRAME, close.pk)
    assert live_jobs() == [job]


def test_a_take_is_stale_while_its_inputs_differ(series, issue, chase, wide, close):
    edit(Shot, wide.pk, {"description": "Ann runs."})
    ann = create_canon(Character, series_id=series.pk, name="Ann")
    quay = create_canon(Place, series_id=series.pk, name="Quay")
    batch(issue, "all")
    drain()
    both = {wide.start_frame_id, close.start_frame_id}

    for record, change, outdated in [
        (wide, {"size": "close"}, {wide.start_frame_id}),
        (ann, {"description": "Red coat."}, {wide.start_frame_id}),
        (quay, {"description": "Wet cobbles."}, both),
        (chase, {"slugline": "EXT. QUAY - DAY"}, both),
        (series, {"style": "Ink."}, both),
        (series, {"aspect_ratio": "4:3"}, both),
        (wide, {"duration_frames": 5, "label": "X", "dialogue": [{"line": "Stop!"}]}, set()),
    ]:
        before = {name: getattr(fresh(record), name) for name in change}
        edit(type(record), record.pk, change)
        assert stale(issue) == outdated, change
        edit(type(record), record.pk, before)
        assert stale(issue) == set()


def test_moves_renumbering_and_options_leave_frames_current(issue, rooftop, wide, close):
    run(request_render(SHOT_FRAME, wide.pk, RenderOptions(seed=1, extra_style="Charcoal")))
    move(Shot, close.pk, after=None)
    move(Scene, rooftop.pk, after=None)
    renumber(issue_id=issue.pk)
    assert stale(issue) == set()


def test_an_animatic_goes_stale_with_its_timing_or_a_new_frame(issue, chase, wide):
    animatic = RenderOptions(backend="animatic", width=64)
    run(request_render(SCENE_VIDEO, chase.pk, animatic))
    assert stale(issue) == set()
    run(request_render(SHOT_FRAME, wide.pk))
    assert stale(issue) == {chase.video_id}
    run(request_render(SCENE_VIDEO, chase.pk, animatic))
    assert stale(issue) == set()
    edit(Shot, wide.pk, {"duration_frames": 12})
    assert stale(issue) == {chase.video_id}
