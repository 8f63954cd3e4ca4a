"""How each queue stands, and how long it will take to empty."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median
from typing import NamedTuple

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Now

from media_jobs.models import Attempt, Job, Outage, Server, Status
from media_jobs.monitoring.workers import Worker
from media_jobs.scheduling.outages import FORGOTTEN_AFTER
from media_jobs.scheduling.queues import all_queues

POOL = "comfyui"
#: How many of a queue's latest renders its estimate rests on.
SAMPLE = 20
#: A job has overrun once it has taken twice the usual time, and at least this much more than that time.
OVERRUN_SECONDS = 10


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
    #: Running jobs whose finished result waits to be stored.
    held: int = 0
    #: When its pause ends.
    next_try_at: datetime | None = None


class _Running(NamedTuple):
    progress: float
    elapsed: timedelta
    silent_since: datetime | None
    held_because: str


def queue_states(workers: Sequence[Worker] | None) -> list[QueueState]:
    waiting = Job.objects.filter(status=Status.QUEUED).values_list("queue")
    queued = {
        name: (count, back_off)
        for name, count, back_off in waiting.annotate(count=Count("pk"), back_off=Max("run_after") - Now())
    }
    running = _running_jobs()
    outages = {outage.queue: outage for outage in _recent_outages()}

    states = []
    for name in dict.fromkeys([*all_queues(), *queued, *running]):
        (ahead, back_off), active = queued.get(name, (0, None)), running.get(name, [])
        serving = None if workers is None else sum(name in worker.queues for worker in workers)
        if active:  # A worker that holds a lease is there, even if it was too busy to answer.
            serving = max(serving or 0, 1)
        holds = [job.held_because for job in active if job.held_because]
        reason, until = "", None
        if outage := outages.get(name):
            reason, until = outage.reason, outage.retry_at
        elif holds and len(holds) == len(active):
            reason = holds[0]
        each = _seconds_each(name) if ahead or active else None
        lanes = 0 if reason else _lanes(name, len(active), serving or 0)
        left = _seconds_left(ahead, back_off, active, each, lanes) if each is not None and lanes else None
        states.append(QueueState(name, ahead, len(active), serving, reason, each, left, len(holds), until))
    return states


def storage_outage() -> str:
    """Why storage has lately refused a result, or blank."""
    return _recent_outages().filter(queue=Outage.STORAGE).values_list("reason", flat=True).first() or ""


def _recent_outages() -> QuerySet[Outage]:
    return Outage.objects.filter(retry_at__gt=Now() - FORGOTTEN_AFTER)


def _lanes(queue: str, running: int, workers: int) -> int:
    """How many of its jobs move at once."""
    if queue == POOL:
        return Server.objects.filter(state=Server.State.READY).count()
    # With a backlog every process is busy, so the running jobs count the processes.
    return max(running, workers)


def _running_jobs() -> dict[str, list[_Running]]:
    # In the pool, a job's time counts only from the start of its prompt.
    on_server = Attempt.objects.filter(job=OuterRef("pk"), number=OuterRef("claims"), server__isnull=False)
    start = Coalesce(Subquery(on_server.values(start=Coalesce("gpu_started_at", Now()))), "started_at")
    jobs = Job.objects.filter(status=Status.RUNNING).annotate(elapsed=Now() - start)
    running = defaultdict(list)
    for queue, *state in jobs.values_list("queue", "progress", "elapsed", "silent_since", "error"):
        running[queue].append(_Running(*state))
    return running


def _seconds_left(
    ahead: int, back_off: timedelta | None, active: Sequence[_Running], each: float, lanes: int
) -> float | None:
    """None if nobody can tell when one of the running jobs will end."""
    remainders = [left for job in active if (left := _remainder(job, each)) is not None]
    if len(remainders) < len(active):
        return None
    last_retry = back_off.total_seconds() + each if back_off else 0
    return max((ahead * each + sum(remainders)) / lanes, last_retry, *remainders)


def _remainder(job: _Running, each: float) -> float | None:
    elapsed = job.elapsed.total_seconds()
    if job.held_because:
        return None
    if elapsed <= each + max(each, OVERRUN_SECONDS):
        return (1 - job.progress) * each
    if job.progress and not job.silent_since:  # Slower than the others, but moving: go by its own pace.
        return elapsed * (1 - job.progress) / job.progress
    return None


def _seconds_each(queue: str) -> float | None:
    if queue == POOL:
        timed = Attempt.objects.filter(gpu_started_at__isnull=False, outcome=Attempt.Outcome.COMPLETED)
        times = timed.order_by("-gpu_started_at").values_list("gpu_seconds", "load_seconds")[:SAMPLE]
        if renders := [total - (load or 0) for total, load in times if total is not None]:
            return median(renders)
    finished = Job.objects.filter(queue=queue, status=Status.COMPLETED, claims__gt=0).order_by("-queued_at")
    spans = finished.values_list("started_at", "finished_at")[:SAMPLE]
    seconds = [(end - start).total_seconds() for start, end in spans if start and end]
    return median(seconds) if seconds else None
