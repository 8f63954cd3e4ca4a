"""Exporting an issue or a season: to a path at once, or as a job whose file lands as a take."""

import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from typing_extensions import deprecated

from media_jobs.backends.base import BackendError
from media_jobs.events.actors import Actor, acting_as, attributed
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.takes import deliver
from media_jobs.filestore.files import StorageFailed
from media_jobs.filestore.inspection import FileInfo
from media_jobs.models import Job, Kind, Slot
from storyboards.exporters import delivery, formats, sources
from storyboards.exporters.monitor import Monitor, Unwatched
from storyboards.exporters.names import file_stem, scene_list, short_stem
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Issue, Season
from storyboards.records.lookups import find, lock
from storyboards.rendering.renders import enqueue, or_earlier_job

TASK = "storyboards.export"
QUEUE = "exports"
ROLE = "export"
_SUFFIXES = {
    Format.PDF: " storyboard",
    Format.CSV: " shot list",
    Format.COMPARISON_PDF: " changes",
    Format.COMMENTS_CSV: " comments",
}

Subject = type[Issue | Season]


def export_to_path(
    model: Subject, subject_id: UUID, options: ExportOptions, out: Path, monitor: Monitor
) -> None:
    """Write the file, with any media in a folder beside it. It needs no worker."""
    snapshot = sources.read(model, subject_id, options)
    with delivery.placing(out, options.format) as draft:
        options = msgspec.structs.replace(options, location=options.location or str(out.parent.resolve()))
        formats.write(snapshot, draft, options, monitor)


@deprecated("write_comic_pdf is deprecated. Use export_to_path with Format.COMIC_PDF.")
def write_comic_pdf(
    model: Subject, subject_id: UUID, out: Path, *, paper: str = "", covers: bool = True
) -> list[str]:
    """Write an issue's or a season's comic, and return the warnings. May raise `NothingToExport`."""
    monitor = Unwatched()
    export_to_path(
        model, subject_id, ExportOptions(Format.COMIC_PDF, paper=paper, covers=covers), out, monitor
    )
    return monitor.warnings


def file_name(subject: Issue | Season, format: Format, options: ExportOptions | None = None) -> str:
    """Without an extension. It says what `options` leave out, so that a part never replaces the whole."""
    name = str(subject) if isinstance(subject, Issue) else f"{subject.series.name} - {subject}"
    name = short_stem(name) if options and options.version else file_stem(name)
    name += _SUFFIXES.get(format, "")
    parts = ", ".join(_parts(subject, options)) if options else ""
    return f"{name} ({parts})" if parts else name


def _parts(subject: Issue | Season, options: ExportOptions) -> Iterator[str]:
    version, to = sources.versions_named(subject, options)
    if version and options.format == Format.COMPARISON_PDF:
        yield f"{short_stem(version.name)} to {short_stem(to.name) if to else 'the board'}"
    elif version:
        yield short_stem(version.name)
    if options.scenes and isinstance(subject, Issue):
        labels = sources.scene_labels(subject, version)
        if (chosen := labels.keys() & options.scenes) != labels.keys():
            yield scene_list(labels, chosen)
    if options.frames_only and (options.format == Format.MP4 or options.format.has_media):
        yield "frames only"
    if options.format.is_comic and not options.covers:
        yield "no covers"
    if options.has_comments and options.internal:
        yield "with internal comments"
    elif options.has_comments and options.format.has_media:
        yield "with comments"


@attributed
def request_export(
    model: Subject,
    subject_id: UUID,
    options: ExportOptions,
    *,
    by: User | None = None,
    idempotency_key: str = "",
    actor: Actor = None,
) -> Job:
    """Queue an export. It shows the subject as it is when a worker starts on it."""
    request = partial(_request, model, subject_id, options, by, idempotency_key)
    return or_earlier_job(request, idempotency_key, target_id=subject_id, role=ROLE)


def _request(
    model: Subject, subject_id: UUID, options: ExportOptions, by: User | None, idempotency_key: str
) -> Job:
    sources.check(find(model, subject_id), options)
    # A repeated request has to come to the same slot, which is where keys are looked up.
    slot_id = uuid.uuid5(subject_id, ascii(idempotency_key)) if idempotency_key else uuid.uuid4()
    with transaction.atomic(durable=True):
        subject = lock(model, subject_id)  # So that a delete either refuses this slot or closes it.
        keys = {"series_key": subject.series_id, "issue_key": subject.pk if model is Issue else None}
        slot, _ = Slot.objects.get_or_create(pk=slot_id, role=ROLE, target_key=subject.pk, defaults=keys)
    with acting_as(by):
        return _enqueue(slot, options, by, idempotency_key)


def retry_export(slot: Slot, options: dict[str, Any], idempotency_key: str) -> Job:
    def request() -> Job:
        parsed = msgspec.convert(options, ExportOptions)
        sources.check(find(_model_of(slot), slot.target_key), parsed)
        return _enqueue(slot, parsed, None, idempotency_key)

    return or_earlier_job(request, idempotency_key, target_id=slot.target_key, role=ROLE)


def export_jobs() -> QuerySet[Job]:
    return Job.objects.filter(kind=Kind.EXPORT).select_related("slot", "take")


def download_name(job: Job) -> str:
    extension, _ = delivery.download_type(Format(job.options["format"]))
    return f"{job.payload['name']}.{extension}"


def was_requested_by(job: Job, user: User) -> bool:
    return bool(job.payload["user"] == user.pk)


def export(run: Run) -> None:
    """The work of an export job."""
    job = run.job
    assert job.slot is not None
    options = msgspec.convert(job.options, ExportOptions)
    snapshot = sources.read(_model_of(job.slot), job.slot.target_key, options)
    try:
        with TemporaryDirectory(prefix="shotlock-export-") as folder:
            path = Path(folder, f"{job.payload['name']}.{options.format.extension}")
            formats.write(snapshot, path, options, run)
            with delivery.bundle(path, options.format, run).open("rb") as file:
                run.progress(1)
                deliver(run, file, FileInfo(*delivery.download_type(options.format)))
    except StorageFailed as error:
        raise BackendError(error.message) from error  # Worth another attempt.
    except OSError as error:
        raise BackendError(f"The worker could not write the file: {error.strerror}.") from error


def _enqueue(slot: Slot, options: ExportOptions, by: User | None, idempotency_key: str) -> Job:
    def draft() -> tuple[Issue | Season, Job]:
        subject = find(_model_of(slot), slot.target_key)
        path = subject.pk if isinstance(subject, Issue) else f"season:{subject.series_id}:{subject.pk}"
        return subject, Job(
            slot_id=slot.pk,
            kind=Kind.EXPORT,
            task=TASK,
            queue=QUEUE,
            owner=f"pipeline:{path}:export",
            options=msgspec.json.decode(msgspec.json.encode(options)),
            payload={"name": file_name(subject, options.format, options), "user": by.pk if by else None},
        )

    return enqueue(draft, idempotency_key=idempotency_key)


def _model_of(slot: Slot) -> Subject:
    return Issue if slot.issue_key else Season
