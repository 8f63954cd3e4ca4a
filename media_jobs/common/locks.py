"""Advisory locks that last for many transactions."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import DEFAULT_DB_ALIAS, connections

from media_jobs.common.database import PASSING_ERRORS

# At a stricter level the transaction would keep its snapshot, and hold back every vacuum.
_BEGIN = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0"


@contextmanager
def long_lock(key: int, *, shared: bool = False, wait: bool = True) -> Iterator[bool]:
    """Gives whether it got the lock, which an open transaction on another connection holds.

    A session's lock won't do: a pooler would lend that session to others, and keep it after we have gone.
    """
    function = f"pg_{'' if wait else 'try_'}advisory_xact_lock{'_shared' if shared else ''}"
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute(_BEGIN)
            cursor.execute(f"SELECT {function}(%s)", [key])
            got_it = wait or cursor.fetchone()[0]
        try:
            yield got_it
        finally:
            with suppress(*PASSING_ERRORS):
                holder.rollback()  # Closing frees the lock too, but only a moment later.
