"""CSV files made for Excel, in which people's text stays text."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.options import DELIMITERS
from storyboards.importers.lists.revision import FORMULA

#: Excel holds 32,767 UTF-16 units in a cell, and spills any more over the rows below.
_CELL_UNITS = 32_000


def write_sheet(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[tuple[str, Sequence[str]]],
    delimiter: str,
    monitor: Monitor,
) -> None:
    """Each row is the name that a warning would give it, and its cells."""
    lines, overlong = [], []
    for name, texts in rows:
        cells = [_pieces(text) for text in texts]
        rest = [piece for pieces in cells for piece in pieces[1:]]
        lines.append([*(pieces[0] for pieces in cells), *rest])
        overlong += [name] if rest else []
    width = max(map(len, [columns, *lines]))
    # Without the byte order mark, Excel reads the file in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=DELIMITERS[delimiter])
        writer.writerow([*columns, *(f"Continued {n + 1}" for n in range(width - len(columns)))])
        writer.writerows([*map(inert, line), *[""] * (width - len(line))] for line in lines)
    warn_of(monitor, "Text that is too long for one cell goes on in the last columns", overlong)


def _pieces(text: str) -> list[str]:
    length = _CELL_UNITS if max(text, default="") <= "\uffff" else _CELL_UNITS // 2
    return [text[start : start + length] for start in range(0, len(text), length)] or [""]


def inert(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text
