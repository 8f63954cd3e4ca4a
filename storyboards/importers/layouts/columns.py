"""Two speeches that are typed side by side."""

import re

from storyboards.importers.cues import is_cue
from storyboards.importers.elements import guessed
from storyboards.importers.markup import Line, plain
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

_RUN = re.compile(r"\S+(?: {1,2}\S+)*")


def split_columns(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    found: list[list[Line]] = []
    guesses: list[tuple[int, str]] = []
    for block in blocks:
        start = index = 0
        while index + 1 < len(block):
            if not _names_two(block[index], block[index + 1]):
                index += 1
                continue
            end = index + 2
            while end < len(block) and not _ends(block[end], block[index]):
                end += 1
            guesses.append((block[index].number, block[index].text))
            found += [block[start:index], *_columns(block[index:end])]
            start = index = end
        found.append(block[start:])
    warnings += guessed(guesses, "was read as two people who speak at once.")
    return [block for block in found if block]


def _runs(line: Line) -> list[re.Match[str]]:
    return list(_RUN.finditer(line.typed.replace("\0", "").replace("\t", "   \t").expandtabs(8)))


def _names_two(line: Line, below: Line) -> bool:
    if line.kind or len(line.text) > 100 or len(runs := _runs(line)) != 2 or is_heading(line.text):
        return False
    return all(is_cue(run[0]) and run[0][0] not in "(（" for run in runs) and len(_runs(below)) == 2


def _ends(line: Line, names: Line) -> bool:
    runs = _runs(line)
    outdented = len(runs) == 1 and not line.indent and names.indent > 8
    return outdented or is_heading(line.text) or all(run[0].isupper() and is_cue(run[0]) for run in runs)


def _columns(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    rows = [_runs(line) for line in lines]
    middle = (rows[1][0].start() + rows[1][1].start()) / 2
    columns: tuple[list[Line], list[Line]] = ([], [])
    for line, runs in zip(lines, rows, strict=True):
        for index, run in enumerate(runs):
            right = index == 1 if len(runs) == 2 else run.start() > middle
            # One indent for a whole column keeps its lines in one speech.
            columns[right].append(Line(line.number, plain(run[0]), 1))
    return columns
