"""A worker's hold on a job: taking it, renewing it, and the ways of giving it up.

Every change here names the state that it expects. No row changed means that someone else won.
"""

import json
import os
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Now

from media_jobs.common.clock import from_now, from_now_by
from media_jobs.models import Attempt, Job, Outage, Slot, Status
from media_jobs.prepared import Select, Update, insert, param
from media_jobs.scheduling.inputs import Sources, resolve_inputs
from media_jobs.scheduling.slots import end_jobs, lock_slot, lock_slots

Outcome = Attempt.Outcome


def _held(job_id: Any, number: Any) -> QuerySet[Job]:
    return Job.objects.filter(pk=job_id, status=Status.RUNNING, claims=number)


_QUEUED = Job.objects.filter(pk=param(1), slot=param(2), status=Status.QUEUED)
_RETRY_AT = Subquery(Outage.objects.filter(queue=OuterRef("queue")).values("retry_at"))
_READ = Select(_QUEUED.annotate(now=Now(), retry_at=_RETRY_AT))
_PUT_BACK = Update(_QUEUED, published_at=None)
_WAIT = Update(_QUEUED, published_at=None, waiting_on=param(3))
_START = Update(
    _QUEUED,
    status=Status.RUNNING,
    claims=F("claims") + 1,
    attempts=F("attempts") + 1,
    started_at=Now(),
    lease_expires_at=from_now_by(3),
    waiting_on=None,
    error="",
)
_RENEW = Update(_held(param(1), param(2)), lease_expires_at=from_now_by(3), progress=param(4))
_COMPLETE = Update(
    _held(param(1), param(2)),
    status=Status.COMPLETED,
    finished_at=Now(),
    lease_expires_at=None,
    progress=1,
    error="",
    warnings=param(3),
)
_END_ATTEMPT = Update(
    Attempt.objects.filter(job=param(1), number=param(2)), finished_at=Now(), outcome=param(3), error=param(4)
)


@dataclass(frozen=True)
class Claim:
    """Proof that an attempt may finish a job. It is void once the job is canceled or claimed again."""

    job: Job
    slot_id: UUID
    number: int
    sources: Sources = field(default_factory=dict)
    #: Whether this attempt will show if a generator is back.
    probes_outage: bool = False

    def held(self) -> QuerySet[Job]:
        return _held(self.job.pk, self.number)


@transaction.atomic
def claim(job_id: UUID, slot_id: UUID) -> Claim | None:
    """Start the job if it exists, is still wanted, and can run now. No claim, no render."""
    # The gate. The enqueuing transaction holds this lock until it has committed or rolled back.
    lock_slots([slot_id])
    job = _READ.first(job_id, slot_id)
    if job is None:
        return None
    if any(moment and moment > job.now for moment in (job.run_after, job.retry_at)):
        _PUT_BACK(job_id, slot_id)
        return None
    inputs = resolve_inputs(job)
    if inputs.missing:
        end_jobs(Q(pk=job_id), status=Status.FAILED, reason=inputs.missing)
        return None
    if inputs.busy:
        _WAIT(job_id, slot_id, inputs.busy[0])
        _hurry(inputs.busy, job.priority)
        return None

    job.claims += 1
    job.attempts += 1
    _START(job_id, slot_id, _lease())
    insert([Attempt(job=job, number=job.claims, worker=f"{socket.gethostname()}:{os.getpid()}")])
    return Claim(job, slot_id, job.claims, inputs.sources, probes_outage=job.retry_at is not None)


def _hurry(slot_ids: Sequence[UUID], priority: int) -> None:
    """A single request that waits on jobs from a batch takes them to the front with it."""
    behind = Job.objects.filter(slot__in=slot_ids, status=Status.QUEUED, priority__gt=priority)
    # These slots aren't locked, so waiting for one of their jobs could deadlock.
    free = behind.select_for_update(no_key=True, skip_locked=True).values("pk")
    Job.objects.filter(pk__in=free).update(priority=priority, published_at=None)


def renew(claim: Claim, *, progress: float) -> bool:
    """Extend the lease and store progress. False means that the claim is void."""
    return bool(_RENEW(claim.job.pk, claim.number, _lease(), progress))


def _lease() -> timedelta:
    return timedelta(seconds=settings.SHOTLOCK_LEASE_SECONDS)


def complete(claim: Claim, *, warnings: Sequence[str] = ()) -> Slot | None:
    """Finish the job and return its locked slot, or return None if the claim is void.

    Call it inside the transaction that stores the result, after locking any target.
    """
    slot = lock_slot(claim.slot_id)
    if not _COMPLETE(claim.job.pk, claim.number, json.dumps(warnings)):
        return None
    _END_ATTEMPT(claim.job.pk, claim.number, Outcome.COMPLETED.value, "")
    return slot


@transaction.atomic
def fail(claim: Claim, error: str, *, permanent: bool = False, outcome: Outcome = Outcome.FAILED) -> bool:
    """Queue the job again after a pause, or fail it if that is hopeless or it has had its attempts."""
    lock_slot(claim.slot_id)
    changes: dict[str, Any]
    if permanent or claim.job.attempts >= settings.SHOTLOCK_MAX_ATTEMPTS:
        changes = {"status": Status.FAILED, "finished_at": Now(), "needs_stop": True}
    else:
        # A lost worker's job has already waited out its lease.
        pause = 0 if outcome == Outcome.LOST else settings.SHOTLOCK_BACKOFF_SECONDS
        changes = _REQUEUE | {"run_after": from_now(pause * 2 ** (claim.job.attempts - 1))}
    return _give_up(claim, outcome, error, changes)


@transaction.atomic
def release(claim: Claim, reason: str) -> bool:
    """Hand the job back without using up one of its attempts."""
    lock_slot(claim.slot_id)
    return _give_up(claim, Outcome.RELEASED, reason, _REQUEUE | {"attempts": F("attempts") - 1})


_REQUEUE: dict[str, Any] = {"status": Status.QUEUED, "published_at": None, "started_at": None, "progress": 0}


def _give_up(claim: Claim, outcome: Outcome, error: str, changes: dict[str, Any]) -> bool:
    if not claim.held().update(lease_expires_at=None, error=error, **changes):
        return False
    _END_ATTEMPT(claim.job.pk, claim.number, outcome.value, error)
    return True
