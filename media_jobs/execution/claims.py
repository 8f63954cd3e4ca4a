"""A worker's hold on a job: taking it, renewing it, and the ways of giving it up.

Every change here names the state that it expects. No row changed means that someone else won.
"""

import os
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Now

from media_jobs.common.clock import ago, from_now
from media_jobs.models import Attempt, Job, Kind, Outage, Slot, Status
from media_jobs.pool import driving
from media_jobs.pool.placement import has_open_prompt
from media_jobs.scheduling.endings import ByAttempt, end_jobs_in
from media_jobs.scheduling.inputs import Sources, resolve_inputs
from media_jobs.scheduling.slots import lock_slot, lock_slots
from media_jobs.spending.ledger import ADD_CHARGE, ANY_BUDGET

Outcome = Attempt.Outcome


# Until it has been `checked`, a job that may have to wait for its time, an outage or an input is left.
START_JOB = f"""
WITH job AS (
    UPDATE media_jobs_job job SET
        status = 'running',
        claims = claims + 1,
        attempts = attempts + 1,
        started_at = statement_timestamp(),
        lease_expires_at = statement_timestamp() + %(lease)s,
        waiting_on = NULL,
        next_try_at = NULL,
        error = ''
    WHERE id = %(job)s AND slot_id = %(slot)s AND status = 'queued'
    AND server_id IS NOT DISTINCT FROM %(server)s::uuid AND (
        %(checked)s OR inputs = '{{}}' AND run_after IS NULL
        AND NOT EXISTS (SELECT FROM media_jobs_outage outage WHERE outage.queue IN (job.queue, %(storage)s))
    )
    RETURNING *
), attempt AS (
    INSERT INTO media_jobs_attempt (job_id, number, worker, server_id, outcome, error)
    SELECT id, claims, %(worker)s, server_id, '', '' FROM job
    RETURNING id
), charge AS ({ADD_CHARGE})
SELECT *, {ANY_BUDGET} FROM job
"""


@dataclass(frozen=True)
class Claim:
    """Proof that an attempt may finish a job. It is void once the job is canceled or claimed again."""

    job: Job
    slot_id: UUID
    number: int
    sources: Sources = field(default_factory=dict)
    #: Whether this attempt will show if a generator is back.
    probes_outage: bool = False
    #: If storage has refused a file and may do so again, that file's size.
    unstored_bytes: int | None = None

    def held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, status=Status.RUNNING, claims=self.number)


@transaction.atomic
def claim(job_id: UUID, slot_id: UUID) -> Claim | None:
    """Start the job if it exists, is still wanted, and can run now. No claim, no render.

    A server's worker starts only a job that has been placed on that server.
    """
    # The gate. The enqueuing transaction holds this lock until it has committed or rolled back.
    lock_slots([slot_id])
    if job := _start(job_id, slot_id, checked=False):
        return Claim(job, slot_id, job.claims)

    queued = Job.objects.filter(pk=job_id, slot=slot_id, status=Status.QUEUED, server=driving.server_id())
    if driving.current and not queued.exists():  # Every job of the pool has one such message.
        return None
    retry_at = Subquery(Outage.objects.filter(queue=OuterRef("queue")).values("retry_at"))
    unstored = Subquery(Outage.objects.filter(queue=Outage.STORAGE).values("unstored_bytes"))
    waiting = queued.annotate(now=Now(), retry_at=retry_at, unstored=unstored).first()
    if waiting is None:
        return None
    if any(moment and moment > waiting.now for moment in (waiting.run_after, waiting.retry_at)):
        queued.update(published_at=None, server=_server_with_its_prompt())
        return None
    inputs = resolve_inputs(waiting)
    if inputs.missing:
        end_jobs_in([slot_id], Status.FAILED, reason=inputs.missing, only=[job_id])
        return None
    if inputs.busy:
        queued.update(published_at=None, waiting_on=inputs.busy[0], server=None)
        _hurry(inputs.busy, waiting.priority)
        return None
    job = _start(job_id, slot_id, checked=True)
    assert job is not None  # Its status can't change while we hold its slot.
    return Claim(
        job,
        slot_id,
        job.claims,
        inputs.sources,
        probes_outage=waiting.retry_at is not None,
        unstored_bytes=None if job.kind == Kind.REFINEMENT else waiting.unstored,
    )


def _start(job_id: UUID, slot_id: UUID, *, checked: bool) -> Job | None:
    lease, worker = (
        timedelta(seconds=settings.SHOTLOCK_LEASE_SECONDS),
        f"{socket.gethostname()}:{os.getpid()}",
    )
    params = {"job": job_id, "slot": slot_id, "checked": checked, "lease": lease, "worker": worker}
    params |= {"storage": Outage.STORAGE, "server": driving.server_id()}
    return next(iter(Job.objects.raw(START_JOB, params)), None)


