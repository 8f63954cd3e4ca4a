"""Tells the database's troubles from ours."""

from django.db import InterfaceError, InternalError, OperationalError

#: What a second try may get past. Having been cut off for stalling in a transaction is an InternalError.
PASSING_ERRORS = (OperationalError, InterfaceError, InternalError)


def is_outage(error: BaseException) -> bool:
    """Whether the server is down or out of reach, whatever it was asked."""
    state = getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, PASSING_ERRORS) and (state is None or state.startswith(("08", "57P")))
