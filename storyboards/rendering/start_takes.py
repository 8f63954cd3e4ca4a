"""Renders that start from a take which the request names, and what their results inherit from it."""

import hashlib
from uuid import UUID

from media_jobs.common.errors import Invalid
from media_jobs.models import Job, Slot, Take
from storyboards.models import Series
from storyboards.records.validation import invalid_fields
from storyboards.rendering.options import RenderOptions


def find_start_take(slot_id: UUID, series: Series, options: RenderOptions) -> Take | None:
    """The take that the request names. A final that names none starts from the slot's current take."""
    takes = Take.objects.select_related("slot").filter(slot__series_key=series.pk)
    if options.start_take:
        # One answer for an unknown take and another series', so that an id gives nothing away.
        if (take := takes.filter(pk=options.start_take).first()) is None:
            raise invalid_fields({"start_take": ["This series has no such take."]})
    elif not options.final:
        return None
    elif (take := takes.filter(pk__in=Slot.objects.filter(pk=slot_id).values("take")).first()) is None:
        raise Invalid("There is no picture to finalise. Render or upload one first.")
    if not take.content_type.startswith("image/"):
        raise invalid_fields({"start_take": ["A render can only start from a picture."]})
    return take


def start_job_from(job: Job, take: Take, *, target_id: UUID) -> None:
    """Fix the job's start image. `job.fingerprint` and `job.final` must be set."""
    job.start_take, job.inputs = take.pk, {**job.inputs, str(take.slot_id): str(take.pk)}
    if take.slot_id == job.slot_id:
        # The result displaces its source, so it can't depend on it. A final depends on what that did.
        job.inherited_sources = take.sources if job.final else {}
    if not job.final:
        return
    if take.slot.target_key != target_id:
        raise invalid_fields({"start_take": ["A final starts from a take of its own shot, panel or page."]})
    if take.fingerprint not in ("", job.fingerprint):
        # The layout is the old text's and the prompt the new one's, so it is current for neither.
        job.fingerprint = hashlib.sha256(f"{take.fingerprint}+{job.fingerprint}".encode()).hexdigest()
