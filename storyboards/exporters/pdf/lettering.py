"""Sets lines of text in a PDF, in any script.

Lines are broken by `imaging.typeset`, on this document's widths. fpdf2's own breaking is far slower.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from media_jobs.imaging.fonts import Font
from media_jobs.imaging.segments import directed
from media_jobs.imaging.typeset import Typeface, clean
from storyboards.exporters.pdf.document import Document

Align = Literal["left", "centre", "right"]

#: Anything but Latin, Greek, Cyrillic, punctuation and CJK, whose composed letters stand side by side.
_NEEDS_SHAPING = re.compile(
    "[^ -\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u20cf"
    "\u2100-\u3029\u3030-\u3098\u309b-\u9fff\uac00-\ud7a3\uff00-\uffef]"
)


@dataclass(frozen=True)
class Style:
    size: float
    bold: bool = False
    #: From 0 for black to 255 for white.
    grey: int = 0


class Lettering:
    def __init__(self, document: Document, *, regular: str, bold: str) -> None:
        """It takes all the text of each weight, so that one set of fonts serves the whole document."""
        self._document = document
        self._faces = {False: _Face(document, regular, bold=False), True: _Face(document, bold, bold=True)}

    def width(self, line: str, style: Style) -> float:
        return self._faces[style.bold].width(line, style.size)

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        return self._faces[style.bold].wrap(text, style.size, width)

    def write(
        self,
        line: str,
        x: float,
        y: float,
        style: Style,
        *,
        align: Align = "left",
        room: float | None = None,
        rtl: bool = False,
    ) -> None:
        """`y` is the baseline. A line that is wider than `room` is set smaller."""
        line = clean(line)
        if not line.strip():
            return
        size, width = style.size, self.width(line, style)
        if room and width > room:
            size, width = size * room / width, room
        self._document.set_text_color(style.grey)
        x -= width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._faces[style.bold].set(line, x, y, size, rtl=rtl)


def _is_joined(text: str) -> bool:
    return any(char.isalpha() or unicodedata.combining(char) for char in _NEEDS_SHAPING.findall(text))


def _is_pictorial(text: str) -> bool:
    return all(unicodedata.category(char) in ("So", "Sk", "Cf", "Mn") for char in text)


class _Face(Typeface):
    def __init__(self, document: Document, text: str, *, bold: bool) -> None:
        super().__init__(text, bold=bold, bitmaps=True)
        self._document = document
        self._unit_width = lru_cache(maxsize=20_000)(self._measure)
        self._advances: defaultdict[Font, dict[str, float]] = defaultdict(dict)

    def width(self, line: str, size: float) -> float:
        return self._unit_width(line) * size

    def set(self, line: str, x: float, y: float, size: float, *, rtl: bool) -> None:
        document = self._document
        if rtl or _NEEDS_SHAPING.search(line):
            # Given a whole line, fpdf2 swaps right-to-left words around a number in left-to-right text.
            for stretch, backwards in directed(line, rtl=rtl):
                text = self._prepare_shaping(stretch, size, rtl=backwards)
                document.set_xy(x, y - 0.8 * size)  # Where a cell as high as its type has its baseline.
                document.cell(h=size, text=text)
                x = document.get_x()
            return
        document.set_text_shaping(False)
        for font, text in self.spans(line):
            document.set_font(document.family(font), size=size)
            document.text(x, y, text)
            x += self._advance(font, text) * size

    def _measure(self, line: str) -> float:
        if _NEEDS_SHAPING.search(line):
            return self._document.get_string_width(self._prepare_shaping(line, 10, rtl=False)) / 10
        return sum(self._advance(font, text) for font, text in self.spans(line))

    def _advance(self, font: Font, text: str) -> float:
        """Without shaping, fpdf2 sets letters side by side, so it is asked only once about each."""
        advances = self._advances[font]
        for char in set(text).difference(advances):
            self._document.set_text_shaping(False)
            self._document.set_font(self._document.family(font), size=10)
            advances[char] = self._document.get_string_width(char) / 10
        return sum(map(advances.__getitem__, text))

    def _prepare_shaping(self, line: str, size: float, *, rtl: bool) -> str:
        """Leave the line to HarfBuzz and the bidirectional algorithm, and return the text to give them."""
        spans = self.spans(line)
        # The font of the joined script leads, so that its spaces and marks don't break it into pieces.
        # A font of symbols goes last, since it has digits and spaces that match no letters.
        ranked = sorted(spans, key=lambda span: (not _is_joined(span[1]), _is_pictorial(span[1])))
        first, *others = dict.fromkeys(self._document.family(font) for font, _ in ranked)
        self._document.set_font(first, size=size)
        self._document.set_fallback_fonts(others)
        self._document.set_text_shaping(True, direction="rtl" if rtl else "ltr")
        return "".join(text for _, text in spans)

    def spans(self, line: str) -> list[tuple[Font, str]]:
        """A character that no font has is shown as a question mark, where fpdf2 would drop it."""
        return [
            (font, text if font.covers(text) else "".join(c if font.covers(c) else "?" for c in text))
            for font, text in super().spans(line)
        ]
