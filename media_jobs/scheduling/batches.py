"""The record of a batch: counting its jobs, and canceling it while they are still being queued.

Jobs are queued in chunks, each under the batch's lock. A cancel takes that lock to raise `Batch.cancels`, so
a chunk either commits first and is canceled with the rest, or sees the new count and is dropped.
"""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Q

from media_jobs.common.errors import Conflict, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event
from media_jobs.models import Batch, Job
from media_jobs.scheduling.slots import end_live_jobs


@dataclass(frozen=True)
class Counts:
    """Each slot counts once, by the latest job that the batch has put in it."""

    queued: int = 0
    running: int = 0
    completed: int = 0
    failed: int = 0
    canceled: int = 0

    @property
    def total(self) -> int:
        return self.queued + self.running + self.completed + self.failed + self.canceled


def find_batch(batch_id: UUID) -> Batch:
    try:
        return Batch.objects.get(pk=batch_id)
    except Batch.DoesNotExist:
        raise NotFound(f"There is no batch {batch_id}.") from None


def count_jobs(batch: Batch) -> Counts:
    latest = batch.jobs.order_by("slot", "-queued_at").distinct("slot").values("pk")
    return Counts(**dict(Job.objects.filter(pk__in=latest).values_list("status").annotate(Count("pk"))))


def lock_uncanceled(batch: Batch) -> None:
    """Refuse if it has been canceled since this instance was read. Lock it before any target or slot."""
    if not Batch.objects.filter(pk=batch.pk, cancels=batch.cancels).select_for_update(no_key=True):
        raise Conflict("The batch was canceled.", code="PIPELINE_BATCH_CANCELED")


@attributed
@transaction.atomic
def cancel_batch(*, batch_id: UUID, reason: str = "Its batch was canceled.", actor: Actor = None) -> int:
    """Return how many jobs were canceled. Once it has, the batch adds no job, and none of its jobs lands."""
    batch = find_batch(batch_id)
    stop_queueing(Q(pk=batch_id))
    count = end_live_jobs(Q(batch=batch_id), reason=reason)
    log_batch("batch.canceled", batch, jobs=count)
    return count


@transaction.atomic
def stop_queueing(which: Q) -> None:
    """Make these batches add no more jobs. Call it before canceling their jobs in bulk."""
    locked = Batch.objects.filter(which).order_by("pk").select_for_update(no_key=True)
    Batch.objects.filter(pk__in=list(locked.values_list("pk", flat=True))).update(cancels=F("cancels") + 1)


def log_batch(action: str, batch: Batch, **after: Any) -> None:
    keys = {"record_key": batch.issue_key, "series_key": batch.series_key, "issue_key": batch.issue_key}
    add_event(action, target_key=batch.pk, after=after, **keys)