def _server_with_its_prompt() -> Case:
    """A job that goes back to wait stays with its server only if there may be a prompt to adopt."""
    return Case(When(has_open_prompt(), then="server"))


def _hurry(slot_ids: Sequence[UUID], priority: int) -> None:
    """A single request that waits on jobs from a batch takes them to the front with it."""
    behind = Job.objects.filter(slot__in=slot_ids, status=Status.QUEUED, priority__gt=priority)
    # These slots aren't locked, so waiting for one of their jobs could deadlock.
    free = behind.select_for_update(no_key=True, skip_locked=True).values("pk")
    Job.objects.filter(pk__in=free).update(priority=priority, published_at=None)


def renew(claim: Claim, *, progress: float, silent_for: float | None = None, held_because: str = "") -> bool:
    """Extend the lease and store how the attempt stands. False means that the claim is void.

    A silence or a hold keeps the time that it was first given, so it is news to the feed only once.
    """
    return bool(
        claim.held().update(
            lease_expires_at=from_now(settings.SHOTLOCK_LEASE_SECONDS),
            progress=progress,
            silent_since=None if silent_for is None else Coalesce("silent_since", ago(silent_for)),
            held_since=Coalesce("held_since", Now()) if held_because else None,
            error=held_because,
        )
    )


@transaction.atomic
def resume(claim: Claim) -> bool:
    """Take back a job whose lease ran out, if no other worker has started on it. Say if the claim stands."""
    lock_slot(claim.slot_id)
    lost = Attempt.objects.filter(job=claim.job.pk, number=claim.number, outcome=Outcome.LOST)
    if Job.objects.filter(Exists(lost), pk=claim.job.pk, status=Status.QUEUED, claims=claim.number).update(
        status=Status.RUNNING,
        started_at=claim.job.started_at,
        lease_expires_at=from_now(settings.SHOTLOCK_LEASE_SECONDS),
        error="",
        last_error=claim.job.last_error,
        next_try_at=None,
        waiting_on=None,
        server=claim.job.server_id,
    ):
        lost.update(finished_at=None, outcome="", error="")
    return claim.held().exists()


def complete(claim: Claim, *, warnings: Sequence[str] = ()) -> Slot | None:
    """Finish the job and return its locked slot, or return None if the claim is void.

    Call it inside the transaction that stores the result, after locking any target.
    """
    end = partial(_end, claim, Status.COMPLETED, Outcome.COMPLETED, warnings=warnings)
    return end() or (end() if resume(claim) else None)


@transaction.atomic
def fail(claim: Claim, error: str, *, permanent: bool = False, outcome: Outcome = Outcome.FAILED) -> bool:
    """Queue the job again after a pause, or fail it if that is hopeless or it has had its attempts."""
    if permanent or claim.job.attempts >= settings.SHOTLOCK_MAX_ATTEMPTS:
        return _end(claim, Status.FAILED, outcome, reason=error) is not None
    # A lost worker's job has already waited out its lease.
    pause = 0 if outcome == Outcome.LOST else settings.SHOTLOCK_BACKOFF_SECONDS
    due = from_now(pause * 2 ** (claim.job.attempts - 1))
    return _requeue(claim, outcome, error, run_after=due, next_try_at=due)


@transaction.atomic
def release(claim: Claim, reason: str, *, next_try_at: datetime | None = None) -> bool:
    """Hand the job back without using up one of its attempts."""
    return _requeue(claim, Outcome.RELEASED, reason, attempts=F("attempts") - 1, next_try_at=next_try_at)


def _end(claim: Claim, status: Status, outcome: Outcome, **details: Any) -> Slot | None:
    by = ByAttempt(claim.number, outcome)
    return end_jobs_in([claim.slot_id], status, only=[claim.job.pk], by=by, **details).get(claim.job.pk)


def _requeue(claim: Claim, outcome: Outcome, error: str, **changes: Any) -> bool:
    lock_slot(claim.slot_id)
    changes |= dict.fromkeys(["published_at", "started_at", "lease_expires_at", "silent_since", "held_since"])
    changes["server"] = _server_with_its_prompt()
    if not claim.held().update(status=Status.QUEUED, progress=0, error=error, last_error=error, **changes):
        return False
    attempt = Attempt.objects.filter(job=claim.job.pk, number=claim.number)
    attempt.update(finished_at=Now(), outcome=outcome, error=error)
    return True
