"""Spares work on a whole board most of the garbage collector's searches."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_SELDOM = 100_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For a block that builds up many objects, which the collector would go through again and again.

    The setting is the whole process's, so where two blocks overlap, the first to end restores it.
    """
    gc.set_threshold(_SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL)
