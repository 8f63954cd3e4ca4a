"""Shares out a web process's threads, so that requests that wait for one thing can't take them all."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.urls import Resolver404, resolve
from rest_framework.permissions import SAFE_METHODS

T = TypeVar("T")

#: Writes to one address meet at one row's lock, where more of them would only hold more threads.
WRITES_TO_ONE_PATH = 2


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.room = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)


class Lanes:
    """Each thread keeps a connection to the database, and is started only once it is needed."""

    def __init__(self) -> None:
        self.reads = Lane("read", 6)
        self.writes = Lane("write", 6)
        self.model_calls = Lane("model", 4)
        self._paths: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, method: str, path: str) -> AsyncIterator[Lane | None]:
        """Waits for a free thread. None if a write has waited as long as it would for a lock."""
        if method in SAFE_METHODS or _waits_for_a_model(path):
            lane = self.reads if method in SAFE_METHODS else self.model_calls
            async with lane.room:
                yield lane
            return
        same_path = self._paths.setdefault(path, asyncio.Semaphore(WRITES_TO_ONE_PATH))
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(settings.SHOTLOCK_LOCK_TIMEOUT_SECONDS):
                    await held.enter_async_context(same_path)
                await held.enter_async_context(self.writes.room)
            except TimeoutError:
                yield None
            else:
                yield self.writes


def _waits_for_a_model(path: str) -> bool:
    try:
        view = resolve(path).func
    except Resolver404:
        return False
    return getattr(getattr(view, "cls", None), "waits_for_a_model", False)
