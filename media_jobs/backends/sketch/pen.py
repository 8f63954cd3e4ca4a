"""Marker strokes and fills, kept as polygons in layers until the picture is wanted."""

import math
from collections.abc import Callable, Sequence
from random import Random

from PIL import Image, ImageDraw

from media_jobs.backends.sketch.geometry import Box, Size, unit
from media_jobs.backends.sketch.palette import PAPER, Colour

_Mark = tuple[Sequence[complex], Colour]

#: Antialiasing draws larger and shrinks. A band of this many pixels at a time keeps memory flat.
_BAND_PIXELS = 3_000_000


class Pen:
    """Draws in pixels, with y downwards. `weight` is relative to the size of the picture."""

    def __init__(self, size: Size, seed: int, *, nib: float | None = None) -> None:
        self.size = size
        self.frame = Box(0, 0, *size)
        self.nib = nib or max(0.3, math.sqrt(size[0] * size[1]) / 768)
        self._tremor = Random(seed)
        self._layers: list[tuple[float, list[_Mark]]] = []
        self.layer(math.inf)

    def layer(self, depth: float) -> None:
        """What follows hides all that is deeper, and all that is already drawn at this depth."""
        self._marks: list[_Mark] = []
        self._layers.append((depth, self._marks))

    def sees(self, path: Sequence[complex]) -> bool:
        xs, ys = [point.real for point in path], [point.imag for point in path]
        return (
            bool(path) and max(xs) > 0 and max(ys) > 0 and min(xs) < self.size[0] and min(ys) < self.size[1]
        )

    def fill(self, path: Sequence[complex], colour: Colour) -> None:
        if len(path) > 2:
            self._marks.append((path, colour))

    def line(self, path: Sequence[complex], colour: Colour, weight: float, *, taper: float = 0.65) -> None:
        """A stroke that swells and thins. One of just two points is ruled by hand, so it wavers."""
        if len(path) == 2:
            path = self._waver(path[0], path[1])
        last = len(path) - 1
        half = max(0.05, weight * self.nib / 2 - 0.2)
        phase = self._tremor.random() * math.tau
        left, right = [], []
        for index, point in enumerate(path):
            t = index / last
            pressure = (1 - taper * (2 * t - 1) ** 4) * (1 + 0.25 * math.sin(phase + 7 * t))
            side = unit(path[min(index + 1, last)] - path[max(index - 1, 0)]) * 1j * half * pressure
            left.append(point + side)
            right.append(point - side)
        self.fill(left + right[::-1], colour)

    def outline(self, path: Sequence[complex], colour: Colour, weight: float) -> None:
        """Ink a closed shape: a curve in one stroke, but a shape with corners side by side."""
        if len(path) > 10:
            self.line([*path, path[0]], colour, weight, taper=0.2)
            return
        for start, end in zip(path, [*path[1:], *path[:1]], strict=True):
            self.line([start, end], colour, weight)

    def image(self, check: Callable[[], None], *, over: Image.Image | None = None) -> Image.Image:
        """The drawing on fresh paper, or straight on the picture given."""
        width, height = self.size
        zoom = 2 if width * height > 250_000 else 3
        marks = [mark for _, layer in sorted(self._layers, key=lambda layer: -layer[0]) for mark in layer]
        rows = max(1, _BAND_PIXELS // (width * zoom * zoom))
        picture = over or Image.new("RGB", self.size, PAPER)
        for top in range(0, height, rows):
            check()
            bottom = min(top + rows, height)
            large = (width * zoom, (bottom - top) * zoom)
            if over:
                band = over.resize(large, Image.Resampling.NEAREST, (0, top, width, bottom))
            else:
                band = Image.new("RGB", large, PAPER)
            solid, glaze = ImageDraw.Draw(band), ImageDraw.Draw(band, "RGBA")
            for path, colour in marks:
                # Rounding before the shift makes a mark meet itself exactly in the next band.
                corners = [(int(point.real * zoom), int(point.imag * zoom) - top * zoom) for point in path]
                (glaze if len(colour) == 4 else solid).polygon(corners, colour)
            picture.paste(band.reduce(zoom), (0, top))
        return picture

    def _waver(self, start: complex, end: complex) -> list[complex]:
        length, along = abs(end - start), unit(end - start)
        slip = min(length * 0.05, 6 * self.nib)
        start -= along * slip * self._tremor.random()
        end += along * slip * self._tremor.random()
        steps = min(8, 2 + int(length / (60 * self.nib)))
        sway = along * 1j * min(length * 0.012, 1.1 * self.nib)
        return [
            start + (end - start) * n / steps + sway * self._tremor.uniform(-1, 1) for n in range(steps + 1)
        ]
