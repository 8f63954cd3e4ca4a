"""Runs named statements, and tells the database's troubles from ours."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection

#: What a second try may get past. Having been cut off for stalling in a transaction is an InternalError.
PASSING_ERRORS = (OperationalError, InterfaceError, InternalError)


def fetch(statement: str, params: Sequence[Any] | Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """For the path that every job takes, where building an ORM query costs more than running it."""
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def is_outage(error: BaseException) -> bool:
    """Whether the server is down or out of reach, whatever it was asked."""
    state = getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, PASSING_ERRORS) and (state is None or state.startswith(("08", "57P")))
