"""The set in three dimensions, in metres: x to the right, y up and z away. The action is at the origin."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from media_jobs.backends.sketch.card import Card, Paint, pinned
from media_jobs.backends.sketch.geometry import clamp, turn
from media_jobs.backends.sketch.palette import INK, LAMP, Colour, Palette, mix
from media_jobs.backends.sketch.pen import Pen
from media_jobs.backends.sketch.reading import Setting

_Point = tuple[float, float, float]
Span = tuple[float, float]

#: Nothing nearer to the lens than this is drawn.
_NEAR = 0.3


@dataclass(frozen=True)
class Camera:
    """It stays level, as a storyboard artist's does, so uprights stay upright and the horizon moves."""

    distance: float
    height: float
    #: Degrees around the action.
    swing: float
    #: The focal length, and the vanishing point straight ahead, in pixels.
    focal: float
    centre: complex

    @cached_property
    def _rotation(self) -> complex:
        return turn(self.swing)

    @cached_property
    def position(self) -> complex:
        """Where it stands, as x and z."""
        return -1j * self.distance / self._rotation

    def view(self, x: float, y: float, z: float) -> _Point:
        """A point as the camera has it: across, down and ahead."""
        ground = complex(x, z) * self._rotation
        return ground.real, self.height - y, ground.imag + self.distance

    def project(self, path: Sequence[_Point], closed: bool) -> list[complex]:
        seen = [self.view(*point) for point in path]
        pixels = []
        for index, (x, y, depth) in enumerate(seen):
            x0, y0, depth0 = seen[index - 1]
            if (closed or index) and (depth < _NEAR) != (depth0 < _NEAR):
                t = (_NEAR - depth0) / (depth - depth0)
                pixels.append(
                    self.centre + complex(x0 + (x - x0) * t, y0 + (y - y0) * t) * self.focal / _NEAR
                )
            if depth >= _NEAR:
                pixels.append(self.centre + complex(x, y) * self.focal / depth)
        return pixels


@dataclass
class Stage:
    pen: Pen
    camera: Camera
    palette: Palette
    setting: Setting
    #: Seeded by the place alone, so that it is built the same way in every shot.
    plan: Random
    #: How far the set is washed out behind a close shot, from 0 to 1.
    softness: float = 0
    _haze: float = 0

    @property
    def lamp(self) -> Paint:
        return LAMP if self.palette.lamps_lit else 0.02

    def squared(self) -> "Stage":
        """The same stage with its axes along the camera's, and in focus. Figures and props stand on it."""
        return replace(self, camera=replace(self.camera, swing=0), softness=0)

    def layer(self, depth: float, *, distance: float = 0) -> None:
        """Go on at this place in the order of painting, with the haze of that many metres."""
        self.pen.layer(depth)
        self._haze = 1 - (1 - self.softness) * (1 - 0.7 * distance / (distance + 70))

    def at(self, x: float, z: float) -> float:
        """Go on with a set piece that stands there. All of them are painted behind the figures."""
        depth = self.camera.view(x, 0, z)[2]
        self.layer(max(depth, 0) + 1, distance=max(0, depth - self.camera.distance))
        return depth

    def screen(self, pixel: complex = 0, scale: float = 1) -> Card:
        return pinned(self.front(0), pixel, scale)

    def upright(self, x: float, z: float, scale: float = 1) -> Card:
        """A cut-out that stands there and faces the camera."""
        across, down, depth = self.camera.view(x, 0, z)
        if depth < self.camera.distance * 0.3:
            return self.screen(-1e6, 1)  # Out of the picture, rather than across the lens.
        zoom = self.camera.focal / depth
        return self.screen(self.camera.centre + complex(across, down) * zoom, zoom * scale)

    def piece(self, x: float, z: float, scale: float = 1) -> Card:
        self.at(x, z)
        return self.upright(x, z, scale)

    def front(self, z: float) -> Card:
        """The plane at that z, drawn on in x and y."""
        return self._plane(lambda point: (point.real, point.imag, z))

    def side(self, x: float) -> Card:
        """The plane at that x, drawn on in z and y."""
        return self._plane(lambda point: (x, point.imag, point.real))

    def level(self, y: float = 0) -> Card:
        """The plane at that height, drawn on in x and z."""
        return self._plane(lambda point: (point.real, y, point.imag))

    def face(self, corners: Sequence[_Point], paint: Paint) -> None:
        self._plane(lambda index: corners[int(index.real)]).shape(range(len(corners)), paint)

    def box(self, x: Span, y: Span, z: Span, tone: float) -> None:
        """The sides of a block that the camera can see."""
        x, eye = (min(x), max(x)), self.camera.position
        if not x[0] <= eye.real <= x[1]:
            flank = self.side(clamp(eye.real, *x))
            flank.rect(z[0], y[0], z[1], y[1], tone + 0.22)
            flank.hatch(z[0], y[0], z[1], min(y[1], y[0] + 1.2))
        if self.camera.height > y[1]:
            self.level(y[1]).rect(x[0], z[0], x[1], z[1], tone - 0.16)
        if eye.imag < z[0]:
            self.front(z[0]).rect(x[0], y[0], x[1], y[1], tone)

    def block(self, x: Span, y: Span, z: Span, tone: float) -> Card:
        """A box as a set piece of its own. Returns its front."""
        self.at(sum(x) / 2, sum(z) / 2)
        self.box(x, y, z, tone)
        return self.front(z[0])

    def _plane(self, place: Callable[[complex], _Point]) -> Card:
        palette, haze, camera = self.palette, self._haze, self.camera
        air = palette.tone(0.16) if self.setting.indoors else mix(palette.horizon, palette.tone(0.2), 0.5)

        def paint(paint: Paint) -> Colour:
            return paint if isinstance(paint, tuple) else mix(palette.tone(paint), air, haze)

        def trace(path: Sequence[complex], closed: bool) -> list[complex]:
            return camera.project([place(point) for point in path], closed)

        ink = mix(mix(INK, palette.dark, 0.4), air, haze * 1.05)
        return Card(self.pen, trace, paint, ink, 2.3 - haze * 1.5)
