"""The shot list, as a CSV file made for Excel."""

import csv
import re
from pathlib import Path

from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.options import DELIMITERS, ExportOptions
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.exporters.timecode import rate_name, timecode

COLUMNS = (
    *("Scene", "Heading", "Shot", "Size", "Direction", "Characters", "Action", "Dialogue"),
    *("Frames", "Seconds", "Start frame", "In", "Out", "FPS", "Take", "Shot ID", "Scene ID"),
)
#: Excel holds 32,767 UTF-16 units in a cell, and spills any more over the rows below.
_CELL_UNITS = 32_000
#: A spreadsheet skips blanks to find the sign, and in East Asia takes the full-width signs too.
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    # Excel expects semicolons exactly where it expects decimal commas.
    point = "," if options.delimiter == "semicolon" else "."
    rows, overlong = [], []
    for scene in tracked(board.scenes, monitor):
        for shot in scene.shots:
            cells = [_pieces(text) for text in _row(board, scene, shot, point)]
            rest = [piece for pieces in cells for piece in pieces[1:]]
            rows.append([*(pieces[0] for pieces in cells), *rest])
            overlong += [shot.label] if rest else []
    width = max(map(len, rows))
    # Without the byte order mark, Excel reads the file in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=DELIMITERS[options.delimiter])
        writer.writerow([*COLUMNS, *(f"Continued {n + 1}" for n in range(width - len(COLUMNS)))])
        writer.writerows([*map(_inert, row), *[""] * (width - len(row))] for row in rows)
    warn_of(monitor, "Text that is too long for one cell goes on in the last columns", overlong)
    warn_of(monitor, "There is no take", [shot.label for shot in board.shots if not shot.picture])


def _row(board: Board, scene: BoardScene, shot: BoardShot, point: str) -> tuple[str, ...]:
    return (
        scene.label,
        scene.slugline,
        shot.label,
        shot.size,
        shot.direction,
        ", ".join(shot.characters),
        shot.action,
        "\n".join(map(str, shot.dialogue)),
        str(shot.frames),
        f"{float(shot.frames / board.rate):.2f}".replace(".", point),
        str(shot.start),
        timecode(shot.start, board.rate),
        timecode(shot.start + shot.frames, board.rate),
        rate_name(board.rate).replace(".", point),
        str(shot.picture.take_id) if shot.picture else "Not rendered",
        str(shot.id),
        str(scene.id),
    )


def _pieces(text: str) -> list[str]:
    length = _CELL_UNITS if max(text, default="") <= "\uffff" else _CELL_UNITS // 2
    return [text[start : start + length] for start in range(0, len(text), length)] or [""]


def _inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
