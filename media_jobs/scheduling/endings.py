"""The one way in which a job ends, whether it completes, fails or is canceled, and whoever ends it."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from media_jobs.common.database import fetch_named
from media_jobs.events.actors import actor_name
from media_jobs.models import Attempt, Slot, Status

# The join makes the slot's lock come first. Each condition on the job is then tested on its latest version.
END_JOBS = """
WITH slot AS MATERIALIZED (
    SELECT * FROM media_jobs_slot WHERE id = ANY(%(slots)s::uuid[]) ORDER BY id FOR NO KEY UPDATE
), ended AS (
    UPDATE media_jobs_job job SET
        status = %(status)s,
        error = %(reason)s,
        warnings = COALESCE(%(warnings)s::jsonb, job.warnings),
        progress = CASE WHEN %(completed)s THEN 1 ELSE job.progress END,
        needs_stop = job.claims > 0 AND NOT %(completed)s,
        finished_at = statement_timestamp(),
        lease_expires_at = NULL,
        last_error = '',
        silent_since = NULL,
        held_since = NULL,
        next_try_at = NULL
    FROM slot
    WHERE job.slot_id = slot.id
        AND (%(jobs)s::uuid[] IS NULL OR job.id = ANY(%(jobs)s::uuid[]))
        AND job.status IN ('queued', 'running')
        AND (%(claim)s::int IS NULL OR job.status = 'running' AND job.claims = %(claim)s)
    RETURNING job.id, job.slot_id, CASE WHEN job.started_at IS NULL THEN 'queued' ELSE 'running' END AS was
), attempt AS (
    UPDATE media_jobs_attempt
    SET finished_at = statement_timestamp(), outcome = %(outcome)s, error = %(reason)s
    FROM ended WHERE job_id = ended.id AND number = %(claim)s::int
), event AS (
    INSERT INTO media_jobs_event (action, actor, target_key, record_key, series_key, issue_key, before, after)
    SELECT 'job.' || %(status)s, %(actor)s, ended.id, slot.target_key, slot.series_key, slot.issue_key,
        jsonb_build_object('status', ended.was), %(after)s::jsonb
    FROM ended JOIN slot ON slot.id = ended.slot_id
)
SELECT slot.*, ended.id AS ended_job FROM ended JOIN slot ON slot.id = ended.slot_id
"""


@dataclass(frozen=True)
class ByAttempt:
    """An attempt ends its own job only while its claim is the latest. Its row gets the outcome."""

    number: int
    outcome: Attempt.Outcome


def end_jobs_in(
    slot_ids: Collection[UUID],
    status: Status,
    *,
    reason: str = "",
    only: Collection[UUID] | None = None,
    by: ByAttempt | None = None,
    warnings: Sequence[str] | None = None,
) -> dict[UUID, Slot]:
    """End the live jobs in these slots, or `only` those with some ids. Return each one's locked slot.

    It sees the jobs that were committed when it began. To be sure of all, lock the slots first.
    """
    if not slot_ids:
        return {}
    rows = fetch_named(
        END_JOBS,
        {
            "slots": list(slot_ids),
            "jobs": None if only is None else list(only),
            "claim": by.number if by else None,
            "outcome": by.outcome.value if by else "",
            "status": str(status),
            "completed": status == Status.COMPLETED,
            "reason": reason,
            "warnings": None if warnings is None else json.dumps(list(warnings)),
            "actor": "" if by else actor_name(),
            "after": json.dumps({"status": status} | ({"error": reason} if reason else {})),
        },
    )
    return {row["ended_job"]: Slot.from_row(row) for row in rows}
