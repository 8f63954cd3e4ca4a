"""A result is paid for once. One that can't land stays with its worker, and nobody starts on another."""

import io
import logging
import os
import time
from collections.abc import Callable
from functools import partial

from django.db import connection

from media_jobs.common.database import PASSING_ERRORS, trouble_of
from media_jobs.execution.heartbeat import Run
from media_jobs.filestore.files import StorageFailed, storing
from media_jobs.scheduling.outages import end_storage_outage, record_storage_outage

log = logging.getLogger(__name__)

#: The pause between tries is a quarter of the time held so far, up to these. Storage gets the whole file.
LONGEST_DATABASE_PAUSE, LONGEST_STORAGE_PAUSE = 1, 10
#: A trial file is as large as the one that was refused, up to this.
LARGEST_TRIAL_BYTES = 16 * 1024 * 1024


class StorageUnavailable(Exception):
    """A job was not started, since its result would have had nowhere to go."""


def hold_until_landed(run: Run, land: Callable[[], object], *, size: int = 0) -> None:
    """Call `land` until storage and the database let it through, however long that takes.

    The worker takes no other job meanwhile. A cancel ends the wait, and so does a shutdown, after one last
    try. `size` is that of the file, if there is one.
    """
    run.finish()
    try:
        _keep_trying(run, land, size)
    except SystemExit:
        connection.close()  # The signal may have arrived in the middle of a query.
        try:
            land()
        except Exception as error:
            log.error("Shutting down, so the finished result of job %s is lost: %s", run.job_id, error)
        raise


def _keep_trying(run: Run, land: Callable[[], object], size: int) -> None:
    since, storage_failed = time.monotonic(), False
    while True:
        try:
            land()
            break
        except StorageFailed as error:
            _hold(run, error, error.message)
            _tell_others(partial(record_storage_outage, error.message, size))
            storage_failed, longest = True, LONGEST_STORAGE_PAUSE
        except PASSING_ERRORS as error:
            _hold(run, error, trouble_of(error))
            connection.close()
            longest = LONGEST_DATABASE_PAUSE
        run.sleep(min((time.monotonic() - since) / 4, longest))
    if run.held_because:
        log.warning("The wait for job %s is over, after %.0f seconds", run.job_id, time.monotonic() - since)
    if storage_failed:
        _tell_others(end_storage_outage)


def _hold(run: Run, error: Exception, cause: str | None) -> None:
    """Say why the result waits, or raise the error if waiting is of no use."""
    # Inside a caller's transaction, a wait would hold its locks, and no cancel could be seen.
    if cause is None or connection.in_atomic_block:
        raise error
    if (reason := f"A finished result is waiting to be stored. {cause}") != run.held_because:
        log.warning("Holding the result of job %s. %s (%s)", run.job_id, cause, error.__cause__)
        run.held_because = reason


def _tell_others(write: Callable[[], None]) -> None:
    """If the database is away too, they can't start a job anyway, and will try storage for themselves."""
    try:
        write()
    except PASSING_ERRORS:
        connection.close()


def try_storage(size: int) -> None:
    """Find out at no cost whether storage takes a file again. Each worker must: its own may be sound."""
    noise = os.urandom(min(size, LARGEST_TRIAL_BYTES))  # Zeros would fit on a full disk that compresses.
    try:
        with storing(io.BytesIO(noise), "trial"):
            pass
    except StorageFailed as error:
        record_storage_outage(error.message, size)
        raise StorageUnavailable(f"Jobs wait until storage works again. {error.message}") from error
    end_storage_outage()
