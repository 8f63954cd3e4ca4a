"""A flat surface to draw on in its own units, with y upwards: a wall, the ground, a tree, a face."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from media_jobs.backends.sketch.geometry import Path, ellipse, points, smooth
from media_jobs.backends.sketch.palette import Colour
from media_jobs.backends.sketch.pen import Pen

#: A tone of the palette, or a colour of its own.
Paint = float | Colour


@dataclass(frozen=True)
class Card:
    pen: Pen
    #: Takes a path, and whether it is closed, to pixels.
    trace: Callable[[Sequence[complex], bool], Sequence[complex]]
    paint: Callable[[Paint], Colour]
    ink: Colour
    weight: float

    def within(self, origin: complex, scale: complex = 1, *, facing: int = 1) -> "Card":
        """The same surface, measured from elsewhere. A complex scale also turns, and facing -1 mirrors."""

        def trace(path: Sequence[complex], closed: bool) -> Sequence[complex]:
            turned = (point * scale for point in path)
            return self.trace([origin + complex(p.real * facing, p.imag) for p in turned], closed)

        return replace(self, trace=trace)

    def pixel(self, point: complex) -> complex:
        return self.trace([point], False)[0]

    def shape(self, path: Path, paint: Paint | None, *, ink: float = 1) -> None:
        """Fill and outline. `ink` scales the outline, and 0 leaves it out."""
        traced = self.trace(points(path), True)
        if not self.pen.sees(traced):
            return
        if paint is not None:
            self.pen.fill(traced, self.paint(paint))
        if ink:
            self.pen.outline(traced, self.ink, self.weight * ink)

    def blob(self, path: Path, paint: Paint | None, *, ink: float = 1) -> None:
        self.shape(smooth(points(path), closed=True), paint, ink=ink)

    def rect(
        self, x0: float, y0: float, x1: float, y1: float, paint: Paint | None, *, ink: float = 1
    ) -> None:
        self.shape([complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)], paint, ink=ink)

    def oval(self, centre: complex, rx: float, ry: float, paint: Paint | None, *, ink: float = 1) -> None:
        self.shape(ellipse(centre, rx, ry, 32), paint, ink=ink)

    def line(self, path: Path, ink: float = 1, paint: Paint | None = None) -> None:
        """A straight stroke between two points, or a curve through more."""
        path = points(path)
        traced = self.trace(smooth(path, closed=False) if len(path) > 2 else path, False)
        if len(traced) > 1 and self.pen.sees(traced):
            self.pen.line(traced, self.ink if paint is None else self.paint(paint), self.weight * ink)

    def rule(self, x0: float, y0: float, x1: float, y1: float, ink: float = 0.7) -> None:
        self.line([complex(x0, y0), complex(x1, y1)], ink)

    def hatch(self, x0: float, y0: float, x1: float, y1: float, strokes: int = 5) -> None:
        """Slanted shading across a rectangle."""
        step = (x1 - x0) / (strokes + 2)
        for index in range(strokes):
            self.rule(x0 + step * (index + 0.5), y0, x0 + step * (index + 2.5), y1, 0.4)

    def glow(self, centre: complex, radius: float, colour: Colour) -> None:
        for share in (1, 0.66, 0.38):
            self.oval(centre, radius * share, radius * share, (*colour, 44), ink=0)


def pinned(card: Card, pixel: complex, scale: float) -> Card:
    """A card that faces the viewer, with its origin at that pixel and `scale` pixels to the unit."""
    return replace(card, trace=lambda path, _: [pixel + point.conjugate() * scale for point in path])
