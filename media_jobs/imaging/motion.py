"""Plays a camera move over a still picture, by sliding or shrinking a window on it.

The pages draw and play the same moves, from the same table in `core/camera.js`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from media_jobs.imaging.pictures import letterbox

#: The share of the picture's width that the tightest window shows.
TIGHT = 0.8


class Window(NamedTuple):
    """In shares of the picture's width and height."""

    left: float
    top: float
    size: float


_WHOLE, _MIDDLE = Window(0, 0, 1), Window(0.1, 0.1, TIGHT)
_LEFT, _RIGHT = Window(0, 0.1, TIGHT), Window(0.2, 0.1, TIGHT)
_TOP, _BOTTOM = Window(0.1, 0, TIGHT), Window(0.1, 0.2, TIGHT)

#: Where each movement starts and ends. One that isn't here has no direction, and is shown still.
MOVES = {
    **dict.fromkeys(("pan-left", "track-left"), (_RIGHT, _LEFT)),
    **dict.fromkeys(("pan-right", "track-right"), (_LEFT, _RIGHT)),
    **dict.fromkeys(("tilt-up", "crane-up"), (_BOTTOM, _TOP)),
    **dict.fromkeys(("tilt-down", "crane-down"), (_TOP, _BOTTOM)),
    **dict.fromkeys(("push-in", "zoom-in"), (_WHOLE, _MIDDLE)),
    **dict.fromkeys(("pull-out", "zoom-out"), (_MIDDLE, _WHOLE)),
}


def window_at(movement: str, frame: int, frames: int) -> Window:
    """The move starts on the first frame and ends on the last, and eases at both."""
    along = frame / max(frames - 1, 1)
    eased = along * along * (3 - 2 * along)
    return Window(*(start + (end - start) * eased for start, end in zip(*MOVES[movement], strict=True)))


def moving(
    picture: Image.Image, movement: str, frames: int, size: tuple[int, int], *, skip: int = 0
) -> Iterator[tuple[Image.Image, int]]:
    """A shot's pictures, each with the number of frames that it lasts, less its first `skip` frames."""
    if movement not in MOVES:
        yield picture, frames - skip
        return
    width, height = (round(side / TIGHT) for side in size)
    field = letterbox(picture, (width, height))
    for frame in range(skip, frames):
        left, top, share = window_at(movement, frame, frames)
        box = (left * width, top * height, min(left + share, 1) * width, min(top + share, 1) * height)
        yield field.resize(size, Image.Resampling.BILINEAR, box), 1
