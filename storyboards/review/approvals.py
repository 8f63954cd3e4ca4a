"""Approving takes, and sending them back. A verdict stores the take and text that it was given on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F

from media_jobs.common.errors import Gone, Invalid, NotFound
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.events.log import add_events, keys_of
from media_jobs.models import LIVE, Event, Slot, Take
from media_jobs.scheduling.slots import lock_slots
from storyboards.models import Record, Review, Scene, Verdict, tree
from storyboards.records.editing import EditConflict, check_revision
from storyboards.records.lookups import found, lock, lock_ids
from storyboards.rendering import reading
from storyboards.rendering.surfaces import Surface
from storyboards.rendering.takes import find_slot, surface_of
from storyboards.rendering.verdicts import Seen, State, also_covered, covered, reviews_in, standing
from storyboards.rendering.verdicts import seen as seen

ACTIONS = {
    Verdict.APPROVED: "take.approved",
    Verdict.RETAKE: "take.sent_back",
    Verdict.WITHDRAWN: "take.review_withdrawn",
}


@dataclass(frozen=True)
class Shown:
    """What a reviewer had in front of them. With only a take, the text is taken as it stands."""

    take_id: UUID
    #: Of its target. If that has been edited since, the verdict is refused.
    revision: int | None = None
    #: The same, by id and in order, for a page's panels, a video's shots, or a blank shot's scene.
    parts: Mapping[UUID, int] | None = None
    #: From a version, in place of those two: what `seen` gave then. Its target may have changed or gone.
    text: Seen | None = None


def approve(*, take_id: UUID, revision: int | None = None, actor: Actor = None) -> Review:
    """If the take is not the current one, the approval is outdated at once."""
    return give_verdict(verdict=Verdict.APPROVED, on=[Shown(take_id, revision)], actor=actor)[0]


def ask_for_retake(*, take_id: UUID, revision: int | None = None, actor: Actor = None) -> Review:
    return give_verdict(verdict=Verdict.RETAKE, on=[Shown(take_id, revision)], actor=actor)[0]


@attributed
@transaction.atomic
def give_verdict(
    *, verdict: Verdict, on: Sequence[Shown], version_id: UUID | None = None, actor: Actor = None
) -> list[Review]:
    """On all of these takes, or on none. Repeating a verdict adds nothing.

    A render that is under way will be kept, but won't displace a take that is now approved.
    """
    slot_of = _slots_of([shown.take_id for shown in on])
    if len({slot.pk for slot in slot_of.values()}) < len(on):
        raise Invalid("Name one take for each picture.")
    targets = _lock_targets(slot_of.values())
    slots = lock_slots([slot.pk for slot in slot_of.values()])
    if _slots_of(slot_of.keys()) != slot_of:  # Again, now that none can be purged or moved.
        raise Gone("The take has just been moved to another shot.")
    earlier = reviews_in(slots.keys())

    reviews, approved = [], []
    for shown in on:
        slot = slots[slot_of[shown.take_id].pk]
        surface, target = surface_of(slot), targets[slot.target_key]
        text = covered(surface, _as_shown(surface, target, shown) if shown.text is None else shown.text)
        review = Review(slot=slot, take_id=shown.take_id, verdict=verdict, seen=text, version_key=version_id)
        reviews.append(_after(earlier.get(slot.pk, []), review))
        if standing([review], slot.take_id, covered(surface, seen(target))).state == State.APPROVED:
            approved.append(slot.pk)
    _save([review for review in reviews if review._state.adding])
    Slot.objects.filter(pk__in=approved, job__status__in=LIVE).update(pinned=True)
    return reviews


@attributed
@transaction.atomic
def withdraw_reviews(*, slot_id: UUID, actor: Actor = None) -> None:
    """Put a slot back to unreviewed. Its earlier verdicts stay on record."""
    slot = find_slot(slot_id)
    lock(surface_of(slot).model, slot.target_key)
    slot = lock_slots([slot_id])[slot_id]
    earlier = reviews_in([slot_id]).get(slot_id)
    if earlier and earlier[0].verdict != Verdict.WITHDRAWN:
        _save([_after(earlier, Review(slot=slot, take_id=slot.take_id, verdict=Verdict.WITHDRAWN))])


def shown_in_scene(scene_id: UUID, named: Sequence[Shown] | None = None) -> Sequence[Shown]:
    """Those named, if they are all the scene's own. By default its shots' frames, or else its still."""
    scene = reading.find_target(Scene, scene_id)
    if named is None:
        slots = [shot.start_frame for shot in scene.live_shots] or [scene.still]
        named = [Shown(slot.take_id) for slot in slots if slot.take_id]
    if not named:
        raise Invalid("The scene has no pictures to review yet.")
    own = Take.objects.filter(slot__target_key__in=[record.pk for record in reading.with_parts([scene])])
    if not {shown.take_id for shown in named} <= set(own.values_list("pk", flat=True)):
        raise EditConflict("One of those takes is not in this scene. Its shot may have moved or gone.")
    return named


def _slots_of(take_ids: Collection[UUID]) -> dict[UUID, Slot]:
    slots = {take.pk: take.slot for take in Take.objects.filter(pk__in=take_ids).select_related("slot")}
    if missing := set(take_ids) - slots.keys():
        raise NotFound(f"There is no take {missing.pop()}.")
    return slots


def _lock_targets(slots: Collection[Slot]) -> dict[UUID, Record]:
    targets: dict[UUID, Record] = {}
    for model in tree.kinds():
        if ids := [slot.target_key for slot in slots if surface_of(slot).model is model]:
            lock_ids(model.objects.filter(pk__in=ids))
            targets |= reading.targets(model, slots=False).in_bulk(ids)
    return targets


def _as_shown(surface: Surface, target: Record, shown: Shown) -> Seen:
    """The target's text, unless it is not what the reviewer says they saw."""
    found(target, type(target), target.pk)
    check_revision(target, shown.revision, fields=[])
    others = also_covered(surface, target)
    # Compared as lists, since a move changes no revision.
    revisions = [(other.pk, other.revision) for other in others or ()]
    if shown.parts is not None and others is not None and list(shown.parts.items()) != revisions:
        raise EditConflict(
            f"Someone else has changed what is in this {target._meta.verbose_name} since you opened it."
        )
    return seen(target)


def _after(earlier: Sequence[Review], review: Review) -> Review:
    """The review to add, or the last one if that says the same."""
    review.reviewer, review.number = actor_name(), len(earlier) + 1
    said = ("take_id", "verdict", "seen", "reviewer", "version_key")
    if earlier and all(getattr(earlier[0], name) == getattr(review, name) for name in said):
        return earlier[0]
    return review


def _save(reviews: Sequence[Review]) -> None:
    Review.objects.bulk_create(reviews)
    # Writing the slot is what makes it news to the feed.
    Slot.objects.filter(pk__in=[review.slot_id for review in reviews]).update(pinned=F("pinned"))
    add_events(
        Event(
            action=ACTIONS[Verdict(review.verdict)],
            target_key=review.take_id,
            after={"verdict": review.verdict, "version": review.version_key},
            **keys_of(review.slot),
        )
        for review in reviews
    )
