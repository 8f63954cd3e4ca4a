"""Sees to it that every job which could run has a message in the broker."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.models import ASKED_ORDER, LIVE, Job, Outage, Priority, Server, Status
from media_jobs.pool.health import is_resting
from media_jobs.pool.joining import has_servers
from media_jobs.scheduling import broker
from media_jobs.scheduling.queues import POOLED

#: A message is not missed until it has had this many seconds to be claimed.
GRACE = 2
#: How many messages at the head of a queue to look at before reading all of it.
HEAD = 200
CHUNK = 1000

#: By queue and band, how many messages stood before the oldest job's. An ended job leaves its own behind.
_depths: dict[tuple[str, int], int] = {}


def find_lost_messages() -> int:
    """Mark the jobs whose message is gone as needing a new one. A long backlog gets no duplicates.

    If the job that has waited longest still has its message, nothing is overdue, and that is cheap to see.
    Only otherwise is the whole queue read. Nor is a band overdue while one ahead of it has jobs waiting.
    """
    expected = Job.objects.filter(status=Status.QUEUED, published_at__lt=ago(GRACE))
    lost = 0
    if has_servers():  # Until it is placed, the pool's job needs no message.
        lost, expected = _find_lost_placements(expected), expected.exclude(queue=POOLED)
    for queue, priority in expected.values_list("queue").annotate(Min("priority")):
        band = expected.filter(queue=queue, priority=priority).order_by("published_at", *ASKED_ORDER)
        if _oldest_has_its_message(band, queue, priority):
            continue
        candidates = list(band.values_list("pk", flat=True))
        depths = {job_id: depth for depth, job_id in enumerate(broker.messages_in(queue, priority))}
        _depths[queue, priority] = next((depths[pk] for pk in candidates if pk in depths), 0)
        lost += len(_set_published(band.filter(pk__in=set(candidates).difference(depths)), None))
    return lost


def _oldest_has_its_message(band: QuerySet[Job], queue: str, priority: int) -> bool:
    """Look where it was last seen, and then at the head, which workers may have cleared since."""
    for start in dict.fromkeys([max(0, _depths.get((queue, priority), 0) - HEAD // 2), 0]):
        # The broker is read first: jobs that workers take meanwhile then drop out of the query.
        near = broker.messages_in(queue, priority, start=start, count=HEAD)
        oldest = band.values_list("pk", flat=True).first()
        if oldest is None or oldest in near:
            _depths[queue, priority] = start + near.index(oldest) if oldest else 0
            return True
    return False


def _find_lost_placements(expected: QuerySet[Job]) -> int:
    placed = expected.filter(server__isnull=False)
    missing = [
        job_id
        for job_id, server_id in placed.values_list("pk", "server")
        if job_id not in broker.waiting_jobs(*broker.route(POOLED, Priority.SINGLE, server_id))
    ]
    return len(_set_published(placed.filter(pk__in=missing), None)) if missing else 0


def publish_due_jobs() -> int:
    """Publish the jobs that have no message and nothing left to wait for."""
    published = 0
    for jobs in due_jobs(Job.objects.filter(published_at=None)):
        ids = _set_published(jobs, Now())
        # If this fails or the sweeper dies first, the messages are simply found to be lost.
        chunk = Job.objects.filter(pk__in=ids).order_by("priority", *ASKED_ORDER)
        if ids and broker.publish(chunk.only("task", "slot", "queue", "priority", "server"), again=True):
            published += len(ids)
    return published


def due_jobs(among: QuerySet[Job]) -> Iterator[QuerySet[Job]]:
    """The next of these jobs that have nothing left to wait for."""
    input_is_busy = Exists(
        Job.objects.filter(slot=OuterRef("waiting_on"), status__in=LIVE, slot__pinned=False)
    )
    resting = Server.objects.filter(is_resting(), pk=OuterRef("server"))
    due = (
        among.filter(~Exists(resting))
        .filter(Q(run_after=None) | Q(run_after__lte=Now()), ~input_is_busy, status=Status.QUEUED)
        .order_by("priority", *ASKED_ORDER)
    )
    outages = list(Outage.objects.annotate(over=Q(retry_at__lte=Now())).values_list("queue", "over"))
    yield due.exclude(queue__in=[queue for queue, _ in outages])[:CHUNK]
    for queue, pause_is_over in outages:
        if pause_is_over:
            yield due.filter(queue=queue)[:1]  # One job finds out whether the generator is back.


@transaction.atomic
def _set_published(jobs: QuerySet[Job], moment: Now | None) -> list[UUID]:
    # No slot is locked here, so waiting for a job's lock could deadlock. The next sweep gets the rest.
    ids = list(jobs.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True))
    Job.objects.filter(pk__in=ids).update(published_at=moment)
    return ids
