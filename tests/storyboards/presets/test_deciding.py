"""Which preset a render gets, and what later edits do to it."""

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Invalid
from media_jobs.models import Status
from storyboards import services
from storyboards.models import Series, Shot
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import PAGE_FINAL, PAGE_PROOF, SCENE_VIDEO, SHOT_FRAME
from tests.jobs import run, stale
from tests.storyboards.presets.conftest import workflow


def render(target, surface=SHOT_FRAME, **options):
    return services.request_render(surface, target.pk, RenderOptions(**options))


def recipe(job):
    return job.preset, job.queue, job.payload.get("model"), job.payload.get("steps")


def test_the_request_goes_before_the_series_preset(wide, rough, fine):
    assert recipe(render(wide)) == (rough, "scripted", "quick", 4)
    assert recipe(render(wide, steps=7, backend="scripted", model="quick")) == (rough, "scripted", "quick", 7)
    assert recipe(render(wide, preset=fine.pk)) == (fine, "scripted", "slow", 40)


def test_another_model_or_back_end_is_not_the_presets_work(wide, rough):
    assert recipe(render(wide, model="dear")) == (None, "scripted", "dear", 4)
    assert recipe(render(wide, backend="sketch")) == (None, "sketch", None, None)


def test_a_side_in_the_request_replaces_the_presets_whole_size(wide, rough):
    services.edit_preset(preset_id=rough.pk, changes={"height": 512})
    jobs = render(wide), render(wide, width=1024)
    assert [(job.payload["width"], job.payload["height"]) for job in jobs] == [(512, 512), (1024, 576)]


def test_a_comics_final_gets_the_final_preset_and_a_video_neither(issue, chase, rough, fine):
    page = services.create_page(issue_id=issue.pk)
    services.create_panel(page_id=page.pk, description="A gull lands.")
    services.edit_preset(preset_id=rough.pk, changes={"count": 2})
    assert render(page, PAGE_PROOF).preset == rough
    assert render(page, PAGE_FINAL).preset == fine
    assert render(chase, SCENE_VIDEO).preset is None
    named = render(chase, SCENE_VIDEO, preset=rough.pk)
    assert (named.preset, named.payload.get("count")) == (rough, None)


def test_an_edit_or_a_delete_changes_no_queued_job_and_stales_no_take(issue, wide, close, rough):
    run(render(wide))
    job = render(close)
    services.edit_preset(preset_id=rough.pk, changes={"backend": "sketch", "model": "", "steps": 30})
    services.delete_preset(preset_id=rough.pk)
    assert recipe(run(job)) == (rough, "scripted", "quick", 4)
    assert run(job).take.backend == "scripted"
    assert not stale(issue)
    assert recipe(render(wide)) == (None, "scripted", None, None)
    with pytest.raises(Invalid, match="no such preset"):
        render(wide, preset=rough.pk)


def test_a_retry_keeps_its_preset_as_that_is_now(series, wide, rough, fine):
    failed = run(render(wide, extra_style="[refuse]"))
    services.edit(Series, series.pk, {"rough_preset": fine})
    services.edit_preset(preset_id=rough.pk, changes={"steps": 5})
    again = run(services.retry_job(job_id=failed.pk))
    assert recipe(again) == (rough, "scripted", "quick", 5)
    assert run(services.retry_job(job_id=again.pk, plain=True)).preset == fine


def test_a_repeat_keeps_the_old_order_and_the_preset_while_that_names_its_model(wide, rough):
    take = run(render(wide)).take
    services.edit_preset(preset_id=rough.pk, changes={"steps": 5})
    assert recipe(services.repeat_take(take_id=take.pk, reroll=True)) == (rough, "scripted", "quick", 4)
    services.edit_preset(preset_id=rough.pk, changes={"model": "cheap"})
    assert recipe(services.repeat_take(take_id=take.pk)) == (None, "scripted", "quick", 4)


def test_a_job_carries_the_workflow_for_its_kind_of_start(wide, close, on_comfyui):
    ink = services.create_preset(name="Ink", backend="comfyui", workflow=workflow(sampler_name="from text"))
    services.edit(Shot, close.pk, {"continues": wide.pk})
    with pytest.raises(Invalid, match="Ink has no workflow for renders that start from a picture"):
        render(close, preset=ink.pk)
    start = workflow("image_to_image", sampler_name="from a picture")
    services.edit_preset(preset_id=ink.pk, changes={"start_workflow": start})
    jobs = render(wide, preset=ink.pk), render(close, preset=ink.pk)
    services.edit_preset(preset_id=ink.pk, changes={"workflow": None, "start_workflow": None})

    assert [run(job).status for job in jobs] == [Status.COMPLETED] * 2
    graphs = [entry["prompt"][2] for entry in on_comfyui.history.values()]
    assert [graph["5"]["inputs"]["sampler_name"] for graph in graphs] == ["from text", "from a picture"]


def test_board_names_the_presets_before_it_imports_anything(rough, tmp_path):
    with pytest.raises(Invalid, match=r"no preset called 'Ruff'\. Choose from: Rough"):
        call_command("board", example=True, out=tmp_path, preset="Ruff")
    assert Series.objects.count() == 1
