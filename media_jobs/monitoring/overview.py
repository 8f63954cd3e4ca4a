"""How each queue stands, and how long it will take to empty."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from django.db.models import Count, Sum
from django.db.models.functions import Now

from media_jobs.models import Job, Outage, Status
from media_jobs.monitoring.workers import Worker
from media_jobs.scheduling.outages import FORGOTTEN_AFTER
from media_jobs.scheduling.queues import all_queues

#: How many of a queue's latest renders its estimate rests on.
SAMPLE = 20


@dataclass(frozen=True)
class QueueState:
    name: str
    queued: int
    running: int
    #: None if the workers could not be asked.
    workers: int | None
    outage: str
    seconds_each: float | None
    seconds_left: float | None


def queue_states(workers: Sequence[Worker] | None) -> list[QueueState]:
    waiting = Job.objects.filter(status=Status.QUEUED).values_list("queue").annotate(Count("pk"))
    at_work = Job.objects.filter(status=Status.RUNNING).values_list("queue")
    queued = dict(waiting)
    running = {name: (count, done) for name, count, done in at_work.annotate(Count("pk"), Sum("progress"))}
    recent = Outage.objects.filter(retry_at__gt=Now() - FORGOTTEN_AFTER)
    outages = dict(recent.values_list("queue", "reason"))

    states = []
    for name in dict.fromkeys([*all_queues(), *queued, *running]):
        ahead, (active, done) = queued.get(name, 0), running.get(name, (0, 0))
        serving = None if workers is None else sum(name in worker.queues for worker in workers)
        if active:  # A worker that holds a lease is there, even if it was too busy to answer.
            serving = max(serving or 0, 1)
        each = _seconds_each(name) if ahead or active else None
        # With a backlog every process is busy, so the running jobs count the processes.
        lanes = 0 if name in outages else max(active, serving or 0)
        left = (ahead + active - done) * each / lanes if each is not None and lanes else None
        states.append(QueueState(name, ahead, active, serving, outages.get(name, ""), each, left))
    return states


def _seconds_each(queue: str) -> float | None:
    finished = Job.objects.filter(queue=queue, status=Status.COMPLETED, claims__gt=0).order_by("-queued_at")
    spans = finished.values_list("started_at", "finished_at")[:SAMPLE]
    seconds = [(end - start).total_seconds() for start, end in spans if start and end]
    return median(seconds) if seconds else None
