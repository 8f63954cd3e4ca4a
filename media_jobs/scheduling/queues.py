"""The Celery queues: one for each back end, each kind of job that needs none, and each ComfyUI server."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.conf import settings

#: Starts the name of a queue that a command fills for its own workers.
PRIVATE = "private."
#: The queue whose jobs the pool shares out among servers.
POOLED = "comfyui"


def all_queues() -> list[str]:
    return [*settings.SHOTLOCK_BACKENDS, *settings.SHOTLOCK_SERVICE_QUEUES]


def worker_queues() -> list[str]:
    """Those of jobs, and the one of webhooks."""
    return [*all_queues(), settings.SHOTLOCK_WEBHOOK_QUEUE]


def server_queue(server_id: UUID, within: str = POOLED) -> str:
    """Where a job gets a second message, once it has been given to that server."""
    return f"{within}.{server_id}"


def needs_of(order: Mapping[str, Any]) -> str:
    """A label that two stored orders share if they run the same workflow on the same model and LoRAs."""
    starts = bool(order.get("start_from"))
    extras = sorted(lora["name"] for lora in order.get("loras", ()))
    if order.get("references"):
        extras.append("$reference")  # Without any, the nodes that read them are left out.
    return _label(order.get("medium"), starts, order.get("model", ""), order.get("workflow", ""), *extras)


@lru_cache(maxsize=16)  # A batch has thousands of orders with one long workflow.
def _label(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
