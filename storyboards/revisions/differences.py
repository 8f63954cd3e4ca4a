"""The details of a report, which are read off the board before and after the merge."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from storyboards.revisions.board import STATED, Board, Entry
from storyboards.revisions.merging import WRITTEN, is_artists_work
from storyboards.revisions.report import Changes, TextChange, Work
from storyboards.revisions.wording import as_text


class Differences:
    def __init__(self, board: Board) -> None:
        """Notes the board as it is before the merge."""
        self.board = board
        entries = (*board.scenes.values(), *board.shots.values())
        self.values = {entry.id: dict(entry.values) for entry in entries}
        self.omitted = {shot.id for shot in board.shots.values() if shot.omitted}

    def add_to(self, changes: Changes) -> None:
        board = self.board
        shots_of: defaultdict[str, list[Entry]] = defaultdict(list)
        scripted = (shot for shot in board.shots.values() if shot.origin)
        for shot in sorted(scripted, key=lambda shot: (shot.origin["index"], not shot.omitted, shot.label)):
            shots_of[shot.origin["scene"]].append(shot)

        for change in changes.changed + changes.restored + changes.deleted:
            assert change.id
            change.texts += self._rewritten("scene", board.scenes[change.id])
            change.texts += (text for shot in shots_of[str(change.id)] for text in self._of_shot(shot))
        for change in changes.omitted:
            assert change.id
            change.work += self._work(change.id)

    def _of_shot(self, shot: Entry) -> Iterator[TextChange]:
        was_there = shot.id in self.values and shot.id not in self.omitted
        if was_there and not shot.omitted:
            yield from self._rewritten("shot", shot)
        elif was_there or not shot.omitted:
            for name in WRITTEN:
                if text := as_text(shot.values.get(name, "")):
                    sides = (text, None) if was_there else (None, text)
                    yield TextChange("shot", shot.label, name, *sides)

    def _rewritten(self, kind: str, entry: Entry) -> Iterator[TextChange]:
        for name in (*WRITTEN, *STATED):
            if (before := self.values[entry.id].get(name)) != (after := entry.values.get(name)):
                yield TextChange(kind, entry.label, name, as_text(before), as_text(after))

    def _work(self, scene_id: UUID) -> Iterator[Work]:
        scene = self.board.scenes[scene_id]
        for entry in (scene, *(self.board.shots[key] for key in self.board.shot_order[scene_id])):
            if is_artists_work(entry):
                yield Work("scene" if entry is scene else "shot", entry.id, entry.label)
