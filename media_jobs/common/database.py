"""Runs named statements, and tells the database's troubles from ours, and from one another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction

#: The classes that hold every `Trouble`. Having been cut off for stalling is an InternalError.
PASSING_ERRORS = (OperationalError, InterfaceError, InternalError)


def fetch(statement: str, params: Sequence[Any] | Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """For the path that every job takes, where building an ORM query costs more than running it."""
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return list(cursor.fetchall())


def fetch_named(statement: str, params: Sequence[Any] | Mapping[str, Any]) -> list[dict[str, Any]]:
    """The same, with each row's values by column."""
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        names = [column.name for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


@contextmanager
def one_moment(*, durable: bool = False) -> Iterator[None]:
    """Every query in the block sees the database as the first one did. No lock is taken.

    Inside another transaction, it has that one's isolation. `durable` refuses to be inside one.
    """
    outermost = not connection.in_atomic_block
    with transaction.atomic(durable=durable):
        if outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


class Trouble(StrEnum):
    """What a second try may get past, in words for users."""

    AWAY = "The database is not answering."
    FULL = "The database's disk is full."
    READ_ONLY = "The database takes no writes."
    DEADLOCK = "It ran into another change at the same moment (a deadlock), and was rolled back."
    LOCKED = "Another change has held what this one needs for too long."
    TIMED_OUT = "It took longer than the database allows, and was rolled back."

    @property
    def is_outage(self) -> bool:
        """Whether it would have met any write, and not just this one."""
        return self in (Trouble.AWAY, Trouble.FULL, Trouble.READ_ONLY)


# By SQLSTATE, or the start of one.
_TROUBLES = {
    "08": Trouble.AWAY,  # connection_exception
    "25006": Trouble.READ_ONLY,  # A standby, or a hosted server whose disk is nearly full.
    "25P03": Trouble.TIMED_OUT,  # idle_in_transaction_session_timeout
    "40001": Trouble.DEADLOCK,  # serialization_failure
    "40P01": Trouble.DEADLOCK,
    "53100": Trouble.FULL,
    "53300": Trouble.AWAY,  # too_many_connections
    "55P03": Trouble.LOCKED,  # lock_timeout
    "57014": Trouble.TIMED_OUT,  # statement_timeout
    "57P": Trouble.AWAY,  # Shutting down, crashed or starting.
    "58030": Trouble.AWAY,  # io_error
}


def trouble_of(error: BaseException) -> Trouble | None:
    """None for any other error, which a second try would only repeat."""
    if not isinstance(error, PASSING_ERRORS):
        return None
    state = getattr(error.__cause__, "sqlstate", None)
    if state is None:
        return Trouble.AWAY
    return next((trouble for start, trouble in _TROUBLES.items() if state.startswith(start)), None)


def is_outage(error: BaseException) -> bool:
    """Whether the server is down, out of reach or unable to write, whatever it was asked."""
    trouble = trouble_of(error)
    return trouble is not None and trouble.is_outage
