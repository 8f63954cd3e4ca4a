"""What a round of the sweeper costs, with and without dead messages at the head of a long queue."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from django.db.models import Q

from benchmarks.speed.release import released
from benchmarks.speed.rig import Figure, analyze, make_issue
from media_jobs.scheduling.slots import end_live_jobs
from media_jobs.sweeper.recovery import lanes, sweep
from media_jobs.sweeper.republishing import GRACE
from storyboards.rendering.batches import Only, render_batch

JOBS, SUPERSEDED, ROUNDS = 10_000, 250, 30


def sweep_time(release: Path | None = None) -> Iterator[Figure]:
    name = f"A round of the sweeper, with {JOBS:,} jobs queued and the first {SUPERSEDED} superseded"
    job_ids = render_batch(issue_id=make_issue(JOBS // 10, shots=10).pk, only=Only.ALL).job_ids
    clean = _median_seconds()
    end_live_jobs(Q(pk__in=job_ids[:SUPERSEDED]))
    yield _figure(name, _median_seconds(), clean)
    if release:
        with released(release, "sweeping", JOBS, SUPERSEDED, ROUNDS) as in_release:
            clean = in_release("sweep")
            in_release("supersede")
            yield _figure("The same, in the first release", in_release("sweep"), clean)


def _figure(name: str, behind: float, clean: float) -> Figure:
    return Figure(
        name,
        f"{behind * 1000:.1f} ms",
        f"{clean * 1000:.1f} ms: with none superseded",
        f"{behind / clean:.2f}×",
        "1.1× or less",
        behind <= 1.1 * clean,
    )


def _median_seconds() -> float:
    analyze()
    time.sleep(GRACE)
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        sweep(lanes()["jobs"])
        times.append(time.perf_counter() - start)
    return median(times)
