"""Invariant 8: a result is paid for once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.faults.cluster import LEASE_SECONDS
from benchmarks.faults.evidence import Evidence, Violation

WASTED = "results thrown away or made twice"

STRUCK, OUTAGE, UNPROVOKED = "a fault struck the worker", "around a fault of the database", "with no fault"


def check_results(evidence: Evidence) -> Iterator[Violation]:
    yield from _check_finished_renders(evidence)
    yield from _check_chains(evidence)
    for render, count in Counter(evidence.gpu_renders).items():
        if count > 1:
            yield Violation(WASTED, f"one GPU server rendered job {render.job} {count} times")


def lost_leases(evidence: Evidence) -> Iterator[str]:
    """Why each ran out. None is a violation: a busy machine can starve a worker for as long as a lease."""
    for attempt in (attempt for attempt in evidence.attempts if attempt.outcome == "lost"):
        start, end = attempt.started_at, attempt.finished_at
        if _was_struck(attempt, evidence):
            yield STRUCK
        elif any(began < end and start < ended + LEASE_SECONDS for began, ended in evidence.outages):
            yield OUTAGE
        else:
            yield UNPROVOKED


def _check_finished_renders(evidence: Evidence) -> Iterator[Violation]:
    """A worker that has a result lands it, unless it is no longer wanted or the worker is taken for dead."""
    finishes, begun = set(evidence.finishes), defaultdict(list)
    for attempt in evidence.attempts:
        begun[attempt.pid].append(attempt.started_at)
    for attempt in evidence.attempts:
        if (attempt.job, attempt.number) not in finishes or attempt.outcome in ("completed", "canceled", ""):
            continue
        if _was_struck(attempt, evidence):
            continue
        if attempt.outcome != "lost":
            yield Violation(
                WASTED, f"job {attempt.job} was rendered, and then {attempt.outcome}: {attempt.error}"
            )
        elif any(attempt.started_at < start < attempt.finished_at for start in begun[attempt.pid]):
            yield Violation(WASTED, f"job {attempt.job} was rendered, and its worker went on to another")


def _check_chains(evidence: Evidence) -> Iterator[Violation]:
    """A batch's picture is not made from a frame that the same batch then replaces."""
    job_of = {take.id: take.job for take in evidence.takes}
    shown_at = {
        job_of.get(change.after["take_id"]): change.at
        for change in evidence.changes
        if change.kind == "slot" and change.operation is None and change.alters("take_id")
    }
    in_batch = {(job.batch, job.slot): job.id for job in evidence.jobs.values() if job.batch}
    for attempt in (attempt for attempt in evidence.attempts if attempt.outcome == "completed"):
        job = evidence.jobs[attempt.job]
        source = in_batch.get((job.batch, job.start_from))
        if source and shown_at.get(source, 0) > attempt.started_at:
            yield Violation(WASTED, f"job {job.id} began before job {source}, whose picture it starts from")


def _was_struck(attempt: Any, evidence: Evidence) -> bool:
    """A worker that is told to stop may still take a job, and a pause may catch one that is being claimed."""
    return any(
        pid == attempt.pid and attempt.started_at - 2 * LEASE_SECONDS < at < attempt.finished_at
        for pid, at in evidence.strikes
    )
