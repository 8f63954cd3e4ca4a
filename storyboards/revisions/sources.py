"""Where each open conflict came from. An import renews or drops only those that its own kind raised."""

from enum import StrEnum

from storyboards.importers.screenplay import Notice
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.wording import as_text


class Source(StrEnum):
    SCRIPT = "script"
    LIST = "list"
    DRAWINGS = "drawings"


def source_of(entry: Entry, name: str) -> Source:
    return Source(entry.conflict_sources.get(name, Source.SCRIPT))


class OtherConflicts:
    def __init__(self, board: Board, source: Source) -> None:
        """Takes other sources' conflicts off the board, for the length of a merge."""
        self.board, self.source = board, source
        self._held = []
        for entry in (*board.scenes.values(), *board.shots.values()):
            for name in sorted(entry.conflicts):
                if (other := source_of(entry, name)) is not source:
                    self._held.append((entry, name, entry.conflicts.pop(name), other))
                    entry.worked_on = True

    def put_back(self) -> list[Notice]:
        """A field has room for one, so the warnings quote those that had to give way."""
        for entry in (*self.board.scenes.values(), *self.board.shots.values()):
            own = () if self.source is Source.SCRIPT else entry.conflicts
            entry.conflict_sources = dict.fromkeys(own, self.source.value)
        notices = []
        for entry, name, value, source in self._held:
            if value in ((entry.unscripted | entry.values).get(name), entry.conflicts.get(name, ...)):
                continue
            if name in entry.conflicts:
                message = f"This conflict replaces an open one, in which the {source} had “{as_text(value)}”."
                notices.append(Notice(0, message, f"{'shot' if entry.scene else 'scene'} {entry.label}"))
            else:
                entry.conflicts[name] = value
                entry.conflict_sources |= {} if source is Source.SCRIPT else {name: source.value}
        return notices
