"""Adding takes to slots, and choosing among them."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction

from media_jobs.backends.base import BackendError
from media_jobs.backends.orders import Medium
from media_jobs.common.database import fetch
from media_jobs.common.errors import Gone, NotFound
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.events.log import add_event, keys_of
from media_jobs.execution import claims
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.holding import hold_until_landed
from media_jobs.filestore.conversion import for_browsers
from media_jobs.filestore.files import StorageFailed, StoredFile, storing
from media_jobs.filestore.inspection import FileInfo, inspect
from media_jobs.imaging.pictures import as_file
from media_jobs.models import Slot, Take
from media_jobs.scheduling.inputs import sources_to_follow
from media_jobs.scheduling.slots import lock_slot

# No row comes back if the sweeper has cleared the file away.
ADD_TAKE = """
WITH kept AS (
    DELETE FROM media_jobs_loosefile WHERE name = %(file)s RETURNING name
), take AS (
    INSERT INTO media_jobs_take (
        id, slot_id, job_id, file, content_type, width, height, seconds, lines,
        fingerprint, sources, prompt, seed, backend, model, candidate_of_id, place, start_take, final
    )
    SELECT %(id)s, %(slot_id)s, %(job_id)s, name, %(content_type)s, %(width)s, %(height)s,
        %(seconds)s, %(lines)s,
        %(fingerprint)s, %(sources)s, %(prompt)s, %(seed)s, %(backend)s, %(model)s,
        %(candidate_of_id)s, %(place)s, %(start_take)s, %(final)s
    FROM kept
    RETURNING *
), shown AS (
    UPDATE media_jobs_slot slot
    SET take_id = take.id, chosen = %(uploaded)s OR take.final, pinned = %(uploaded)s
    FROM take WHERE slot.id = take.slot_id AND %(show)s
), event AS (
    INSERT INTO media_jobs_event (action, actor, target_key, record_key, series_key, issue_key, before, after)
    SELECT %(action)s, %(actor)s, id, %(record_key)s, %(series_key)s, %(issue_key)s, %(before)s, %(after)s
    FROM take
)
SELECT created_at FROM take
"""


class Result(NamedTuple):
    content: IO[bytes]
    info: FileInfo
    #: Further fields of its take.
    recipe: Mapping[str, Any]


def deliver(run: Run, content: IO[bytes], info: FileInfo, **recipe: Any) -> None:
    """Store an attempt's file and land it. `recipe` holds further fields of the take."""
    deliver_all(run, [Result(content, info, recipe)])


def deliver_all(run: Run, results: Sequence[Result]) -> None:
    """Store an attempt's files, and land all of them or none."""
    run.check()
    cleanup = ExitStack()
    files: list[StoredFile] = []

    def store_and_land() -> None:
        for content, info, _ in results[len(files) :]:
            content.seek(0)
            files.append(cleanup.enter_context(storing(content, info.extension)))
        first, *further = zip(files, results, strict=True)
        try:
            land(run, first[0], first[1].info, further=further, **first[1].recipe)
        except StorageFailed:
            files.clear()  # The sweeper cleared one away during a long wait for the database.
            raise

    try:
        with cleanup:
            size = sum(result.content.seek(0, io.SEEK_END) for result in results)
            hold_until_landed(run, store_and_land, size=size)
    except StorageFailed as error:
        raise BackendError(error.message) from error


@transaction.atomic
def land(
    run: Run,
    file: StoredFile,
    info: FileInfo,
    *,
    further: Sequence[tuple[StoredFile, Result]] = (),
    **recipe: Any,
) -> Take | None:
    """Add the file, and any `further` candidates, to the slot that asked, unless the claim is void."""
    slot = claims.complete(run.claim, warnings=run.warnings)
    if slot is None:
        return None
    job = run.job
    shared = {
        "fingerprint": job.fingerprint,
        "sources": sources_to_follow(job, run.claim.sources),
        "start_take": job.start_take,
        "final": job.final,
    }
    take = _add(slot, file, info, job=job, **shared, **recipe)
    for place, (other, result) in enumerate(further, start=1):
        _add(slot, other, result.info, candidate_of=job, place=place, **shared, **result.recipe)
    return take


@attributed
def add_upload(
    *, slot_id: UUID, data: bytes | IO[bytes], medium: Medium, fingerprint: str, actor: Actor = None
) -> Take:
    """Make someone's own file the current take."""
    with uploading(data, medium) as add_to:
        return add_to(slot_id, fingerprint)


@contextmanager
def uploading(data: bytes | IO[bytes], medium: Medium) -> Iterator[Callable[[UUID, str], Take]]:
    """Store the file and open a transaction. What it gives adds the take, given a slot and a fingerprint."""
    with staging(data, medium) as add_to, transaction.atomic():
        yield add_to


@contextmanager
def staging(data: bytes | IO[bytes], medium: Medium) -> Iterator[Callable[[UUID, str], Take]]:
    """As `uploading`, for a caller who opens one transaction for many files. `data` may then be closed."""
    with ExitStack() as stack:
        with for_browsers(as_file(data), medium) as content:
            info = inspect(content, medium, uploaded=True)
            file = stack.enter_context(storing(content, info.extension))
        yield lambda slot_id, fingerprint: _add(_lock_open(slot_id), file, info, fingerprint=fingerprint)


def find_take(take_id: UUID) -> Take:
    try:
        return Take.objects.select_related("slot", "job").get(pk=take_id)
    except Take.DoesNotExist:
        raise NotFound(f"There is no take {take_id}.") from None


@attributed
@transaction.atomic
def make_current(*, take_id: UUID, actor: Actor = None) -> Take:
    """Choose a take. A render that is already under way will be kept, but won't displace it."""
    slot = _lock_open(find_take(take_id).slot_id)
    take = find_take(take_id)  # Again, now that it can't be purged.
    if take.slot_id != slot.pk:
        raise Gone("The take has just been moved to another shot.")
    if (slot.take_id, slot.chosen, slot.pinned) != (take.pk, True, True):
        Slot.objects.filter(pk=slot.pk).update(take=take, chosen=True, pinned=True)
        before, after = {"current": slot.take_id}, {"current": take.pk}
        add_event("take.picked", target_key=take.pk, before=before, after=after, **keys_of(slot))
    return take


def _lock_open(slot_id: UUID) -> Slot:
    slot = lock_slot(slot_id)
    if slot.closed_at:
        raise Gone("The take's target has been deleted.")
    return slot


def _add(slot: Slot, file: StoredFile, info: FileInfo, **fields: Any) -> Take:
    """An upload becomes the current take. So does a job's first result, unless someone has chosen since."""
    size = {"width": info.width, "height": info.height, "seconds": info.seconds}
    take = Take(slot=slot, content_type=info.content_type, **size, **fields)
    uploaded = take.made_by_id is None
    show = uploaded or not (slot.pinned or take.place)
    before, after = ({"current": slot.take_id}, {"current": take.pk}) if show else ({}, {})
    params = {
        **{field.attname: getattr(take, field.attname) for field in Take._meta.concrete_fields},
        **keys_of(slot),
        "file": file.name,
        "sources": _json(take.sources),
        "lines": _json(take.lines),
        "show": show,
        "uploaded": uploaded,
        "action": "take.uploaded" if uploaded else "take.landed",
        "actor": actor_name() if uploaded else "",
        "before": _json(before),
        "after": _json(after),
    }
    added = fetch(ADD_TAKE, params)
    file.note_kept(struck_off=bool(added))
    [(take.created_at,)] = added
    take.file, take._state.adding, take._state.db = file.name, False, slot._state.db
    return take


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
