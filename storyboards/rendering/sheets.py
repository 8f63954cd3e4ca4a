"""Adding reference pictures: someone's own, or a sheet that is rendered."""

from typing import IO, Any
from uuid import UUID

from django.db import transaction

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid, ShotlockError
from media_jobs.events.actors import Actor, attributed
from media_jobs.execution.takes import uploading
from media_jobs.models import Job
from storyboards.models import Reference
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.lookups import for_update, lock
from storyboards.records.references import Holder, create_reference, references_of
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.renders import check_key, request_render
from storyboards.rendering.surfaces import REFERENCE_SHEET


@attributed
def upload_reference(
    model: type[Holder], holder_id: UUID, *, data: bytes | IO[bytes], actor: Actor = None, **fields: Any
) -> Reference:
    """Add a picture to a character, costume, place or prop, or to a series as its style."""
    with uploading(data, Medium.IMAGE) as add_to:
        reference = create_reference(model, holder_id, **fields)
        add_to(reference.picture_id, "")
    return reference


@attributed
def render_sheet(
    model: type[Holder],
    holder_id: UUID,
    options: RenderOptions = NO_OPTIONS,
    *,
    description: str = "",
    idempotency_key: str = "",
    actor: Actor = None,
) -> Job:
    """Render a further reference. One that has no picture yet is used again, so asking twice adds one."""
    check_key(idempotency_key)
    if options.final or options.repeat:
        raise Invalid("A new sheet has no take to finalise or repeat.")
    own = references_of(model, holder_id)
    with transaction.atomic():
        lock(model, holder_id)
        # Read in this order, a sheet that is landing is seen either as blank or by its key.
        blank = own.filter(deleted_at=None, picture__take=None).first()
        earlier = Job.objects.filter(slot__in=own.values("picture"), idempotency_key=idempotency_key)
        if idempotency_key and (job := earlier.first()):
            return job
        if blank:
            reference = edit(Reference, blank.pk, {"description": description})
        else:
            reference = create_reference(model, holder_id, description=description)
    try:
        return request_render(REFERENCE_SHEET, reference.pk, options, idempotency_key=idempotency_key)
    except ShotlockError:
        _withdraw(reference.pk)
        raise


@transaction.atomic
def _withdraw(reference_id: UUID) -> None:
    """A slot is committed before its first job, so a refusal comes too late to roll it back."""
    rows = Reference.objects.live().filter(pk=reference_id)
    if list(for_update(rows)) and rows.filter(picture__job=None, picture__take=None).exists():
        delete(Reference, reference_id)
