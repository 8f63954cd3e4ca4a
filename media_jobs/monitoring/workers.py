"""Asks the workers who is there. Jobs never depend on the answer: it is only shown to people."""

import logging
import threading
import time
from dataclasses import dataclass

from celery import current_app

log = logging.getLogger(__name__)

REPLY_SECONDS = 1
FRESH_SECONDS = 10


@dataclass(frozen=True)
class Worker:
    name: str
    queues: list[str]


def ask_workers(seconds: float) -> list[Worker]:
    """Those that answer in that time. Raises if the broker is down."""
    # A pooled connection would be left waiting for a further reply.
    with current_app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        replies = current_app.control.inspect(timeout=seconds, connection=connection).active_queues() or {}
    return [Worker(name, sorted(queue["name"] for queue in replies[name])) for name in sorted(replies)]


class RollCall:
    """Celery retries a broadcast for as long as the broker is down, so one thread at a time is left to it."""

    def __init__(self) -> None:
        self._asking = threading.Lock()
        self._answer: list[Worker] | None = None
        self._answered_at = float("-inf")

    def workers(self) -> list[Worker] | None:
        """Those that answered lately, or None if the broker doesn't."""
        if self._age > FRESH_SECONDS and self._asking.acquire(blocking=False):
            threading.Thread(target=self._ask, name="roll call", daemon=True).start()
        if self._age > 2 * FRESH_SECONDS and self._asking.acquire(timeout=REPLY_SECONDS + 1):
            self._asking.release()
        return self._answer if self._age <= 2 * FRESH_SECONDS else None

    @property
    def _age(self) -> float:
        return time.monotonic() - self._answered_at

    def _ask(self) -> None:
        try:
            self._answer = ask_workers(REPLY_SECONDS)
        except Exception as error:
            log.warning("Could not ask the workers: %s", error)
            self._answer = None
        finally:
            self._answered_at = time.monotonic()
            self._asking.release()


roll_call = RollCall()
