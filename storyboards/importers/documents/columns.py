"""Turn a page's rows into lines: margin numbers and marks come off, and dual dialogue is read by column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from storyboards.importers.cues import is_cue
from storyboards.importers.documents.extraction import Page, Run
from storyboards.importers.documents.furniture import Row
from storyboards.importers.documents.lines import LETTER, Line, commonest
from storyboards.importers.elements import Kind
from storyboards.importers.sluglines import is_heading

_NUMBER = re.compile(r"[A-Z]{0,2}\d{1,4}(?:[.-]?\d{1,4})?[A-Z]{0,3}\d?(?: ?pt\.? ?\d?)?[.)]?", re.I)
_MARK = re.compile(r"[*|+]+|\(X\)")


class Typesetting:
    """The measures of a script's pages."""

    def __init__(self, pages: list[Page], sheets: list[list[Row]]) -> None:
        for page, rows in zip(pages, sheets, strict=True):
            for row in rows:
                row.runs = [run for run in row.runs if not _is_revision_mark(run, page)]
            rows[:] = [row for row in rows if row.runs]
        bodies = [[_unnumbered(row.runs) for row in rows] for rows in sheets]
        lefts = Counter(round(runs[0].left) for body in bodies for runs in body)
        self.columns = [left for left, _ in lefts.most_common(3)]
        headings = (runs[0].left for body in bodies for runs in body if is_heading(Row(runs).text))
        self.margin = commonest(headings) or min(self.columns, default=0)
        rights = sorted(runs[-1].right for body in bodies for runs in body)
        # A script of short lines doesn't show where its margin is.
        self.edge = max([*rights[len(rights) * 98 // 100 :][:1], self.margin + 45 * LETTER])
        steps = sorted(below.baseline - above.baseline for rows in sheets for above, below in pairwise(rows))
        size = commonest(row.runs[0].size for rows in sheets for row in rows) or 12
        self.leading = min([*steps[len(steps) // 10 :][:1], 1.75 * size])

    def lines(self, rows: list[Row], first_index: int) -> list[Line]:
        shift = self._shift(rows)
        lines: list[Line] = []
        for block in self._blocks(rows):
            start = len(lines)
            if gutters := _gutters(block):
                lines += _side_by_side(block, gutters)
                continue
            for row, below in zip(block, [*block[1:], None], strict=True):
                lines += self._line(row, below, shift)
            if lines[start:]:
                lines[start].apart = True if start else None
        for index, line in enumerate(lines, first_index):
            line.index = index
        return lines

    def _blocks(self, rows: list[Row]) -> list[list[Row]]:
        blocks: list[list[Row]] = []
        for row in rows:
            if not blocks or row.baseline - blocks[-1][-1].baseline > 1.3 * self.leading:
                blocks.append([])
            blocks[-1].append(row)
        return blocks

    def _shift(self, rows: list[Row]) -> float:
        """How far a page's text stands from the usual columns, as with facing margins or in a scan."""
        lefts = [_unnumbered(row.runs)[0].left for row in rows]

        def fit(shift: float) -> int:
            return sum(any(abs(left - shift - column) < 4 for column in self.columns) for left in lefts)

        if 2 * fit(0) >= len(lefts):
            return 0
        shifts = {round(left - column) for left in lefts for column in self.columns}
        best = max(sorted((shift for shift in shifts if abs(shift) <= 40), key=abs), key=fit, default=0)
        return best if fit(best) >= max(4, 0.7 * len(lefts)) else 0

    def _line(self, row: Row, below: Row | None, shift: float) -> Iterator[Line]:
        runs, number = row.runs, None
        first, last, margin = runs[0], runs[-1], self.margin + shift
        in_margin = first.right < margin - LETTER / 2
        if _NUMBER.fullmatch(first.text):
            rest = Row(runs[1:]).text
            if in_margin or (rest and first.text == last.text) or is_heading(rest) or is_cue(rest):
                number, runs = first.text, runs[1:]
        elif in_margin and len(first.text) <= 4 and runs[1:]:
            runs = runs[1:]
        if runs and _NUMBER.fullmatch(last.text):
            alone = not runs[1:] or last.left - runs[-2].right > 3 * LETTER
            if last.text == number or (alone and last.left > self.edge + shift - 6 * LETTER):
                number, runs = number or last.text, runs[:-1]
        if not runs:
            return
        text = Row(runs).text
        if number:
            text = text.removesuffix(f" {number}")
        letter = (runs[0].right - runs[0].left) / len(runs[0].text)
        word = len(_unnumbered(below.runs)[0].text.split()[0]) if below else 8
        yield Line(
            text,
            index=0,
            left=runs[0].left - shift,
            apart=False,
            full=runs[-1].right - shift + (word + 4) * letter > self.edge,
            bold=all(run.bold for run in runs),
            number=number and number.rstrip(".)"),
        )


def _is_revision_mark(run: Run, page: Page) -> bool:
    return bool(_MARK.fullmatch(run.text)) and not 0.14 * page.width < run.left < 0.8 * page.width


def _unnumbered(runs: list[Run]) -> list[Run]:
    if runs[1:] and _NUMBER.fullmatch(runs[0].text):
        runs = runs[1:]
    return runs[:-1] if runs[1:] and _NUMBER.fullmatch(runs[-1].text) else runs


def _gutters(block: list[Row]) -> list[float]:
    """Where to part a block that opens with several names side by side, or nothing for any other block."""
    names = block[0].runs[:1]
    for before, run in pairwise(block[0].runs):
        if run.left - before.right > 3 * LETTER and not run.text.startswith("("):
            names.append(run)
    if not (block[1:] and names[1:] and all(is_cue(run.text) for run in names)):
        return []
    if any(_NUMBER.fullmatch(run.text) for run in names) or is_heading(block[0].text):
        return []
    runs = sorted((run for row in block for run in row.runs), key=lambda run: run.left)
    spaces, reach = [], runs[0].right
    for run in runs:
        if run.left > reach:
            spaces.append((run.left - reach, run.left))
        reach = max(reach, run.right)
    gutters = []
    for one, other in pairwise(names):
        between = [space for space in spaces if one.right < space[1] <= other.left]
        # Where the columns touch, the second starts about as far before its name as the first does.
        gutters.append(max(between)[1] if between else other.left - (names[0].left - runs[0].left) - LETTER)
    return gutters


def _side_by_side(block: list[Row], gutters: list[float]) -> Iterator[Line]:
    for start, end in pairwise([float("-inf"), *gutters, float("inf")]):
        for position, row in enumerate(block):
            words = [word for run in row.runs for word, left in _words(run) if start <= left + 1 < end]
            if words:
                kind = Kind.DIALOGUE if position else Kind.CUE
                yield Line(" ".join(words), index=0, apart=not position, kind=kind)


def _words(run: Run) -> Iterator[tuple[str, float]]:
    """Each word with its left edge, which is exact in a typewriter face."""
    for word in re.finditer(r"\S+", run.text):
        yield word[0], run.left + (run.right - run.left) * word.start() / len(run.text)
