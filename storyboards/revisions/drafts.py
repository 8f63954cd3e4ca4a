"""Merge a whole draft into a board."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
from storyboards.revisions.board import CUT, Board, Entry
from storyboards.revisions.labelling import relabel
from storyboards.revisions.merging import is_artists_work, merge_guesses, merge_order, merge_text, moved
from storyboards.revisions.pairing import Fields, pair_scenes, pair_shots
from storyboards.revisions.report import Changes, Clash, ImportReport, SceneChange, ShotCounts


def merge_draft(
    board: Board,
    screenplay: Screenplay,
    *,
    frames: Callable[[float], int],
    corrections: Mapping[int, UUID | None] | None = None,
) -> ImportReport:
    """Change `board` in place. `corrections` maps a scene's index in the draft to its id, or to None."""
    drafts = [
        (_scene_fields(scene), [_shot_fields(shot, frames) for shot in scene.shots])
        for scene in screenplay.scenes
    ]
    changes = _Merge(board, corrections or {}).run(drafts, [scene.number for scene in screenplay.scenes])
    return ImportReport(changes, tuple(_clashes(board)), screenplay.warnings)


class _Merge:
    def __init__(self, board: Board, corrections: Mapping[int, UUID | None]) -> None:
        self.board = board
        self.corrections = corrections
        self.changes = Changes()
        self.live = set(board.order)
        self.leaving: set[UUID] = set()
        #: Shots by the scene that the writer put them in, wherever an artist has moved them.
        self.shots_of: defaultdict[UUID, list[Entry]] = defaultdict(list)
        for shot in board.shots.values():
            if shot.script:
                self.shots_of[UUID(shot.script["scene"])].append(shot)

    def run(self, drafts: list[tuple[Fields, list[Fields]]], numbers: list[str | None]) -> Changes:
        board = self.board
        numbered = [
            ({**scene, "number": n}, shots) for (scene, shots), n in zip(drafts, numbers, strict=True)
        ]
        pairs = pair_scenes(board, numbered, shots_of=self.shots_of, corrections=self.corrections)
        shifted = _shifted(pairs) & self.live
        self._cut_scenes(kept={scene.id for scene in pairs.values()})

        order, renumbered = [], {}
        for index, ((fields, shots), number) in enumerate(zip(drafts, numbers, strict=True)):
            scene = pairs.get(index) or _new(fields, board.scenes)
            change = self._merge_scene(scene, index, fields, shots, added=index not in pairs)
            if number and number != scene.script.get("number"):
                renumbered[scene.id] = number
            scene.script["number"] = number
            order.append(scene.id)
            if scene.id in shifted:
                self.changes.moved.append(change)
        placed = {change.id for change in self.changes.added + self.changes.restored if change.id} | shifted
        board.order = merge_order(board.order, order, placed=placed, removed=self.leaving)

        relabel(board, renumbered)
        for group in vars(self.changes).values():
            for change in group:
                change.label = board.scenes[change.id].label
        return self.changes

    def _cut_scenes(self, kept: set[UUID]) -> None:
        places = {key: index for index, key in enumerate(self.board.order)}
        for scene in sorted(self.board.scenes.values(), key=lambda scene: places.get(scene.id, -1)):
            if scene.id not in kept and _cut(
                scene, listed=scene.id in self.live, spared=bool(scene.script.get("adopted"))
            ):
                self.leaving.add(scene.id)
                heading = scene.values["slugline"]
                self.changes.omitted.append(SceneChange(scene.id, None, heading, "", heading, scene.label))

    def _merge_scene(
        self, scene: Entry, index: int, fields: Fields, shots: list[Fields], *, added: bool
    ) -> SceneChange:
        former = "" if added else scene.values["slugline"]
        change = SceneChange(scene.id, index, fields["slugline"], "", former, scene.label)
        returns = scene.omitted or (index in self.corrections and scene.id not in self.live)
        _take_up(scene, index)
        rewritten = merge_text(scene, fields)
        change.shots = self._merge_shots(scene, shots)
        if rewritten := rewritten or change.shots != ShotCounts():
            merge_guesses(scene, fields)

        if added:
            self.changes.added.append(change)
        elif returns:
            self.changes.restored.append(change)
        elif scene.id not in self.live:
            self.changes.deleted.append(change)
        else:
            (self.changes.changed if rewritten else self.changes.unchanged).append(change)
        return change

    def _merge_shots(self, scene: Entry, drafts: list[Fields]) -> ShotCounts:
        board, counts = self.board, ShotCounts()
        listed, scripted = board.shot_order[scene.id], self.shots_of[scene.id]
        pairs = pair_shots(
            scripted, [board.shots[key] for key in listed if not board.shots[key].script], drafts
        )
        placed = _shifted(pairs).intersection(listed)
        counts.moved = len(placed)

        kept = {shot.id for shot in pairs.values()}
        for shot in (shot for shot in scripted if shot.id not in kept and shot.in_last_draft):
            host = self._list_of(shot)
            counts.omitted += shot.id in host
            if _cut(shot, listed=shot.id in host, spared=is_artists_work(shot)):
                host.remove(shot.id)

        order = []
        for index, fields in enumerate(drafts):
            shot = pairs.get(index) or _new(fields, board.shots)
            order.append(shot.id)
            counts.added += index not in pairs
            counts.restored += shot.omitted
            # A shot that an artist lent to a scene which is now cut comes home.
            stranded = shot.scene in self.leaving and shot.id in self._list_of(shot)
            if stranded:
                self._list_of(shot).remove(shot.id)
            if stranded or shot.omitted or index not in pairs:
                shot.scene = scene.id
                placed.add(shot.id)
            _take_up(shot, index)
            shot.script["scene"] = str(scene.id)
            if merge_text(shot, fields):
                merge_guesses(shot, fields)
                counts.changed += 1
        board.shot_order[scene.id] = merge_order(listed, order, placed=placed, removed=())
        return counts

    def _list_of(self, shot: Entry) -> list[UUID]:
        assert shot.scene
        return self.board.shot_order[shot.scene]


