"""Reads the jobs that wait for a server, at a cost that depends on the number of lanes and not of jobs."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from media_jobs.common.database import fetch

# The condition of the index `job_lanes`. A job with no message waits for its time or for an input.
_DUE = "status = 'queued' AND queue = 'comfyui' AND server_id IS NULL AND published_at IS NOT NULL"
_ORDER = "needs, series_key, priority, queued_at, place"

# A loose index scan: each step jumps to the first job of the next lane.
_LANES = f"""
WITH RECURSIVE lane AS (
    (SELECT id, needs, series_key, priority FROM media_jobs_job
        WHERE {_DUE} AND needs > '' ORDER BY {_ORDER} LIMIT 1)
    UNION ALL
    SELECT next.* FROM lane, LATERAL (
        SELECT id, needs, series_key, priority FROM media_jobs_job
        WHERE {_DUE} AND (needs, series_key, priority) >= (lane.needs, lane.series_key, lane.priority + 1)
        ORDER BY {_ORDER} LIMIT 1
    ) next
)
"""
NEEDS = f"{_LANES} SELECT DISTINCT ON (needs) needs, id FROM lane"
PLACED_NEEDS = """
SELECT DISTINCT ON (needs) needs, id FROM media_jobs_job
WHERE status IN ('queued', 'running') AND server_id IS NOT NULL
"""
HEADS = f"""{_LANES}
SELECT lane.needs, lane.priority, head.size, head.ids, head.retried, extract(epoch FROM GREATEST(head.since, (
    SELECT max(placed_at) FROM media_jobs_job
    WHERE needs = lane.needs AND series_key = lane.series_key AND placed_at IS NOT NULL
)))::float
FROM lane, LATERAL (
    SELECT count(*) AS size, min(queued_at) AS since,
        (array_agg(id ORDER BY queued_at, place))[:%(first)s] AS ids,
        array_agg(id) FILTER (WHERE claims > 0) AS retried
    FROM (
        SELECT id, claims, queued_at, place FROM media_jobs_job
        WHERE {_DUE} AND needs = lane.needs AND series_key = lane.series_key AND priority = lane.priority
            AND (%(slots)s::uuid[] IS NULL OR slot_id = ANY(%(slots)s::uuid[]))
        ORDER BY {_ORDER} LIMIT %(cap)s
    ) job
) head
WHERE head.size > 0
"""


@dataclass(frozen=True)
class Head:
    """The front of one lane: the jobs of a series with the same needs and priority."""

    needs: str
    priority: int
    size: int
    ids: list[UUID]
    #: Those of its jobs that have been tried before.
    retried: list[UUID] | None
    since: float


def read_heads(*, first: int, cap: int, slots: Collection[UUID] | None = None) -> list[Head]:
    """Each lane's `first` jobs, and its size up to `cap`."""
    params = {"first": first, "cap": cap, "slots": None if slots is None else list(slots)}
    return [Head(*row) for row in fetch(HEADS, params)]


def waiting_needs() -> dict[str, UUID]:
    """Each kind of order that waits, with one job of that kind."""
    return dict(fetch(NEEDS, []))


def placed_needs() -> dict[str, UUID]:
    """The same for the jobs that servers hold."""
    return dict(fetch(PLACED_NEEDS, []))
