"""The marks that give a picture depth and show the hand: streaks, hatching and a dark foreground."""

from random import Random

from media_jobs.backends.sketch import nature
from media_jobs.backends.sketch.geometry import spread, turn
from media_jobs.backends.sketch.palette import PAPER
from media_jobs.backends.sketch.stage import Stage

#: In front of the whole set, and behind the figures.
_OVER_THE_SET = 0.2
_FOREGROUND = -600
_SLANT = turn(-58)


def draw_streaks(stage: Stage, dice: Random) -> None:
    """A broad marker leaves bands where its strokes overlap. They darken the corners, to lead the eye in."""
    pen, frame, dark = stage.pen, stage.pen.frame, stage.palette.dark
    pen.layer(_OVER_THE_SET)
    breadth = 34 * pen.nib
    for x in spread(-frame.height * 0.6, frame.width, 16):
        start = complex(x + dice.uniform(-1, 1) * breadth, frame.height * dice.uniform(0.7, 1.2))
        end = start + _SLANT * frame.height * dice.uniform(0.7, 1.4)
        tip = breadth * dice.uniform(0.5, 1.3)
        pen.fill([start, start + tip, end + tip, end], (*dice.choice((dark, PAPER)), 7))
    for corner, inward in ((frame.at(0, 0), 1), (frame.at(1, 1), -1)):
        reach = min(frame.width, frame.height) * dice.uniform(0.3, 0.42)
        for step in spread(0.08, 1, 7):
            middle = corner + inward * reach * step * complex(1, 0.45)
            half = _SLANT * reach * (0.25 + step * 0.6) * dice.uniform(0.8, 1.1)
            pen.line(
                [middle - half, middle + half], (*dark, round(26 - 18 * step)), reach / pen.nib / 6, taper=0.3
            )
        for step in spread(0.05, 0.6, 15):
            middle = corner + inward * reach * step * complex(1, 0.45)
            half = _SLANT * reach * (0.5 - step * 0.45) * dice.uniform(0.7, 1.1)
            pen.line([middle - half, middle + half], (*dark, 84), 1.2)


def draw_foreground(stage: Stage, side: int, dice: Random) -> None:
    """Something dark and near, in the bottom corner on that side of a wide shot."""
    frame, kind = stage.pen.frame, stage.setting.kind
    stage.layer(_FOREGROUND)
    corner = stage.screen(frame.at(0.5 + side / 2, 1), min(frame.height, frame.width * 0.6) * 0.2)
    card = corner.within(0, facing=-side)
    if "afloat" in stage.setting.features:
        return
    if kind in {"sea", "lighthouse", "desert", "mountains", "cave"}:
        card.shape("-.2,-.2 -.2,1.1 .4,1.2 .9,.8 1.2,.42 1.8,.34 2.3,-.2", 0.86)
        card.shape(".4,1.2 .9,.8 1.2,.42 .6,.6", 0.7, ink=0)
    elif not stage.setting.indoors and kind not in {"street", "rooftop", "harbour", "deck"}:
        for x in spread(0.1, 2.6, 16):
            blade = card.within(
                x - 0.1j, complex(1, dice.uniform(-0.4, 0.15)) * dice.uniform(0.8, 1.2) * (1.3 - x / 3)
            )
            blade.shape("-.04,0 0,.6 .16,1.1 .07,.56 .05,0", 0.86, ink=0)
        nature.foliage(card, 0.1, 1, 0.75, 0.9, dice)
