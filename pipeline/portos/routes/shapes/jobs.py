"""Media jobs."""

from collections.abc import Sequence
from uuid import UUID

from media_jobs.models import Job, Kind, Status, Take
from pipeline.portos.routes.lookup import as_uuid
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.slots import file_name, timestamp
from storyboards.accounts.discretion import Discretion
from storyboards.models import Issue, Season, Series

#: PortOS's name for work that its own machine does. Here every back end counts as that.
MODE = "local"

#: By their name in an order.
_PARAMS = {
    "negative_prompt": "negativePrompt",
    "model": "modelId",
    **{name: name for name in ("width", "height", "steps", "guidance", "seed")},
}
#: An imported job's other parameters include paths on the old host.
_OLD_PARAMS = {*_PARAMS.values(), "mode", "model", "cfgScale", "guidanceScale", "numFrames", "fps"}


def job_shapes(jobs: Sequence[Job], discreetly: Discretion | None = None) -> list[Document]:
    positions, old_ids = queue_positions(jobs), _old_ids(jobs)
    errors = {job.pk: discreetly(job.error, job.series_key) if discreetly else job.error for job in jobs}
    return [_job_shape(job, positions.get(job.pk, 1), old_ids, errors[job.pk]) for job in jobs]


def queue_positions(jobs: Sequence[Job]) -> dict[UUID, int]:
    """Where each queued job stands in its back end's queue, from 1."""
    positions: dict[UUID, int] = {}
    for queue in {job.queue for job in jobs if job.status == Status.QUEUED}:
        waiting = Job.objects.filter(queue=queue, status=Status.QUEUED).order_by(
            "priority", "queued_at", "pk"
        )
        positions |= {pk: place for place, pk in enumerate(waiting.values_list("pk", flat=True), start=1)}
    return positions


def _old_ids(jobs: Sequence[Job]) -> dict[str, str]:
    """The old ids of the series, seasons and issues that these jobs' owners name by UUID."""
    keys = {as_uuid(part) for job in jobs for part in job.owner.split(":")[1:4]} - {None}
    rows = (model.objects.filter(pk__in=keys).exclude(alias="") for model in (Series, Season, Issue))
    return {str(pk): alias for found in rows for pk, alias in found.values_list("pk", "alias")}


def _job_shape(job: Job, position: int, old_ids: dict[str, str], error: str) -> Document:
    shape: Document = {
        "id": str(job.pk),
        "kind": job.kind,
        "renderer": MODE,
        "owner": ":".join(old_ids.get(part, part) for part in job.owner.split(":")) or None,
        "status": job.status,
        "queuedAt": timestamp(job.queued_at),
        "position": position,
        "params": _params(job),
    }
    if job.started_at:
        shape |= {"startedAt": timestamp(job.started_at), "progress": job.progress}
    if job.started_at or error:
        shape["statusMsg"] = error or job.get_status_display()
    if job.finished_at:
        shape["completedAt"] = timestamp(job.finished_at)
    if error and not job.is_live:
        shape["error"] = error
    if take := getattr(job, "take", None):
        shape["result"] = _result(job, take)
    return shape


def _params(job: Job) -> Document:
    if isinstance(old := job.payload.get("portos_params"), dict):
        return {"prompt": job.prompt} | {name: old[name] for name in old if name in _OLD_PARAMS}
    return {"prompt": job.prompt} | {
        _PARAMS[name]: job.payload[name] for name in _PARAMS if name in job.payload
    }


def _result(job: Job, take: Take) -> Document:
    name = file_name(take)
    result = {"generationId": str(job.pk), "filename": name}
    if job.kind == Kind.VIDEO:
        return result | {"path": f"/data/videos/{name}", "thumbnail": f"{job.pk}.jpg"}
    return result | {"path": f"/data/images/{name}", "mode": MODE, "seed": take.seed}
