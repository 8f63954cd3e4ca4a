"""Runs one attempt at a job, of any kind, and records how it ended."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db import connection

from media_jobs.backends.base import BackendError, BackendUnavailable, Interrupted
from media_jobs.common.database import PASSING_ERRORS, is_outage
from media_jobs.common.errors import ShotlockError
from media_jobs.common.logs import current_job
from media_jobs.common.text import printable
from media_jobs.execution import claims
from media_jobs.execution.heartbeat import Run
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


def _attempt(claim: claims.Claim, work: Callable[[Run], object]) -> None:
    job = claim.job
    log.info("Starting attempt %d at job %s", claim.number, job.pk)
    try:
        with Run(claim) as run:
            work(run)
    except Interrupted as interruption:
        log.info("Job %s was %s", job.pk, type(interruption).__name__.lower())
        return
    except BackendUnavailable as error:
        reason, retry_after = printable(str(error)), error.retry_after
        log.warning("Pausing the %s queue: %s", job.queue, reason)
        until = persistently(lambda: record_outage(job.queue, reason=reason, retry_after=retry_after))
        persistently(lambda: claims.release(claim, reason, next_try_at=until))
        return
    except BackendError as error:
        _fail(claim, str(error), permanent=error.permanent)
    except ShotlockError as error:
        _fail(claim, error.message, permanent=True)
    except Exception as error:
        if is_outage(error):
            log.warning("Handing back job %s, since the database went away: %s", job.pk, error)
            persistently(lambda: claims.release(claim, "The database was not answering."))
            return
        # Its text may hold paths or keys, so only the log gets it.
        log.exception("Job %s crashed", job.pk)
        _fail(claim, f"An unexpected {type(error).__name__} stopped it. The worker's log has the details.")
    except BaseException:
        connection.close()  # The signal may have arrived in the middle of a query.
        claims.release(claim, "Its worker was shut down.")
        raise
    log.info("Attempt %d at job %s has ended", claim.number, job.pk)
    if claim.probes_outage:
        persistently(lambda: end_outage(job.queue))


def _fail(claim: claims.Claim, error: str, *, permanent: bool = False) -> None:
    log.warning("Attempt %d at job %s failed: %s", claim.number, claim.job.pk, error)
    persistently(lambda: claims.fail(claim, printable(error), permanent=permanent))


def persistently(write: Callable[[], T]) -> T:
    """Repeat a transaction while the database is away, so that a restart doesn't cost a finished render."""
    deadline = time.monotonic() + 4 * settings.SHOTLOCK_LEASE_SECONDS
    pause = 0.0
    while True:
        try:
            return write()
        except PASSING_ERRORS as error:
            if time.monotonic() > deadline or connection.in_atomic_block:
                raise
            log.warning("The database is not answering: %s", error)
            connection.close()
            time.sleep(pause)
            pause = 0.5
