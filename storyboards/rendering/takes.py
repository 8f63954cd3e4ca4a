"""Choosing, uploading and repeating takes."""

from contextlib import nullcontext
from typing import IO
from uuid import UUID

from django.db import transaction

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Gone, Invalid, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.execution import takes
from media_jobs.models import Job, Slot, Take
from storyboards.models import Reference
from storyboards.prompts.bible import Bible
from storyboards.records.lookups import find, lock
from storyboards.rendering.drafting import new_seed
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.reading import find_target, series_of
from storyboards.rendering.recordings import as_reading
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SURFACES, Surface


def find_slot(slot_id: UUID) -> Slot:
    try:
        return Slot.objects.get(pk=slot_id)
    except Slot.DoesNotExist:
        raise NotFound(f"There is no slot {slot_id}.") from None


def surface_of(slot: Slot) -> Surface:
    if slot.role not in SURFACES:
        raise Invalid("This slot doesn't hold pictures, videos or readings.")
    return SURFACES[slot.role]


@attributed
@transaction.atomic
def pick_take(*, take_id: UUID, actor: Actor = None) -> Take:
    """Make an earlier take the current one."""
    slot = takes.find_take(take_id).slot
    lock(surface_of(slot).model, slot.target_key)
    return takes.make_current(take_id=take_id)


@attributed
def upload_take(*, slot_id: UUID, data: bytes | IO[bytes], actor: Actor = None) -> Take:
    """Make a drawing, clip or reading the current take. Like a render, it goes stale with its target."""
    slot = find_slot(slot_id)
    surface = surface_of(slot)
    target = find_target(surface.model, slot.target_key, slots=False)
    # A photograph of someone is not outdated by the words for them.
    fingerprint = (
        ""
        if isinstance(target, Reference)
        else surface.fingerprint(target, Bible(series_of(target)), uploaded=True)
    )
    try:
        with as_reading(data) if surface.medium == Medium.AUDIO else nullcontext(data) as file:
            return takes.add_upload(
                slot_id=slot_id, data=file, medium=surface.medium, fingerprint=fingerprint
            )
    except Gone:
        find(surface.model, target.pk)  # Raises the target's own error, unless it is back already.
        raise


@attributed
def repeat_take(
    *, take_id: UUID, reroll: bool = False, idempotency_key: str = "", actor: Actor = None
) -> Job:
    """Render again from the take's own prompt, size and start image, with its seed or a new one."""
    slot = takes.find_take(take_id).slot
    options = RenderOptions(repeat=take_id, seed=new_seed() if reroll else None)
    return request_render(surface_of(slot), slot.target_key, options, idempotency_key=idempotency_key)
