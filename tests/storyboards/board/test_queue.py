from datetime import timedelta

import pytest
from django.db.models import F

from media_jobs.common.clock import ago
from media_jobs.execution import claims
from media_jobs.models import Job
from media_jobs.monitoring.workers import RollCall, Worker, roll_call
from storyboards.models import Shot
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME
from tests import jobs


@pytest.mark.parametrize(("workers", "seconds_left"), [(0, None), (1, 60), (2, 30)])
def test_time_left_comes_from_past_renders(
    api, scripted, chase, wide, close, monkeypatch, workers, seconds_left
):
    present = [Worker(f"gpu{number}", ["scripted"]) for number in range(workers)]
    monkeypatch.setattr(roll_call, "workers", lambda: present)
    jobs.run(request_render(SCENE_STILL, chase.pk))
    Job.objects.update(finished_at=F("started_at") + timedelta(seconds=30))
    for shot in (wide, close):
        request_render(SHOT_FRAME, shot.pk)

    [queue] = [queue for queue in api.get("/api/v1/queue/").json()["queues"] if queue["name"] == "scripted"]

    assert (queue["queued"], queue["workers"], queue["seconds_each"]) == (2, workers, 30)
    assert queue["seconds_left"] == seconds_left


def test_it_lists_the_jobs_of_ones_own_series(api, api_as, scripted, wide, close):
    edit(Shot, wide.pk, {"description": "[refuse]"})
    jobs.run(request_render(SHOT_FRAME, wide.pk))
    request_render(SHOT_FRAME, close.pk)

    listed = api.get("/api/v1/queue/jobs/").json()

    assert [(job["title"], job["issue_title"]) for job in listed["next"]] == [("Shot 1B", "The Crossing")]
    assert [job["error"] for job in listed["failed"]] == ["The generator refuses this prompt."]
    assert api_as(None).get("/api/v1/queue/jobs/").json() == {"running": [], "next": [], "failed": []}

    request_render(SHOT_FRAME, wide.pk)
    assert api.get("/api/v1/queue/jobs/").json()["failed"] == []


def test_a_dead_broker_is_told_from_an_absence_of_workers(redis_server):
    redis_server.stop()
    assert RollCall().workers() is None


@pytest.mark.parametrize(
    ("elapsed", "progress", "silent", "seconds_left"),
    [(1, 0.5, False, 1), (600, 0, True, None), (600, 0.25, True, None), (600, 0.25, False, 1800)],
)
def test_time_left_does_not_go_by_past_renders_for_a_job_that_has_overrun(
    api, scripted, chase, wide, monkeypatch, elapsed, progress, silent, seconds_left
):
    monkeypatch.setattr(roll_call, "workers", list)
    jobs.run(request_render(SCENE_STILL, chase.pk))
    Job.objects.update(finished_at=F("started_at") + timedelta(seconds=2))
    job = request_render(SHOT_FRAME, wide.pk)
    claims.claim(job.pk, job.slot_id)
    running = Job.objects.filter(pk=job.pk)
    running.update(started_at=ago(elapsed), progress=progress, silent_since=ago(60) if silent else None)

    [queue] = [queue for queue in api.get("/api/v1/queue/").json()["queues"] if queue["name"] == "scripted"]

    assert queue["seconds_left"] == (seconds_left and pytest.approx(seconds_left, rel=0.5))


def test_time_left_includes_a_back_off(api, scripted, chase, wide, monkeypatch):
    monkeypatch.setattr(roll_call, "workers", lambda: [Worker("gpu", ["scripted"])])
    jobs.run(request_render(SCENE_STILL, chase.pk))
    Job.objects.update(finished_at=F("started_at") + timedelta(seconds=2))
    Job.objects.filter(pk=request_render(SHOT_FRAME, wide.pk).pk).update(run_after=ago(-600))

    [queue] = [queue for queue in api.get("/api/v1/queue/").json()["queues"] if queue["name"] == "scripted"]

    assert queue["seconds_left"] == pytest.approx(602, rel=0.05)
