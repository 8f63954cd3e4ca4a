"""Where things go on a page of the storyboard. All lengths are in points."""

from dataclasses import dataclass

from storyboards.exporters.options import PAPERS
from storyboards.exporters.pdf.document import Box

MARGIN = 30
#: Room for the running head, above the cells, and for the page number, below them.
_HEAD, _FOOT = 16, 8
_GUTTER, _GAP = 12, 8


@dataclass(frozen=True)
class Cell:
    """The parts of one shot's place."""

    #: For the scene's heading.
    band: Box
    picture: Box
    #: For the label and the duration, and then the text.
    words: Box
    #: The same, in a cell that goes on with the text of the one before it.
    only_words: Box


class Grid:
    def __init__(self, name: str, paper: str, aspect: float) -> None:
        self.columns, self.rows = map(int, name.split("x"))
        short, long = PAPERS[paper or "a4"]
        self.page = (long, short) if self.columns >= self.rows else (short, long)
        self.area = Box(
            MARGIN, MARGIN + _HEAD, self.page[0] - 2 * MARGIN, self.page[1] - 2 * MARGIN - _HEAD - _FOOT
        )
        self._width = (self.area.width - _GUTTER * (self.columns - 1)) / self.columns
        self._height = (self.area.height - _GAP * (self.rows - 1)) / self.rows
        self._aspect = aspect
        self.type_size = 7 if self._width < 200 else 8 if self._width < 300 else 9 if self.rows > 1 else 11
        #: The height of the line that holds a shot's label, and of a scene's band.
        self.line = 1.75 * self.type_size

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    def cell(self, index: int) -> Cell:
        """Cells count on from page to page."""
        row, column = divmod(index % self.per_page, self.columns)
        x, y = self.area.x + column * (self._width + _GUTTER), self.area.y + row * (self._height + _GAP)
        body = Box(x, y + self.line + 3, self._width, self._height - self.line - 3)
        return Cell(Box(x, y, self._width, self.line), *self._divide(body), body)

    def _divide(self, body: Box) -> tuple[Box, Box]:
        """Text goes under the picture, unless that would leave the picture small in a wide cell."""
        width = min(body.width, (0.78 if self.per_page == 1 else 0.65) * body.height * self._aspect)
        if width >= 0.85 * body.width:
            height = width / self._aspect
            x = body.x + (body.width - width) / 2
            return Box(x, body.y, width, height), Box(x, body.y + height, width, body.height - height)
        width = min(0.66 * body.width, body.height * self._aspect)
        beside = Box(body.x + width + _GAP, body.y, body.width - width - _GAP, body.height)
        return Box(body.x, body.y, width, width / self._aspect), beside