def _new(fields: Fields, entries: dict[UUID, Entry]) -> Entry:
    entry = Entry(values=dict(fields), script=dict(fields))
    entries[entry.id] = entry
    return entry


def _take_up(entry: Entry, index: int) -> None:
    """Record that the draft has this entry."""
    if not entry.script:
        entry.script["adopted"] = True
    entry.script["index"] = index
    entry.script.pop("cut", None)
    entry.conflicts.pop(CUT, None)
    entry.omitted = False


def _cut(entry: Entry, *, listed: bool, spared: bool) -> bool:
    """Record that the draft lacks this entry, and return whether it leaves the board.

    Only the draft that drops it counts, so one that an artist has restored since then stays.
    """
    if not entry.in_last_draft:
        return False
    entry.script["cut"] = True
    if listed and spared:
        entry.conflicts[CUT] = True
    entry.omitted = listed and not spared
    return entry.omitted


def _shifted(pairs: Mapping[int, Entry]) -> set[UUID]:
    return moved(
        {entry.id: entry.script["index"] for _, entry in sorted(pairs.items()) if entry.in_last_draft}
    )


def _clashes(board: Board) -> Iterator[Clash]:
    for scene in (board.scenes[key] for key in board.order):
        for entry in (scene, *(board.shots[key] for key in board.shot_order[scene.id])):
            kind, heading = "scene" if entry is scene else "shot", scene.values["slugline"]
            for name, theirs in sorted(entry.conflicts.items()):
                mine = entry.values.get(name, False)
                yield Clash(kind, entry.id, scene.id, entry.label, heading, name, mine, theirs)


def _scene_fields(scene: ScriptScene) -> dict[str, Any]:
    return {"slugline": scene.slugline, "description": scene.description, "characters": [*scene.characters]}


def _shot_fields(shot: ScriptShot, frames: Callable[[float], int]) -> dict[str, Any]:
    return {
        "description": shot.description,
        "dialogue": [asdict(speech) for speech in shot.dialogue],
        "size": shot.size,
        "characters": list(shot.characters),
        "duration_frames": frames(shot.seconds),
    }
