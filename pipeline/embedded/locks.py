"""File locks. The kernel drops one when its last holder dies, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def locked(path: Path, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
    """Wait for the lock. A child that inherits the open file goes on holding it after the block."""
    with path.open("a") as file:
        fcntl.flock(file, mode)
        yield file


def is_held(path: Path, *, exclusively: bool = False) -> bool:
    """Two processes that ask `exclusively` at the same moment don't mistake each other for a holder."""
    try:
        with locked(path, (fcntl.LOCK_SH if exclusively else fcntl.LOCK_EX) | fcntl.LOCK_NB):
            return False
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return False
