"""Adding takes to slots, and choosing among them."""

import io
from contextlib import ExitStack
from typing import IO, Any
from uuid import UUID

from django.db import transaction

from media_jobs.backends.base import BackendError
from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Gone, NotFound
from media_jobs.execution import claims
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.runner import persistently
from media_jobs.filestore.files import StorageFailed, StoredFile, storing
from media_jobs.filestore.inspection import FileInfo, inspect
from media_jobs.models import Slot, Take
from media_jobs.prepared import Update, insert, param
from media_jobs.scheduling.slots import lock_slot

_SHOW = Update(Slot.objects.filter(pk=param(1)), take=param(2))


def deliver(run: Run, content: IO[bytes], info: FileInfo, **recipe: Any) -> None:
    """Store an attempt's file and land it. `recipe` holds further fields of the take."""
    run.check()
    try:
        with ExitStack() as cleanup:
            file = persistently(lambda: cleanup.enter_context(storing(content, info.extension)))
            persistently(lambda: land(run, file, info, **recipe))
    except StorageFailed as error:
        raise BackendError(error.message) from error


@transaction.atomic
def land(run: Run, file: StoredFile, info: FileInfo, **recipe: Any) -> Take | None:
    """Add the file to the slot that asked for it, unless the job was canceled or reclaimed meanwhile."""
    slot = claims.complete(run.claim, warnings=run.warnings)
    if slot is None:
        return None
    job = run.job
    take = _add(slot, file, info, job=job, fingerprint=job.fingerprint, sources=run.claim.sources, **recipe)
    if not slot.pinned:
        _SHOW(slot.pk, take.pk)
    return take


def add_upload(*, slot_id: UUID, data: bytes, medium: Medium, fingerprint: str) -> Take:
    """Make someone's own file the current take."""
    info = inspect(data, medium)
    with storing(io.BytesIO(data), info.extension) as file, transaction.atomic():
        take = _add(_lock_open(slot_id), file, info, fingerprint=fingerprint)
        Slot.objects.filter(pk=slot_id).update(take=take, pinned=True)
    return take


def find_take(take_id: UUID) -> Take:
    try:
        return Take.objects.select_related("slot", "job").get(pk=take_id)
    except Take.DoesNotExist:
        raise NotFound(f"There is no take {take_id}.") from None


@transaction.atomic
def make_current(*, take_id: UUID) -> Take:
    """Choose a take. A render that is already under way will be kept, but won't displace it."""
    slot = _lock_open(find_take(take_id).slot_id)
    take = find_take(take_id)  # Again, now that it can't be purged.
    Slot.objects.filter(pk=slot.pk).update(take=take, pinned=True)
    return take


def _lock_open(slot_id: UUID) -> Slot:
    slot = lock_slot(slot_id)
    if slot.closed_at:
        raise Gone("The take's target has been deleted.")
    return slot


def _add(slot: Slot, file: StoredFile, info: FileInfo, **fields: Any) -> Take:
    file.keep()
    take = Take(
        slot=slot,
        file=file.name,
        content_type=info.content_type,
        width=info.width,
        height=info.height,
        **fields,
    )
    insert([take])
    return take
