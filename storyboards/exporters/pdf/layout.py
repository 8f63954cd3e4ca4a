"""Deals a board's shots into cells. What doesn't fit is set a little smaller, or goes on in the next cell."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from media_jobs.imaging.typeset import clean
from storyboards.exporters.pdf.document import Box
from storyboards.exporters.pdf.grid import Grid
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.snapshot import BoardScene, BoardShot

_LEADING = 1.25
#: Between paragraphs, in type sizes.
_SPACE = 0.3
#: The scales of type and of picture that are tried, in turn, to keep a shot in one cell.
_SHRINKING = ((1, 1), (0.92, 1), (0.86, 1), (0.86, 0.9), (0.86, 0.8), (0.86, 0.7))
#: A heading is squeezed no further than this to fit its band.
_SQUEEZE = 0.8
BAND_PADDING = 4


@dataclass(frozen=True)
class _Paragraph:
    text: str
    style: Style
    rtl: bool
    #: The start of the text, if that says who speaks.
    cue: str = ""
    #: The indent of all lines but the one that opens it.
    hanging: float = 0
    #: False for the rest of one that began earlier.
    opens: bool = True


@dataclass(frozen=True)
class Line:
    text: str
    style: Style
    rtl: bool
    indent: float = 0
    space_before: float = 0
    #: Who speaks. It is set in bold, ahead of the text.
    cue: str = ""

    @property
    def height(self) -> float:
        return self.space_before + _LEADING * self.style.size


@dataclass(frozen=True)
class Entry:
    """What one cell holds."""

    scene: BoardScene
    shot: BoardShot
    lines: list[Line]
    picture_scale: float = 1
    #: It has no picture, only the rest of the text of the cell before it.
    continues: bool = False
    is_continued: bool = False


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
            opening = (heading, scene.summary) if shot is scene.shots[0] else ("", "")
            self.entries += self._entries(scene, shot, *opening)

    def band_text(self, text: str, width: float) -> str:
        if self._fits(text, width):
            return text
        room = width - 2 * BAND_PADDING - self.band_style.size
        return f"{self._lettering.wrap(text, self.band_style, room)[0]}…"

    def _fits(self, text: str, width: float) -> bool:
        return _SQUEEZE * self._lettering.width(text, self.band_style) <= width - 2 * BAND_PADDING

    def _entries(self, scene: BoardScene, shot: BoardShot, heading: str, summary: str) -> Iterator[Entry]:
        size = self._grid.type_size
        for type_scale, picture_scale in _SHRINKING:
            box = self._grid.cell(0, picture_scale).words
            lines = self._lines(_paragraphs(shot, heading, summary, type_scale * size), box.width)
            if self._fitting(lines, box) == len(lines):
                yield Entry(scene, shot, lines, picture_scale)
                return
        paragraphs, box = list(_paragraphs(shot, heading, summary, size)), self._cell.words
        lines = self._lines(paragraphs, box.width)
        lines = lines[: self._fitting(lines, box, spare=size)]
        yield Entry(scene, shot, lines, is_continued=True)
        box = self._cell.only_words  # It may be wider, so the rest is broken anew.
        lines = self._lines(_after(paragraphs, lines), box.width)
        while lines:
            count = self._fitting(lines, box, spare=size)
            yield Entry(scene, shot, lines[:count], continues=True, is_continued=count < len(lines))
            lines = lines[count:]

    def _fitting(self, lines: list[Line], box: Box, spare: float = 0) -> int:
        """How many of the lines fit under the label."""
        room = box.height - self._grid.line - spare
        for count, line in enumerate(lines):
            if (room := room - line.height) < 0:
                return count
        return len(lines)

    def _lines(self, paragraphs: Iterable[_Paragraph], width: float) -> list[Line]:
        return [line for paragraph in paragraphs for line in self._broken(paragraph, width)]

    def _broken(self, paragraph: _Paragraph, width: float) -> Iterator[Line]:
        style, cue, rtl = paragraph.style, paragraph.cue, paragraph.rtl
        bolder = self._lettering.width(cue, replace(style, bold=True)) - self._lettering.width(cue, style)
        room = width - max(paragraph.hanging, min(bolder, width / 4))
        for index, line in enumerate(self._lettering.wrap(paragraph.text, style, room)):
            if index or not paragraph.opens:
                yield Line(line, style, rtl, indent=paragraph.hanging)
            else:
                led = cue if line.startswith(cue) else ""
                yield Line(line.removeprefix(led), style, rtl, space_before=_SPACE * style.size, cue=led)


def _paragraphs(shot: BoardShot, heading: str, summary: str, size: float) -> Iterator[_Paragraph]:
    plain = Style(size)
    for text, style in (
        (heading, Style(size, bold=True)),
        (summary, Style(size, grey=90)),
        (shot.action, plain),
    ):
        for written in text.splitlines():
            yield _Paragraph(clean(written), style, is_rtl(written))
    for speech in shot.dialogue:
        cue = f"{clean(speech.cue)}:" if speech.cue else ""
        for index, said in enumerate(f"{cue} {speech.line}".splitlines()):
            yield _Paragraph(clean(said), plain, is_rtl(speech.line), cue, hanging=size, opens=not index)
    for cue, text in directions_of(shot):
        for index, written in enumerate(f"{cue} {text}".splitlines()):
            yield _Paragraph(clean(written), Style(size, grey=70), is_rtl(text), cue, size, opens=not index)


def directions_of(shot: BoardShot) -> list[tuple[str, str]]:
    cues = {
        "Camera:": shot.camera,
        "Sound:": shot.sound,
        "Notes:": shot.notes,
        "Transition:": shot.transitions,
    }
    return [(cue, text) for cue, text in cues.items() if text]


def _after(paragraphs: list[_Paragraph], lines: list[Line]) -> Iterator[_Paragraph]:
    """What is left of the paragraphs once these lines are set. A break drops spaces, so they don't count."""
    used = sum(len((line.cue + line.text).replace(" ", "")) for line in lines)
    for paragraph in paragraphs:
        places = [at for at, char in enumerate(paragraph.text) if char != " "]
        if not used:
            yield paragraph
        elif used < len(places):
            yield replace(paragraph, text=paragraph.text[places[used] :], opens=False)
        used = max(0, used - len(places))
