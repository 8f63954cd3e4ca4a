"""The running timecode in a corner of an animatic."""

from fractions import Fraction

import numpy as np
from PIL import Image, ImageDraw

from media_jobs.imaging.frames import Stamp
from media_jobs.imaging.typeset import Typeface
from storyboards.exporters.timecode import timecode

_DIGITS, _MARKS = "0123456789", ":; "


class Slate:
    """Each character is drawn once. All digits get the same width, so that the count doesn't jitter."""

    def __init__(self, size: tuple[int, int], rate: Fraction) -> None:
        self._rate, self._frame_width = rate, size[0]
        face, type_size = Typeface(_DIGITS, bold=True), 0.75 * min(size) / 22
        self._margin, height = _even(type_size), _even(1.5 * type_size)
        digit = _even(max(face.width(each, type_size) for each in _DIGITS) + 0.5)
        self._cells = {}
        for character in _DIGITS + _MARKS:
            cell = Image.new("L", (digit if character in _DIGITS else _even(0.4 * type_size), height))
            face.draw(
                ImageDraw.Draw(cell),
                (cell.width / 2, height / 2),
                character,
                type_size,
                "white",
                align="centre",
            )
            self._cells[character] = np.asarray(cell)
        #: How much of the frame's width it takes, from the right edge.
        self.width = self._frame_width - self(0).left

    def __call__(self, frame: int) -> Stamp:
        levels = np.hstack([self._cells[character] for character in f" {timecode(frame, self._rate)} "])
        return Stamp(levels, left=self._frame_width - self._margin - levels.shape[1], top=self._margin)


def _even(length: float) -> int:
    return 2 * round(length / 2)
