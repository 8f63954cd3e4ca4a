"""The order of scenes, shots, pages and panels."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TypeVar
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import models, transaction

from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards.models import Issue, Item, Record, tree
from storyboards.records import history
from storyboards.records.lookups import find, for_update, gone, lock

T = TypeVar("T", bound=Item)


class End(Enum):
    LAST = "last"


LAST = End.LAST

#: Where an item goes: after the one with this id, first (None), or LAST.
After = UUID | End | None


def parent_model(model: type[Item]) -> type[Record]:
    return tree.holders_of(model)[model.parent_field]


def lock_issue_of(model: type[T], item_id: UUID, *, deleted_too: bool = False) -> T:
    """Lock the item's issue, and read the item. Until the commit, nobody else can move or delete it."""
    lock(Issue, find(model, item_id, deleted_too=True).issue_id, deleted_too=True)
    return find(model, item_id, deleted_too=deleted_too)


def lock_lists(
    model: type[Item], *parent_ids: UUID, returning: UUID | None = None
) -> dict[UUID, dict[UUID, int]]:
    """Lock the items of these lists, and return each list's ids with their positions, in order.

    A deleted item that is `returning` to one of them is locked with the rest, but not listed.
    """
    items = model.objects.filter(**{f"{model.parent_field}__in": parent_ids})
    rows = for_update(items.filter(models.Q(position__isnull=False) | models.Q(pk=returning)))
    places = rows.values_list("position", "pk", model.parent_field)
    lists: dict[UUID, dict[UUID, int]] = {parent_id: {} for parent_id in parent_ids}
    for position, pk, parent_id in sorted(place for place in places if place[0] is not None):
        lists[parent_id][pk] = position
    return lists


def arrange(model: type[Item], order: Sequence[UUID], *, was: Mapping[UUID, int]) -> None:
    """Number a locked list from 0, writing only to the rows whose position changes."""
    shifted = [pk for position, pk in enumerate(order) if was.get(pk) != position]
    ids = models.Value(list(order), ArrayField(models.UUIDField()))
    index = models.Func(ids, "pk", function="array_position", output_field=models.IntegerField())
    model.objects.filter(pk__in=shifted).update(position=index - 1)


def rearrange(model: type[Item], orders: Mapping[UUID, Sequence[UUID]]) -> None:
    """Deal the items of these lists out among them afresh. The caller holds their issue's lock."""
    lists = lock_lists(model, *orders)
    for parent_id, order in orders.items():
        check_room(model, len(order))
        if arrivals := set(order) - set(lists[parent_id]):
            model.objects.filter(pk__in=arrivals).update(**{model.parent_field: parent_id})
        if list(order) != list(lists[parent_id]):
            arrange(model, order, was=lists[parent_id])
    history.note_moves(model, lists, orders)


def index_after(model: type[Item], order: Sequence[UUID], after: After) -> int:
    if after is LAST:
        return len(order)
    if after is None:
        return 0
    if after in order:
        return order.index(after) + 1
    raise Invalid(f"after: {find(model, after).pk} is not in the same list.")


def check_room(model: type[Item], count: int) -> None:
    if count > model.limit:
        holder, held = model.parent_field, model._meta.verbose_name_plural
        raise Invalid(f"One {holder} can hold at most {model.limit:,} {held}.", limit=model.limit)


@attributed
@transaction.atomic
def move(model: type[T], item_id: UUID, *, after: After, into: UUID | None = None, actor: Actor = None) -> T:
    """Put an item after another. A shot or panel goes `into` that scene or page, or else its neighbour's.

    Its id, label, revision, jobs and takes all stay as they are.
    """
    item = lock_issue_of(model, item_id)
    if after == item_id:
        raise Invalid(f"after: a {model._meta.verbose_name} can't follow itself.")
    source, destination = item.parent_id, _destination(item, after, into)
    lists = lock_lists(model, source, destination)
    order = [pk for pk in lists[destination] if pk != item.pk]
    order.insert(index_after(model, order, after), item.pk)
    check_room(model, len(order))
    if destination != source:
        model.objects.filter(pk=item_id).update(**{model.parent_field: destination})
        arrange(model, [pk for pk in lists[source] if pk != item.pk], was=lists[source])
    arrange(model, order, was=lists[destination])
    history.note_moves(model, lists, {destination: order}, moved=item.pk)
    return find(model, item_id)


def _destination(item: Item, after: After, into: UUID | None) -> UUID:
    model = type(item)
    if into is None:
        if not isinstance(after, UUID):
            return item.parent_id
        into = find(model, after, deleted_too=True).parent_id
    parent = find(parent_model(model), into, deleted_too=True)
    if getattr(parent, "issue_id", parent.pk) != item.issue_id:
        raise Invalid(f"A {model._meta.verbose_name} can only move within its issue.")
    if parent.deleted_at:
        raise gone(parent)
    return parent.pk
