"""How many frames each fade and dissolve takes. None changes a shot's length, or the film's.

A fade lies within its shot, and a dissolve is centred on the cut. The player has the same rules, in
`core/camera.js`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Edges:
    """In frames. At each end a shot has a fade, a dissolve or neither."""

    fade_in: int = 0
    fade_out: int = 0
    #: The whole of the dissolve to the next shot.
    dissolve: int = 0
    #: The whole of the dissolve from the shot before.
    dissolved_into: int = 0


CUTS = Edges()


def halves(dissolve: int) -> tuple[int, int]:
    """Its frames before the cut, and after."""
    return dissolve // 2, dissolve - dissolve // 2


def fitted(lengths: Sequence[int], wanted: Sequence[Edges]) -> list[Edges]:
    """Shorten what its shots have no room for. A dissolve into a shot takes the place of its fade in."""
    dissolves = [0, *(edges.dissolve for edges in wanted[:-1]), 0]
    rooms = []
    for length, edges, (into, out) in zip(lengths, wanted, pairwise(dissolves), strict=True):
        head, tail = halves(into)[1] or edges.fade_in, halves(out)[0] or edges.fade_out
        head = min(head, max(length - tail, length // 2))
        rooms.append((head, min(tail, length - head)))
    for index, ((_, before), (after, _)) in enumerate(pairwise(rooms), 1):
        frames = min(dissolves[index], 2 * before + 1, 2 * after)
        dissolves[index] = frames if frames > 1 else 0
    return [
        Edges(0 if into else min(edges.fade_in, head), min(edges.fade_out, tail), out, into)
        for edges, (head, tail), (into, out) in zip(wanted, rooms, pairwise(dissolves), strict=True)
    ]
