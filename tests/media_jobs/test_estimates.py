"""Estimates come from the times that jobs of the same preset took."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from media_jobs.models import Attempt, Job, Preset, Server
from media_jobs.monitoring.estimates import seconds_for
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import fresh, run


@pytest.fixture
def foresee(api, issue, wide, close, scripted):
    def dry_run(**options):
        body = {"only": "all", "dry_run": True, **options}
        return api.post(f"/api/v1/issues/{issue.pk}/render/", body).json()["seconds"]

    return dry_run


def timed(shot, seconds, **options):
    job = run(request_render(SHOT_FRAME, shot.pk, RenderOptions(**options)))
    job.history.update(started_at=F("finished_at") - timedelta(seconds=seconds))
    return job


def test_each_preset_has_its_own_time(foresee, wide):
    slow = Preset.objects.create(name="Slow", backend="scripted").pk
    assert foresee() is None
    timed(wide, 3)
    assert (foresee(), foresee(preset=slow), foresee(model="other")) == (6, None, None)
    timed(wide, 80, preset=slow, count=2)
    assert (foresee(), foresee(preset=slow), foresee(preset=slow, count=3)) == (6, 80, 240)


def test_workers_that_ran_side_by_side_share_it(foresee, wide, close):
    timed(wide, 3), timed(close, 3)
    Job.objects.update(started_at=timezone.now() - timedelta(seconds=3))
    assert foresee() == 3


def test_only_a_servers_rendering_counts(foresee, wide):
    timed(wide, 60)
    Attempt.objects.update(gpu_seconds=25, load_seconds=20)
    assert foresee() == 10


def test_only_servers_with_the_model_share_it(wide, scripted):
    job = timed(wide, 5, model="flux")
    Job.objects.update(queue="comfyui")
    for name, files in {"attic": ["flux", "sdxl"], "cellar": ["sdxl"], "shed": ["flux"]}.items():
        Server.objects.create(name=name, model_files=files, fault="")
    assert seconds_for([fresh(job)] * 6) == 15


def test_a_batch_has_less_left_as_it_goes(api, issue, wide, close, scripted):
    timed(wide, 4)
    batch = api.post(f"/api/v1/issues/{issue.pk}/render/", {"only": "all"}).json()

    def left():
        return api.get(f"/api/v1/batches/{batch['batch']}/").json()["seconds_left"]

    assert (batch["seconds"], left()) == (8, 8)
    first, second = Job.objects.filter(batch=batch["batch"])
    Job.objects.filter(pk=first.pk).update(progress=0.5)
    assert left() == 6
    run(fresh(first)), run(second)
    assert left() == 0
