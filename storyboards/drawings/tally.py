"""What an import does to each scene, in the form of a draft's report."""

from collections.abc import Iterator
from uuid import UUID

from storyboards.revisions.board import Board, Entry
from storyboards.revisions.merging import WRITTEN
from storyboards.revisions.report import Changes, SceneChange, ShotCounts, TextChange
from storyboards.revisions.wording import as_text


class Tally:
    def __init__(self, board: Board) -> None:
        """Notes the board as it is before the merge."""
        self.board = board
        self._before = {key: dict(entry.values) for key, entry in (board.scenes | board.shots).items()}
        self._indexes: dict[UUID, int] = {}
        self._named: set[UUID] = set()
        self._changed: set[UUID] = set()
        self._moved: set[UUID] = set()

    def note(self, scene: Entry, index: int) -> None:
        """The scene is that of the group with this index."""
        self._indexes[scene.id] = index

    def named(self, shot: Entry) -> None:
        self._named.add(shot.id)

    def changed(self, entry: Entry) -> None:
        self._changed.add(entry.id)

    def moved(self, entry: Entry) -> None:
        self._moved.add(entry.id)

    def changes(self) -> Changes:
        """Scenes that the import has nothing for are in no list."""
        board, changes = self.board, Changes()
        live = dict.fromkeys(board.order)
        for key in live | self._indexes:
            scene, shots = board.scenes[key], board.shot_order[key]
            if key not in self._indexes and self._named.isdisjoint(shots):
                continue
            old = [shot for shot in shots if shot in self._before]
            change = SceneChange(key, self._indexes.get(key), scene.values["slugline"], scene.label)
            change.shots = ShotCounts(
                added=len(shots) - len(old),
                changed=len(self._changed.intersection(old)),
                moved=len(self._moved.intersection(old)),
            )
            if key not in self._before:
                changes.added.append(change)
                continue
            change.former_slugline, change.former_label = self._before[key]["slugline"], scene.label
            change.texts += self._texts("scene", scene)
            change.texts += (text for shot in old for text in self._texts("shot", board.shots[shot]))
            is_changed = key in self._changed or change.shots != ShotCounts()
            kind = (
                changes.deleted if key not in live else changes.changed if is_changed else changes.unchanged
            )
            kind.append(change)
            if key in self._moved:
                changes.moved.append(change)
        return changes

    def _texts(self, kind: str, entry: Entry) -> Iterator[TextChange]:
        for name in (*WRITTEN, "notes", "duration_frames"):
            if (before := self._before[entry.id].get(name)) != (after := entry.values.get(name)):
                yield TextChange(kind, entry.label, name, as_text(before), as_text(after))
