"""A series' logo, for its PDFs. It is a take in a slot of its own, so backups, purges and audits cover it."""

import uuid
from typing import IO
from uuid import UUID

from django.db import transaction

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event, keys_of
from media_jobs.execution.takes import add_upload
from media_jobs.imaging.pictures import as_file, file_size
from media_jobs.models import Slot, Take
from media_jobs.scheduling.slots import lock_slots
from storyboards import limits
from storyboards.models import Series
from storyboards.records.lookups import lock

ROLE = "logo"


@attributed
def set_logo(*, series_id: UUID, data: bytes | IO[bytes], actor: Actor = None) -> Take:
    """A picture. The one that it replaces stays until a purge."""
    if file_size(as_file(data)) > limits.LOGO_BYTES:
        raise Invalid(f"The logo is larger than the limit of {limits.LOGO_BYTES // 2**20} MB.")
    with transaction.atomic():
        series = lock(Series, series_id)  # So that a delete either refuses this slot or closes it.
        slot, _ = Slot.objects.get_or_create(
            pk=_slot_id(series.pk), role=ROLE, target_key=series.pk, series_key=series.pk
        )
    return add_upload(slot_id=slot.pk, data=data, medium=Medium.IMAGE, fingerprint="")


@attributed
@transaction.atomic
def remove_logo(*, series_id: UUID, actor: Actor = None) -> None:
    for slot in lock_slots([_slot_id(lock(Series, series_id).pk)]).values():
        if slot.take_id:
            Slot.objects.filter(pk=slot.pk).update(take=None, chosen=False, pinned=False)
            add_event("logo.removed", target_key=slot.take_id, **keys_of(slot))


def logo_of(series_id: UUID) -> Take | None:
    slot = Slot.objects.filter(pk=_slot_id(series_id)).select_related("take").first()
    return slot.take if slot else None


def _slot_id(series_id: UUID) -> UUID:
    return uuid.uuid5(series_id, ROLE)
