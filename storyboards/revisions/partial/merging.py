"""Merge a list into a board."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from media_jobs.events.actors import actor_name
from storyboards import limits
from storyboards.importers.lists.revision import digest
from storyboards.importers.screenplay import (
    TRANSITION_SECONDS,
    Notice,
    Row,
    Screenplay,
    ScriptScene,
    ScriptShot,
    capped,
)
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.drafts import clashes, draft_scene
from storyboards.revisions.merging import moved
from storyboards.revisions.partial.cells import Cells, cell_text, keep_heading, remember
from storyboards.revisions.partial.labelling import Labeller
from storyboards.revisions.partial.pairing import Pairer, heading_key
from storyboards.revisions.report import Changes, ImportReport, SceneChange, TextChange
from storyboards.revisions.sources import OtherConflicts, Source
from storyboards.revisions.wording import as_text

Frames = Callable[[float], int]


def merge_partial(
    board: Board,
    screenplay: Screenplay,
    *,
    frames: Frames,
    corrections: Mapping[int, UUID | None] | None = None,
) -> ImportReport:
    """Change `board` in place, as `merge_draft` does."""
    for shot in board.shots.values():
        shot.values |= shot.unscripted
    merge = _Merge(board, screenplay, frames, corrections or {})
    others = OtherConflicts(board, Source.LIST)
    changes = merge.run()
    replaced = others.put_back()
    return ImportReport(
        changes,
        tuple(clashes(board)),
        (*screenplay.warnings, *capped(merge.warnings), *replaced),
        columns=screenplay.columns,
        sheets=screenplay.sheets,
    )


class _Merge:
    def __init__(
        self, board: Board, screenplay: Screenplay, frames: Frames, corrections: Mapping[int, UUID | None]
    ) -> None:
        self.board, self.drafts, self.frames = board, screenplay.scenes, frames
        self.pairer = Pairer(board, self.drafts, corrections)
        self.restorable = set(corrections.values()).difference(board.order)
        self.cells = Cells(
            usual_frames=frames(TRANSITION_SECONDS), lossy=screenplay.lossy, actor=actor_name()
        )
        self.warnings: list[Notice] = self.cells.warnings
        self.labeller = Labeller(board, self.cells)
        self.before = {key: _state(entry) for key, entry in (board.scenes | board.shots).items()}
        self.shown = [shot for key in board.order for shot in board.shot_order[key]]
        #: For each scene of the list, its shots on the board.
        self.shots: list[list[Entry]] = []
        #: The scenes that are added as a long list runs on.
        self.parts: list[Entry] = []
        #: The records of which the list says something new.
        self.touched: set[UUID] = set()

    def run(self) -> Changes:
        scenes: list[Entry] = []
        for index, draft in enumerate(self.drafts):
            scenes.append(self._scene(index, draft, scenes))
            self.shots.append(self._shots(index, draft, scenes[-1]))
        self.labeller.finish()
        self._warn_of_the_rest()

        changes, live = Changes(), set(self.board.order)
        for index, scene in enumerate(scenes):
            change = self._change(index, scene)
            if scene.id not in self.before:
                group = changes.added
            elif scene.id in self.restorable:
                group = changes.restored
            elif self._live_parts(scene)[0].id not in live:
                group = changes.deleted
            elif change.shots.added or change.shots.changed or scene.id in self.touched:
                group = changes.changed
            else:
                group = changes.unchanged
            group.append(change)
        for part in self.parts:
            change = SceneChange(part.id, 0, part.values["slugline"], part.label)
            change.shots.added = len(self.board.shot_order[part.id])
            changes.added.append(change)
        return changes

    def _scene(self, index: int, draft: ScriptScene, earlier: list[Entry]) -> Entry:
        board, values = self.board, draft_scene(replace(draft, shots=()), self.frames).fields
        row = draft.row or Row()
        if scene := self.pairer.scenes.get(index):
            if row.revision and not row.id:  # The Scene ID column is gone, but its shots have found it.
                row = replace(row, id=str(scene.id))
            if "slugline" in row.stated and row.id != str(scene.id):
                keep_heading(scene, draft.slugline)
            if self.cells.merge(scene, values, row):
                self.touched.add(scene.id)
        elif len(found := self.pairer.shots[index]) == len(draft.shots) and (home := found[0].scene):
            return board.scenes[home]  # Its shots are all in other scenes, so it needs none of its own.
        else:
            scene = Entry(values)
            board.scenes[scene.id] = scene
            remember(scene, draft.row)
            scene.listed["summary"] = digest(scene.listed["guessed"].pop("description", ""))
        if scene.id not in self.before or scene.id in self.restorable:
            scene.omitted = False
            board.order.insert(self._place(index, earlier), scene.id)
        if row.id != str(scene.id):
            self.labeller.number(scene, draft.number)
            if scene.id not in self.before or "heading" in scene.listed:
                scene.listed["heading"] = heading_key(draft)
        return scene

    def _place(self, index: int, earlier: list[Entry]) -> int:
        """Between its neighbours in the list, and by its number among the scenes that the list lacks."""
        places = {key: at for at, key in enumerate(self.board.order)}
        follows = next((places[scene.id] + 1 for scene in reversed(earlier) if scene.id in places), None)
        start, number = follows or 0, self.drafts[index].number or ""
        later = (scene.id for at, scene in self.pairer.scenes.items() if scene and at > index)
        end = min((places[key] for key in later if places.get(key, -1) >= start), default=len(places))
        if not number.isdecimal():
            return end if follows is None else follows
        labels = ((at, self.board.scenes[self.board.order[at]].label) for at in range(start, end))
        return next((at for at, label in labels if label.isdecimal() and int(label) > int(number)), end)

    def _shots(self, index: int, draft: ScriptScene, scene: Entry) -> list[Entry]:
        board, found, run = self.board, self.pairer.shots[index], self._live_parts(scene)
        home, order = run[0], board.shot_order[run[0].id]
        place = next(
            (order.index(shot.id) for _, shot in sorted(found.items()) if shot.id in order), len(order)
        )
        shots = []
        for at, (row, fields) in enumerate(
            zip(draft.shots, draft_scene(draft, self.frames).shots, strict=True)
        ):
            values = self._values(row, fields)
            if row.row and row.row.id == str(scene.id):
                self._stand_in(scene, values, row.row)
                continue
            if shot := found.get(at):
                self._update(shot, values, row.row or Row())
                home = next((part for part in run if part.id == shot.scene and board.lists(shot)), home)
                order = board.shot_order[home.id]
            else:
                at_the_end = home is run[-1] and place == len(order) >= limits.SHOTS_PER_PART
                if at_the_end and len(draft.shots) > limits.SHOTS_PER_SCENE and home.id in board.order:
                    run.append(home := self._next_part(scene, home, values["description"]))
                    order, place = board.shot_order[home.id], 0
                shot = Entry(values, scene=home.id)
                board.shots[shot.id] = shot
                remember(shot, row.row)
                order.insert(place, shot.id)
            place = order.index(shot.id) + 1 if shot.id in order else place
            self.labeller.label(shot, row, draft.number or scene.label)
            shots.append(shot)
        return shots

    def _live_parts(self, scene: Entry) -> list[Entry]:
        """Of a scene and those in which it runs on, the ones that are not deleted, or else the scene."""
        run = (scene, *self.pairer.parts.get(scene.id, ()))
        return [part for part in run if part.id in self.board.order] or [scene]

    def _next_part(self, scene: Entry, full: Entry, description: str) -> Entry:
        number = 2 + len(self.pairer.parts.get(scene.id, ())) + len(self.parts)
        heading = f"{scene.values['slugline'][: limits.LINE_LENGTH - 10]} ({number})"
        part = Entry(scene.values | {"slugline": heading, "description": description})
        part.listed = {"part_of": str(scene.id), "summary": digest(description)}
        self.board.scenes[part.id] = part
        self.board.order.insert(self.board.order.index(full.id) + 1, part.id)
        self.parts.append(part)
        return part

    def _values(self, shot: ScriptShot, fields: dict[str, Any]) -> dict[str, Any]:
        row = shot.row or Row()
        values = fields | {"direction": shot.direction, "notes": shot.notes}
        values["transition_frames"] = row.transition_frames
        values["fade_in_frames"] = row.fade_in_frames or fields["fade_in_frames"]
        if row.timecode:
            seconds, frames = row.timecode
            values["duration_frames"] = min(max(seconds * self.frames(1) + frames, 1), limits.SHOT_FRAMES)
        return values

    def _update(self, shot: Entry, values: dict[str, Any], row: Row) -> None:
        assert shot.scene
        scene = self.board.scenes[shot.scene]
        # The reader fills an empty cell with a guess, which is only for a shot that is new.
        values = values | {name: _blank(values[name]) for name in row.blank if name in values}
        borrowed = self.before.get(scene.id, scene.values)["description"]
        if self.cells.merge(shot, values, row, borrowed=borrowed):
            self.touched.add(shot.id)
            if not self.board.lists(shot):
                message = f"Shot {shot.label} is deleted or merged. Restore it to see this row's edits."
                self.warnings.append(row.notice(message))
        if "scene" in row.edited and row.id == str(shot.id):
            self.labeller.scene_cell(shot, row)

    def _stand_in(self, scene: Entry, values: dict[str, Any], row: Row) -> None:
        """An export has a row for a scene with no shots."""
        own = {name: values[name] for name in ("description", "characters")}
        own |= {name: _blank(own[name]) for name in row.blank if name in own}
        if self.cells.merge(scene, own, row):
            self.touched.add(scene.id)
        if set(row.edited) - {*own, "slugline"}:
            message = (
                f"Scene {scene.label} has no shots, so only its heading, action and characters were read. "
                "To make this row a shot, clear its Shot ID."
            )
            self.warnings.append(row.notice(message))

    def _warn_of_the_rest(self) -> None:
        """Where the list differs from the board in ways that it doesn't change."""
        rows = [shot.row for draft in self.drafts for shot in draft.shots if shot.row]
        if not rows or not self.shown:
            return
        known = set(map(str, self.before))
        if strangers := [row for row in rows if row.id and row.id not in known]:
            message = f"Rows whose Shot ID is not one of this issue's go by their labels: {len(strangers):,}."
            self.warnings.append(strangers[0].notice(message))
        places = {key: at for at, key in enumerate(self.shown)}
        listed = {shot.id: places[shot.id] for shots in self.shots for shot in shots if shot.id in places}
        if rest := [self.board.shots[key].label for key in self.shown if key not in listed]:
            some = ", ".join(rest[:10]) + (f" and {len(rest) - 10:,} more" if rest[10:] else "")
            self.warnings.append(
                Notice(0, f"Shots that are not in the list stay on the board: {some}.", "list")
            )
        if moved(listed):
            message = "The rows are not in the board's order. A list moves no shot."
            self.warnings.append(Notice(0, message, "list"))

    def _change(self, index: int, scene: Entry) -> SceneChange:
        former = self.before.get(scene.id, {"slugline": "", "label": ""})
        change = SceneChange(
            scene.id, index, scene.values["slugline"], scene.label, former["slugline"], former["label"]
        )
        counts = Counter[str]()
        if scene.id in self.before:
            change.texts += self._texts("scene", scene)
        parts = {part.id for part in self.parts}
        for shot in (shot for shot in self.shots[index] if shot.scene not in parts):
            texts = list(self._texts("shot", shot)) if scene.id in self.before else []
            change.texts += texts
            is_new = shot.id not in self.before
            counts["added" if is_new else "changed"] += is_new or bool(texts) or shot.id in self.touched
        change.shots = replace(change.shots, **counts)
        return change

    def _texts(self, kind: str, entry: Entry) -> Iterator[TextChange]:
        if entry.id not in self.before:
            for name in ("description", "dialogue"):
                if text := as_text(entry.values[name]):
                    yield TextChange(kind, entry.label, name, None, text)
            return
        for name, value in _state(entry).items():
            if (was := self.before[entry.id][name]) != value and (kind, name) != ("scene", "label"):
                yield TextChange(kind, entry.label, name, cell_text(name, was), cell_text(name, value))


def _state(entry: Entry) -> dict[str, Any]:
    return {"label": entry.label, **entry.values}


def _blank(value: Any) -> Any:
    return type(value)() if isinstance(value, str | list) else None
