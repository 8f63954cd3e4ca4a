"""Merge a whole draft into a board."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from uuid import UUID

from storyboards.importers.lists.revision import digest
from storyboards.importers.screenplay import TRANSITION_SECONDS, Screenplay, ScriptScene
from storyboards.revisions.board import CUT, Board, DraftScene, Entry
from storyboards.revisions.differences import Differences
from storyboards.revisions.labelling import relabel
from storyboards.revisions.merging import (
    is_artists_work,
    merge_guesses,
    merge_order,
    merge_stated,
    merge_text,
    moved,
)
from storyboards.revisions.pairing import Fields, Pairing, pair
from storyboards.revisions.poses import merge_pose, with_same_listener
from storyboards.revisions.recuts import Recuts
from storyboards.revisions.report import Changes, Clash, ImportReport, SceneChange, ShotCounts
from storyboards.revisions.sources import OtherConflicts, Source, source_of
from storyboards.revisions.typography import forget_folds, same


def merge_draft(
    board: Board,
    screenplay: Screenplay,
    *,
    frames: Callable[[float], int],
    corrections: Mapping[int, UUID | None] | None = None,
) -> ImportReport:
    """Change `board` in place. `corrections` maps a scene's index in the draft to its id, or to None."""
    drafts = [draft_scene(scene, frames) for scene in screenplay.scenes]
    differences, others = Differences(board), OtherConflicts(board, Source.SCRIPT)
    try:
        changes = _Merge(board, corrections or {}).run(drafts)
    finally:
        forget_folds()
    differences.add_to(changes)
    warnings = (*screenplay.warnings, *others.put_back())
    return ImportReport(changes, tuple(clashes(board)), warnings)


class _Merge:
    def __init__(self, board: Board, corrections: Mapping[int, UUID | None]) -> None:
        self.board = board
        self.corrections = corrections
        self.changes = Changes()
        self.live = set(board.order)
        self.leaving: set[UUID] = set()

    def run(self, drafts: list[DraftScene]) -> Changes:
        board, changes = self.board, self.changes
        shown = self.live.union(*(board.shot_order[key] for key in board.order))
        recuts = Recuts(board)
        pairings = pair(board, drafts, self.corrections)
        matched = [pairing.scene for pairing in pairings if pairing.scene]
        shifted = _shifted(matched) & self.live
        self._cut_scenes(kept={scene.id for scene in matched})

        order, renumbered = [], {}
        for index, (draft, pairing) in enumerate(zip(drafts, pairings, strict=True)):
            scene = pairing.scene or _new(draft.fields, board.scenes)
            change = self._merge_scene(scene, index, draft, pairing)
            if draft.number and draft.number != scene.script.get("number"):
                renumbered[scene.id] = draft.number
            scene.script |= {"number": draft.number, "opening": draft.opening}
            order.append(scene.id)
            if scene.id in shifted:
                changes.moved.append(change)
        placed = shifted | {change.id for change in changes.added + changes.restored if change.id}
        board.order = merge_order(board.order, order, placed=placed, removed=self.leaving)

        absorbed = recuts.finish()
        for change in changes.changed + changes.restored + changes.deleted:
            change.shots.added -= absorbed[change.id]
            change.shots.changed += absorbed[change.id]
        relabel(board, renumbered, shown=shown)
        for group in vars(changes).values():
            for change in group:
                change.label = board.scenes[change.id].label
        return changes

    def _cut_scenes(self, kept: set[UUID]) -> None:
        places = {key: index for index, key in enumerate(self.board.order)}
        for scene in sorted(self.board.scenes.values(), key=lambda scene: places.get(scene.id, -1)):
            by_hand = bool(scene.script.get("adopted"))
            if scene.id not in kept and _cut(scene, listed=scene.id in self.live, spared=by_hand):
                self.leaving.add(scene.id)
                heading = scene.values["slugline"]
                self.changes.omitted.append(SceneChange(scene.id, None, heading, "", heading, scene.label))

    def _merge_scene(self, scene: Entry, index: int, draft: DraftScene, pairing: Pairing) -> SceneChange:
        former = scene.values["slugline"] if pairing.scene else ""
        change = SceneChange(scene.id, index, draft.fields["slugline"], "", former, scene.label)
        returns = scene.omitted or (index in self.corrections and scene.id not in self.live)
        _take_up(scene, index)
        loses = any(map(self.board.lists, pairing.dropped))
        hidden = bool(pairing.scene) and not returns and scene.id not in self.live
        change.shots = self._merge_shots(scene, draft, pairing, hidden=hidden)
        rewritten = merge_text(scene, draft.fields) or change.shots != ShotCounts() or loses
        if rewritten:
            merge_guesses(scene, draft.fields)

        if not pairing.scene:
            self.changes.added.append(change)
        elif returns:
            self.changes.restored.append(change)
        elif hidden:
            self.changes.deleted.append(change)
        else:
            (self.changes.changed if rewritten else self.changes.unchanged).append(change)
        return change

    def _merge_shots(self, scene: Entry, draft: DraftScene, pairing: Pairing, *, hidden: bool) -> ShotCounts:
        """A `hidden` scene stays deleted, so no artist's shot is moved into it."""
        counts, home = ShotCounts(), str(scene.id)
        listed = self.board.shot_order[scene.id]
        own = (shot for _, shot in sorted(pairing.shots.items()) if shot.script.get("scene") == home)
        placed = _shifted(own).intersection(listed)
        counts.moved = len(placed)

        for shot in pairing.dropped:
            if _cut(shot, listed=self.board.lists(shot), spared=is_artists_work(shot)):
                self._list_of(shot).remove(shot.id)
                counts.omitted += 1

        order, new_action = [], not same(scene.script.get("description", ""), draft.fields["description"])
        for index, fields in enumerate(draft.shots):
            shot = pairing.shots.get(index) or _new(fields, self.board.shots)
            order.append(shot.id)
            counts.added += shot.scene is None
            counts.restored += shot.omitted
            if arrives := self._is_leaving(shot, home) and not (hidden and is_artists_work(shot)):
                self._list_of(shot).remove(shot.id)
                counts.moved += 1
            if arrives or shot.omitted or shot.scene is None:
                shot.scene = scene.id
                placed.add(shot.id)
            _take_up(shot, index)
            shot.script["scene"] = home
            if rewritten := merge_text(shot, fields if new_action else with_same_listener(shot, fields)):
                merge_guesses(shot, fields)
            reposed = new_action and merge_pose(shot, fields)
            counts.changed += merge_stated(shot, fields, rewritten=rewritten) or rewritten or reposed
        self.board.shot_order[scene.id] = merge_order(listed, order, placed=placed, removed=())
        return counts

    def _is_leaving(self, shot: Entry, home: str) -> bool:
        """Whether the writer has moved the shot to `home`, or an artist had lent it to a scene now cut."""
        if not self.board.lists(shot):
            return False
        return shot.scene in self.leaving or str(shot.scene) == shot.script.get("scene") != home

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
        entry.script |= {"adopted": True} | _filled_in(entry)
    entry.script["index"] = index
    entry.script.pop("cut", None)
    entry.conflicts.pop(CUT, None)
    entry.omitted = False


