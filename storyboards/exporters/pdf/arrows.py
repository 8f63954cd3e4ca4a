"""A camera move, drawn over its frame in black on a white edge, so that it shows on any picture."""

import math
from collections.abc import Iterator

from media_jobs.imaging.motion import MOVES
from storyboards.exporters.pdf.document import Box, Document

Point = tuple[float, float]

#: How far in from the frame's edges an arrow for a push starts and ends, in shares of its sides.
_OUTER, _INNER = 0.03, 0.17


def draw_move(pdf: Document, movement: str, box: Box) -> None:
    if movement not in MOVES:
        return
    unit = min(box.width, box.height) / 100
    strokes = list(_strokes(movement, box, head=8 * unit))
    for grey, width in ((255, 3.6 * unit), (0, 1.6 * unit)):
        with pdf.local_context(
            draw_color=grey, line_width=width, stroke_cap_style="round", stroke_join_style="round"
        ):
            for points in strokes:
                pdf.polyline(points)


def _strokes(movement: str, box: Box, head: float) -> Iterator[list[Point]]:
    def at(x: float, y: float) -> Point:
        return box.x + x * box.width, box.y + y * box.height

    start, end = MOVES[movement]
    if start.size == end.size:
        across, down = (3 * (end.left - start.left), 3 * (end.top - start.top))
        x, y = (0.5, 0.86) if across else (0.92, 0.5)
        yield from _arrow(at(x - across / 2, y - down / 2), at(x + across / 2, y + down / 2), head)
        return
    tail, tip = (_OUTER, _INNER) if end.size < start.size else (_INNER, _OUTER)
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    for x, y in corners:
        yield from _arrow(at(abs(x - tail), abs(y - tail)), at(abs(x - tip), abs(y - tip)), head)


def _arrow(tail: Point, tip: Point, head: float) -> Iterator[list[Point]]:
    back = math.atan2(tail[1] - tip[1], tail[0] - tip[0])
    left, right = (
        (tip[0] + head * math.cos(back + turn), tip[1] + head * math.sin(back + turn)) for turn in (-0.5, 0.5)
    )
    yield [tail, tip]
    yield [left, tip, right]
