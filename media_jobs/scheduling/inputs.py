"""Jobs that start from other slots' takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import F

from media_jobs.models import LIVE, Job, Slot, Take

#: Slot id: take id or None, as strings because it is stored as JSON.
Sources = dict[str, str | None]


@dataclass(frozen=True)
class Inputs:
    sources: Sources = field(default_factory=dict)
    #: Input slots whose render is still under way.
    busy: list[UUID] = field(default_factory=list)
    #: Why the job will never have its start image.
    missing: str = ""


def resolve_inputs(job: Job) -> Inputs:
    """Choose the take that each of the job's inputs stands for at this moment."""
    following = [slot_id for slot_id, take_id in job.inputs.items() if take_id is None]
    sources: Sources = dict(job.inputs)
    if not following:
        return Inputs(sources)
    busy, missing = [], ""
    # One statement, so that a landing is seen either as a live job or as its take, never as neither.
    slots = Slot.objects.filter(pk__in=following).annotate(status=F("job__status"), error=F("job__error"))
    for slot in slots:
        sources[str(slot.pk)] = str(slot.take_id) if slot.take_id else None
        if slot.status in LIVE and not slot.pinned:
            busy.append(slot.pk)
        elif str(slot.pk) == job.payload.get("start_from"):
            missing = _why_missing(slot, slot.error)
    return Inputs(sources, busy, missing)


def _why_missing(slot: Slot, error: str | None) -> str:
    if slot.closed_at:
        return "The image that it starts from has been deleted."
    if slot.take_id:
        return ""
    if error:
        return f"The image that it starts from was not rendered: {error}"
    return "The image that it starts from has not been rendered. Render that one first."


def outdated_by_sources(takes: Iterable[Take]) -> set[UUID]:
    """The takes that were made from a take which is no longer current."""
    derived = [take for take in takes if take.sources]
    slots = Slot.objects.filter(pk__in={slot_id for take in derived for slot_id in take.sources})
    current = {str(pk): take_id and str(take_id) for pk, take_id in slots.values_list("pk", "take")}
    return {
        take.pk
        for take in derived
        if any(current.get(slot_id) != take_id for slot_id, take_id in take.sources.items())
    }
