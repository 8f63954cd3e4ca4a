"""A whole storyboard or comic, as the records' serializers would give it.

Each job, take and scene becomes JSON as soon as it has been read, so that few are in memory at once.
"""

from collections.abc import Iterator
from functools import cache, partial
from io import BytesIO
from operator import attrgetter
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from media_jobs.common.database import one_moment
from media_jobs.common.garbage import seldom_collecting
from media_jobs.models import Job, Slot, Take
from storyboards.api.serializers.jobs import JobSerializer, TakeSerializer
from storyboards.api.serializers.plain import Reader, plain
from storyboards.api.serializers.reviews import ReviewSerializer
from storyboards.models import Issue, Record, tree
from storyboards.prompts.bible import Bible
from storyboards.records.bulk import columns_of, read_values
from storyboards.rendering import survey
from storyboards.rendering.surfaces import Surface, surfaces_of
from storyboards.rendering.verdicts import State


class _Slot(msgspec.Struct, gc=False):
    """The fields of `SlotSerializer`."""

    id: UUID
    job: msgspec.Raw | None = None
    take: msgspec.Raw | None = None
    stale: bool | None = False
    chosen: bool = False
    pinned: bool = False
    review: State = State.NONE
    reviewed: Any = None


@one_moment()
@seldom_collecting()
def board(
    issue: Issue, rows: QuerySet[Any], serializer: type[serializers.Serializer[Any]], request: Request
) -> bytes:
    """The JSON of the issue's scenes, pages or covers among `rows`, as a list that has no next page."""
    rows, context = rows.filter(issue=issue.pk), {"request": request}
    represent = _Slots(survey.slots_of(rows), Bible(issue.series), context).around(
        serializer(context=context)
    )
    body = BytesIO()
    body.write(b'{"results":[')
    for index, record in enumerate(survey.each_of(rows, issue)):
        body.writelines([b"," if index else b"", msgspec.json.encode(represent(record))])
    body.write(b'],"next":null}')
    return body.getvalue()


class _Slots:
    """What `SlotSerializer` gives, for records that were read without their slots."""

    def __init__(self, slots: QuerySet[Slot], bible: Bible, context: dict[str, Any]) -> None:
        show_job, show_take = plain(JobSerializer(context=context)), plain(TakeSerializer(context=context))
        self._review = plain(ReviewSerializer())
        self._used: dict[UUID, _Slot] = {}
        takes = []
        for slot_id, chosen, pinned, job, take in _used(slots):
            self._used[slot_id] = slot = _Slot(slot_id, chosen=chosen, pinned=pinned)
            if job.id:
                slot.job = _encoded(show_job(job))
            if take.id:
                slot.take = _encoded(show_take(take))
                takes.append(survey.Current.of(take))
        self._judge = survey.Judge(slots, bible, takes)

    def around(self, serializer: Any) -> Reader:
        """The serializer of a kind of record, with its slots and those of its parts filled in."""
        model = serializer.Meta.model
        own: dict[str, Reader] = {each.field: partial(self._represent, each) for each in surfaces_of(model)}
        if part := tree.part_of(model):
            parts = serializer.fields[name := str(part._meta.verbose_name_plural)]
            represent = self.around(parts.child)
            own[name] = lambda record: list(map(represent, getattr(record, parts.source)))
        return plain(serializer, **own)

    def _represent(self, surface: Surface, record: Record) -> _Slot:
        slot_id = surface.slot_id(record)
        slot = self._used.pop(slot_id, None) or _Slot(slot_id)
        if slot.take:
            slot.stale = self._judge.is_stale(surface, record)
        if standing := self._judge.standing(surface, record):
            slot.review, slot.reviewed = standing.state, standing.review and self._review(standing.review)
        return slot


def _used(slots: QuerySet[Slot]) -> Iterator[tuple[UUID, bool, bool, Any, Any]]:
    """Each one's id, `chosen`, `pinned`, job and take. A job or take that it lacks has no id."""
    shown = {name for field in JobSerializer().fields.values() for name in (field.field_name, field.source)}
    unshown = {field.name for field in Job._meta.fields if shown.isdisjoint({field.name, field.attname})}
    jobs, takes = columns_of(Job, without=unshown - {"series_key"}), columns_of(Take, without={"file"})
    as_job, as_take, split = _stand_in(Job, *jobs), _stand_in(Take, *takes), len(jobs)
    joined = [*(f"job__{name}" for name in jobs), *(f"take__{name}" for name in takes)]
    used = slots.exclude(job=None, take=None, chosen=False, pinned=False)
    for pk, chosen, pinned, *row in read_values(used, ["id", "chosen", "pinned", *joined], chunked=True):
        yield pk, chosen, pinned, as_job(*row[:split]), as_take(*row[split:])


@cache
def _stand_in(model: type[Model], *names: str) -> Any:
    """A class with these of the model's fields, and its properties. Its instances are quick to make."""
    properties = {name: value for name, value in vars(model).items() if isinstance(value, property)}
    return msgspec.defstruct(model.__name__, names, namespace=properties | {"pk": property(attrgetter("id"))})


def _encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
