"""What it costs to give a server its next job, behind a short backlog and a long one."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from django.db import connection, transaction
from django.db.models.functions import Now
from django.test import override_settings

from benchmarks.speed.rig import Figure, analyze, make_issue
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.execution import claims
from media_jobs.models import Job, Server, Slot, Status
from media_jobs.pool import driving
from media_jobs.pool.placement import place_jobs
from media_jobs.scheduling.queues import POOLED
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions

SHORT, LONG, TRIALS = 500, 50_000, 100

COPY_JOBS = """
WITH slot AS (
    INSERT INTO media_jobs_slot (id, {slot}) SELECT gen_random_uuid(), {slot}
    FROM media_jobs_slot, generate_series(1, %(count)s) WHERE id = %(slot)s RETURNING id
)
INSERT INTO media_jobs_job (id, slot_id, {job}) SELECT gen_random_uuid(), slot.id, {job}
FROM media_jobs_job job, slot WHERE job.id = %(job)s
"""


def placement_time() -> Iterator[Figure]:
    """No worker runs and no server is called: this process places each job, and claims it."""
    server = Server.objects.create(name="bench", seen_at=Now(), shared_at=Now())
    render_batch(issue_id=make_issue(SHORT).pk, only=Only.ALL, options=RenderOptions(backend=POOLED))
    backlog = Job.objects.filter(status=Status.QUEUED, server=None)
    Server.objects.update(fits={backlog[0].needs: {"model": "ink", "missing": []}})
    driving.current = driving.Driven(server.pk, server.name, ComfyUIBackend())
    try:
        with override_settings(SHOTLOCK_LEASE_SECONDS=3600):
            short = _median_seconds()
            _copy(backlog[0], LONG - backlog.count())
            long = _median_seconds()
    finally:
        driving.current = None
        Job.objects.filter(status=Status.QUEUED).update(status=Status.CANCELED, finished_at=Now())
        server.delete()
    yield Figure(
        f"Placing and claiming a ComfyUI job, with {LONG:,} waiting",
        f"{long * 1000:.1f} ms",
        f"{short * 1000:.1f} ms: with {SHORT}",
        f"{long / short:.2f}×",
        "1.25× or less",
        long <= 1.25 * short,
    )


def _median_seconds() -> float:
    analyze()
    times = []
    for _ in range(TRIALS):
        start = time.perf_counter()
        place_jobs()
        job = Job.objects.filter(status=Status.QUEUED, server__isnull=False).earliest("placed_at")
        assert job.slot_id is not None
        claim = claims.claim(job.pk, job.slot_id)
        times.append(time.perf_counter() - start)
        assert claim is not None
        with transaction.atomic():
            claims.complete(claim)
    return median(times)


def _copy(job: Job, count: int) -> None:
    def columns(model: Any, *skipped: str) -> str:
        return ", ".join(f'"{f.column}"' for f in model._meta.concrete_fields if f.column not in skipped)

    sql = COPY_JOBS.format(slot=columns(Slot, "id", "job_id"), job=columns(Job, "id", "slot_id"))
    with connection.cursor() as cursor:
        cursor.execute(sql, {"count": count, "slot": job.slot_id, "job": job.pk})
