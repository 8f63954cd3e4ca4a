"""Takes jobs back from workers that have gone silent, but not from those that only lacked the database."""

import logging
import time
from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from media_jobs.execution import claims
from media_jobs.models import Attempt, Job, Slot, Status

log = logging.getLogger(__name__)


class LeaseWatch:
    """No lease can be renewed while the database is away, so afterwards workers get the time to do it."""

    def __init__(self) -> None:
        self._lenient_until = 0.0
        self._deadlines: dict[tuple[UUID, datetime], float] = {}

    def note_outage(self) -> None:
        self._lenient_until = time.monotonic() + settings.SHOTLOCK_LEASE_SECONDS

    def requeue_expired_leases(self) -> int:
        """A frozen database raises no error, and a sweeper that has just started has seen none.

        What shows such an outage is a lease that ran out unwatched. It gets as long again, up to a limit.
        """
        expired = list(_expired().annotate(now=Now()).values_list("pk", "lease_expires_at", "now"))
        moment, deadlines = time.monotonic(), {}
        for job_id, ran_out, now in expired:
            assert ran_out is not None
            late = max((now - ran_out).total_seconds(), 2 * settings.SHOTLOCK_HEARTBEAT_SECONDS)
            deadline = moment + min(late, settings.SHOTLOCK_LEASE_SECONDS / 3)
            deadlines[job_id, ran_out] = self._deadlines.get((job_id, ran_out), deadline)
        self._deadlines = deadlines
        due = [job_id for (job_id, _), deadline in deadlines.items() if deadline <= moment]
        return requeue_expired_leases(due) if due and moment >= self._lenient_until else 0


def requeue_expired_leases(only: Collection[UUID] | None = None) -> int:
    expired = _expired() if only is None else _expired().filter(pk__in=only)
    reason = "Its worker stopped answering. It may have been killed, or run out of memory."
    count = 0
    for job_id, slot_id in expired.values_list("pk", "slot"):
        with transaction.atomic():
            if not Slot.objects.filter(pk=slot_id).select_for_update(no_key=True, skip_locked=True):
                continue  # Its holder may be the frozen worker itself.
            # Checked again under the job's own lock, in case a late heartbeat has renewed it.
            if job := expired.filter(pk=job_id).select_for_update(no_key=True, skip_locked=True).first():
                log.warning("The lease on job %s has expired", job_id, extra={"job": job_id})
                count += claims.fail(
                    claims.Claim(job, slot_id, job.claims), reason, outcome=Attempt.Outcome.LOST
                )
    return count


def _expired() -> QuerySet[Job]:
    return Job.objects.filter(status=Status.RUNNING, lease_expires_at__lt=Now())
