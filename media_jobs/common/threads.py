"""Spreads work that lets go of the GIL, such as decoding pictures, over a few cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(4, os.cpu_count() or 1)


def ahead(
    work: Callable[[Item], Result], items: Iterable[Item], *, by: int = 2 * THREADS
) -> Generator[Result, None, None]:
    """Like `map`, with the next few results made meanwhile. `Executor.map` would hold them all in memory.

    `work` must leave the database alone. Close the generator to stop early.
    """
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(THREADS, "ahead")
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > by:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
