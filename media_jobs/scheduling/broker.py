"""All that is said to Celery and Redis. A broker that is down is never an error here: the sweeper copes."""

import json
import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar
from uuid import UUID

from celery import current_app
from celery.result import AsyncResult
from kombu import Producer
from kombu.exceptions import BatchPublishError, OperationalError  # type: ignore[attr-defined]
from redis import RedisError

from media_jobs.models import Job, Priority
from media_jobs.scheduling.queues import server_queue

log = logging.getLogger(__name__)

T = TypeVar("T")

BROKER_ERRORS = (BatchPublishError, OperationalError, RedisError, OSError)

#: Seconds for which a failing request waits for its revocations to go out.
REVOKE_WAIT = 1
_revoking = threading.Lock()
#: A call that takes longer than this to fail has waited out a timeout.
SLOW_SECONDS = 0.25


class Unanswered(OperationalError):
    """The broker is frozen or out of reach. One that is merely stopped refuses at once."""


class Silence:
    """True from a timeout until the broker answers again, which a thread of its own finds out.

    Requests publish under their target's lock, so each would wait out the timeouts of all those before it.
    """

    def __init__(self) -> None:
        self._listener: threading.Thread | None = None
        self._starting = threading.Lock()

    def __bool__(self) -> bool:
        return self._listener is not None and self._listener.is_alive()

    def begin(self) -> None:
        with self._starting:
            if not self:
                self._listener = threading.Thread(target=self._listen, name="broker silence", daemon=True)
                self._listener.start()

    def _listen(self) -> None:
        while True:
            try:
                with current_app.connection_for_write() as connection:
                    _promptly(lambda: connection.default_channel)  # Opening one pings the server.
            except Unanswered:
                continue
            except BROKER_ERRORS:
                pass
            return


_silence = Silence()


def route(queue: str, priority: int, server_id: UUID | None) -> tuple[str, int]:
    """The queue and band of a job's message. A server's own come before any that wait in the pool's queue."""
    return (server_queue(server_id), int(Priority.SINGLE)) if server_id else (queue, int(priority))


def publish(jobs: Iterable[Job], *, again: bool = False) -> bool:
    """Send each job's message. Return False if some may not have arrived.

    The first message's task id is the job's id. Later ones get a new one, because workers remember a
    revoked id: a commit that raised but went through has left a real job with its id revoked.
    """

    def send(producer: Producer) -> None:
        # The two inner steps of `send_task`, whose routing and result would slow a large batch by a tenth.
        amqp: Any = current_app.amqp
        with producer.batch():  # type: ignore[attr-defined]
            for job in jobs:
                task_id, args = str(uuid.uuid4() if again else job.id), (str(job.id), str(job.slot_id))
                message = amqp.create_task_message(
                    task_id, job.task, args, root_id=args[0], ignore_result=True
                )
                queue, band = route(job.queue, job.priority, job.server_id)
                amqp.send_task_message(producer, job.task, message, queue=queue, priority=band, declare=())

    if _silence and not again:
        return False
    try:
        _with_producer(send)
    except BROKER_ERRORS as error:
        if isinstance(error, Unanswered) and not again:
            _silence.begin()
        log.warning("The broker is not answering, so the sweeper will publish later: %s", _cause(error))
        return False
    return True


def revoke(job_ids: Sequence[UUID]) -> None:
    """Ask workers to discard these messages. It never raises or hangs: the caller has an error to report.

    Celery retries a control command for as long as the broker is down, whatever its settings say, so the
    sending is left to a thread. Only one thread at a time may be stuck, or they would drain the pool.
    """

    def send() -> None:
        if not _revoking.acquire(timeout=REVOKE_WAIT):
            return
        try:
            for job_id in job_ids:
                AsyncResult(str(job_id)).revoke()
        except Exception as error:
            log.warning("Could not revoke a rolled-back job. Its claim will fail instead: %s", error)
        finally:
            _revoking.release()

    if job_ids and not _silence:
        thread = threading.Thread(target=send, name="revoke", daemon=True)
        thread.start()
        thread.join(REVOKE_WAIT)


def waiting_jobs(queue: str, priority: int, *, first: int | None = None) -> set[UUID]:
    """The jobs that have a message in one band of a queue, or among its `first` few. May raise."""
    return {job_id for job_id in messages_in(queue, priority, count=first) if job_id}


def messages_in(queue: str, priority: int, *, start: int = 0, count: int | None = None) -> list[UUID | None]:
    """The job that each message names, if any, in the order that workers take them. May raise."""

    def read(producer: Producer) -> list[bytes]:
        # kombu's private layout in Redis: no public call reads a queue without taking its messages.
        channel: Any = producer.channel
        key = f"{queue}{channel.sep}{priority}" if priority else queue
        last = -start - count if count else 0  # Workers pop from the right.
        return list(channel.client.lrange(key, last, -start - 1))

    return [_job_id(message) for message in reversed(_with_producer(read))]


def _with_producer(action: Callable[[Producer], T]) -> T:
    """A pooled connection fails once after a restart of Redis, and at once. A timeout isn't tried again."""
    with current_app.producer_or_acquire() as producer:
        try:
            return _promptly(lambda: action(producer))
        except Unanswered:
            raise
        except BROKER_ERRORS:
            return _promptly(lambda: action(producer))


def _promptly(call: Callable[[], T]) -> T:
    started = time.monotonic()
    try:
        return call()
    except BROKER_ERRORS as error:
        if time.monotonic() - started > SLOW_SECONDS:
            raise Unanswered(str(error)) from error
        raise


def _cause(error: BaseException) -> BaseException:
    return _cause(error.__cause__) if error.__cause__ else error


def _job_id(message: bytes) -> UUID | None:
    try:
        return UUID(json.loads(message)["headers"]["root_id"])
    except (ValueError, KeyError, TypeError):
        return None
