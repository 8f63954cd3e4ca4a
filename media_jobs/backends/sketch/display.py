"""Large outlined lettering that goes straight on the art: a masthead, a title, a sound effect."""

from dataclasses import dataclass

from PIL import ImageDraw

from media_jobs.backends.sketch.geometry import Box
from media_jobs.backends.sketch.palette import INK, Colour
from media_jobs.imaging.typeset import Typeface

_LEADING = 1.12
_MOST_LETTERS = 600
_SMALLEST = 3


@dataclass(frozen=True)
class Display:
    face: Typeface
    lines: list[str]
    size: float
    #: False if some of the text had to be left out.
    whole: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LEADING

    def write(self, canvas: ImageDraw.ImageDraw, centre: complex, colour: Colour) -> Box:
        edge = max(1, self.size * 0.06)
        for shift, fill in ((complex(edge, edge) * 0.8, INK), (0, colour)):
            for index, line in enumerate(self.lines):
                at = centre + shift + (index - (len(self.lines) - 1) / 2) * self.size * _LEADING * 1j
                self.face.draw(
                    canvas,
                    (at.real, at.imag),
                    line,
                    self.size,
                    fill,
                    align="centre",
                    outline=INK,
                    outline_width=edge,
                )
        width = max((self.face.width(line, self.size) for line in self.lines), default=0)
        return Box.around(centre, width, self.height).inset(-edge * 2)


def fit_display(text: str, width: float, height: float, size: float) -> Display:
    """The text at `size`, or as much smaller as it takes to fit."""
    kept = text[:_MOST_LETTERS]
    face = Typeface(kept, bold=True)
    # A word is broken only when keeping it whole would make everything tiny.
    size = max(_SMALLEST, min(size, max(size / 4, width * 0.999 / max(face.longest_word(kept, 1), 1e-6))))
    while True:
        lines = face.wrap(kept, size, width)
        room = int(height / (size * _LEADING))
        if len(lines) <= room or size <= _SMALLEST:
            break
        size = max(_SMALLEST, size * 0.92)
    room = max(1, room)
    if len(lines) <= room and kept == text:
        return Display(face, lines, size, whole=True)
    lines = lines[:room]
    return Display(face, [*lines[:-1], *(line[:-3] + "..." for line in lines[-1:])], size, whole=False)
