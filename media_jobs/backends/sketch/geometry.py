"""Points, curves and boxes. A point is a complex number, so turning and scaling are multiplication."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

#: Points, or the same written as "x,y x,y".
Path = str | Sequence[complex]
Size = tuple[int, int]


def points(path: Path) -> Sequence[complex]:
    return _parse(path) if isinstance(path, str) else path


@cache
def _parse(path: str) -> tuple[complex, ...]:
    return tuple(complex(float(x), float(y)) for x, y in (pair.split(",") for pair in path.split()))


def turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def spread(low: float, high: float, count: int) -> list[float]:
    """Evenly spaced values that include both ends. A single one is in the middle."""
    if count == 1:
        return [(low + high) / 2]
    return [low + (high - low) * index / (count - 1) for index in range(count)]


def ellipse(centre: complex, rx: float, ry: float, count: int = 24) -> list[complex]:
    angles = (math.tau * index / count for index in range(count))
    return [centre + complex(rx * math.cos(angle), ry * math.sin(angle)) for angle in angles]


def smooth(path: Sequence[complex], *, closed: bool, steps: int = 4) -> list[complex]:
    """A Catmull-Rom curve through the points."""
    padded = [path[-1], *path, path[0], path[1]] if closed else [path[0], *path, path[-1]]
    curve = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        first, second, third = (c - a) / 2, a - 2.5 * b + 2 * c - d / 2, (d - a) / 2 + 1.5 * (b - c)
        curve += [b + t * (first + t * (second + t * third)) for t in (n / steps for n in range(steps))]
    return curve if closed else [*curve, path[-1]]


def scalloped(path: Sequence[complex], bulge: float) -> list[complex]:
    """A closed path of rising angle with each side puffed out, as on a cloud or a tree."""
    arcs = ((0, 0), (0.12, 0.6), (0.36, 1), (0.64, 1), (0.88, 0.6))
    sides = zip(path, [*path[1:], path[0]], strict=True)
    return [a + (b - a) * complex(along, -out * bulge) for a, b in sides for along, out in arcs]


@dataclass(frozen=True)
class Box:
    """A rectangle, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Box":
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> complex:
        return complex(self.left + across * self.width, self.top + down * self.height)

    def corners(self) -> list[complex]:
        return [self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)]

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def moved(self, by: complex) -> "Box":
        return Box.around(self.centre + by, self.width, self.height)

    def kept_in(self, bounds: "Box") -> "Box":
        across = clamp(0, bounds.left - self.left, bounds.right - self.right)
        return self.moved(complex(across, clamp(0, bounds.top - self.top, bounds.bottom - self.bottom)))

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom
