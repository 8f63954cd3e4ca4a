"""All that is said to Celery and Redis. A broker that is down is never an error here: the sweeper copes."""

import json
import logging
import uuid
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from celery import current_app
from celery.result import AsyncResult
from kombu.exceptions import OperationalError
from redis import RedisError

from media_jobs.models import Job

log = logging.getLogger(__name__)

BROKER_ERRORS = (OperationalError, RedisError, OSError)


def publish(jobs: Iterable[Job], *, again: bool = False) -> bool:
    """Send each job's message. Return False at the first failure, leaving the rest unsent.

    The first message's task id is the job's id. Later ones get a new one, because workers remember a
    revoked id: a commit that raised but went through has left a real job with its id revoked.
    """
    try:
        with current_app.producer_or_acquire() as producer:
            for job in jobs:
                current_app.send_task(
                    job.task,
                    args=(str(job.id), str(job.slot_id)),
                    task_id=str(uuid.uuid4() if again else job.id),
                    root_id=str(job.id),
                    queue=job.queue,
                    priority=int(job.priority),
                    producer=producer,
                    ignore_result=True,
                )
    except BROKER_ERRORS as error:
        log.warning("The broker is not answering, so the sweeper will publish later: %s", error)
        return False
    return True


def revoke(job_ids: Iterable[UUID]) -> None:
    """Ask workers to discard these messages. It never raises, since the caller has an error of its own."""
    try:
        for job_id in job_ids:
            AsyncResult(str(job_id)).revoke()
    except Exception as error:
        log.warning("Could not revoke a rolled-back job. Its claim will fail instead: %s", error)


def waiting_jobs(queue: str, priority: int, *, first: int | None = None) -> set[UUID]:
    """The jobs that have a message in one band of a queue, or among its `first` few. May raise."""
    with current_app.producer_or_acquire() as producer:
        channel: Any = producer.channel
        key = f"{queue}{channel.sep}{priority}" if priority else queue
        # Workers pop from the right.
        messages = channel.client.lrange(key, -first if first else 0, -1)
    return {job_id for message in messages if (job_id := _job_id(message))}


def _job_id(message: bytes) -> UUID | None:
    try:
        return UUID(json.loads(message)["headers"]["root_id"])
    except (ValueError, KeyError, TypeError):
        return None
