"""The floor, walls and ceiling that every interior starts from."""

from media_jobs.backends.sketch import furniture
from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.geometry import spread
from media_jobs.backends.sketch.stage import Stage

BACK = 3.0
DEPTH = 1e6
BEHIND_CAMERA = -40


def shell(stage: Stage, half: float = 3.3, back: float = BACK, height: float = 2.9) -> Card:
    """The floor, walls and ceiling. Returns the back wall."""
    stage.layer(DEPTH)
    wall = stage.plan.uniform(0.08, 0.18)
    stage.pen.fill(stage.pen.frame.corners(), stage.front(0).paint(wall + 0.2))
    floor = stage.level()
    floor.rect(-half, BEHIND_CAMERA, half, back, 0.3, ink=0)
    for index, x in enumerate(spread(-half, half, round(half * 4))[1:-1]):
        floor.line([complex(x, back), complex(x, back - 4 - index * 7 % 5)], 0.6, 0.48)
    for side in (-1, 1):
        card = stage.side(side * half)
        card.rect(BEHIND_CAMERA, 0, back, height, wall + 0.09 + 0.04 * side)
        card.rect(BEHIND_CAMERA, 0, back, 0.13, wall + 0.3, ink=0.5)
    card = stage.front(back)
    card.rect(-half, 0, half, height, wall)
    for index, x in enumerate(spread(-half, half - 1.3, round(half * 2.4))):
        streak = card.within(complex(x, height), complex(1, 0))
        drop = 0.5 + index * 5 % 4 * 0.22
        streak.shape(
            [0.6, 1.15, complex(1.15 - drop * 0.5, -drop), complex(0.6 - drop * 0.5, -drop - 0.1)],
            wall + 0.035,
            ink=0,
        )
    card.rect(-half, 0, half, 0.13, wall + 0.2, ink=0.5)
    card.rule(-half, height, half, height, 1)
    return card


def daylight(stage: Stage, x: float) -> None:
    """What falls on the floor from a window in the back wall."""
    patch = stage.level().within(complex(x, BACK))
    for left in (0, 0.7):
        patch.within(left).shape("-.75,-.9 -.15,-.9 -.7,-2.9 -1.4,-2.9", (*stage.palette.horizon, 110), ink=0)


def walls(stage: Stage, hand: int, *, curtains: bool = True) -> Card:
    """A shell with a window and a door."""
    back = shell(stage)
    x = hand * stage.plan.uniform(1.2, 1.7)
    furniture.window(stage, back, x, curtains=curtains)
    daylight(stage, x)
    furniture.door(stage.side(-hand * 3.3), 1.3, ajar="door" in stage.setting.features)
    furniture.picture(stage.side(hand * 3.3), 1.2)
    return back
