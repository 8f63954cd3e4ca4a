"""Draws caption boxes, balloons and their tails, and sound effects."""

import math

from PIL import Image, ImageDraw

from media_jobs.backends.sketch.display import fit_display
from media_jobs.backends.sketch.geometry import Box, ellipse, scalloped, turn, unit
from media_jobs.backends.sketch.lettering import Placed
from media_jobs.backends.sketch.palette import INK, LAMP, WHITE, Colour, mix
from media_jobs.backends.sketch.pen import Pen
from media_jobs.imaging.typeset import LEADING

_CAPTION: Colour = (255, 243, 196)
_TAILS, _BODIES = 2, 1


def draw_balloon(pen: Pen, item: Placed, mouth: complex | None) -> None:
    """`mouth` is where the tail points. Tails pass behind other balloons."""
    style = item.speech.style
    body = _outline(item)
    pen.layer(_BODIES)
    pen.fill(body, _CAPTION if style == "caption" else WHITE)
    if style == "whisper":
        for index in range(0, len(body) - 2, 3):
            pen.line(body[index : index + 3], INK, 1.8, taper=0.2)
    else:
        _ink(pen, body, 2.8 if style == "shout" else 1.9)
    if mouth is None:
        return
    centre = item.box.centre
    toward = unit(mouth - centre)
    root = max(_oval(item.box.inset(item.size * 0.3)), key=lambda point: (unit(point - centre) / toward).real)
    along = unit(mouth - root)
    length = min(max(abs(mouth - root), item.size * 1.3), item.size * 9)
    if style == "thought":
        pen.layer(_TAILS)
        for share, radius in ((0.36, 0.42), (0.68, 0.3), (0.95, 0.2)):
            bubble = ellipse(
                root + along * min(length, item.size * 4) * share, item.size * radius, item.size * radius
            )
            pen.fill(bubble, WHITE)
            _ink(pen, bubble, 1.6)
        return
    _tail(pen, root, along, length, item.size, jagged=style == "radio")


def _tail(pen: Pen, root: complex, along: complex, length: float, size: float, *, jagged: bool) -> None:
    half, base = size * 0.45, -size * 0.3
    one, other = [complex(base, half)], [complex(base, -half)]
    if jagged:
        one += [complex(length * 0.62, half * 1.1), complex(length * 0.56, -half * 0.1)]
        other += [complex(length * 0.46, half * 0.3), complex(length * 0.4, -half * 1.1)]
    tail = [root + along * point for point in (*one, length, *reversed(other))]
    pen.layer(_TAILS)
    pen.fill(tail, WHITE)
    _ink(pen, tail, 1.9)
    # Rub out the balloon's outline where the tail leaves it.
    reach = size * 0.75
    neck = max(0, half * (length - reach) / (length - base) - pen.nib * 1.2)
    pen.layer(_BODIES)
    gap = (
        complex(base, half - pen.nib),
        complex(reach, neck),
        complex(reach, -neck),
        complex(base, pen.nib - half),
    )
    pen.fill([root + along * point for point in gap], WHITE)


def _ink(pen: Pen, outline: list[complex], weight: float) -> None:
    for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
        pen.line([start, (start + end) / 2, end + unit(end - start) * pen.nib / 2], INK, weight, taper=0)


def _oval(box: Box, count: int = 72) -> list[complex]:
    """Squarer than an ellipse, as a letterer's is, so that it wastes less of the panel."""
    circle = (turn(360 * index / count) for index in range(count))
    squared = (
        complex(*(math.copysign(abs(part) ** 0.72, part) for part in (p.real, p.imag))) for p in circle
    )
    return [box.centre + complex(p.real * box.width, p.imag * box.height) / 2 for p in squared]


def _outline(item: Placed) -> list[complex]:
    box, size = item.box, item.size
    lobes = min(40, max(8, round((box.width + box.height) / size * 0.8)))
    match item.speech.style:
        case "caption":
            return box.corners()
        case "radio":
            steps = ((1j, 1), (-1, 1j), (-1j, -1), (1, -1j))
            return [
                c + step * size * 0.6 for c, pair in zip(box.corners(), steps, strict=True) for step in pair
            ]
        case "shout":
            spikes = zip(
                _oval(box, lobes * 2)[::2], _oval(box.inset(size * 0.6), lobes * 2)[1::2], strict=True
            )
            return [point for pair in spikes for point in pair]
        case "thought":
            return scalloped(_oval(box.inset(size * 0.4), lobes), 0.26)
        case _:
            return _oval(box)


def write_balloon(canvas: ImageDraw.ImageDraw, item: Placed) -> None:
    speech, box = item.speech, item.box
    colour = mix(INK, WHITE, 0.3) if speech.style == "whisper" else INK
    for index, line in enumerate(item.lines):
        y = box.centre.imag + (index - (len(item.lines) - 1) / 2) * item.size * LEADING
        if speech.style != "caption":
            speech.face.draw(canvas, (box.centre.real, y), line, item.size, colour, align="centre")
        elif speech.face.rtl:
            speech.face.draw(
                canvas, (box.right - item.size * 0.45, y), line, item.size, colour, align="right"
            )
        else:
            speech.face.draw(canvas, (box.left + item.size * 0.45, y), line, item.size, colour)


def write_sfx(picture: Image.Image, text: str, box: Box, size: float) -> bool:
    """Slanted display lettering within the box. Returns whether all of it fitted."""
    display = fit_display(text.upper(), box.width * 0.86, box.height * 0.66, size)
    layer = Image.new("RGBA", (max(1, round(box.width)), max(1, round(box.height))), (*INK, 0))
    display.write(ImageDraw.Draw(layer), Box(0, 0, *layer.size).centre, LAMP)
    layer = layer.rotate(min(9, 14 * box.height / box.width), Image.Resampling.BICUBIC)
    picture.paste(layer, (round(box.left), round(box.top)), layer)
    return display.whole
