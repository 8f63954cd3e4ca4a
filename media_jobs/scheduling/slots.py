"""Locking, closing and reopening slots, and canceling the jobs in them."""

from collections.abc import Collection
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.common.database import fetch_named
from media_jobs.common.errors import Conflict, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.models import LIVE, Job, Slot, Status
from media_jobs.scheduling.endings import end_jobs_in

LOCK_SLOTS = "SELECT * FROM media_jobs_slot WHERE id = ANY(%s::uuid[]) ORDER BY id FOR NO KEY UPDATE"


def lock_slots(ids: Collection[UUID]) -> dict[UUID, Slot]:
    """Lock slots in the order that everyone uses. Lock their targets before, and their jobs after."""
    if not connection.in_atomic_block:
        raise transaction.TransactionManagementError("A lock needs a transaction.")
    return {row["id"]: Slot.from_row(row) for row in fetch_named(LOCK_SLOTS, [list(ids)])}


def lock_slot(slot_id: UUID) -> Slot:
    [slot] = lock_slots([slot_id]).values()
    return slot


def end_jobs(which: Q, *, status: Status, reason: str) -> int:
    """Cancel or fail the live jobs among these, from outside their worker. Their slots must be locked."""
    slots = dict(Job.objects.filter(which, status__in=LIVE).values_list("pk", "slot"))
    return len(end_jobs_in(slots.values(), status, reason=reason, only=slots.keys()))


def cancel_jobs_in(slot_ids: Collection[UUID], *, reason: str) -> int:
    """The slots must be locked."""
    return len(end_jobs_in(slot_ids, Status.CANCELED, reason=reason))


def close_slots(ids: Collection[UUID], *, reason: str) -> None:
    """Refuse further jobs and cancel the live ones. Takes stay."""
    lock_slots(ids)
    Slot.objects.filter(pk__in=ids, closed_at=None).update(closed_at=Now())
    cancel_jobs_in(ids, reason=reason)


def reopen_slots(ids: Collection[UUID]) -> None:
    lock_slots(ids)
    Slot.objects.filter(pk__in=ids).update(closed_at=None)


def find_job(job_id: UUID) -> Job:
    try:
        return Job.objects.get(pk=job_id)
    except Job.DoesNotExist:
        raise NotFound(f"There is no job {job_id}.") from None


@attributed
@transaction.atomic
def cancel_job(*, job_id: UUID, reason: str = "Canceled on request.", actor: Actor = None) -> Job:
    """Once this returns, the job can't land. Canceling twice is no error; canceling too late is."""
    job = find_job(job_id)
    if job.slot_id:
        lock_slot(job.slot_id)
        end_jobs(Q(pk=job_id), status=Status.CANCELED, reason=reason)
        job.refresh_from_db()
    if job.status != Status.CANCELED:
        raise Conflict(f"The job has already {job.status}.", code="ALREADY_TERMINAL", status=job.status)
    return job


@attributed
@transaction.atomic
def end_live_jobs(
    which: Q, *, status: Status = Status.CANCELED, reason: str = "Canceled on request.", actor: Actor = None
) -> int:
    """Cancel, or fail, all the live jobs that match, and return how many there were."""
    slots = lock_slots(list(Job.objects.filter(which, status__in=LIVE).values_list("slot", flat=True)))
    return end_jobs(which & Q(slot__in=slots), status=status, reason=reason)
