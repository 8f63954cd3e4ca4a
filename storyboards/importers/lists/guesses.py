"""Warnings for a list, in which one guess may hold for hundreds of rows."""

from storyboards.importers.lists.tables import Line
from storyboards.importers.screenplay import Notice

_ROWS_NAMED = 8


class Guesses:
    def __init__(self) -> None:
        self._kinds: dict[str, tuple[str, dict[int, Line]]] = {}

    def add(self, line: Line, message: str, *, kind: str = "") -> None:
        """Those of one `kind`, or with the same message, make one warning."""
        self._kinds.setdefault(kind or message, (message, {}))[1][line.index] = line

    def notices(self) -> list[Notice]:
        return [_notice(message, *lines.values()) for message, lines in self._kinds.values()]


def _notice(message: str, first: Line, *others: Line) -> Notice:
    if others:
        rows = ", ".join(line.place.rpartition(" ")[2] for line in others[:_ROWS_NAMED])
        more = f" and {len(others) - _ROWS_NAMED:,} more" if others[_ROWS_NAMED:] else ""
        message += f" Likewise in row{'s' if others[1:] else ''} {rows}{more}."
    return first.notice(message)
