"""Deals a board's shots into cells. Text that doesn't fit is set a little smaller, or goes on in the next."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from storyboards.exporters.pdf.document import Box
from storyboards.exporters.pdf.grid import Grid
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.snapshot import BoardScene, BoardShot

_LEADING = 1.25
#: How far type may shrink to keep a shot in one cell.
_SHRINKING = (1, 0.92, 0.85)
#: A heading is squeezed no further than this to fit its band.
_SQUEEZE = 0.8
BAND_PADDING = 4


@dataclass(frozen=True)
class Line:
    text: str
    style: Style
    rtl: bool
    indent: float = 0
    space_before: float = 0
    #: A speaker's name, which must not be the last line of a cell.
    leads: bool = False

    @property
    def height(self) -> float:
        return self.space_before + _LEADING * self.style.size


@dataclass(frozen=True)
class Entry:
    """What one cell holds."""

    scene: BoardScene
    shot: BoardShot
    lines: list[Line]
    #: It has no picture, only the rest of the text of the cell before it.
    continues: bool
    is_continued: bool


def is_rtl(text: str) -> bool:
    """A paragraph runs the way of its first letter."""
    sides = (unicodedata.bidirectional(char) for char in text)
    return next((side for side in sides if side in ("L", "R", "AL")), "L") != "L"


class Layout:
    def __init__(self, grid: Grid, lettering: Lettering) -> None:
        self._grid, self._lettering = grid, lettering
        self._cell = grid.cell(0)
        self.band_style = Style(grid.type_size, bold=True)
        self.entries: list[Entry] = []

    def add(self, scene: BoardScene) -> None:
        # A heading too long for its band is shortened there, so it is also given in full.
        span = min(len(scene.shots), self._grid.columns - len(self.entries) % self._grid.columns)
        heading = "" if self._fits(scene.heading, span * self._cell.band.width) else scene.slugline
        for shot in scene.shots:
            parts = self._parts(shot, *((heading, scene.summary) if shot is scene.shots[0] else ("", "")))
            for index, lines in enumerate(parts):
                self.entries.append(Entry(scene, shot, lines, index > 0, index < len(parts) - 1))

    def band_text(self, text: str, width: float) -> str:
        if self._fits(text, width):
            return text
        room = width - 2 * BAND_PADDING - self.band_style.size
        return f"{self._lettering.wrap(text, self.band_style, room)[0]}…"

    def _fits(self, text: str, width: float) -> bool:
        return _SQUEEZE * self._lettering.width(text, self.band_style) <= width - 2 * BAND_PADDING

    def _parts(self, shot: BoardShot, heading: str, summary: str) -> list[list[Line]]:
        first, later = self._cell.words, self._cell.only_words
        for scale in _SHRINKING:
            lines = list(self._lines(shot, heading, summary, scale * self._grid.type_size, first.width))
            if self._fitting(lines, first) == len(lines):
                return [lines]
        lines = list(self._lines(shot, heading, summary, self._grid.type_size, first.width))
        parts: list[list[Line]] = []
        while lines:
            count = self._fitting(lines, later if parts else first, spare=self._grid.type_size)
            count -= 1 < count < len(lines) and lines[count - 1].leads
            parts.append(lines[:count])
            lines = lines[count:]
        return parts

    def _fitting(self, lines: list[Line], box: Box, spare: float = 0) -> int:
        """How many of the lines fit under the label."""
        room = box.height - self._grid.line - spare
        for count, line in enumerate(lines):
            if (room := room - line.height) < 0:
                return count
        return len(lines)

    def _lines(
        self, shot: BoardShot, heading: str, summary: str, size: float, width: float
    ) -> Iterator[Line]:
        def paragraph(text: str, model: Line) -> Iterator[Line]:
            for written in text.splitlines():
                for line in self._lettering.wrap(written, model.style, width - model.indent):
                    yield replace(model, text=line, rtl=model.rtl or is_rtl(written))
                    model = replace(model, space_before=0)

        plain = Line("", Style(size), rtl=False, space_before=0.25 * size)
        yield from paragraph(heading, replace(plain, style=Style(size, bold=True)))
        yield from paragraph(summary, replace(plain, style=Style(size, grey=90)))
        yield from paragraph(shot.action, plain)
        for speech in shot.dialogue:
            cue = Style(0.9 * size, bold=True, grey=60)
            yield from paragraph(speech.cue, replace(plain, style=cue, leads=True))
            spoken = replace(plain, indent=size, space_before=0 if speech.cue else plain.space_before)
            yield from paragraph(speech.line, spoken)
