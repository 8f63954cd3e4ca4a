"""The one way in which a job is queued.

    with enqueuing() as queue:
        ...  # select_for_update the targets
        slots = lock_slots(...)
        queue.submit([job])  # job.slot is the locked slot

The message leaves before the commit, so a crash can't leave a committed job unannounced, and it is revoked
if the transaction then raises. Revoking is a courtesy, since an idle worker is faster. The guarantee is in
`claims.claim`, which waits for the slot's lock and so sees the job only if it was committed.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.models.expressions import DatabaseDefault

from media_jobs.common.database import fetch
from media_jobs.common.errors import Gone, Invalid, ShotlockError
from media_jobs.events.actors import actor_name
from media_jobs.models import Job, Reservation, Slot, Status, Take
from media_jobs.scheduling import broker
from media_jobs.scheduling.endings import end_jobs_in
from media_jobs.scheduling.queues import POOLED, needs_of
from media_jobs.spending.prices import is_paid
from media_jobs.spending.reservations import NEEDS_RESERVING, reserve

log = logging.getLogger(__name__)

# Rows come as one JSON document: building a batch's INSERT through the ORM takes longer than publishing it.
# Of a slot, only the stamp is written, so nothing that people edit can be overwritten.
# The slots are named again, since the planner takes any document for 100 rows and would scan the table.
INSERT_JOBS = f"""
WITH job AS (
    INSERT INTO media_jobs_job SELECT * FROM json_populate_recordset(
        json_populate_record(
            NULL::media_jobs_job,
            json_build_object('queued_at', statement_timestamp(), 'published_at', statement_timestamp())
        ),
        %(jobs)s::json
    )
    RETURNING id, slot_id, kind, queue, requested_by, preset_id
), stamp AS (
    UPDATE media_jobs_slot slot SET job_id = job.id, pinned = false
    FROM job WHERE slot.id = job.slot_id AND slot.id = ANY(%(slots)s::uuid[])
    RETURNING job.id, job.kind, job.queue, job.requested_by, slot.target_key, slot.series_key, slot.issue_key
), event AS (
    INSERT INTO media_jobs_event (action, actor, target_key, record_key, series_key, issue_key, before, after)
    SELECT 'job.queued', requested_by, id, target_key, series_key, issue_key,
        '{{}}', jsonb_build_object('status', 'queued', 'kind', kind, 'backend', queue)
    FROM stamp
)
SELECT statement_timestamp(), {NEEDS_RESERVING}
"""
BACKLOG = "SELECT count(*) FROM media_jobs_job WHERE series_key = %s AND status = 'queued'"


class QueueFull(ShotlockError):
    code = "PIPELINE_QUEUE_FULL"


@dataclass
class Submission:
    """The jobs of one transaction."""

    #: False after a failed publish. The sweeper sends the rest, so the caller waits out only one timeout.
    broker_is_up: bool = True
    announced: list[UUID] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    #: What a batch has set aside for these jobs.
    reservation: Reservation | None = None

    def submit(self, jobs: Sequence[Job]) -> None:
        """Make each unsaved job the live one in its slot, which the caller has locked and attached.

        Priced work may lock budgets, which come last, so lock nothing new afterwards.
        """
        if not jobs:
            return
        slots = [_open_slot(job) for job in jobs]
        used = [slot.pk for slot in slots if slot.job_id]
        superseded = end_jobs_in(used, Status.CANCELED, reason="Superseded by a newer request.")
        check_room(slots[0].series_key, len(jobs) - len(superseded))
        actor = actor_name()
        for place, (job, slot) in enumerate(zip(jobs, slots, strict=True)):
            job.series_key, job.issue_key, job.requested_by = slot.series_key, slot.issue_key, actor
            job.place, job.needs = place, needs_of(job.payload) if job.queue == POOLED else ""
        _hold_inputs(jobs)
        self.jobs += jobs
        if _insert(jobs):
            reserve(jobs, superseded=superseded.keys(), out_of=self.reservation)
        if self.broker_is_up:
            # Noted first: a publish that times out may still arrive.
            self.announced += [job.pk for job in jobs]
            self.broker_is_up = broker.publish(jobs)


@contextmanager
def enqueuing(*, broker_is_up: bool = True, reservation: Reservation | None = None) -> Iterator[Submission]:
    """A transaction that revokes the tasks it published if it raises.

    It must be the outermost one, or a later rollback would revoke nothing.
    """
    submission = Submission(broker_is_up=broker_is_up, reservation=reservation)
    try:
        with transaction.atomic(durable=True):
            yield submission
    except BaseException:
        broker.revoke(submission.announced)
        raise
    for job in submission.jobs if log.isEnabledFor(logging.INFO) else ():
        log.info("Queued job %s on %s for %s", job.pk, job.queue, job.owner, extra={"job": job.pk})


def earlier_job(slot: Slot, idempotency_key: str) -> Job | None:
    """The job that an earlier request with this key put in the slot."""
    return slot.jobs.filter(idempotency_key=idempotency_key).first() if idempotency_key else None


def check_room(series_key: UUID, count: int) -> None:
    """Refuse to take a series past its cap. Requests that race may overshoot it a little."""
    limit = settings.SHOTLOCK_MAX_QUEUED_JOBS
    queued = fetch(BACKLOG, [series_key])[0][0] if count else 0
    if queued + count > limit:
        raise QueueFull(
            f"This series has {queued:,} jobs queued, and {count:,} more would pass its limit of {limit:,}. "
            "Wait for some to finish, or cancel them.",
            limit=limit,
        )


def _open_slot(job: Job) -> Slot:
    if job.slot is None or job.slot.closed_at:
        raise Gone("The job's target has been deleted.")
    return job.slot


def _hold_inputs(jobs: Sequence[Job]) -> None:
    """Keep a purge from the takes that the jobs name, until it can see that they are needed."""
    if named := {take_id for job in jobs for take_id in job.inputs.values() if take_id}:
        takes = Take.objects.filter(pk__in=named).order_by("pk").select_for_update(no_key=True)
        if len(takes.values_list("pk")) < len(named):
            raise Invalid("An image that it was made from has been purged, so it can't be made again.")


def _insert(jobs: Sequence[Job]) -> bool:
    """Save the jobs, point each slot at its new one, and log them. Say if a price or budget may apply."""
    columns = [field.attname for field in Job._meta.concrete_fields]
    rows = [
        {name: value for name in columns if not isinstance(value := getattr(job, name), DatabaseDefault)}
        for job in jobs
    ]
    params = {"jobs": msgspec.json.encode(rows).decode(), "slots": [job.slot_id for job in jobs]}
    [(now, needs_reserving)] = fetch(INSERT_JOBS, params | {"paid": any(map(is_paid, jobs))})
    for job, row in zip(jobs, rows, strict=True):
        job.queued_at, job.published_at = row.get("queued_at", now), row.get("published_at", now)
        job._state.adding, job._state.db = False, connection.alias
    return bool(needs_reserving)
