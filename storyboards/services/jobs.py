"""Retrying jobs and batches, and canceling jobs in bulk. `slots.cancel_job` cancels one."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Q

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_events, job_event
from media_jobs.models import Job, Kind
from media_jobs.scheduling.batches import find_batch, stop_queueing
from media_jobs.scheduling.slots import end_live_jobs, find_job
from storyboards.exporters.exports import retry_export
from storyboards.refining.batches import retry_refinements
from storyboards.refining.refinement import REFINABLE, retry_refinement
from storyboards.rendering import batches
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.reading import find_issue
from storyboards.rendering.renders import request_render
from storyboards.rendering.takes import surface_of


@attributed
def retry_job(
    *,
    job_id: UUID,
    overrides: Mapping[str, Any] | None = None,
    plain: bool = False,
    idempotency_key: str = "",
    actor: Actor = None,
) -> Job:
    """Ask again for what a finished job asked, from its target as it is now. `plain` drops its options.

    The answer is a new job, because workers never forget a revoked id. A render is refused if it would
    displace a later upload, pick or render.
    """
    job = _find_finished(job_id)
    if job.slot is None:
        raise Invalid("This job was imported without its target, so there is nothing to retry it on.")
    if plain and job.kind == Kind.EXPORT:
        raise Invalid("An export can't do without its options, which name its format.")
    slot, options = job.slot, {**({} if plain else job.options), **(overrides or {})}
    if job.kind == Kind.REFINEMENT:
        return retry_refinement(slot, options, idempotency_key)
    if job.kind == Kind.EXPORT:
        return retry_export(slot, options, idempotency_key)
    parsed = msgspec.convert(({} if plain else _decided_for(job, options)) | options, RenderOptions)
    return request_render(
        surface_of(slot), slot.target_key, parsed, idempotency_key=idempotency_key, retry_of=job
    )


@attributed
def retry_batch(*, batch_id: UUID, dry_run: bool = False, actor: Actor = None) -> batches.BatchResult:
    """Queue its failed and canceled jobs again, except where there has been a request or choice since."""
    batch = find_batch(batch_id)
    if batch.role in REFINABLE:
        return retry_refinements(batch, dry_run=dry_run)
    return batches.retry_batch(batch_id=batch_id, dry_run=dry_run)


@attributed
@transaction.atomic
def dismiss_job(*, job_id: UUID, actor: Actor = None) -> None:
    """Mark a finished job as cleared away. Its row stays, as its take and its slot point at it."""
    job = _find_finished(job_id)
    if Job.objects.filter(pk=job_id, dismissed=False).update(dismissed=True):
        add_events([job_event("job.dismissed", job, before={"dismissed": False}, after={"dismissed": True})])


@attributed
@transaction.atomic
def cancel_issue_jobs(*, issue_id: UUID, actor: Actor = None) -> int:
    """Cancel all of an issue's queued and running jobs, and return how many there were.

    A batch that is being queued adds no more.
    """
    of_issue = Q(issue_key=find_issue(issue_id).pk)
    stop_queueing(of_issue)
    return end_live_jobs(of_issue)


def _decided_for(job: Job, options: Mapping[str, Any]) -> dict[str, Any]:
    """What the request left open: its preset, unless that has been deleted, and a final's start take."""
    if "repeat" in options:
        return {}
    preset = job.preset_id if job.preset and not job.preset.deleted_at else None
    decided = {"preset": preset, "start_take": job.start_take if job.final else None}
    return {name: str(key) for name, key in decided.items() if key}


def _find_finished(job_id: UUID) -> Job:
    job = find_job(job_id)
    if job.is_live:
        raise Conflict(f"The job is still {job.status}.", code="JOB_NOT_TERMINAL", status=job.status)
    return job
