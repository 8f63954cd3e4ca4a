"""The slots of an imported record, each with the jobs and files that the old record named for it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from media_jobs.backends.orders import Medium
from pipeline.portos.importer.arrivals import Book
from pipeline.portos.reader.jobs import OldJob, is_uuid, object_in, text_in
from pipeline.portos.reader.media import EXTENSIONS, Media
from storyboards.backfill.entries import as_moment
from storyboards.backfill.forward import SIDES
from storyboards.backfill.plans import JOB_KEYS, Planned
from storyboards.rendering.surfaces import SURFACES, Surface


@dataclass(frozen=True, slots=True)
class Held:
    """A render that a record names, by its job's old id, by its file, or by both."""

    job: str = ""
    filename: str = ""
    prompt: str = ""
    at: datetime | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    surface: Surface
    slot_id: UUID
    target_id: UUID
    series_id: UUID
    issue_id: UUID | None
    deleted: bool
    fingerprint: str
    #: The old id of its issue or season, and its place in that.
    record: str
    where: str
    #: The owner string that PortOS would give a job here.
    owner: str
    updated_at: datetime
    #: The oldest first.
    held: tuple[Held, ...]


def spots_of(book: Book, jobs: Mapping[str, OldJob], media: Media) -> Iterator[tuple[Planned, Spot]]:
    record = book.plan.book
    for planned in book.plan.rows:
        for name, key in JOB_KEYS[planned.kind].items():
            surface, row = SURFACES[f"{planned.kind}.{name}"], planned.row
            yield (
                planned,
                Spot(
                    surface=surface,
                    slot_id=surface.slot_id(row),
                    target_id=row.pk,
                    series_id=record.series_id,
                    issue_id=book.plan.issue_id,
                    deleted=row.deleted_at is not None,
                    fingerprint=book.fingerprints.get(str(surface.slot_id(row)), ""),
                    record=record.alias,
                    where=planned.where,
                    owner=_owner(book, planned, name),
                    updated_at=record.updated_at,
                    held=_held(row.extra, key, surface.medium, jobs, media),
                ),
            )


def _held(
    old: dict[str, Any], key: str, medium: Medium, jobs: Mapping[str, OldJob], media: Media
) -> tuple[Held, ...]:
    def pair(job_key: str, file_key: str, prompt: str = "") -> list[Held]:
        """During a re-render, and after a failed one, the file name is still that of the render before."""
        job, filename = text_in(old, job_key), text_in(old, file_key)
        if job and filename and not _made(job, filename, medium, jobs.get(job), media):
            return [_of_file(filename), Held(job, prompt=prompt)]
        return [Held(job, filename, prompt) if job else _of_file(filename)]

    if key == "startFrameJobId":
        found = pair(key, "startFrameFilename")
    elif key.endswith("JobId"):
        found = [Held(text_in(old, key), prompt=text_in(old, "prompt") if key == "imageJobId" else "")]
    else:
        found = pair("imageJobId", "filename", text_in(old, "prompt")) if key == "proofImage" else []
        slot = object_in(old, key)
        filename = text_in(slot, "filename")
        job = text_in(slot, "jobId") or _of_file(filename).job
        found.append(Held(job, filename, text_in(slot, "prompt"), as_moment(slot.get("createdAt"))))
    last_mention = {held.job or held.filename: held for held in found if held.job or held.filename}
    return tuple(held for held in found if held is last_mention.get(held.job or held.filename))


def _of_file(filename: str) -> Held:
    stem = filename.rpartition(".")[0]
    return Held(stem if is_uuid(stem) else "", filename)


def _made(job_id: str, filename: str, medium: Medium, job: OldJob | None, media: Media) -> bool:
    if (stem := filename.rpartition(".")[0]) == job_id or is_uuid(stem):
        return stem == job_id
    if job:
        return job.filename == filename
    return not media.has(medium, f"{job_id}.{EXTENSIONS[medium]}")


def _owner(book: Book, planned: Planned, slot: str) -> str:
    record, at = book.plan.book, planned.indexes
    prefix = f"pipeline:{record.alias}"
    match planned.kind, slot:
        case "scene", "video":
            return f"{prefix}:storyboards:scene{at[0]}"
        case "scene", _:
            return f"{prefix}:storyboards"
        case "shot", _:
            return f"{prefix}:storyboards:scene{at[0]}:shot{at[1]}"
        case "page", _:
            return f"{prefix}:comicPages:page{at[0]}:{slot}"
        case "panel", _:
            return f"{prefix}:comicPages"
    holder = (
        f"{prefix}:comicPages"
        if book.plan.issue_id
        else f"pipeline:season:{record.series.alias}:{record.alias}"
    )
    return f"{holder}:{SIDES[planned.row.side]}:{slot}"
