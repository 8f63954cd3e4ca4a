"""How long jobs will take, from the measured times of the latest that were like them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate
from statistics import median
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, Sum

from media_jobs.models import LIVE, Attempt, Batch, Job, Server, Status

#: How many completed jobs are looked at.
SAMPLE = 50


class Sort(NamedTuple):
    """Jobs of one sort take about as long as each other, picture for picture."""

    queue: str
    kind: str
    preset_id: UUID | None
    model: str


def seconds_for(jobs: Iterable[Job]) -> float | None:
    """With the generators to themselves. None until a job of each sort has been timed."""
    work: dict[Sort, float] = defaultdict(float)
    for job in jobs:
        sort = Sort(job.queue, job.kind, job.preset_id, job.payload.get("model", ""))
        work[sort] += job.payload.get("count", 1)
    return _seconds(work)


def seconds_left(batch: Batch) -> float | None:
    work: dict[Sort, float] = defaultdict(float)
    live = batch.jobs.filter(status__in=LIVE)
    columns = ("queue", "kind", "preset", "payload__model", "payload__count")
    for queue, kind, preset, model, count, pictures in (
        live.values_list(*columns).annotate(left=Sum(1 - F("progress"))).order_by()
    ):
        work[Sort(queue, kind, preset, model or "")] += pictures * (count or 1)
    return _seconds(work)


def _seconds(work: dict[Sort, float]) -> float | None:
    total = 0.0
    for sort, pictures in work.items():
        if (each := _seconds_a_picture(sort)) is None:
            return None
        total += each * max(pictures / _lanes(sort), min(pictures, 1))
    return round(total, 1)


def _seconds_a_picture(sort: Sort) -> float | None:
    model = Q(payload__model=sort.model) if sort.model else ~Q(payload__has_key="model")
    latest = _latest(sort.queue).filter(model, kind=sort.kind, preset=sort.preset_id)[:SAMPLE]
    attempts = Attempt.objects.filter(job__in=latest.values("pk"), outcome=Attempt.Outcome.COMPLETED)
    times = [
        # On a server, an attempt also waits behind another's prompt. A batch loads its model only once.
        (on_gpu - (loading or 0) if on_gpu else (end - start).total_seconds()) / (count or 1)
        for start, end, on_gpu, loading, count in attempts.values_list(
            "started_at", "finished_at", "gpu_seconds", "load_seconds", "job__payload__count"
        )
        if end
    ]
    return median(times) if times else None


def _lanes(sort: Sort) -> int:
    """How many run at once: the ready servers that have the model, or else the most that lately have."""
    ready = Server.objects.filter(state=Server.State.READY).values_list("model_files", flat=True)
    if sort.queue == "comfyui" and ready:
        # A workflow may name its own model, or one of a kind that servers don't list.
        return sum(sort.model in files for files in ready) or len(ready)
    spans = _latest(sort.queue).values_list("started_at", "finished_at")[:SAMPLE]
    steps: list[tuple[datetime, int]] = []
    for start, end in spans:
        if start and end:
            steps += [(start, 1), (end, -1)]
    return max([1, *accumulate(step for _, step in sorted(steps))])


def _latest(queue: str) -> QuerySet[Job]:
    return Job.objects.filter(queue=queue, status=Status.COMPLETED).order_by("-queued_at")
