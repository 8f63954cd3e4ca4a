"""What differs between two versions of an issue, or between one and the board. Records are matched by id."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from media_jobs.common.database import one_moment
from media_jobs.common.errors import Invalid
from media_jobs.models import Event
from storyboards.models import ShotSize, Version
from storyboards.models.camera import choice_name
from storyboards.records.sequences import unmoved
from storyboards.rendering.surfaces import SURFACES
from storyboards.rendering.verdicts import READ_FIELDS, Seen, comparable
from storyboards.review.differences import Change, Comparison, Difference, Differences, Named, Side
from storyboards.review.freezing import freeze
from storyboards.review.frozen import Content, Frozen, FrozenTake
from storyboards.review.sound_changes import READING, reading_changes, track_changes
from storyboards.review.versions import content_of
from storyboards.revisions import wording

_NAMES = {
    "slugline": "Heading",
    "scene_heading": "Heading",
    "sfx": "Sound effects",
    "duration_frames": "Length",
    "fade_in_frames": "Fade in",
    "transition_frames": "Length of the transition",
    "notes": "Crew notes",
}
_SIZES = dict(ShotSize.choices)
_ISSUE_FIELDS = ("title", "frame_rate", "aspect_ratio")
#: What tells a reader which record this is.
_TOLD = ("slugline", "scene_heading", "description", "caption", "dialogue")
#: The slots that can stand for a record, best first.
_PICTURES = ("start_frame", "still", "final", "proof", "video")


@one_moment()
def compare_version(version: Version, to: Version | None = None) -> Comparison:
    """What has changed from `version` to `to`, or without that, to the board as it is now."""
    if to and to.issue_id != version.issue_id:
        raise Invalid("to: that is a version of another issue.", code="PIPELINE_VERSION_OF_ANOTHER_ISSUE")
    after = content_of(to) if to else freeze(version.issue_id)
    comparison = compare(content_of(version), after, dragged=dragged_between(version, to))
    comparison.version, comparison.to = _named(version), _named(to) if to else None
    return comparison


def compare(before: Content, after: Content, *, dragged: Collection[UUID] = ()) -> Comparison:
    """As few records as possible count as moved. Where two swapped, it is the one that was `dragged`."""
    was, now = _spots(before), _spots(after)
    moved = set(_moved(before.scenes, after.scenes, was, dragged))
    moved.update(_moved(before.pages, after.pages, was, dragged))
    kinds = {kind: Differences() for kind in ("shot", "scene", "page", "panel", "cover")}
    for pk, old in was.items():
        if pk not in now:
            kinds[old.record.kind].removed.append(Difference(pk, old.title, old.side(), None))
    for pk, new in now.items():
        found, title = kinds[new.record.kind], new.title
        if pk not in was:
            found.added.append(Difference(pk, title, None, new.side()))
            continue
        old = was[pk]
        if pk in moved or (new.holder and new.holder.id in moved):
            found.moved.append(Difference(pk, title, old.side(), new.side(), with_holder=pk not in moved))
        if changes := list(_changes(old.record, new.record)):
            found.changed.append(Difference(pk, title, old.side(), new.side(), changes))
        if old.record.label != new.record.label and new.record.kind in ("scene", "shot"):
            found.renumbered.append(Difference(pk, title, old.side(), new.side()))
    shots = kinds["shot"]
    return Comparison(
        added=shots.added,
        removed=shots.removed,
        moved=shots.moved,
        changed=shots.changed,
        renumbered=shots.renumbered,
        scenes=kinds["scene"],
        pages=kinds["page"],
        panels=kinds["panel"],
        covers=kinds["cover"],
        issue=[*_issue_changes(before, after), *track_changes(before, after)],
    )


def _issue_changes(before: Content, after: Content) -> Iterator[Change]:
    for field in _ISSUE_FIELDS:
        if getattr(before, field) != getattr(after, field):
            yield reworded(field, getattr(before, field), getattr(after, field))


@dataclass(frozen=True)
class _Spot:
    """A record, and where it is."""

    record: Frozen
    holder: Frozen | None
    siblings: Sequence[Frozen]
    position: int

    @property
    def title(self) -> str:
        """A panel's number, unlike a shot's label, says nothing of where it is."""
        if self.holder and self.record.kind == "panel":
            return f"{self.holder.title}, panel {self.record.label}"
        return self.record.title

    def side(self) -> Side:
        record, holder = self.record, self.holder
        follows = self.siblings[self.position - 1] if self.position else None
        place = f"after {follows.kind} {follows.label}" if follows else "first"
        place = f"{holder.title}, {place}" if holder else place[0].upper() + place[1:]
        told = [field for field in _TOLD if field in record.seen]
        # A scene's description only repeats its shots.
        texts = (_as_text(field, record.seen[field]) for field in (told[:1] if record.parts else told))
        return Side(
            label=record.label,
            position=self.position,
            holder=holder.id if holder else None,
            place="" if record.kind == "cover" else place,
            picture=_picture(record),
            text="\n".join(texts),
        )


def _spots(content: Content) -> dict[UUID, _Spot]:
    def listed(records: Sequence[Frozen], holder: Frozen | None = None) -> Iterator[_Spot]:
        for position, record in enumerate(records):
            yield _Spot(record, holder, records, position)
            yield from listed(record.parts, record)

    lists = (content.scenes, content.pages, content.covers)
    return {spot.record.id: spot for records in lists for spot in listed(records)}


def _moved(
    old: Sequence[Frozen], new: Sequence[Frozen], was: dict[UUID, _Spot], dragged: Collection[UUID]
) -> Iterator[UUID]:
    """Those of a list, and of the lists within it, that came from another or passed their neighbours."""
    # Each record outweighs all the hints together, so a hint only ever settles a tie.
    weights = {record.id: len(new) + (record.id not in dragged) + 1 for record in new}
    stayed = unmoved([record.id for record in old], [record.id for record in new], weights)
    for record in new:
        former = was.get(record.id)
        if former and record.id not in stayed:
            yield record.id
        if record.parts:
            yield from _moved(former.record.parts if former else (), record.parts, was, dragged)


def text_changes(old: Seen, new: Seen) -> Iterator[Change]:
    old, new = comparable(old, new), comparable(new, old)
    # A field that a later release adds is blank in an older version, as it was on the board.
    for field in READ_FIELDS:
        if old.get(field) != new.get(field):
            yield reworded(field, old.get(field), new.get(field))


def _changes(old: Frozen, new: Frozen) -> Iterator[Change]:
    yield from text_changes(old.seen, new.seen)
    if old.notes != new.notes:
        yield reworded("notes", old.notes or None, new.notes or None)
    yield from reading_changes(old, new)
    for field in sorted((old.takes.keys() | new.takes.keys()) - {READING}):
        before, after = (take.id if (take := each.takes.get(field)) else None for each in (old, new))
        if before != after:
            name = SURFACES[f"{new.kind}.{field}"].name or field.capitalize()
            yield Change(field, name, before, after, is_take=True)


def reworded(field: str, before: Any, after: Any) -> Change:
    old, new = _as_text(field, before), _as_text(field, after)
    if field in (*_TOLD, "sfx", "characters", "title", "sound", "notes", "pose"):
        spans = wording.compare(old, new)
    else:  # A choice or a number reads best whole.
        whole = (wording.Span(wording.Mark.REMOVED, old), wording.Span(wording.Mark.ADDED, new))
        spans = [span for span in whole if span.text]
    return Change(
        field, _NAMES.get(field) or field.replace("_", " ").capitalize(), before, after, spans=spans
    )


def _as_text(field: str, value: Any) -> str:
    if not value:
        return ""
    match field:
        case "size":
            return str(_SIZES.get(value, value))
        case "angle" | "movement" | "transition":
            return choice_name(field, value)
        case "duration_frames" | "fade_in_frames" | "transition_frames":
            return f"{value} frames" if value > 1 else "1 frame"
        case "characters":
            return ", ".join(value)
        case "dialogue":
            return wording.as_text(value)
    return str(value)


def _picture(record: Frozen) -> FrozenTake | None:
    return next((record.takes[field] for field in _PICTURES if field in record.takes), None)


def dragged_between(version: Version, to: Version | None) -> set[UUID]:
    """What the log says was moved between the two."""
    start, *end = sorted(each.created_at for each in (version, to) if each)
    actions = [f"{kind}.moved" for kind in ("scene", "shot", "page", "panel")]
    moves = Event.objects.filter(issue_key=version.issue_id, action__in=actions, at__gte=start)
    moves = moves.filter(at__lte=end[0]) if end else moves
    return {pk for pk in moves.values_list("target_key", flat=True) if pk}


def _named(version: Version) -> Named:
    return Named(version.pk, version.name, version.created_at)
