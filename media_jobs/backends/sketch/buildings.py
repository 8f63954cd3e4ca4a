"""Houses, streets, towers and vehicles, seen from outside."""

from random import Random

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.furniture import door
from media_jobs.backends.sketch.geometry import spread
from media_jobs.backends.sketch.palette import LAMP
from media_jobs.backends.sketch.stage import Span, Stage


def _pane(stage: Stage, wall: Card, at: complex, dice: Random, *, ink: float = 0.7) -> None:
    lit = dice.random() < 0.55 and stage.palette.lamps_lit
    pane = wall.within(at)
    pane.rect(-0.45, 0, 0.45, 1.35, LAMP if lit else 0.66, ink=ink)


def house(stage: Stage, x: float, z: float) -> None:
    dice = stage.plan
    half, eaves = dice.uniform(3.6, 4.6), dice.choice((3, 3, 5.4))
    left, right, peak = x - half, x + half, eaves + 2.3
    front = stage.block((left, right), (0, eaves), (z, z + 6), 0.1)
    for y in spread(0.4, eaves - 0.3, round(eaves * 2)):
        front.rule(left, y, right, y, 0.3)
    for gable in (left, right):
        if (stage.camera.position.real - gable) * (gable - x) > 0:
            stage.face([(gable, eaves, z), (gable, peak, z + 3), (gable, eaves, z + 6)], 0.28)
    stage.front(z + 3).rect(x + 1.6, peak - 1, x + 2.3, peak + 0.9, 0.45)
    left, right = left - 0.4, right + 0.4
    stage.face(
        [(left, eaves, z - 0.4), (right, eaves, z - 0.4), (right, peak, z + 3), (left, peak, z + 3)], 0.62
    )
    door(front, x)
    for spot in (-0.62, 0.62):
        for y in (0.95, 3.5) if eaves > 5 else (0.95,):
            _pane(stage, front, complex(x + spot * half, y), dice)
            front.rule(x + spot * half, y, x + spot * half, y + 1.35)
            front.rule(x + spot * half - 0.45, y + 0.7, x + spot * half + 0.45, y + 0.7)
    porch = stage.front(z - 1.2).within(x)
    for post in (-1.15, 1.03):
        porch.rect(post, 0, post + 0.12, 2.4, 0.02, ink=0.7)
    porch.shape("-1.45,2.4 1.45,2.4 0,3.3", 0.2)


def terrace(stage: Stage, side: int, z: Span) -> None:
    """One building of a street, with a shop at the bottom."""
    dice = stage.plan
    floors, x = dice.choice((2, 2, 3, 4)), side * 6.5
    stage.block((x, x + side * 9), (0, floors * 3 + 0.8), z, dice.uniform(0.02, 0.3))
    wall = stage.side(x)
    wall.rule(z[0], floors * 3 + 0.3, z[1], floors * 3 + 0.3)
    for floor in range(1, floors):
        for spot in spread(z[0] + 1.3, z[1] - 1.3, 3):
            _pane(stage, wall, complex(spot, floor * 3 + 0.9), dice, ink=0.6 * (z[0] < 20))
    wall.rect(z[0] + 0.6, 0.6, z[1] - 2.4, 2.4, LAMP if stage.palette.lamps_lit and floors < 4 else 0.6)
    wall.rect(z[1] - 1.7, 0, z[1] - 0.7, 2.2, 0.75)
    if dice.random() < 0.6:
        near, far, out = z[0] + 0.4, z[1] - 2.2, x - side * 1.1
        stage.face([(x, 3.1, near), (x, 3.1, far), (out, 2.4, far), (out, 2.4, near)], 0.5)


def skyline(stage: Stage, z: float, base: float, height: float, tone: float) -> None:
    stage.at(0, z)
    card, dice, x = stage.front(z), stage.plan, -z * 1.6
    step = z / 14
    while x < z * 1.6:
        width, top = dice.uniform(1, 2) * step, dice.uniform(0.25, 1) * height
        card.rect(x, base, x + width, top, tone + dice.uniform(-0.08, 0.08), ink=0.7)
        for _ in range(6):
            left, y = x + width * dice.choice((0.15, 0.42, 0.7)), top - step * 0.4 * dice.randint(1, 6)
            if y > base:
                card.rect(left, y, left + width * 0.14, y + step * 0.2, stage.lamp, ink=0)
        x += width


def street_lamp(stage: Stage, x: float, z: float) -> None:
    card = stage.piece(x, z)
    if stage.palette.lamps_lit:
        card.glow(3.9j, 1.3, LAMP)
        card.oval(0, 1.6, 0.2, (*LAMP, 50), ink=0)
    card.shape("-.09,0 .09,0 .04,.9 .03,3.7 -.03,3.7 -.04,.9", 0.85, ink=0.5)
    card.shape("-.1,3.7 .1,3.7 .18,4.1 0,4.26 -.18,4.1", stage.lamp)


