"""Deleting and restoring. A delete is soft: it closes slots and cancels their jobs, and keeps everything."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from media_jobs.common.errors import Conflict
from media_jobs.events.actors import Actor, attributed
from media_jobs.scheduling.slots import close_slots, reopen_slots
from storyboards.models import (
    Item,
    Record,
    Scripted,
    Shot,
    Track,
    tree,
)
from storyboards.models.base import R
from storyboards.records import history
from storyboards.records.lookups import find, lock, lock_ids, slots_of
from storyboards.records.ordering import arrange, check_room, lock_issue_of, lock_lists, parent_model
from storyboards.records.renumbering import free_labels
from storyboards.records.validation import check_room_for_track, duplicates_refused


@attributed
@transaction.atomic
def delete(model: type[Record], record_id: UUID, *, actor: Actor = None) -> None:
    """Delete a record and what it holds. No job of theirs is left queued or running."""
    if not issubclass(model, Item):
        _close(lock(model, record_id))
        return
    item = lock_issue_of(model, record_id)
    positions = lock_lists(model, item.parent_id)[item.parent_id]
    order = list(positions)
    index = order.index(item.pk)
    _close(item, position=None, former_neighbour=order[index - 1] if index else None)
    arrange(model, order[:index] + order[index + 1 :], was=positions)


@attributed
@duplicates_refused()
@transaction.atomic
def restore(model: type[R], record_id: UUID, *, actor: Actor = None) -> R:
    """Undo a delete, with the takes and the old place in the order. Canceled jobs stay canceled."""
    if issubclass(model, Item):
        _restore_item(model, record_id)
    else:
        if holder := find(model, record_id, deleted_too=True).holder:
            lock(*holder)
        if (record := lock(model, record_id, deleted_too=True)).deleted_at:
            if isinstance(record, Track):
                check_room_for_track(record.issue_id)
            _reopen(record)
    return find(model, record_id)


def _restore_item(model: type[Item], item_id: UUID) -> None:
    item = lock_issue_of(model, item_id, deleted_too=True)
    if not item.deleted_at:
        return
    if isinstance(item, Shot) and item.merged_into:
        raise Conflict(
            "This shot was merged into another. Restore it on its own, which undoes the merge.",
            code="PIPELINE_SHOT_MERGED",
        )
    find(parent_model(model), item.parent_id)  # What it was in has to be restored first.
    positions = lock_lists(model, item.parent_id, returning=item_id)[item.parent_id]
    order = list(positions)
    check_room(model, len(order) + 1)
    index = _former_index(item, order)
    order.insert(index, item.pk)
    _reopen(
        item,
        position=index,
        former_neighbour=None,
        **({"omitted": False} if isinstance(item, Scripted) else {}),
    )
    arrange(model, order, was=positions | {item.pk: index})
    if isinstance(item, Scripted):
        free_labels(find(type(item), item_id))


def _former_index(item: Item, order: list[UUID]) -> int:
    """After the nearest of its former neighbours that is still in the list."""
    deleted = type(item).objects.filter(**{item.parent_field: item.parent_id}, position=None)
    followed = dict(deleted.values_list("pk", "former_neighbour"))
    neighbour = item.former_neighbour
    while neighbour in followed:
        neighbour = followed.pop(neighbour)
    if neighbour is None:
        return 0
    return order.index(neighbour) + 1 if neighbour in order else len(order)


def _close(record: Record, **fields: Any) -> None:
    contents = _lock_contents(record, deleted_at=None)
    close_slots(_slots(record, contents), reason=f"The {record._meta.verbose_name} was deleted.")
    for model, ids in contents.items():
        model.objects.filter(pk__in=ids).update(deleted_at=Now(), deleted_with=record.pk)
    type(record).objects.filter(pk=record.pk).update(deleted_at=Now(), **fields)
    _note(record, contents, deleted=True)


def _reopen(record: Record, **fields: Any) -> None:
    contents = _lock_contents(record, deleted_with=record.pk)
    reopen_slots(_slots(record, contents))
    for model, ids in contents.items():
        model.objects.filter(pk__in=ids).update(deleted_at=None, deleted_with=None)
    type(record).objects.filter(pk=record.pk).update(deleted_at=None, **fields)
    _note(record, contents, deleted=False)


def _note(record: Record, contents: dict[type[Record], list[UUID]], *, deleted: bool) -> None:
    for model, ids in contents.items():
        history.note(model, (history.deletion_of(pk, deleted=deleted, along_with=record.pk) for pk in ids))
    history.note(type(record), [history.deletion_of(record.pk, deleted=deleted)])


def _lock_contents(record: Record, **which: Any) -> dict[type[Record], list[UUID]]:
    return {
        model: lock_ids(model.objects.filter(**{path: record.pk}, **which))
        for model, path in tree.contents_of(type(record)).items()
    }


def _slots(record: Record, contents: dict[type[Record], list[UUID]]) -> list[UUID]:
    return slots_of([record.pk, *(pk for ids in contents.values() for pk in ids)])
