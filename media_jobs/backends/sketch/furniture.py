"""What stands in a room, and what hangs on its walls."""

from random import Random

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.geometry import spread
from media_jobs.backends.sketch.palette import LAMP, PAPER, mix
from media_jobs.backends.sketch.stage import Span, Stage


def window(stage: Stage, wall: Card, middle: float, width: float = 1.3, *, curtains: bool = True) -> None:
    pane, half, sky = wall.within(middle), width / 2, stage.palette
    pane.rect(-half - 0.07, 0.93, half + 0.07, 2.27, 0.04)
    pane.rect(-half, 1, half, 2.2, mix(sky.zenith, sky.horizon, 0.25), ink=0.7)
    pane.rect(-half + 0.01, 1.01, half - 0.01, 1.5, mix(sky.zenith, sky.horizon, 0.8), ink=0)
    if "rain" in stage.setting.features:
        for index, x in enumerate(spread(-half + 0.2, half - 0.05, 9)):
            y = 1.4 + index * 7 % 5 * 0.18
            pane.line([complex(x, y), complex(x - 0.1, y - 0.32)], 0.6, PAPER)
    pane.rect(-0.02, 1, 0.02, 2.2, 0.04, ink=0.5)
    pane.rect(-half, 1.6, half, 1.64, 0.04, ink=0.5)
    for side in (-1, 1) if curtains else ():
        curtain = pane.within(half * side, facing=side)
        curtain.shape("-.2,2.36 .24,2.36 .26,.72 .02,.72 .08,1.3", 0.44)
        curtain.line(".04,2.3 .15,1.4 .14,.8", 0.5)


def door(wall: Card, middle: float, *, ajar: bool = False) -> None:
    leaf = wall.within(middle)
    leaf.rect(-0.52, 0, 0.52, 2.14, 0.06)
    leaf.rect(-0.44, 0, 0.44, 2.06, 0.85 if ajar else 0.36)
    if ajar:
        leaf.shape("-.44,0 -.04,-.06 -.04,2.1 -.44,2.06", 0.3)
        return
    leaf.rect(-0.3, 1.1, 0.3, 1.88, None, ink=0.5)
    leaf.rect(-0.3, 0.2, 0.3, 0.88, None, ink=0.5)
    leaf.oval(complex(0.36, 1), 0.035, 0.035, 0.9, ink=0)


def picture(wall: Card, middle: float, height: float = 1.7) -> None:
    frame = wall.within(complex(middle, height))
    frame.rect(-0.36, -0.27, 0.36, 0.27, 0.6)
    frame.rect(-0.3, -0.21, 0.3, 0.21, 0.04, ink=0)
    frame.shape("-.3,-.21 -.1,.08 .04,-.08 .14,.02 .3,-.21", 0.36, ink=0)


def shelves(stage: Stage, x: Span, z: float, height: float = 2.1) -> None:
    front = stage.block(x, (0, height), (z - 0.35, z), 0.62)
    dice = Random(stage.plan.random())
    for y in spread(0.12, height - 0.42, round(height / 0.45)):
        left = min(x) + 0.06
        while (right := left + dice.uniform(0.07, 0.22)) < max(x) - 0.05:
            front.rect(left, y, right, y + dice.uniform(0.2, 0.34), dice.uniform(0.05, 0.5), ink=0)
            left = right + dice.choice((0.015, 0.015, 0.12))
        front.rule(x[0], y, x[1], y, 1)


def table(stage: Stage, x: Span, z: Span, tone: float = 0.42) -> None:
    """Drawn in the current layer, since it may stand among the figures."""
    for depth in (z[1] - 0.06, z[0] + 0.06):
        for left in (min(x) + 0.05, max(x) - 0.11):
            stage.front(depth).rect(left, 0, left + 0.06, 0.7, tone + 0.25, ink=0.7)
    stage.box(x, (0.68, 0.75), z, tone)


