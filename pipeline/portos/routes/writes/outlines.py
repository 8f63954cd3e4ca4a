"""Making an issue's scenes and shots, or its pages and panels, match an outline of the whole list.

The caller holds `lookups.lock_contents`, and has read the rows under it. Slots are never written, bar those
of rows that the outline leaves out, so no job or take can be lost from a row that stays.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, cast
from uuid import UUID, uuid4

from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from pipeline.portos.routes.writes.extras import check_lists, check_storable, merge_extra
from storyboards import labels
from storyboards.models import DEFAULT_SECONDS, Issue, Item, Page, Scene, Shot, TimedBy, tree
from storyboards.records import history
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.lookups import save_new
from storyboards.records.ordering import arrange, check_room, lock_lists
from storyboards.records.validation import assign


@dataclass
class Entry:
    """One place in an outline."""

    #: The live row that goes here, or None for a new one.
    row: Item | None = None
    #: Only what is to change.
    fields: dict[str, Any] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)
    #: Taken up by a row that has none.
    alias: str = ""
    #: All of its shots or panels. They may come from another scene or page.
    parts: list["Entry"] = field(default_factory=list)
    _new_id: UUID = field(default_factory=uuid4, init=False)

    @property
    def id(self) -> UUID:
        return self.row.pk if self.row else self._new_id


@attributed
@transaction.atomic
def apply_outline(
    issue: Issue, model: type[Scene | Page], outline: Sequence[Entry], *, actor: Actor = None
) -> bool:
    """Add, move, edit and softly delete rows. Returns whether there was anything to do."""
    part_model = cast(type[Item], tree.part_of(model))
    check_room(model, len(outline))
    check_room(part_model, max((len(entry.parts) for entry in outline), default=0))
    wanted = {issue.pk: list(outline)}
    wanted_parts = {entry.id: entry.parts for entry in outline}

    lists = lock_lists(model, issue.pk)
    part_lists = lock_lists(part_model, *lists[issue.pk])

    # What is new or moved joins the end of its list, so every list is sound when `delete` reads it.
    names = _scene_labels(issue, outline) if model is Scene else {}
    added = _append(issue, model, wanted, names)
    names = _shot_labels(issue, outline, names) if model is Scene else {}
    added += _append(issue, part_model, wanted_parts, names)
    shifted = [_settle(part_model, wanted_parts), _settle(model, wanted)]

    history.note_moves(model, lists, _ids(wanted))
    history.note_moves(part_model, part_lists, _ids(wanted_parts))

    edited = [_edit(model, entry) for entry in outline]
    edited += [_edit(part_model, part) for entry in outline for part in entry.parts]
    return bool(added) or any(shifted) or any(edited)


def _ids(wanted: dict[UUID, list[Entry]]) -> dict[UUID, list[UUID]]:
    return {parent_id: [entry.id for entry in entries] for parent_id, entries in wanted.items()}


def _append(issue: Issue, model: type[Item], wanted: dict[UUID, list[Entry]], names: dict[UUID, str]) -> int:
    """Put into each list the entries that it lacks, and return how many there were."""
    lists, parent = lock_lists(model, *wanted), f"{model.parent_field}_id"
    new, sources, count = [], set(), 0
    for parent_id, entries in wanted.items():
        arriving = [entry for entry in entries if entry.id not in lists[parent_id]]
        count += len(arriving)
        for position, entry in enumerate(arriving, start=len(lists[parent_id])):
            place = {"issue_id": issue.pk, parent: parent_id, "position": position}
            if entry.row:
                model.objects.filter(pk=entry.id).update(**place)
                sources.add(entry.row.parent_id)
            else:
                new.append(_build(issue, model(id=entry.id, **place), entry, names))
    save_new(new, series_id=issue.series_id, issue_id=issue.pk)
    # A list that is about to be deleted must have no gaps either, since it may be restored.
    for positions in lock_lists(model, *sources).values():
        arrange(model, list(positions), was=positions)
    return count


def _build(issue: Issue, item: Item, entry: Entry, names: dict[UUID, str]) -> Item:
    fields = {name: value for name, value in entry.fields.items() if name != "continues"}
    if entry.id in names:
        fields.setdefault("label", names[entry.id])
    if isinstance(item, Shot):
        item.timed_by = TimedBy.PERSON if "duration_frames" in fields else TimedBy.ESTIMATE
        fields.setdefault("duration_frames", issue.frames(DEFAULT_SECONDS))
    assign(item, fields)
    check_storable([entry.alias, entry.extra])
    check_lists(entry.extra)
    item.alias, item.extra = entry.alias, entry.extra
    return item


def _settle(model: type[Item], wanted: dict[UUID, list[Entry]]) -> bool:
    """Delete what is not wanted, and put the rest in order. Returns whether any list changed."""
    changed = False
    for parent_id, positions in lock_lists(model, *wanted).items():
        order = [entry.id for entry in wanted[parent_id]]
        if positions == {pk: position for position, pk in enumerate(order)}:
            continue
        changed, kept = True, set(order)
        for pk in reversed(positions):
            if pk not in kept:
                delete(model, pk)
        arrange(model, order, was=lock_lists(model, parent_id)[parent_id])
    return changed


def _edit(model: type[Item], entry: Entry) -> bool:
    if entry.row is None:
        # Whether a shot comes earlier can only be told now that all are in place.
        if entry.fields.get("continues"):
            edit(model, entry.id, {"continues": entry.fields["continues"]})
        return False
    revised = bool(entry.fields) and edit(model, entry.id, entry.fields).revision != entry.row.revision
    if entry.extra:
        merge_extra(model, entry.id, entry.extra)
    if entry.alias and not entry.row.alias:
        check_storable(entry.alias)
        history.note(model, history.edit_of(entry.row, {"alias": entry.alias}))
        model.objects.filter(pk=entry.id).update(alias=entry.alias)
    return revised or bool(entry.extra)


def _scene_labels(issue: Issue, outline: Sequence[Entry]) -> dict[UUID, str]:
    """The label of every scene in the outline. Deleted scenes count, so that a restore never doubles one."""
    names: dict[UUID, str] = dict(issue.scenes.values_list("pk", "label"))
    taken = set(names.values())
    for is_new, run in groupby(enumerate(outline), lambda pair: pair[1].row is None):
        if is_new:
            indexes = [index for index, _ in run]
            following = names[outline[indexes[-1] + 1].id] if indexes[-1] + 1 < len(outline) else None
            for index in indexes:
                label = names[outline[index].id] = labels.new_scene_label(before=following, taken=taken)
                taken.add(label)
    return names


def _shot_labels(issue: Issue, outline: Sequence[Entry], scenes: dict[UUID, str]) -> dict[UUID, str]:
    taken, names = set(issue.shots.values_list("label", flat=True)), {}
    for scene in outline:
        supply = labels.shot_labels(scenes[scene.id], taken=taken)
        for shot in scene.parts:
            if shot.row is None:
                names[shot.id] = next(supply)
                taken.add(names[shot.id])
    return names
