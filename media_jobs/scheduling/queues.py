"""The Celery queues: one for each back end, and one for each kind of job that needs none."""

from django.conf import settings

#: Starts the name of a queue that a command fills for its own workers.
PRIVATE = "private."


def all_queues() -> list[str]:
    return [*settings.SHOTLOCK_BACKENDS, *settings.SHOTLOCK_SERVICE_QUEUES]


def worker_queues() -> list[str]:
    """Those of jobs, and the one of webhooks."""
    return [*all_queues(), settings.SHOTLOCK_WEBHOOK_QUEUE]
