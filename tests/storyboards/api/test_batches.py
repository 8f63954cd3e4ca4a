"""A batch as a record, and its dry run."""

import pytest

from media_jobs.models import Event, Job
from media_jobs.scheduling.slots import cancel_job
from storyboards.models import Issue, Shot
from storyboards.records.creation import create_shot
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from tests.events import assert_the_log_is_whole, logged
from tests.jobs import drain, live_jobs, run, slot
from tests.scripted import png

pytestmark = pytest.mark.usefixtures("scripted")


@pytest.fixture
def render(api, issue):
    return lambda **body: api.post(f"/api/v1/issues/{issue.pk}/render/", body)


@pytest.fixture
def shots(chase):
    return [create_shot(scene_id=chase.pk, description=f"Shot {number}.") for number in range(5)]


def counts(response):
    names = ("total", "queued", "running", "completed", "failed", "canceled")
    return {name: count for name in names if (count := response.json()[name])}


def job_of(shot):
    return slot(shot, "start_frame").job


def test_a_batch_is_counted_canceled_and_retried(api, render, rooftop, shots):
    edit(Shot, shots[1].pk, {"description": "[refuse]"})
    batch = render(seed=7).json()["batch"]
    url = f"/api/v1/batches/{batch}/"
    other = request_render(SHOT_FRAME, create_shot(scene_id=rooftop.pk).pk)
    run(job_of(shots[0]))
    run(job_of(shots[1]))
    assert counts(api.get(url)) == {"total": 5, "queued": 3, "completed": 1, "failed": 1}

    assert counts(api.post(f"{url}cancel/")) == {"total": 5, "canceled": 3, "completed": 1, "failed": 1}
    assert live_jobs() == [other]

    edit(Shot, shots[1].pk, {"description": "A rope."})
    foreseen = api.post(f"{url}retry/", {"dry_run": True}).json()
    assert (foreseen["retried"]["queued"], foreseen["queued"], foreseen["final"]) == (4, 0, False)
    assert live_jobs() == [other]
    assert counts(api.post(f"{url}retry/")) == {"total": 5, "queued": 4, "completed": 1}
    assert counts(api.post(f"{url}retry/")) == {"total": 5, "queued": 4, "completed": 1}
    drain()
    assert counts(api.get(url)) == {"total": 5, "completed": 5}
    assert {slot(shot, "start_frame").take.seed for shot in shots} == {7}
    assert len(api.get("/api/v1/jobs/", {"batch": batch}).json()["results"]) == 9
    assert logged("batch") == [
        ("batch.created", "owner"),
        ("batch.canceled", "owner"),
        ("batch.finished", ""),
        ("batch.retried", "owner"),
    ]
    assert_the_log_is_whole()


def test_a_retry_displaces_nothing_that_has_come_since(api, render, shots):
    to_replace, drawn, rendered, asked, _ = shots
    upload_take(slot_id=to_replace.start_frame_id, data=png())
    url = f"/api/v1/batches/{render(only='all').json()['batch']}/"
    api.post(f"{url}cancel/")
    upload_take(slot_id=drawn.start_frame_id, data=png())
    run(request_render(SHOT_FRAME, rendered.pk))
    single = request_render(SHOT_FRAME, asked.pk)

    api.post(f"{url}retry/")
    assert set(live_jobs()) == {single, job_of(to_replace), job_of(shots[-1])}


def test_a_locked_storyboard_refuses_a_retry(api, render, issue, wide):
    batch = render().json()["batch"]
    cancel_job(job_id=job_of(wide).pk)
    edit(Issue, issue.pk, {"storyboard_locked": True})
    assert api.post(f"/api/v1/batches/{batch}/retry/").json()["code"] == "PIPELINE_STAGE_LOCKED"


def test_a_dry_run_gives_the_real_runs_figures_and_writes_nothing(render, shots):
    upload_take(slot_id=shots[0].start_frame_id, data=png())
    edit(Shot, shots[0].pk, {"size": "close"})
    events = Event.objects.count()
    dry = render(dry_run=True)
    assert (dry.status_code, Job.objects.count(), Event.objects.count()) == (200, 0, events)
    assert (dry.json()["queued"], dry.json()["kept"]) == (4, 1)
    assert dry.json() == render().json() | {"batch": None}


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_refused_batch_leaves_no_record(admin_client, settings, render, shots, dry_run):
    settings.SHOTLOCK_MAX_QUEUED_JOBS = 1
    assert render(dry_run=dry_run).status_code == 429
    assert admin_client.get("/admin/media_jobs/batch/").context["cl"].result_count == 0
    assert logged("batch") == []


def test_admin_shows_cancels_and_retries_a_batch(admin_client, render, shots):
    url, batch = "/admin/media_jobs/batch/", render().json()["batch"]
    for action, shown in (("cancel", "5 canceled"), ("retry", "5 queued")):
        assert (
            shown in admin_client.post(url, {"action": action, "_selected_action": batch}, follow=True).text
        )
    assert "The Crossing" in admin_client.get(f"{url}{batch}/change/").text
    assert (
        admin_client.get("/admin/media_jobs/job/", {"batch__id__exact": batch}).context["cl"].result_count
        == 10
    )
