"""Editing, moving, deleting and restoring many shots of an issue. Each changes all of them, or none."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from media_jobs.scheduling.slots import lock_slots
from storyboards import limits
from storyboards.models import Issue, Scene, Shot
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import check_revision, edit, naming
from storyboards.records.lists import check_length
from storyboards.records.lookups import find_in, for_update, found, lock
from storyboards.records.ordering import index_after, rearrange


@dataclass(frozen=True)
class Move:
    """Shots that go together, in this order, `after` one that stays, or first in a `scene`."""

    shots: Sequence[UUID]
    after: UUID | None = None
    scene: UUID | None = None


@attributed
@transaction.atomic
def edit_shots(
    *,
    issue_id: UUID,
    changes: Mapping[UUID, Mapping[str, Any]],
    revisions: Mapping[UUID, int] | None = None,
    actor: Actor = None,
) -> None:
    """`changes` and `revisions` are by shot, and are as for `edit`."""
    for shot in _lock(issue_id, changes.keys()):
        with naming(shot):
            edit(Shot, shot.pk, changes[shot.pk], revision=(revisions or {}).get(shot.pk))


@attributed
@transaction.atomic
def move_shots(*, issue_id: UUID, moves: Sequence[Move], actor: Actor = None) -> None:
    """The moves are made in turn. Several can put a selection back in the places that it came from."""
    ids = [pk for move in moves for pk in move.shots]
    check_length("shots", ids, limits.SHOTS_PER_SELECTION)
    if len(set(ids)) < len(ids):
        raise Invalid("shots: a shot can move only once.")
    lock(Issue, issue_id)
    shots = Shot.objects.filter(issue=issue_id).only("scene", "deleted_at", "deleted_with")
    scenes = Scene.objects.filter(issue=issue_id).only("deleted_at", "deleted_with")
    known = shots.in_bulk([*ids, *(move.after for move in moves if move.after)])
    homes = {pk: found(known.get(pk), Shot, pk).scene_id for pk in (*ids, *(m.after for m in moves)) if pk}
    named = {find_in(scenes, pk).pk for pk in {move.scene for move in moves} if pk}
    orders: dict[UUID, list[UUID]] = {pk: [] for pk in (*homes.values(), *named)}
    for pk, scene_id in shots.live().filter(scene__in=orders).order_by("position").values_list("pk", "scene"):
        orders[scene_id].append(pk)

    for move in moves:
        if move.after in move.shots:
            raise Invalid("after: a shot can't follow one that moves with it.")
        if not (destination := move.scene or (move.after and homes[move.after])):
            raise Invalid("Give the shot that they go after, or the scene that they open.")
        for pk in move.shots:
            orders[homes[pk]].remove(pk)
            homes[pk] = destination
        at = index_after(Shot, orders[destination], move.after)
        orders[destination][at:at] = move.shots
    rearrange(Shot, orders)


@attributed
@transaction.atomic
def delete_shots(
    *,
    issue_id: UUID,
    shot_ids: Collection[UUID],
    revisions: Mapping[UUID, int] | None = None,
    actor: Actor = None,
) -> None:
    """Given the `revisions` that the user saw, refuse to delete a later edit."""
    shots = _lock(issue_id, shot_ids, lists=True)
    for shot in sorted(shots, key=lambda shot: -shot.index):  # So that each remembers its own neighbour.
        with naming(shot):
            check_revision(shot, (revisions or {}).get(shot.pk), fields=[])
        delete(Shot, shot.pk)


@attributed
@transaction.atomic
def restore_shots(*, issue_id: UUID, shot_ids: Collection[UUID], actor: Actor = None) -> None:
    for shot in _lock(issue_id, shot_ids, lists=True, deleted_too=True):
        with naming(shot):
            restore(Shot, shot.pk)


def _lock(
    issue_id: UUID, ids: Collection[UUID], *, lists: bool = False, deleted_too: bool = False
) -> list[Shot]:
    """All the locks at once, in the usual order. With `lists`, also their neighbours and their slots."""
    check_length("shots", ids, limits.SHOTS_PER_SELECTION)
    lock(Issue, issue_id)
    rows = Shot.objects.filter(issue=issue_id).defer("extra", "script", "merger")
    which = Q(scene__in=rows.filter(pk__in=ids).values("scene")) if lists else Q(pk__in=ids)
    locked = {shot.pk: shot for shot in for_update(rows.filter(which))}
    shots = [found(locked.get(pk), Shot, pk, deleted_too=deleted_too) for pk in dict.fromkeys(ids)]
    if lists:
        lock_slots([slot_id for shot in shots for slot_id in shot.slot_ids])
    return shots
