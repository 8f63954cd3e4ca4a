"""An old job as an unsaved row."""

from typing import Any

from django.utils import timezone

from media_jobs.models import Job, Status
from pipeline.portos.importer.spots import Spot
from pipeline.portos.reader.jobs import OldJob, job_uuid, whole_number_in
from storyboards.rendering.options import RANGES

#: The key of an imported job's old `params`, in its payload.
PARAMS = "portos_params"


def finished_job(old: OldJob, spot: Spot | None, *, canceled_because: str = "") -> Job:
    """With no spot, the caller fills in the series and the issue."""
    job = Job(
        id=job_uuid(old.id),
        kind=old.kind,
        owner=old.owner,
        prompt=old.prompt,
        payload={PARAMS: old.params},
        options=portable_options(old),
        status=Status.CANCELED if canceled_because else old.status,
        progress=1 if old.status == Status.COMPLETED else 0,
        error=canceled_because or old.error,
        queued_at=old.queued_at,
        started_at=old.started_at,
        finished_at=timezone.now() if canceled_because else old.finished_at or old.queued_at,
    )
    if spot:
        job.slot_id, job.series_key, job.issue_key = spot.slot_id, spot.series_id, spot.issue_id
        job.fingerprint = spot.fingerprint
    return job


def portable_options(old: OldJob) -> dict[str, Any]:
    """Those that mean the same to any back end. A model's id, its steps and its guidance don't."""
    given = {name: whole_number_in(old.params, name, *RANGES[name]) for name in ("width", "height", "seed")}
    return {name: value for name, value in given.items() if value is not None}
