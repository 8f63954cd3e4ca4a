"""An issue's rows as a `Board`, and the writes that bring the rows into line with a changed one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy, deepcopy
from datetime import datetime
from itertools import pairwise
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from media_jobs.scheduling.slots import close_slots, lock_slots, reopen_slots
from storyboards.models import Issue, Scene, Scripted, Shot, TimedBy
from storyboards.records import casting, history
from storyboards.records.bulk import read_rows, update_rows
from storyboards.records.lookups import for_update, save_new
from storyboards.revisions.artists_work import (
    has_own_settings,
    with_chosen_takes,
    with_open_comments,
    with_tracks,
)
from storyboards.revisions.board import LISTED, SCENE_FIELDS, SHOT_FIELDS, Board, Entry
from storyboards.revisions.passages import script_with, shared_in

S = TypeVar("S", bound=Scripted)

Columns = dict[str, Any]

#: A change to one of these is an edit, which a form that is still open must not write over.
_EDITS = {"label", *SCENE_FIELDS, *SHOT_FIELDS, *LISTED}
_LOGGED = {*_EDITS, "conflicts"}


class Overtaken(Exception):
    """The board changed after it was read, so the merge must be made again."""


class StoredBoard:
    """The caller holds the issue's lock, so that nothing is added, moved or deleted meanwhile.

    Or it reads the board within `one_moment`, and takes that lock before it calls `confirm`.
    """

    def __init__(self, issue: Issue, *, lock: bool) -> None:
        """Only a board that was read or confirmed with `lock` may be saved."""
        self.issue = issue
        self._scenes = _read(issue.scenes.all(), lock=lock)
        self._shots = _read(issue.shots.all(), lock=lock)
        self._chosen, self._tied = _work_in(issue)
        worked_on = self._chosen | self._tied

        self.board = Board(
            scenes={pk: _entry(row, SCENE_FIELDS, worked_on) for pk, row in self._scenes.items()},
            shots={pk: _entry(row, SHOT_FIELDS, worked_on, row.scene_id) for pk, row in self._shots.items()},
            order=[row.pk for row in _in_order(self._scenes)],
        )
        for shot in _in_order(self._shots):
            self.board.shot_order[shot.scene_id].append(shot.pk)
        self._followed = {
            later: earlier
            for order in (self.board.order, *self.board.shot_order.values())
            for earlier, later in pairwise(order)
        }

    def confirm(self, *, lock: bool) -> None:
        """Raise `Overtaken` unless the board would read the same now. A trigger stamps each change."""
        for rows, read in ((self.issue.scenes.all(), self._scenes), (self.issue.shots.all(), self._shots)):
            stamps = (for_update(rows) if lock else rows.order_by()).values_list("pk", "changed_in")
            if dict(stamps) != {pk: row.changed_in for pk, row in read.items()}:
                raise Overtaken
        if _work_in(self.issue) != (self._chosen, self._tied):
            raise Overtaken

    def save(self) -> None:
        """Write only what differs. The slots of what stays on the board are never locked."""
        now = timezone.now()
        scenes, shots = dict(self._scene_columns(now)), dict(self._shot_columns(now))
        closing: list[UUID] = []
        opening: list[UUID] = []
        for row in (*self._scenes.values(), *self._shots.values()):
            deleted_at = (scenes.get(row.pk) or shots[row.pk])["deleted_at"]
            if bool(deleted_at) != bool(row.deleted_at):
                (closing if deleted_at else opening).extend(row.slot_ids)
        lock_slots(closing + opening)
        # An upload locks only its slot, so the locks on the rows have not kept one out.
        leaving = {pk for pk, columns in (scenes | shots).items() if columns["deleted_at"]}
        if closing and leaving & (with_chosen_takes(self.issue.pk) - self._chosen):
            raise Overtaken
        close_slots(closing, reason="A new draft of the script cut it.")
        reopen_slots(opening)
        self._write(Scene, self._scenes, scenes, now)
        self._write(Shot, self._shots, shots, now)

    def _scene_columns(self, now: datetime) -> Iterator[tuple[UUID, Columns]]:
        positions = {pk: position for position, pk in enumerate(self.board.order)}
        for pk, entry in self.board.scenes.items():
            yield pk, self._columns(entry, self._scenes.get(pk), positions.get(pk), now)

    def _shot_columns(self, now: datetime) -> Iterator[tuple[UUID, Columns]]:
        live = set(self.board.order)
        positions = {pk: at for order in self.board.shot_order.values() for at, pk in enumerate(order)}
        for pk, entry in self.board.shots.items():
            holder = None if entry.scene in live else entry.scene
            columns = self._columns(entry, self._shots.get(pk), positions.get(pk), now, deleted_with=holder)
            yield pk, columns | {"scene_id": entry.scene, "timed_by": entry.timed_by}

    def _columns(
        self,
        entry: Entry,
        row: Scripted | None,
        position: int | None,
        now: datetime,
        deleted_with: UUID | None = None,
    ) -> Columns:
        listed = position is not None
        followed = row.former_neighbour if row and row.position is None else self._followed.get(entry.id)
        return entry.values | {
            "label": entry.label,
            "script": script_with(entry.passages) or entry.script,
            "listed": entry.listed,
            "conflicts": entry.conflicts,
            "conflict_sources": entry.conflict_sources,
            "omitted": entry.omitted,
            "imported": entry.imported,
            "position": position,
            "former_neighbour": None if listed else followed,
            "deleted_with": deleted_with if listed else None,
            "deleted_at": None if listed and not deleted_with else (row and row.deleted_at) or now,
        }

    def _write(
        self, model: type[S], rows: Mapping[UUID, S], wanted: Mapping[UUID, Columns], now: datetime
    ) -> None:
        new = [model(id=pk, issue=self.issue, **columns) for pk, columns in wanted.items() if pk not in rows]
        save_new(new, series_id=self.issue.series_id, issue_id=self.issue.pk)

        differing = {
            pk: changed
            for pk, row in rows.items()
            if (changed := {name: value for name, value in wanted[pk].items() if getattr(row, name) != value})
        }
        changes = (change for pk, changed in differing.items() for change in _changes(rows[pk], changed))
        history.note_in(self.issue, model, changes)
        before = {
            pk: {"position": row.position, f"{model.parent_field}_id": row.parent_id}
            for pk, row in rows.items()
        }
        history.note_moves(model, self._lists(before), self._lists(wanted))

        bible = casting.bible_of(self.issue.series_id)
        for pk, changed in differing.items():
            row = rows[pk]
            if "characters" in changed or (row.cast_guessed and "description" in changed):
                changed |= casting.listing(row, wanted[pk]["characters"], bible) | {"cast_guessed": False}
            if not _EDITS.isdisjoint(changed):
                changed |= {"revision": row.revision + 1, "updated_at": now}
        update_rows(model, differing)

    def _lists(self, columns: Mapping[UUID, Columns]) -> dict[UUID, list[UUID]]:
        lists = defaultdict(list)
        listed = (pk for pk in columns if columns[pk]["position"] is not None)
        for pk in sorted(listed, key=lambda pk: columns[pk]["position"]):
            lists[columns[pk].get("scene_id", self.issue.pk)].append(pk)
        return lists


def _read(rows: QuerySet[S], *, lock: bool) -> dict[UUID, S]:
    rows = for_update(rows) if lock else rows.order_by("pk")
    return {row.pk: row for row in read_rows(rows, without=("extra", "merger", "created_at", "updated_at"))}


def _work_in(issue: Issue) -> tuple[set[UUID], set[UUID]]:
    """The records that have a chosen take, and those that an open comment or a track is tied to."""
    return with_chosen_takes(issue.pk), with_open_comments(issue.pk) | with_tracks(issue.pk)


def _changes(row: Scripted, changed: Columns) -> Iterator[history.Change]:
    yield from history.edit_of(row, {name: changed[name] for name in changed if name in _LOGGED})
    if (deleted := bool(changed.get("deleted_at", row.deleted_at))) != bool(row.deleted_at):
        yield history.deletion_of(row.pk, deleted=deleted, omitted=deleted)


def _entry(row: Scripted, fields: Sequence[str], worked: set[UUID], scene: UUID | None = None) -> Entry:
    values = {name: getattr(row, name) for name in fields}
    passages = shared_in(row.script)
    script, conflicts = {} if passages else copy(row.script), copy(row.conflicts)
    worked_on = row.pk in worked or has_own_settings(row, fields)
    timed_by = row.timed_by if isinstance(row, Shot) else TimedBy.ESTIMATE
    entry = Entry(
        values, row.pk, row.label, script, conflicts, row.omitted, scene, worked_on, passages, timed_by
    )
    entry.unscripted = {name: getattr(row, name) for name in LISTED if name in row.editable}
    entry.conflict_sources = copy(row.conflict_sources)
    entry.listed = copy(row.listed)
    entry.imported = deepcopy(row.imported) if row.imported else {}
    return entry


def _in_order(rows: Mapping[UUID, S]) -> list[S]:
    return sorted((row for row in rows.values() if row.position is not None), key=lambda row: row.index)