def fence(stage: Stage, x: Span, z: float, *, pickets: bool = False) -> None:
    stage.at(sum(x) / 2, z)
    card = stage.front(z)
    for y in (0.35, 0.75):
        card.rect(x[0], y, x[1], y + 0.07, 0.4, ink=0.5)
    for post in spread(*x, round(abs(x[1] - x[0]) / (0.4 if pickets else 2))):
        card.rect(post, 0, post + 0.12, 1.05, 0.03 if pickets else 0.55, ink=0.55)


def lighthouse(stage: Stage, card: Card) -> None:
    """About 15 units tall."""
    if stage.palette.lamps_lit:
        card.shape("0,13 -70,19 -70,9", (*LAMP, 70), ink=0)
        card.shape("0,13 70,16 70,11.5", (*LAMP, 44), ink=0)
        card.glow(13j, 3.6, LAMP)
    card.rect(1, 0, 6, 2.4, 0.12)
    card.shape(".6,2.4 6.4,2.4 5.6,3.8 1,3.8", 0.7)
    card.rect(3.6, 0.9, 4.5, 1.8, stage.lamp, ink=0.6)
    card.shape("-2,0 2,0 1.2,12 -1.2,12", 0)
    card.shape("-1.8,3 1.8,3 1.67,5 -1.67,5", 0.72, ink=0.5)
    card.shape("-1.5,7.5 1.5,7.5 1.37,9.5 -1.37,9.5", 0.72, ink=0.5)
    card.shape("-2,0 -1,0 -.6,12 -1.2,12", (20, 24, 44, 50), ink=0)
    card.rect(-0.9, 12, 0.9, 13.8, stage.lamp)
    card.rect(-1.7, 11.8, 1.7, 12.15, 0.8)
    card.rect(-1.6, 12.15, 1.6, 12.8, None, ink=0.5)
    card.shape("-1.2,13.8 1.2,13.8 0,15", 0.8)
    card.rect(-0.4, 0, 0.4, 1.8, 0.8)


def chapel(stage: Stage, card: Card) -> None:
    card.rect(0, 0, 10, 4.2, 0.22)
    card.shape("0,4.2 10.4,4.2 9.6,7 0,7", 0.62)
    card.rect(-2, 0, 2, 9, 0.08)
    card.shape("-2.3,9 2.3,9 0,14.5", 0.66)
    card.line("0,14.4 0,15.8", 1.2)
    card.line("-.45,15.3 .45,15.3", 1.2)
    arch = "-.5,0 .5,0 .5,1.5 0,2.2 -.5,1.5"
    card.within(0, 1.4).shape(arch, 0.75)
    for spot in (5.8j, complex(3.6, 1.2), complex(6, 1.2), complex(8.4, 1.2)):
        card.within(spot).shape(arch, LAMP if stage.palette.lamps_lit else 0.6)


def tent(card: Card) -> None:
    for index, x in enumerate(spread(-6, 4.5, 8)):
        tone = 0.55 if index % 2 else 0.03
        card.rect(x, 0, x + 1.5, 3, tone + 0.08, ink=0.5)
        card.shape([complex(x * 1.08, 3), complex((x + 1.5) * 1.08, 3), 7.5j], tone, ink=0.6)
    card.shape("-1.2,0 1.2,0 0,2.8", 0.9)
    card.shape("0,7.5 0,9 1.3,8.6 0,8.2", 0.6)


def car(card: Card) -> None:
    card.oval(0, 2.4, 0.1, (20, 24, 40, 70), ink=0)
    card.shape("-2.15,.3 -2.2,.82 -1.5,.92 -1,1.42 .45,1.42 1.05,.94 2.05,.8 2.2,.3", 0.45)
    card.shape("-1.25,.95 -.9,1.33 .38,1.33 .82,.95", 0.06, ink=0.7)
    card.rule(-0.25, 0.36, -0.25, 1.33)
    for x in (-1.35, 1.35):
        card.oval(complex(x, 0.33), 0.34, 0.34, 0.92)
        card.oval(complex(x, 0.33), 0.15, 0.15, 0.2, ink=0)


def boat(stage: Stage, card: Card) -> None:
    card.line(".4,.8 .4,4.4", 1.2)
    card.line(".4,4.2 2.9,1.1", 0.4)
    card.rect(-1.6, 0.7, -0.1, 2, 0.06)
    card.rect(-1.3, 1.35, -0.4, 1.78, LAMP if stage.palette.lamps_lit else 0.7, ink=0.5)
    card.shape("-2.6,.85 .8,.8 3,1.2 2.2,0 -2.3,0", 0.36)
    card.line("-3,-.1 0,-.14 2.8,-.08", 1.2, 0.05)
