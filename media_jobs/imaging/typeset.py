"""Measures, wraps and draws text in any mix of scripts, with the fonts that `fonts` finds."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from PIL import ImageDraw, ImageFont, features

from media_jobs.imaging import fonts
from media_jobs.imaging.fonts import Font
from media_jobs.imaging.segments import clusters, directed, is_rtl, words

Colour = str | int | tuple[int, ...]

#: From one baseline to the next, in font sizes.
LEADING = 1.22

_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--"})
#: Text is measured once, at this size, and the width scaled.
_RULER = 100


@dataclass(frozen=True)
class _Run:
    text: str
    font: Font
    rtl: bool


class Typeface:
    """The fonts for one text. Its methods take that text, or any part of it."""

    def __init__(self, text: str, *, bold: bool = False, bitmaps: bool = False) -> None:
        self._fonts = tuple(fonts.fonts_for(clean(text), bold=bold, bitmaps=bitmaps))
        self.rtl = next(map(is_rtl, filter(str.isalpha, text)), False)

    def width(self, line: str, size: float) -> float:
        return _measure(line, self._fonts, self.rtl) * size / _RULER

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        """Lines no wider than `width`. A word that is too long for any line is broken, never dropped."""
        lines = []
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for word in words(clean(paragraph)):
                for piece in clusters(word) if self.width(word.rstrip(), size) > width else [word]:
                    if line and used + self.width(piece.rstrip(), size) > width:
                        lines.append(line.rstrip())
                        line, used = "", 0.0
                    if line or not piece.isspace():
                        line, used = line + piece, used + self.width(piece, size)
            if line:
                lines.append(line.rstrip())
        return lines

    def longest_word(self, text: str, size: float) -> float:
        """The least width at which `wrap` breaks no word."""
        return max((self.width(word.rstrip(), size) for word in words(clean(text))), default=0.0)

    def spans(self, line: str) -> list[tuple[Font, str]]:
        """The stretches of one font each, in reading order, for drawing them by other means."""
        if self._fonts[0].covers(line):
            return [(self._fonts[0], line)]
        drawable = groupby((_drawable(each, self._fonts) for each in clusters(line)), lambda pair: pair[0])
        return [(font, "".join(text for _, text in pairs)) for font, pairs in drawable]

    def draw(
        self,
        canvas: ImageDraw.ImageDraw,
        at: tuple[float, float],
        line: str,
        size: float,
        fill: Colour,
        *,
        align: Literal["left", "centre", "right"] = "left",
        outline: Colour | None = None,
        outline_width: float = 0,
    ) -> None:
        """Draw one line. `at` is level with the middle of its capitals, at the side that `align` names."""
        size = max(1.0, round(size * 4) / 4)
        runs = _runs(line, self._fonts, self.rtl)
        widths = [_length(run, size) for run in runs]
        start = at[0] - sum(widths) * {"left": 0, "centre": 0.5, "right": 1}[align]
        passes = [(outline, outline_width), (fill, 0)] if outline is not None else [(fill, 0)]
        for colour, stroke in passes:
            x = start
            for run, width in zip(runs, widths, strict=True):
                text, direction = _shaped(run)
                font = _load(run.font, size)
                baseline = (x, at[1] + 0.36 * size)
                canvas.text(baseline, text, colour, font, "ls", direction=direction, stroke_width=stroke)
                x += width


def advice(text: str) -> list[str]:
    """Warnings that name what to install, where the text can't be drawn as it should be."""
    found = [fonts.advice(clean(text))]
    if not _can_shape() and any(is_rtl(char) or "\u0900" <= char <= "\u109f" for char in text):
        found.append(
            "Right-to-left and Indic letters can't be joined up without FriBiDi. Install libfribidi0 "
            "(the name on Debian and Ubuntu; fribidi on Homebrew), and restart Shotlock."
        )
    return [warning for warning in found if warning]


def clean(text: str) -> str:
    """One line of composed characters, with single spaces and no control codes."""
    spaced = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "", spaced)


def _can_shape() -> bool:
    return bool(features.check_feature("raqm"))


@lru_cache(maxsize=2048)
def _runs(line: str, choices: tuple[Font, ...], rtl: bool) -> tuple[_Run, ...]:
    """Stretches of one font and one direction, from left to right."""
    runs: list[_Run] = []
    for stretch, backwards in directed(clean(line), rtl=rtl):
        drawable = groupby((_drawable(each, choices) for each in clusters(stretch)), key=lambda pair: pair[0])
        found = [_Run("".join(text for _, text in pairs), font, backwards) for font, pairs in drawable]
        runs += found[::-1] if backwards else found
    return tuple(runs)


def _drawable(cluster: str, choices: tuple[Font, ...]) -> tuple[Font, str]:
    """Where no font has "ë", "e" reads better than an empty box."""
    bare = unicodedata.normalize("NFKD", cluster.translate(_PLAIN))
    for text in (cluster, "".join(char for char in bare if not unicodedata.combining(char)) or cluster):
        for font in choices:
            if font.covers(text):
                return font, text
    return choices[0], cluster


def _shaped(run: _Run) -> tuple[str, Literal["ltr", "rtl"] | None]:
    if run.font.path and _can_shape():
        return run.text, "rtl" if run.rtl else "ltr"
    visible = "".join(filter(fonts.needs_glyph, run.text))
    return "".join(reversed(clusters(visible))) if run.rtl else visible, None


def _length(run: _Run, size: float) -> float:
    text, direction = _shaped(run)
    return _load(run.font, size).getlength(text, direction=direction)


@lru_cache(maxsize=4096)
def _measure(line: str, choices: tuple[Font, ...], rtl: bool) -> float:
    return sum(_length(run, _RULER) for run in _runs(line, choices, rtl))


@lru_cache(maxsize=16)
def _load(font: Font, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if font.path is None:
        return ImageFont.load_default(size)
    engine = ImageFont.Layout.RAQM if _can_shape() else ImageFont.Layout.BASIC
    return ImageFont.truetype(font.path, size, index=font.index, layout_engine=engine)
