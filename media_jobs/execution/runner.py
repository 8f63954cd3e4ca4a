"""Runs one attempt at a job, of any kind, and records how it ended."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db import connection

from media_jobs.backends.base import BackendError, BackendUnavailable, Interrupted
from media_jobs.common.database import PASSING_ERRORS, trouble_of
from media_jobs.common.errors import ShotlockError
from media_jobs.common.logs import current_job
from media_jobs.common.text import printable
from media_jobs.execution import claims
from media_jobs.execution.blame import settle_failure
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.holding import StorageUnavailable, try_storage
from media_jobs.models import Job, Priority, Status
from media_jobs.pool import driving
from media_jobs.pool.health import note_success
from media_jobs.pool.placement import place_jobs
from media_jobs.scheduling.outages import end_outage, record_outage

log = logging.getLogger(__name__)

T = TypeVar("T")


def run_job(job_id: UUID, slot_id: UUID, work: Callable[[Run], object]) -> None:
    """Claim the job and call `work`, which ends by storing its result beside `claims.complete`."""
    token = current_job.set(job_id)
    try:
        claim = persistently(lambda: claims.claim(job_id, slot_id))
        if claim is None:
            log.info("Job %s is not waiting to run, so its message is dropped", job_id)
        else:
            _attempt(claim, work)
    finally:
        current_job.reset(token)
    if driving.current and driving.current.shared:
        # A dropped message may be a new job's first. A batch's come in a rush, and the stewards see to those.
        new_single = Job.objects.filter(pk=job_id, status=Status.QUEUED, priority=Priority.SINGLE)
        if claim or persistently(new_single.exists):
            persistently(place_jobs)


def _attempt(claim: claims.Claim, work: Callable[[Run], object]) -> None:
    job = claim.job
    log.info("Starting attempt %d at job %s", claim.number, job.pk)
    run = Run(claim)
    try:
        with run:
            if claim.unstored_bytes is not None:
                try_storage(claim.unstored_bytes)
            work(run)
    except Interrupted as interruption:
        log.info("Job %s was %s", job.pk, type(interruption).__name__.lower())
        return
    except StorageUnavailable as error:
        _pause(claim, str(error), unstored_bytes=claim.unstored_bytes)
        return
    except BackendError as error:
        if run.watch:
            persistently(partial(settle_failure, run.watch, error))
            return
        if isinstance(error, BackendUnavailable):
            _pause(claim, printable(str(error)), retry_after=error.retry_after)
            return
        _fail(claim, str(error), permanent=error.permanent)
    except ShotlockError as error:
        _fail(claim, error.message, permanent=True)
    except Exception as error:
        trouble = trouble_of(error)
        if trouble and trouble.is_outage:
            log.warning("Handing back job %s. %s (%s)", job.pk, trouble, error)
            persistently(lambda: claims.release(claim, str(trouble)))
            return
        # Its text may hold paths or keys, so only the log gets it.
        log.exception("Job %s %s", job.pk, "was rolled back" if trouble else "crashed")
        crash = f"An unexpected {type(error).__name__} stopped it. The worker's log has the details."
        _fail(claim, trouble or crash)
    except BaseException:
        connection.close()  # The signal may have arrived in the middle of a query.
        with suppress(*PASSING_ERRORS):  # Then its lease runs out instead.
            claims.release(claim, "Its worker was shut down.")
        raise
    else:
        if run.watch:
            run.watch.write()
            persistently(partial(note_success, run.watch.driven.id, job.pk, retried=claim.number > 1))
    log.info("Attempt %d at job %s has ended", claim.number, job.pk)
    if claim.probes_outage:
        persistently(lambda: end_outage(job.queue))


def _pause(
    claim: claims.Claim, reason: str, *, retry_after: float | None = None, unstored_bytes: int | None = None
) -> None:
    queue = claim.job.queue
    log.warning("Pausing the %s queue: %s", queue, reason)
    until = persistently(
        lambda: record_outage(queue, reason=reason, retry_after=retry_after, unstored_bytes=unstored_bytes)
    )
    persistently(lambda: claims.release(claim, reason, next_try_at=until))


def _fail(claim: claims.Claim, error: str, *, permanent: bool = False) -> None:
    log.warning("Attempt %d at job %s failed: %s", claim.number, claim.job.pk, error)
    persistently(lambda: claims.fail(claim, printable(error), permanent=permanent))


def persistently(write: Callable[[], T], *, forever: bool = False) -> T:
    """Repeat a transaction through a deadlock or a restart of the database. For a result, see `holding`."""
    deadline = time.monotonic() + 4 * settings.SHOTLOCK_LEASE_SECONDS
    pause, last_trouble = 0.0, None
    while True:
        try:
            return write()
        except PASSING_ERRORS as error:
            trouble = trouble_of(error)
            if trouble is None or connection.in_atomic_block or (time.monotonic() > deadline and not forever):
                raise
            if trouble != last_trouble:
                log.warning("Trying a transaction again. %s (%s)", trouble, error)
            connection.close()
            time.sleep(pause)
            pause, last_trouble = 0.5, trouble
