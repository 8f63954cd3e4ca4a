"""Where each slot stands in review. Like staleness it is computed, so undoing an edit renews an approval."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from typing import Any
from uuid import UUID

from storyboards.models import Record, Review, Scene, Shot, Verdict, tree
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_SPEECH, Surface, surfaces_of

#: What a reviewer reads, of the fields that a record has. Labels, positions and crew notes are no part of it.
READ_FIELDS = (
    "slugline",
    "scene_heading",
    "description",
    "pose",
    "size",
    "direction",
    "characters",
    "caption",
    "dialogue",
    "sfx",
    "duration_frames",
    "lens",
    "angle",
    "movement",
    "sound",
    "fade_in_frames",
    "transition",
    "transition_frames",
)
#: Shots had these before approvals covered them. They are stored even when blank, so absent means unknown.
_COVERED_LATER = ("pose",)

# As one array: a board names thousands of slots, and the ORM would prepare each id.
REVIEWS_IN = "SELECT * FROM storyboards_review WHERE slot_id = ANY(%s::uuid[]) ORDER BY number DESC"

Seen = dict[str, Any]


class State(StrEnum):
    NONE = "none"
    APPROVED = "approved"
    RETAKE = "retake"
    #: It was approved, and its take, text or length has changed since.
    OUTDATED = "outdated"


@dataclass(frozen=True)
class Standing:
    state: State = State.NONE
    #: The one that decides the state.
    review: Review | None = None


UNREVIEWED = Standing()


def seen(record: Record) -> Seen:
    """What an approval covers, as JSON. Blank fields are left out, so a new field outdates no approval."""
    text = {name: getattr(record, name) for name in READ_FIELDS if name in record.editable}
    if scene := _lender(record):
        text["description"] = scene.description
    if "dialogue" in text:
        text["dialogue"] = [_without_blanks(speech) for speech in text["dialogue"]]
    text["parts"] = [seen(part) for part in parts_of(record)]
    return _without_blanks(text) | {name: text[name] for name in _COVERED_LATER if name in text}


def comparable(text: Seen, other: Seen) -> Seen:
    """The text, without what the other was stored too early to know."""
    known = {name: value for name, value in text.items() if name in other or name not in _COVERED_LATER}
    if "parts" in text and len(text["parts"]) == len(other.get("parts", ())):
        known["parts"] = list(map(comparable, text["parts"], other["parts"]))
    return known


def covered(surface: Surface, text: Seen) -> Seen:
    """A scene's still doesn't show its shots. Its video does, as a page shows its panels."""
    if surface is SHOT_SPEECH:  # Retiming or reframing a shot leaves its reading approved.
        return _without_blanks({"dialogue": text.get("dialogue")})
    return _without_blanks(text | {"parts": None}) if surface is SCENE_STILL else text


def also_covered(surface: Surface, record: Record) -> Sequence[Record] | None:
    """The other records whose text a verdict covers, in order. None if its own is all that it can."""
    if surface is SHOT_SPEECH:
        return None
    if scene := _lender(record):
        return [scene]
    return parts_of(record) if tree.part_of(type(record)) and surface is not SCENE_STILL else None


def parts_of(record: Record) -> Sequence[Record]:
    part = tree.part_of(type(record))
    return getattr(record, f"live_{part._meta.verbose_name_plural}") if part else ()


def reviews_in(slot_ids: Collection[UUID]) -> dict[UUID, list[Review]]:
    """Newest first, for the slots that have any."""
    reviews = defaultdict(list)
    for review in Review.objects.raw(REVIEWS_IN, [list(slot_ids)]):
        reviews[review.slot_id].append(review)
    return dict(reviews)


def standing_of(surface: Surface, target: Record, reviews: Sequence[Review]) -> Standing:
    if not reviews:
        return UNREVIEWED
    return standing(reviews, surface.slot(target).take_id, covered(surface, seen(target)))


def standings(records: Iterable[Record]) -> dict[UUID, Standing]:
    """By slot, for those of these records' slots that have ever been reviewed."""
    places = {
        surface.slot_id(record): (surface, record)
        for record in records
        for surface in surfaces_of(type(record))
    }
    return {
        slot_id: standing_of(*places[slot_id], reviews) for slot_id, reviews in reviews_in(places).items()
    }


def standing(reviews: Sequence[Review], take_id: UUID | None, text: Seen) -> Standing:
    """How a take stands beside this text, given its slot's reviews, newest first.

    A late verdict on an old version unseats an approval only by sending that very take back.
    """
    reviews = _in_force(reviews)
    own = [review for review in reviews if take_id and review.take_id == take_id]
    if own and own[0].verdict == Verdict.RETAKE:
        return Standing(State.RETAKE, own[0])
    for review in takewhile(lambda review: review.verdict == Verdict.APPROVED, own):
        if comparable(review.seen, text) == comparable(text, review.seen):
            return Standing(State.APPROVED, review)
    latest = next(iter(own or reviews), None)
    return Standing(State.OUTDATED, latest) if latest and latest.verdict == Verdict.APPROVED else UNREVIEWED


def sent_back(reviews: Sequence[Review]) -> set[UUID | None]:
    """The takes whose last verdict was a retake, given a slot's reviews, newest first."""
    last = {review.take_id: review.verdict for review in reversed(_in_force(reviews))}
    return {take_id for take_id, verdict in last.items() if verdict == Verdict.RETAKE}


def _lender(record: Record) -> Scene | None:
    """A blank shot shows its scene's description."""
    return record.scene if isinstance(record, Shot) and not record.description.strip() else None


def _in_force(reviews: Sequence[Review]) -> list[Review]:
    return list(takewhile(lambda review: review.verdict != Verdict.WITHDRAWN, reviews))


def _without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
