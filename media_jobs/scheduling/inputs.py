"""Jobs that start from other slots' takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol
from uuid import UUID

from media_jobs.models import Job, Slot, Status

#: Slot id: take id or None, as strings because it is stored as JSON.
Sources = dict[str, str | None]

_START_IMAGE = "The image that it starts from"
_REFERENCE = "A reference picture that it needs"


class Derived(Protocol):
    """A take, or as much of one as says what it was made from."""

    @property
    def pk(self) -> UUID: ...

    @property
    def sources(self) -> Sources: ...


@dataclass(frozen=True)
class Inputs:
    sources: Sources = field(default_factory=dict)
    #: Input slots whose render is still under way.
    busy: list[UUID] = field(default_factory=list)
    #: Why the job will never have its start image, or one of its references.
    missing: str = ""


def resolve_inputs(job: Job) -> Inputs:
    """Choose the take that each of the job's inputs stands for at this moment."""
    following = [slot_id for slot_id, take_id in job.inputs.items() if take_id is None]
    sources: Sources = dict(job.inputs)
    if not following:
        return Inputs(sources)
    busy, missing = [], ""
    needed = {reference["slot"]: _REFERENCE for reference in job.payload.get("references", ())}
    needed[job.payload.get("start_from")] = _START_IMAGE
    # One statement, so that a landing is seen either as a live job or as its take, never as neither.
    slots = Slot.objects.filter(pk__in=following).select_related("job").defer("job__payload", "job__prompt")
    for slot in slots:
        sources[str(slot.pk)] = str(slot.take_id) if slot.take_id else None
        if slot.job and slot.job.is_live and not slot.pinned:
            busy.append(slot.pk)
        elif what := needed.get(str(slot.pk)):
            missing = missing or _why_missing(what, slot, job)
    return Inputs(sources, busy, missing)


def _why_missing(what: str, slot: Slot, waiter: Job) -> str:
    """Every job down a chain gives the first one's cause, once."""
    if slot.closed_at:
        return f"{what} has been deleted."
    if slot.take_id and not _is_outdated_for(waiter, slot):
        return ""
    error = slot.job.error if slot.job else ""
    if not error:
        return f"{what} has not been rendered. Render that one first."
    if error.startswith((f"{_START_IMAGE} was not rendered: ", f"{_REFERENCE} was not rendered: ")):
        return error
    is_passed_on = error.startswith((_START_IMAGE, _REFERENCE))
    return (
        f"{what} was not rendered: {'An image earlier in its chain is missing.' if is_passed_on else error}"
    )


def _is_outdated_for(waiter: Job, slot: Slot) -> bool:
    """A batch's job waited for a new image in vain. Made from the old one, it would be made twice."""
    source = slot.job
    if not (waiter.batch_id and source and source.finished_at) or slot.pinned:
        return False
    if source.batch_id != waiter.batch_id and source.finished_at <= waiter.queued_at:
        return False
    if source.status == Status.CANCELED and slot.take and not slot.chosen:
        # Whoever canceled may want the old image, but the next batch replaces it if it is stale.
        return slot.take.fingerprint != source.fingerprint or bool(outdated_by_sources([slot.take]))
    return source.status == Status.FAILED


def sources_to_follow(job: Job, used: Sources) -> Sources:
    """What the job's take goes stale with. A named start take counts only if it is current at the landing."""
    if job.inherited_sources is not None:
        references = {slot_id: used[slot_id] for slot_id, named in job.inputs.items() if not named}
        return references | dict(job.inherited_sources)
    if not job.start_take:
        return used
    shown = shown_in(used)
    return {
        slot_id: take_id
        for slot_id, take_id in used.items()
        if take_id != str(job.start_take) or take_id in shown[slot_id]
    }


def outdated_by_sources(takes: Iterable[Derived]) -> set[UUID]:
    """The takes that were made from a take which is no longer current."""
    derived = [take for take in takes if take.sources]
    shown = shown_in({slot_id for take in derived for slot_id in take.sources})
    return {
        take.pk
        for take in derived
        if any(take_id not in shown.get(slot_id, {None}) for slot_id, take_id in take.sources.items())
    }


def shown_in(slot_ids: Iterable[str]) -> dict[str, set[str | None]]:
    """Each slot's current take. A final also stands for the take that it finished, whose layout it keeps."""
    rows = Slot.objects.filter(pk__in=list(slot_ids)).values_list(
        "pk", "take", "take__final", "take__start_take"
    )
    return {
        str(pk): {str(take_id), str(start_take)} if final else {str(take_id) if take_id else None}
        for pk, take_id, final, start_take in rows
    }
