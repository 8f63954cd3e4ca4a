"""How an attempt ends, and what the job does next."""

import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.common.clock import ago
from media_jobs.execution import claims, takes
from media_jobs.models import Job, LooseFile, Outage, Status, Take
from media_jobs.scheduling.slots import cancel_job
from media_jobs.sweeper.recovery import sweep
from storyboards.records.creation import create_shot
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.jobs import drain, fresh, outcomes, run, slot, stored_files
from tests.processes import wait_until

pytestmark = pytest.mark.usefixtures("scripted")


def render(shot, prompt=""):
    return request_render(SHOT_FRAME, shot.pk, RenderOptions(prompt=prompt))


def test_a_duplicate_message_renders_nothing(scripted, wide):
    job = render(wide)
    get_backend("scripted").meanwhile = lambda _: run(job)
    run(job)
    run(job)
    assert (scripted.started, Take.objects.count(), fresh(job).attempts) == ([str(job.pk)], 1, 1)


def test_a_passing_failure_waits_out_its_back_off_without_holding_the_worker(scripted, wide):
    job = run(render(wide, "[flaky]"))
    assert (job.status, job.error) == (Status.QUEUED, "The generator hiccuped.")
    assert (run(job).attempts, sweep()) == (1, {})

    Job.objects.update(run_after=Now())
    assert sweep() == {"publish_due_jobs": 1}
    assert (run(job).status, fresh(job).error, outcomes(job)) == ("completed", "", ["failed", "completed"])


@pytest.mark.parametrize(
    ("prompt", "attempts", "error"),
    [
        ("[fail]", 3, "The generator hiccuped."),
        ("[refuse]", 1, "The generator refuses this prompt."),
        ("[garbage]", 3, "The scripted back end's result is unusable. The file is not a whole PNG"),
        ("[crash]", 3, "An unexpected KeyError stopped it. The worker's log has the details."),
    ],
)
def test_a_job_that_cannot_succeed_fails_with_the_reason(settings, wide, prompt, attempts, error):
    settings.SHOTLOCK_BACKOFF_SECONDS = 0
    job = render(wide, prompt)
    drain()
    assert (fresh(job).status, fresh(job).attempts, stored_files()) == (Status.FAILED, attempts, [])
    assert fresh(job).error.startswith(error)


def test_a_result_past_the_size_limit_does_not_land(settings, wide):
    settings.SHOTLOCK_MAX_FILE_BYTES = 10
    assert "larger than the limit" in run(render(wide)).error


def test_an_attempt_that_lost_its_lease_cannot_land_over_its_successor(scripted, wide):
    job, backend = render(wide), get_backend("scripted")

    def lose_the_lease_to_another_worker(_):
        backend.meanwhile = None
        Job.objects.update(lease_expires_at=ago(1))
        assert sweep()["requeue_expired_leases"] == 1
        claims.claim(job.pk, job.slot_id)

    backend.meanwhile = lose_the_lease_to_another_worker
    assert (run(job).status, outcomes(job)) == (Status.RUNNING, ["lost", ""])
    assert (Take.objects.count(), stored_files(), scripted.noted("stopped")) == (0, [], [])


def test_a_shutdown_hands_the_job_back_without_using_an_attempt(transactional_db, wide):
    job = render(wide)
    get_backend("scripted").meanwhile = lambda _: sys.exit()
    with pytest.raises(SystemExit):
        run(job)
    assert (fresh(job).status, fresh(job).attempts, outcomes(job)) == (Status.QUEUED, 0, ["released"])


def test_the_heartbeat_stores_progress_and_a_cancel_stops_the_render_and_its_child(
    transactional_db, settings, wide
):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = 0.02
    job, children = render(wide, "[hold]"), []

    def cancel_once_progress_shows(_):
        children.append(subprocess.Popen(["sleep", "60"]))
        wait_until(lambda: fresh(job).progress == 0.5)
        cancel_job(job_id=job.pk)

    get_backend("scripted").meanwhile = cancel_once_progress_shows
    assert (run(job).status, Take.objects.count()) == (Status.CANCELED, 0)
    assert children[0].poll() is not None


def test_a_render_that_never_ends_is_failed_and_stopped(transactional_db, settings, scripted, wide):
    settings.SHOTLOCK_HEARTBEAT_SECONDS = settings.SHOTLOCK_TIMEOUT_SECONDS = 0.05
    job = run(render(wide, "[hold]"))
    assert (job.status, job.error) == (Status.FAILED, "It was stopped after running for 0.05 seconds.")


def test_a_storage_failure_is_retried_and_leaves_no_file(monkeypatch, wide):
    save = default_storage.save

    def save_half(name, content):
        save(name, content)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(default_storage, "save", save_half)
    job = run(render(wide))
    assert (job.status, job.error) == (
        Status.QUEUED,
        "The file could not be stored: No space left on device.",
    )
    assert (stored_files(), LooseFile.objects.count()) == ([], 0)


@pytest.mark.parametrize("went_through", [False, True])
def test_a_landing_whose_commit_raised_lands_exactly_once(
    transactional_db, monkeypatch, scripted, wide, went_through
):
    land = takes.land

    def lose_the_connection(run, file, *args, **recipe):
        monkeypatch.setattr(takes, "land", land)
        if went_through:
            land(run, file, *args, **recipe)
            file.kept = False
        raise OperationalError

    monkeypatch.setattr(takes, "land", lose_the_connection)
    job = run(render(wide))
    assert (job.status, len(scripted.started)) == (Status.COMPLETED, 1)
    assert stored_files() == [slot(wide, "start_frame").take.file.name]


@pytest.fixture
def outage(scripted, issue, chase):
    """A batch of five, whose first job has found the generator down."""
    for _ in range(5):
        create_shot(scene_id=chase.pk)
    render_batch(issue_id=issue.pk, only=Only.ALL)
    scripted.set_down(True)
    drain()


def test_an_outage_pauses_the_whole_queue_and_uses_up_no_attempts(scripted, outage):
    assert len(scripted.started) == 1
    assert set(Job.objects.values_list("status", "attempts")) == {(Status.QUEUED, 0)}
    assert sweep() == {}

    scripted.set_down(False)
    Outage.objects.update(retry_at=Now())
    assert sweep() == {"publish_due_jobs": 1}
    run(Job.objects.exclude(published_at=None).get())
    assert (Outage.objects.count(), sweep()) == (0, {"publish_due_jobs": 4})


def test_the_pause_grows_with_the_outage(outage):
    Outage.objects.update(since=ago(600), retry_at=Now())
    drain()
    pause = Outage.objects.annotate(now=Now()).get()
    assert timedelta(seconds=30) < pause.retry_at - pause.now <= timedelta(seconds=60)


def test_jobs_fail_when_the_generator_never_comes_back(settings, outage):
    Outage.objects.update(since=ago(settings.SHOTLOCK_OUTAGE_SECONDS + 1))
    Job.objects.update(queued_at=ago(settings.SHOTLOCK_OUTAGE_SECONDS + 1))
    assert sweep()["fail_jobs_after_long_outage"] == 5
    assert set(Job.objects.values_list("error", flat=True)) == {
        "The generator did not come back. The generator is down."
    }
