"""The takes and comments of a shot that is merged, on their way to the other shot and back."""

from uuid import UUID

import msgspec
from django.db.models import Q

from media_jobs.execution.transfers import move_takes, show
from media_jobs.models import Slot, Take
from media_jobs.scheduling.slots import lock_slots
from storyboards.models import Comment, Shot, Verdict
from storyboards.rendering.surfaces import SHOT_VIDEO, surfaces_of
from storyboards.rendering.verdicts import reviews_in, standing


class Showing(msgspec.Struct):
    take: UUID | None
    chosen: bool


class Moved(msgspec.Struct):
    """From one slot."""

    takes: list[UUID]
    comments: list[UUID]
    #: What each of the two slots showed beforehand.
    source: Showing
    destination: Showing
    #: A take of both shots, which the merge made current.
    made: UUID | None = None


#: By the slot's field.
Belongings = dict[str, Moved]


def lock_slots_of(*shots: Shot) -> dict[UUID, Slot]:
    return lock_slots([slot_id for shot in shots for slot_id in shot.slot_ids])


def hand_over(giver: Shot, taker: Shot) -> Belongings:
    """The taker keeps its own frame and reading, unless the giver's has more of a claim. Both are locked."""
    slots, belongings = lock_slots_of(giver, taker), {}
    for surface in surfaces_of(Shot):
        source, destination = slots[surface.slot_id(giver)], slots[surface.slot_id(taker)]
        moved = Moved(
            takes=_worth_moving(source, destination),
            comments=list(source.comments.values_list("pk", flat=True)),
            source=Showing(source.take_id, source.chosen),
            destination=Showing(destination.take_id, destination.chosen),
        )
        prevails = (
            surface is not SHOT_VIDEO
            and source.take_id in moved.takes
            and _claim(source) > _claim(destination)
        )
        chosen = is_chosen(source)
        move_takes(moved.takes, source, destination)
        if prevails:
            show(destination, moved.source.take, chosen=chosen)
        comments = Comment.objects.filter(pk__in=moved.comments)
        comments.filter(written_on=None).update(written_on=giver.pk)
        comments.update(slot=destination)
        belongings[surface.field] = moved
    return belongings


def give_back(belongings: Belongings, taker: Shot, giver: Shot) -> None:
    """With the replies that its threads have had since, and new threads on its takes."""
    slots = lock_slots_of(giver, taker)
    for field, moved in belongings.items():
        source, destination = (slots[getattr(shot, f"{field}_id")] for shot in (giver, taker))
        takes_current = destination.take_id in moved.takes
        if moved.made and destination.take_id == moved.made:
            show(destination, None, chosen=False)
            takes_current = True
        move_takes(moved.takes, destination, source)
        _show_again(source, moved.source)
        if takes_current:
            _show_again(destination, moved.destination)

    every = Comment.objects.filter(slot__in=taker.slot_ids)
    own = Q(pk__in=[pk for moved in belongings.values() for pk in moved.comments])
    threads = every.filter(own | Q(take__slot__in=giver.slot_ids) | Q(written_on=giver.pk), parent=None)
    ids = list(threads.values_list("pk", flat=True))
    for field in belongings:
        rows = every.filter(Q(pk__in=ids) | Q(parent__in=ids), slot=getattr(taker, f"{field}_id"))
        rows.update(slot=getattr(giver, f"{field}_id"))
    Comment.objects.filter(slot__in=giver.slot_ids, written_on=giver.pk).update(written_on=None)


def _worth_moving(source: Slot, destination: Slot) -> list[UUID]:
    """All but a split's copy of a take that is there already, if nothing refers to that copy."""
    needless = Take.objects.filter(
        slot=source,
        copy_of__in=destination.takes.values("pk"),
        comments=None,
        reviews=None,
        version_holds=None,
    )
    return list(source.takes.exclude(pk__in=needless.values("pk")).values_list("pk", flat=True))


def _claim(slot: Slot) -> tuple[bool, bool]:
    return is_chosen(slot), slot.take_id is not None


def is_chosen(slot: Slot) -> bool:
    """Uploaded, picked or approved. The merge itself outdates an approval, so its text is not compared."""
    review = standing(reviews_in([slot.pk]).get(slot.pk, []), slot.take_id, {}).review
    return slot.chosen or bool(
        review and (review.verdict, review.take_id) == (Verdict.APPROVED, slot.take_id)
    )


def _show_again(slot: Slot, showing: Showing) -> None:
    """Unless it has been purged."""
    if showing.take and slot.take_id is None and slot.takes.filter(pk=showing.take).exists():
        show(slot, showing.take, chosen=showing.chosen)
