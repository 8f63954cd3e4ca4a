"""A web request gives up on a lock that is held for long. Workers, the sweeper and commands wait."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper

from media_jobs.common.database import PASSING_ERRORS, fetch

_SET = "SELECT set_config('lock_timeout', %s, false)"


def limit_lock_waits(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Receives `connection_created`, in a web process alone."""
    with connection.cursor() as cursor:
        cursor.execute(_SET, [f"{settings.SHOTLOCK_LOCK_TIMEOUT_SECONDS * 1000:.0f}"])


@contextmanager
def waiting_for_locks() -> Iterator[None]:
    """For a request that runs a job itself, whose result has been paid for by the time that it lands."""
    [(usual,)] = fetch("SHOW lock_timeout", [])
    fetch(_SET, ["0"])
    try:
        yield
    finally:
        with suppress(*PASSING_ERRORS):  # A new connection has the usual limit.
            fetch(_SET, [usual])
