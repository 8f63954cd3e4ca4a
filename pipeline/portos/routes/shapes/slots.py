"""What a record says about its renders."""

from datetime import UTC, datetime
from pathlib import PurePosixPath

from media_jobs.models import Slot, Take
from pipeline.portos.routes.parsing import Document


def timestamp(moment: datetime) -> str:
    """These sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def file_id(take: Take) -> str:
    return str(take.job_id or take.pk)


def file_name(take: Take | None) -> str | None:
    return file_id(take) + PurePosixPath(take.file.name).suffix if take else None


def job_id(slot: Slot) -> str | None:
    """The latest job's id. Scripts make a file name of it, so a take that was chosen since goes first."""
    if slot.take and _shows_its_take(slot):
        return file_id(slot.take)
    return str(slot.job_id) if slot.job_id else None


def _shows_its_take(slot: Slot) -> bool:
    return slot.job is None or (slot.pinned and not slot.job.is_live)


def render_shape(slot: Slot, imported: object, *, final: bool = False) -> Document | None:
    """A `proofImage` or `finalImage`.

    Scripts wait for `filename`, so it is null while a job is live. If that job fails, the old one is back.
    """
    job, take = slot.job, slot.take
    source = take if take and _shows_its_take(slot) else job
    old = imported if isinstance(imported, dict) else {}
    if source is None:
        return {**old, "filename": None} if old else None
    options = job.options if job and source is job else {}
    shape: Document = {
        "jobId": job_id(slot),
        "prompt": source.prompt,
        "width": options.get("width"),
        "height": options.get("height"),
        "createdAt": timestamp(source.created_at if isinstance(source, Take) else source.queued_at),
    }
    if final:
        shape["fromProof"] = options.get("from_proof", False)
    if old.get("jobId") == shape["jobId"]:
        shape |= old
    return shape | {"filename": None if job and job.is_live else file_name(take)}
