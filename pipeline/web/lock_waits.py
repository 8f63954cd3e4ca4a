"""A web request gives up on a lock that is held for long. Workers, the sweeper and commands wait.

The limit is set once for a session of our own. A pooler's sessions also serve workers, so there it is set
for each transaction.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponseBase
from psycopg.pq import TransactionStatus

from media_jobs.common.database import PASSING_ERRORS, fetch
from pipeline.web.proxy import Handler

_SET = "SELECT set_config('lock_timeout', %s, false)"
# Unlike a SELECT, this may come before SET TRANSACTION.
_SET_LOCAL = "SET LOCAL lock_timeout = "

#: The psycopg connections that lead to a pooler.
_pooled: WeakSet[object] = WeakSet()
_patient = ContextVar("patient", default=False)


def limit_lock_waits(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Receives `connection_created`, in a web process alone."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        if cursor.fetchone()[0] == connection.connection.info.backend_pid:  # A pooler makes one up.
            cursor.execute(_SET, [_limit()])
        else:
            _pooled.add(connection.connection)


def limit_each_transaction(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        with connection.execute_wrapper(_with_limit):
            return get_response(request)

    return middleware


@contextmanager
def waiting_for_locks() -> Iterator[None]:
    """For a request that runs a job itself, whose result has been paid for by the time that it lands."""
    [(usual,)] = fetch("SHOW lock_timeout", [])
    before = _patient.set(True)
    try:
        _set_for_own_session("0")
        yield
    finally:
        _patient.reset(before)
        with suppress(*PASSING_ERRORS):  # A new connection has the usual limit.
            _set_for_own_session(usual)


def _limit() -> str:
    return f"{settings.SHOTLOCK_LOCK_TIMEOUT_SECONDS * 1000:.0f}"


def _set_for_own_session(limit: str) -> None:
    connection.ensure_connection()
    if connection.connection not in _pooled:
        fetch(_SET, [limit])


def _with_limit(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    session = context["connection"].connection
    begins = session in _pooled and session.info.transaction_status == TransactionStatus.IDLE
    if not begins or _patient.get() or sql.startswith(_SET_LOCAL):
        return execute(sql, params, many, context)
    if session.autocommit and sql.lstrip().startswith(("SELECT", "(SELECT", "SHOW")):
        return execute(sql, params, many, context)  # A read waits for no row, so it is spared three trips.
    with transaction.atomic(savepoint=False):
        with connection.cursor() as cursor:
            cursor.execute(_SET_LOCAL + _limit())
        return execute(sql, params, many, context)
