"""Real workers and a real sweeper, while the database restarts or a process stalls."""

import signal
import time

import pytest
from django.db import connection, transaction
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.execution import claims
from media_jobs.models import Job, LooseFile, Status
from media_jobs.scheduling import broker
from media_jobs.scheduling.slots import cancel_job, lock_slot
from tests.e2e.crew import crew  # noqa: F401
from tests.jobs import fresh, outcomes, run, wait_for
from tests.processes import wait_until
from tests.races.threads import elsewhere, someone_waits_for_a_lock

# ruff: noqa: F811


@pytest.fixture
def postgres(stack):
    yield stack.postgres
    stack.postgres.start()
    connection.close()


def test_a_render_that_ends_while_the_database_is_down_lands_when_it_is_back(crew, scripted, postgres):
    worker = crew.worker()
    job = crew.hold()
    connection.close()
    postgres.stop()
    scripted.release()
    worker.wait_for_log("The database is not answering")
    postgres.start()
    assert outcomes(wait_for(job, Status.COMPLETED)) == ["completed"]


@pytest.mark.slow
def test_a_lease_that_ran_out_while_the_database_was_down_can_still_be_renewed(crew, scripted, postgres):
    sweeper = crew.sweeper(SHOTLOCK_LEASE_SECONDS=30)
    worker = crew.worker(SHOTLOCK_LEASE_SECONDS=2)
    job = crew.hold()
    LooseFile.objects.create(name="sign-of-life")
    wait_until(lambda: not LooseFile.objects.exists())
    connection.close()
    postgres.stop()
    worker.signal_group(signal.SIGSTOP)  # So that the sweeper is sure to be back first.
    sweeper.wait_for_log("can't reach the database")
    time.sleep(2)
    postgres.start()
    LooseFile.objects.create(name="sign-of-life")
    wait_until(lambda: not LooseFile.objects.exists())
    worker.signal_group(signal.SIGCONT)
    scripted.release()
    assert outcomes(wait_for(job, Status.COMPLETED)) == ["completed"]


@pytest.mark.slow
def test_a_worker_that_freezes_with_a_slot_locked_loses_the_lock(crew, scripted):
    worker = crew.worker(SHOTLOCK_STALL_SECONDS=2)
    job = crew.hold()
    with transaction.atomic():
        connection.cursor().execute("LOCK media_jobs_take")
        scripted.release()
        wait_until(someone_waits_for_a_lock)  # It has locked the slot, and is about to add the take.
        worker.signal_group(signal.SIGSTOP)

    assert elsewhere(lambda: cancel_job(job_id=job.pk)).status == Status.CANCELED
    worker.signal_group(signal.SIGCONT)
    wait_for(crew.render(), Status.COMPLETED)
    assert (job.slot.takes.count(), "crashed" in worker.log) == (0, False)


def test_the_sweeper_requeues_a_dead_workers_job_while_a_generator_and_a_file_hold_it_up(crew, scripted):
    canceled, lost = crew.render(), crew.render()
    claims.claim(canceled.pk, canceled.slot_id)
    claims.claim(lost.pk, lost.slot_id)
    cancel_job(job_id=canceled.pk)
    scripted.hang_on_stop()
    Job.objects.filter(pk=lost.pk).update(lease_expires_at="2999-01-01T00:00Z")
    LooseFile.objects.create(name="being-landed")
    with transaction.atomic():
        LooseFile.objects.select_for_update().get()
        crew.sweeper()
        wait_until(lambda: scripted.noted("stopped") and someone_waits_for_a_lock())
        elsewhere(lambda: Job.objects.filter(pk=lost.pk).update(lease_expires_at=Now()))
        wait_until(lambda: fresh(lost).status == Status.QUEUED)


@pytest.mark.parametrize(
    ("statement", "outcome"),
    [
        ("SELECT pg_terminate_backend(pg_backend_pid())", "released"),
        ("DO $$ BEGIN RAISE program_limit_exceeded; END $$", "failed"),
    ],
)
def test_a_query_in_mid_render_costs_no_attempt_if_the_database_went_away(crew, statement, outcome):
    """Any other error must cost one, or the job could go round for ever."""
    get_backend("scripted").meanwhile = lambda _: connection.cursor().execute(statement)
    job = run(crew.render())
    assert (job.status, outcomes(job), job.attempts) == (Status.QUEUED, [outcome], outcome == "failed")


def test_a_request_that_stalled_and_was_cut_off_gets_a_503_and_leaves_no_job(
    transactional_db, monkeypatch, api, wide
):
    def stall(jobs):
        connection.cursor().execute("SET idle_in_transaction_session_timeout = 1")
        elsewhere(lambda: transaction.atomic(lock_slot)(wide.start_frame_id))

    monkeypatch.setattr(broker, "publish", stall)
    answer = api.post(f"/api/v1/shots/{wide.pk}/render/")
    connection.close()
    assert (answer.status_code, answer.data["code"], Job.objects.count()) == (503, "DATABASE_UNAVAILABLE", 0)


@pytest.mark.slow
def test_a_render_is_held_through_an_outage_that_outlasts_its_lease_and_its_timeout(crew, scripted, postgres):
    """Nor does the idle second process, or a sweeper that starts afterwards, have it rendered again."""
    short = {"SHOTLOCK_LEASE_SECONDS": 0.5, "SHOTLOCK_TIMEOUT_SECONDS": 3}
    worker = crew.worker("--concurrency=2", **short)
    job = crew.hold()
    connection.close()
    postgres.stop()
    scripted.release()
    worker.wait_for_log("The database is not answering")
    time.sleep(3)
    postgres.start()
    crew.sweeper()
    assert (outcomes(wait_for(job, Status.COMPLETED)), len(scripted.started)) == (["completed"], 1)