def chair(card: Card) -> None:
    """From the side, facing right."""
    card.shape("-.3,1 -.24,1 -.18,.42 -.2,0 -.25,0 -.24,.42", 0.62, ink=0.8)
    card.rect(0.2, 0, 0.25, 0.4, 0.62, ink=0.8)
    card.rect(-0.24, 0.36, 0.28, 0.42, 0.52, ink=0.8)


def dining_set(stage: Stage, x: float, z: float) -> None:
    for side in (-1, 1):
        chair(stage.piece(x + side * 0.85, z).within(0, facing=-side))
    stage.at(x, z - 0.4)
    table(stage, (x - 0.65, x + 0.65), (z - 0.4, z + 0.4))


def bed(stage: Stage, x: float, z: float) -> None:
    stage.at(x, z - 0.9)
    stage.box((x - 0.75, x + 0.75), (0, 1.1), (z - 0.08, z), 0.58)
    stage.box((x - 0.7, x + 0.7), (0.1, 0.52), (z - 0.7, z - 0.08), 0.1)
    for side in (-0.33, 0.33):
        stage.front(z - 0.3).oval(complex(x + side, 0.63), 0.3, 0.12, 0, ink=0.8)
    stage.box((x - 0.73, x + 0.73), (0.12, 0.56), (z - 1.9, z - 0.7), 0.4)


def sofa(stage: Stage, x: float, z: float) -> None:
    back = stage.block((x - 0.95, x + 0.95), (0.08, 0.9), (z - 0.25, z), 0.48)
    back.rule(x, 0.45, x, 0.88)
    parts = [((x - 1.1, x - 0.88), 0.64), ((x - 0.88, x + 0.88), 0.44), ((x + 0.88, x + 1.1), 0.64)]
    for span, top in sorted(parts, key=lambda part: -abs(sum(part[0]) / 2 - stage.camera.position.real)):
        stage.box(span, (0.08, top), (z - 0.85, z - 0.2), 0.48)


def standard_lamp(stage: Stage, x: float, z: float) -> None:
    card = stage.piece(x, z)
    if stage.palette.lamps_lit:
        card.glow(1.55j, 0.95, LAMP)
    card.line("0,0 0,1.45", 1.5)
    card.oval(0.02j, 0.16, 0.035, 0.7)
    card.shape("-.24,1.42 .24,1.42 .14,1.74 -.14,1.74", stage.lamp)


def pendant(stage: Stage, x: float, z: float, ceiling: float = 2.9) -> None:
    card = stage.piece(x, z)
    if stage.palette.lamps_lit:
        card.glow(2.2j, 0.9, LAMP)
    card.rule(0, ceiling, 0, 2.4, 1)
    card.oval(2.23j, 0.08, 0.08, stage.lamp, ink=0.5)
    card.shape("-.26,2.24 .26,2.24 .07,2.44 -.07,2.44", 0.62)


def cupboards(stage: Stage, x: Span, y: Span, z: Span, tone: float = 0.24) -> Card:
    front = stage.block(x, y, z, tone)
    for edge in spread(min(x), max(x), round(abs(x[1] - x[0]) / 0.55) + 1)[:-1]:
        front.rule(edge, y[0], edge, y[1], 0.6)
        front.rule(edge + 0.09, sum(y) / 2 - 0.06, edge + 0.09, sum(y) / 2 + 0.06, 1)
    return front


def crate(stage: Stage, x: float, z: float, side: float, base: float = 0) -> None:
    front = stage.block((x, x + side), (base, base + side), (z - side, z), 0.38)
    front.rule(x, base, x + side, base + side)
    front.rule(x, base + side, x + side, base)


def pot_plant(card: Card) -> None:
    for lean in (-0.5, -0.2, 0.1, 0.45):
        card.within(0.35j, complex(0.9, lean)).blob("0,0 .09,.5 0,.95 -.09,.5", 0.56, ink=0.6)
    card.shape("-.14,0 .14,0 .2,.38 -.2,.38", 0.3)
