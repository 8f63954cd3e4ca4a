"""What is written on a frame for the crew: name tags, and arrows for movement."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw
from typing_extensions import deprecated

from media_jobs.backends.sketch.geometry import Box, points, unit
from media_jobs.backends.sketch.palette import INK, PAPER, RED, Colour, mix
from media_jobs.backends.sketch.pen import Pen
from media_jobs.backends.sketch.players import Spot
from media_jobs.imaging.typeset import Typeface, clean

_NOTES = -1e4
#: Smaller lettering than this, in pixels, is only a smudge.
_LEGIBLE = 6


@dataclass(frozen=True)
class Tag:
    text: str
    colour: Colour
    #: The middle of its lower edge.
    at: complex


def arrow(pen: Pen, start: complex, end: complex, breadth: float) -> None:
    along, length = unit(end - start) * breadth, abs(end - start) / breadth
    neck = max(0.3, length - 1.5)
    half = [0.22j, complex(neck, 0.42), complex(neck - 0.1, 1)]
    outline = [start + along * p for p in (*half, length, *(p.conjugate() for p in reversed(half)))]
    pen.layer(_NOTES)
    pen.outline(outline, PAPER, 5)
    pen.fill(outline, RED)


def draw_movement(pen: Pen, spots: list[Spot]) -> None:
    for spot in [spot for spot in spots if spot.figure.pose in {"walk", "run"}][:2]:
        running = spot.figure.pose == "run"
        length = min(pen.frame.width * 0.2, pen.nib * (150 if running else 105))
        y = min(spot.head.imag + (spot.feet.imag - spot.head.imag) * 0.62, pen.frame.height * 0.86)
        start = complex(spot.head.real + spot.figure.facing * min(spot.head_radius * 4, length * 1.6), y)
        shaft = Box.around(start + spot.figure.facing * length / 2, length, 1).kept_in(
            pen.frame.inset(9 * pen.nib)
        )
        tail = 0.5 - spot.figure.facing / 2
        arrow(pen, shaft.at(tail, 0.5), shaft.at(1 - tail, 0.5), length / (8 if running else 6.5))
        for row in range(4 if running else 0):
            near = (
                spot.head + complex(-spot.figure.facing * (4.6 + row % 2), 1 + row * 1.3) * spot.head_radius
            )
            pen.line([near, near - spot.figure.facing * spot.head_radius * 4], INK, 1.6)


@deprecated("draw_camera_move is deprecated. A shot's movement is drawn over its frame, not into it.")
def draw_camera_move(pen: Pen, move: str, heading: int) -> None:
    frame, breadth = pen.frame, 14 * pen.nib
    if move == "pan":
        arrow(pen, frame.at(0.5 - heading * 0.18, 0.92), frame.at(0.5 + heading * 0.18, 0.92), breadth)
        return
    for corner in frame.corners():
        outer, inner = (corner + (frame.centre - corner) * share for share in (0.07, 0.22))
        arrow(pen, *((outer, inner) if move == "push" else (inner, outer)), breadth)


def draw_viewfinder(pen: Pen) -> None:
    """Corner marks, for a shot through someone's eyes."""
    pen.layer(_NOTES)
    inner = pen.frame.inset(26 * pen.nib)
    for corner, inward in zip(inner.corners(), points("1,1 -1,1 -1,-1 1,-1"), strict=True):
        for arm in (inward.real, inward.imag * 1j):
            pen.line([corner, corner + arm * 56 * pen.nib], RED, 4, taper=0.2)


def name_tag(spot: Spot, frame: Box, *, low: bool) -> Tag:
    """Above the head if there is room. A `low` one keeps clear of balloons."""
    top = spot.head.imag - spot.head_radius * 1.45
    if low or top < frame.height * 0.07:
        top = min(spot.feet.imag + frame.height * 0.08, frame.height * 0.965)
    return Tag(spot.figure.name, spot.figure.look.accent, complex(spot.head.real, top))


def letter_tags(
    picture: Image.Image, tags: list[Tag], size: float, *, within: Box, avoid: Sequence[Box] = ()
) -> list[Box]:
    """Write the tags, each nudged clear of those before it. Returns where they went."""
    if size < _LEGIBLE:
        return []
    canvas, bounds = ImageDraw.Draw(picture), within.inset(size * 0.7)
    placed: list[Box] = []
    for tag in tags:
        text = clean(tag.text[:200]).upper()
        face = Typeface(text, bold=True)
        lines = face.wrap(text, size, max(size * 3, min(bounds.width - size * 2, size * 16))) or [""]
        text = lines[0] + "…" * (len(lines) > 1)
        wanted = Box.around(tag.at - 0.8j * size, face.width(text, size) + size * 1.1, size * 1.55)
        nudges = (wanted.moved(step * 1.7j * size).kept_in(bounds) for step in (0, -1, 1, -2, 2, -3, 3))
        box = next(
            (box for box in nudges if not any(map(box.overlaps, [*avoid, *placed]))), wanted.kept_in(bounds)
        )
        corners = (box.left, box.top, box.right, box.bottom)
        canvas.rounded_rectangle(
            corners, size * 0.2, mix(tag.colour, INK, 0.3), PAPER, max(1, round(size / 14))
        )
        face.draw(canvas, (box.centre.real, box.centre.imag), text, size, PAPER, align="centre")
        placed.append(box)
    return placed