def _filled_in(entry: Entry) -> dict[str, str]:
    """The texts that a shot list left to its reader. Nobody wrote them, so the script's take their place."""
    guessed = entry.listed.get("guessed", {})
    texts = {name: guessed[name] for name in ("slugline", "description") if name in guessed}
    if "summary" in entry.listed and entry.listed["summary"] == digest(entry.values["description"]):
        texts["description"] = entry.values["description"]
    return texts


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


def _shifted(entries: Iterable[Entry]) -> set[UUID]:
    """Those that the writer has moved. `entries` is in the new draft's order."""
    return moved({entry.id: entry.script["index"] for entry in entries if entry.in_last_draft})


def clashes(board: Board) -> Iterator[Clash]:
    for scene in (board.scenes[key] for key in board.order):
        for entry in (scene, *(board.shots[key] for key in board.shot_order[scene.id])):
            kind, heading = "scene" if entry is scene else "shot", scene.values["slugline"]
            for name, theirs in sorted(entry.conflicts.items()):
                mine = (entry.unscripted | entry.values).get(name, False)
                source = source_of(entry, name).value
                yield Clash(kind, entry.id, scene.id, entry.label, heading, name, mine, theirs, source)


def draft_scene(scene: ScriptScene, frames: Callable[[float], int]) -> DraftScene:
    fields = {"slugline": scene.slugline, "description": scene.description, "characters": [*scene.characters]}
    shots = [
        {
            "description": shot.description,
            "dialogue": [dict(vars(speech)) for speech in shot.dialogue],
            "size": shot.size,
            "characters": list(shot.characters),
            "pose": shot.pose,
            "duration_frames": frames(shot.seconds),
            "lens": shot.lens,
            "angle": shot.angle,
            "movement": shot.movement,
            "sound": shot.sound,
            "transition": shot.transition,
            "fade_in_frames": frames(TRANSITION_SECONDS) if shot.fades_in else None,
            # A voice that opens the script has only the first heading for a picture.
            "cutaway": index < scene.opening_shots and shot.description != scene.slugline,
        }
        for index, shot in enumerate(scene.shots)
    ]
    return DraftScene(fields, shots, scene.number, scene.opening_shots)
