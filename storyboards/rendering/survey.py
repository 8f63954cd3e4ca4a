"""Going through a whole board in little time and memory.

Its rows come a scene at a time and without their slots, since joining those would build up to nine more
model instances for each shot. Call these within `one_moment`, so that their statements agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from media_jobs.models import Slot, Take
from media_jobs.scheduling.inputs import Sources, outdated_by_sources
from storyboards.models import Issue, Record, Review, Shot, tree
from storyboards.models.base import R
from storyboards.prompts.bible import Bible
from storyboards.records.bulk import read_rows, read_values
from storyboards.rendering import reading
from storyboards.rendering.surfaces import Surface, surfaces_of
from storyboards.rendering.verdicts import Standing, covered, seen, standing

#: What neither a brief, a verdict nor an answer reads.
_UNREAD = {
    "changed_in",
    "created_at",
    "updated_at",
    "former_neighbour",
    "alias",
    "extra",
    "script",
    "listed",
    "imported",
    "split_from",
    "merger",
    "refinement",
}


class Current(NamedTuple):
    """As much of a slot's current take as tells whether it is stale."""

    id: UUID
    slot_id: UUID
    fingerprint: str
    backend: str
    sources: Sources

    @property
    def pk(self) -> UUID:
        return self.id

    @classmethod
    def of(cls, take: Take) -> "Current":
        return cls(take.id, take.slot_id, take.fingerprint, take.backend, take.sources)


class Judge:
    """Tells of any of these slots whether its take is stale, and how it stands in review."""

    def __init__(self, slots: QuerySet[Slot], bible: Bible, takes: Iterable[Current] | None = None) -> None:
        """A caller that has read their current `takes` already passes them on."""
        if takes is None:
            rows = read_values(slots.exclude(take=None), [f"take__{name}" for name in Current._fields])
            takes = map(Current._make, rows)
        self._bible = bible
        self._takes = {take.slot_id: take for take in takes}
        self._outdated = outdated_by_sources(self._takes.values())
        self._reviews: defaultdict[UUID, list[Review]] = defaultdict(list)
        for review in Review.objects.filter(slot__in=slots).order_by("-number"):
            self._reviews[review.slot_id].append(review)

    def is_stale(self, surface: Surface, record: Record) -> bool | None:
        """None if it has no take."""
        if not (take := self._takes.get(surface.slot_id(record))):
            return None
        return take.pk in self._outdated or surface.has_changed(record, self._bible, since=take)

    def standing(self, surface: Surface, record: Record) -> Standing | None:
        """None if it has never been reviewed."""
        if not self._reviews or not (reviews := self._reviews.get(surface.slot_id(record))):
            return None
        take = self._takes.get(surface.slot_id(record))
        return standing(reviews, take.pk if take else None, covered(surface, seen(record)))


def slots_of(rows: QuerySet[Any]) -> QuerySet[Slot]:
    """Those that hold the renders of these records, and of their live shots or panels."""
    model: type[Record] = rows.model
    kinds, targets = [model], rows.order_by().values("pk")
    if part := tree.part_of(model):
        kinds.append(part)
        targets = targets.union(_parts_of(rows, part).order_by().values("pk"), all=True)
    roles = [surface.role for kind in kinds for surface in surfaces_of(kind)]
    return Slot.objects.filter(target_key__in=targets, role__in=roles)


def each_of(rows: QuerySet[R], issue: Issue | None) -> Iterator[R]:
    """In order, and in `issue` if that is given. Each has all that its briefs read, until the next comes."""
    model = rows.model
    if not (part := tree.part_of(model)):
        yield from _within(issue, reading.targets(model, slots=False).filter(pk__in=rows.values("pk")))
        return
    [field], name = part.holders, f"live_{part._meta.verbose_name_plural}"
    parts = _parts_of(rows, part).order_by(f"{field}__position", f"{field}_id", "position")
    groups = groupby(_within(issue, _with_sources(parts)), attrgetter(f"{field}_id"))
    holder_id, group = next(groups, (None, iter(())))
    for holder in _within(issue, read_rows(rows.order_by("position", "pk"), without=_UNREAD)):
        listed = []
        if holder.pk == holder_id:
            listed = list(group)
            holder_id, group = next(groups, (None, iter(())))
        for each in listed:
            setattr(each, field, holder)
        setattr(holder, name, listed)
        yield holder
        delattr(holder, name)  # They point at each other, and would wait for the garbage collector.


def _parts_of(rows: QuerySet[Any], part: type[Record]) -> QuerySet[Any]:
    parts: QuerySet[Any] = part.objects.live().filter(**{f"{part.holders[0]}__in": rows.values("pk")})
    return parts


def _with_sources(rows: QuerySet[R]) -> Iterator[R]:
    """A shot's brief reads the shot that it continues."""
    sources = {}
    if rows.model is Shot:
        continued = Shot.objects.filter(pk__in=rows.values("continues")).only("start_frame", "deleted_at")
        sources = {shot.pk: shot for shot in continued.order_by()}
    for row in read_rows(rows, without=_UNREAD):
        if isinstance(row, Shot) and row.continues_id:
            row.continues = sources[row.continues_id]
        yield row


def _within(issue: Issue | None, rows: Iterable[R]) -> Iterator[R]:
    for row in rows:
        if issue:
            row.issue = issue  # type: ignore[attr-defined]
        yield row
