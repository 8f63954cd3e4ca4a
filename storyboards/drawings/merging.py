"""Merge drawings into a board. Nothing is omitted, and only a project's own moves reorder anything."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import NamedTuple
from uuid import UUID

from storyboards.drawings.ordering import Order
from storyboards.drawings.pairing import Pairer, Pairing
from storyboards.drawings.report import DrawingsReport, Outcome, Placement
from storyboards.drawings.rewriting import fields_of, merge_settings, merge_words
from storyboards.drawings.tally import Tally
from storyboards.importers.drawings.sheets import Content, Drawings, Group, Sheet
from storyboards.importers.screenplay import Notice
from storyboards.models import TimedBy
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.drafts import clashes
from storyboards.revisions.labelling import relabel
from storyboards.revisions.sources import OtherConflicts, Source


class Landing(NamedTuple):
    """A file that is to be a shot's current take."""

    sheet: Sheet
    content: Content
    shot: UUID
    #: The shot's slot.
    field: str
    placement: Placement


class Merge:
    """Changes `board` in place. The files are left to the caller, in `landings`."""

    def __init__(self, board: Board, drawings: Drawings, frames: Callable[[float], int]) -> None:
        self.board, self.drawings, self.frames = board, drawings, frames
        self.landings: list[Landing] = []
        self.notices: list[Notice] = []
        self._placements: list[Placement] = []
        for shot in board.shots.values():
            shot.values |= shot.unscripted
        self._drawn: set[UUID] = set()
        self._tally = Tally(board)
        self._order = Order(board, drawings, self._tally)
        self._live = set(board.order)

    def run(self, corrections: Mapping[int, UUID | None]) -> DrawingsReport:
        board, others = self.board, OtherConflicts(self.board, Source.DRAWINGS)
        shown = self._live.union(*(board.shot_order[key] for key in board.order))
        pairings = Pairer(board, self.drawings, self.warn).pair(corrections)
        any_named = any(pairing.named for pairing in pairings)
        for index, pairing in enumerate(pairings):
            self._merge_group(index, pairing, any_named=any_named)
        self._order.scenes([each.scene for each in pairings if each.scene and each.scene.id in self._live])
        relabel(board, {}, shown=shown)
        self.notices += others.put_back()
        for placement in self._placements:
            placement.label = board.shots[placement.shot].label if placement.shot else ""
        return DrawingsReport(self._tally.changes(), tuple(clashes(board)), drawings=tuple(self._placements))

    def warn(self, sheet: Sheet, message: str) -> None:
        place = sheet.name if self.drawings.is_project else f"file {sheet.name}"
        self.notices.append(Notice(0, message, place))

    def _merge_group(self, index: int, pairing: Pairing, *, any_named: bool) -> None:
        group, is_project = pairing.group, self.drawings.is_project
        if not pairing.scene and len(pairing.named) < len(group.sheets):
            pairing.scene = self._new_scene(group, index, label=group.number or "")
            self._live.add(pairing.scene.id)
        if scene := pairing.scene:
            self._tally.note(scene, index)
            words = {"slugline": group.slugline, "description": group.description}
            if is_project and not group.detached and merge_words(scene, words):
                self._tally.changed(scene)
            if len(pairing.named) < len(group.sheets):
                scene.imported["key"] = group.key

        shots: list[Entry] = []
        new: dict[object, Entry] = {}
        for at, sheet in enumerate(group.sheets):
            placement = Placement(sheet.name, index, group.slugline, Outcome.UNCHANGED)
            self._placements.append(placement)
            shot = pairing.made.get(at) or pairing.named.get(at) or new.get(sheet.label or at)
            if not shot and scene and scene.id in self._live:
                shot = new[sheet.label or at] = self._new_shot(sheet, scene, group)
                placement.outcome = Outcome.ADDED
                if any_named and not shot.label:
                    self.warn(sheet, "No shot's label is in its name, so it becomes a new shot.")
            placement.shot = shot.id if shot else None
            if not shot or not (shot.scene is None or (shot.scene in self._live and self.board.lists(shot))):
                placement.outcome = Outcome.DELETED
                continue
            if at in pairing.made:
                self._update(shot, sheet)
            self._give_files(shot, sheet, placement)
            self._tally.named(shot)
            shots.append(shot)
        self._tell_of_absent(pairing)
        if scene and scene.id in self._live:
            self._order.shots(pairing, scene, shots, start_part=partial(self._new_scene, group, index))

    def _new_scene(self, group: Group, index: int, *, label: str = "") -> Entry:
        words = {"slugline": group.slugline, "description": group.description}
        people = dict.fromkeys(name for sheet in group.sheets for name in sheet.shot.characters)
        scene = Entry(words | {"characters": list(people)}, label=label, imported={"fields": words})
        self.board.scenes[scene.id] = scene
        self._tally.note(scene, index)
        return scene

    def _new_shot(self, sheet: Sheet, scene: Entry, group: Group) -> Entry:
        fields = fields_of(sheet, self.frames(sheet.shot.seconds))
        shot = Entry(deepcopy(fields), label=sheet.label if scene.label == group.number else "")
        shot.timed_by = TimedBy.PERSON if self.drawings.is_project else TimedBy.ESTIMATE
        shot.imported = {
            "home": str(scene.id),
            "key": sheet.key,
            "fields": fields | {"seconds": sheet.shot.seconds},
        }
        self.board.shots[shot.id] = shot
        return shot

    def _update(self, shot: Entry, sheet: Sheet) -> None:
        if (former := shot.imported["key"]) != sheet.key:
            pictures = shot.imported["pictures"]
            shot.imported["key"], pictures[sheet.key] = sheet.key, pictures.pop(former)
        before, fields = dict(shot.values), fields_of(sheet, self.frames(sheet.shot.seconds))
        if not self.drawings.is_project:
            merge_words(shot, {"description": fields["description"]})
        elif merge_words(shot, fields):
            self._tally.changed(shot)
        for what in merge_settings(shot, fields, sheet.shot.seconds) if self.drawings.is_project else ():
            self.warn(sheet, f"Shot {shot.label} keeps its {what}, which someone has changed here too.")
        if shot.values != before:
            self._tally.changed(shot)

    def _give_files(self, shot: Entry, sheet: Sheet, placement: Placement) -> None:
        pictures, digest = shot.imported.setdefault("pictures", {}), sheet.picture and sheet.picture.digest
        if sheet.picture and pictures.get(sheet.key) != digest:
            if shot.id in self._drawn:
                self.warn(
                    sheet, "Another picture goes to the same shot. Both are kept, and this one is shown."
                )
            self._drawn.add(shot.id)
            self.landings.append(Landing(sheet, sheet.picture, shot.id, "start_frame", placement))
            self._tally.changed(shot)
            if placement.outcome is Outcome.UNCHANGED:
                placement.outcome = Outcome.REDRAWN
        pictures[sheet.key] = digest or pictures.get(sheet.key)
        if sheet.audio and shot.imported.get("audio") != sheet.audio.digest:
            shot.imported["audio"] = sheet.audio.digest
            self.landings.append(Landing(sheet, sheet.audio, shot.id, "speech", placement))
            self._tally.changed(shot)

    def _tell_of_absent(self, pairing: Pairing) -> None:
        group = pairing.group
        placements = zip(group.sheets, self._placements[-len(group.sheets) :], strict=True)
        if deleted := [sheet for sheet, placement in placements if placement.outcome is Outcome.DELETED]:
            others = f" The same goes for {len(deleted) - 1:,} more." if deleted[1:] else ""
            self.warn(deleted[0], f"Its shot or scene is deleted or merged here, so it was left out.{others}")
        present = {shot.id for shot in pairing.made.values()}
        cut = sorted(shot.label for shot in pairing.pool if shot.id not in present and self.board.lists(shot))
        if cut and self.drawings.is_project:
            message = f"These shots have no board in the project any more, and stay: {', '.join(cut)}."
            self.notices.append(Notice(0, message, group.slugline))
