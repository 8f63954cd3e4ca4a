"""Where things go on a page of the storyboard. All lengths are in points."""

from dataclasses import dataclass, replace

from storyboards.exporters.options import PAPERS
from storyboards.exporters.pdf.document import Box

MARGIN = 30
#: Room for the running head, above the cells, and for the page number, below them.
_HEAD, _FOOT = 16, 8
_GUTTER, _GAP, _UNDER_BAND = 12, 8, 3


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
        room = (self.area.width - _GUTTER * (self.columns - 1)) / self.columns
        self.type_size = 7 if room < 200 else 8 if room < 300 else 9 if self.rows > 1 else 11
        #: The height of the line that holds a shot's label, and of a scene's band.
        self.line = 1.75 * self.type_size
        self._aspect = aspect
        self._height = (self.area.height - _GAP * (self.rows - 1)) / self.rows

        # Words go under the picture, unless that would leave it small in a wide cell.
        tallest = aspect * (self._height - self.line - _UNDER_BAND)
        above = min(room, (0.67 if self.columns > 2 or self.rows > 2 else 0.74) * tallest)
        self._is_beside = above < 0.72 * room
        self._picture_width = (
            min((0.6 if self.rows > 3 else 0.68) * room, tallest) if self._is_beside else above
        )
        self._width = room if self._is_beside else above
        spare = self.area.width - self.columns * self._width
        self._gutter = min(spare / max(1, self.columns - 1), 3 * _GUTTER)
        inset = (spare - self._gutter * (self.columns - 1)) / 2
        self.area = replace(self.area, x=MARGIN + inset, width=self.area.width - 2 * inset)

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    def cell(self, index: int, picture_scale: float = 1) -> Cell:
        """Cells count on from page to page. A smaller picture leaves more room for words."""
        row, column = divmod(index % self.per_page, self.columns)
        x = self.area.x + column * (self._width + self._gutter)
        y = self.area.y + row * (self._height + _GAP)
        body = Box(x, y + self.line + _UNDER_BAND, self._width, self._height - self.line - _UNDER_BAND)
        width = picture_scale * self._picture_width
        height = width / self._aspect
        if self._is_beside:
            picture = Box(x, body.y, width, height)
            words = Box(picture.right + _GAP, body.y, body.width - width - _GAP, body.height)
        else:
            picture = Box(x + (body.width - width) / 2, body.y, width, height)
            words = Box(x, picture.bottom, body.width, body.height - height)
        return Cell(Box(x, y, self._width, self.line), picture, words, body)
