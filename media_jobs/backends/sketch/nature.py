"""Trees, rocks, water and fire."""

from random import Random

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.geometry import ellipse, points, scalloped, smooth, spread
from media_jobs.backends.sketch.palette import FLAME, LAMP, mix
from media_jobs.backends.sketch.stage import Stage

#: The layer of the ground, which hides only the sky.
GROUND = 1e5


def foliage(card: Card, centre: complex, rx: float, ry: float, tone: float, dice: Random) -> None:
    crown = [centre + (point - centre) * dice.uniform(0.85, 1.12) for point in ellipse(centre, rx, ry, 11)]
    card.shape(scalloped(crown, 0.26), tone, ink=0.8)
    lit = [centre + (point - centre) * 0.66 + complex(rx, ry) * 0.17 for point in crown]
    card.shape(scalloped(lit, 0.3), tone - 0.14, ink=0)


def tree(card: Card, dice: Random) -> None:
    """About 6 units tall."""
    card.oval(0, 1.5, 0.1, (20, 24, 40, 36), ink=0)
    trunk = "-.36,0 -.2,.4 -.17,2 -.7,3.3 -.5,3.4 0,2.5 .5,3.5 .7,3.4 .19,2 .22,.4 .4,0"
    card.shape(trunk, 0.72, ink=0.8)
    tone = dice.uniform(0.42, 0.58)
    foliage(card, complex(dice.uniform(-0.3, 0.3), 4.7), 1.7, 1.4, tone, dice)
    for side in (-1, 1):
        foliage(card, complex(side * 1.2, dice.uniform(3.4, 4)), 1.15, 0.85, tone + 0.05, dice)


def pine(card: Card, dice: Random) -> None:
    card.rect(-0.14, 0, 0.14, 1.6, 0.76, ink=0.7)
    right = points("1.6,1.3 .7,2.6 1.3,2.5 .5,3.9 .95,3.8 .3,5.2 .6,5.1 0,7")
    left = [complex(-point.real * dice.uniform(0.85, 1.1), point.imag) for point in right[-2::-1]]
    tone = dice.uniform(0.55, 0.7)
    card.shape([*right, *left], tone, ink=0.8)
    card.shape([*right, complex(0.15, 1.4)], tone - 0.13, ink=0)


def trunk(card: Card, dice: Random) -> None:
    """A forest tree whose crown is far overhead."""
    bole = card.within(0, complex(1, dice.uniform(-0.05, 0.05)), facing=dice.choice((-1, 1)))
    bole.shape(".1,3.2 1.3,4.7 2,6.6 1.15,4.85 .1,3.7", 0.68, ink=0.8)
    bole.shape("-.55,0 -.3,.4 -.24,3 -.17,9 .17,9 .22,3 .3,.4 .58,0", 0.6)
    bole.shape("-.5,.02 -.28,.4 -.22,3 -.15,9 -.04,9 -.08,.02", 0.76, ink=0)
    bole.line(".1,.7 .07,1.5 .11,2.2", 0.5)
    foliage(card, complex(0, 8.2), 3, 2.2, dice.uniform(0.5, 0.66), dice)


def rock(card: Card, dice: Random) -> None:
    outline = [
        point * dice.uniform(0.85, 1.15) for point in points("-.9,0 -.7,.45 -.2,.75 .4,.62 .8,.25 .95,0")
    ]
    card.shape(outline, 0.42)
    card.shape([*outline[:3], complex(-0.05, 0.3), 0.2], 0.62, ink=0)


def fire(card: Card) -> None:
    card.glow(0.4j, 1.7, LAMP)
    flames = "-.4,.1 -.46,.45 -.28,.8 -.18,.55 .02,1.25 .2,.65 .34,.85 .46,.4 .36,.1"
    card.blob(flames, FLAME, ink=0.6)
    card.within(0.05j, 0.55).blob(flames, LAMP, ink=0)
    card.shape("-.6,0 .55,.12 .52,.22 -.62,.1", 0.85)
    card.shape(".6,0 -.5,.14 -.48,.24 .62,.1", 0.75)


def ground(stage: Stage, tone: float = 0.22, *, grass: bool = True, reach: float = 30) -> None:
    stage.layer(GROUND)
    frame, horizon = stage.pen.frame, stage.camera.centre.imag
    tone = 0 if "snow" in stage.setting.features else tone
    below = [complex(0, horizon), complex(frame.right, horizon), frame.at(1, 1), frame.at(0, 1)]
    stage.pen.fill(below, stage.level().paint(tone))
    stage.level().rule(-3000, 3000, 3000, 3000)
    stage.level().rule(-900, 900, 900, 900)
    dice = stage.plan
    for _ in range(26):
        spot = complex(dice.uniform(-22, 22), dice.uniform(-8, reach))
        stage.level().oval(spot, dice.uniform(1.5, 5), dice.uniform(0.15, 0.6), tone + 0.06, ink=0)
    for _ in range(70 if grass else 0):
        tuft = stage.upright(dice.gauss(0, 7), dice.triangular(-6, reach, 0))
        for blade in ("-.03,0 -.1,.13", "0,0 .01,.19", ".04,0 .12,.12"):
            tuft.line(blade, 0.7, tone + 0.42)


def ridge(stage: Stage, z: float, height: float, tone: float, *, jagged: bool = False) -> None:
    """Hills, or with `jagged` mountains, right across the distance."""
    stage.layer(GROUND + z, distance=z / 3)
    xs = spread(-z * 3, z * 3, 41 if jagged else 23)
    lows = (0.15, 0.55)
    tops = [complex(x, height * (lows[n % 2] + stage.plan.uniform(0, 0.45))) for n, x in enumerate(xs)]
    card = stage.front(z)
    skyline = tops if jagged else smooth(tops, closed=False)
    card.shape([complex(xs[0], -9), *skyline, complex(xs[-1], -9)], tone, ink=0.8)
    for foot, peak in zip(tops[::2], tops[1::2], strict=False) if jagged else ():
        spur = peak + complex(-0.02 * z, -0.35 * peak.imag)
        card.shape([foot, peak, spur, complex(peak.real + 0.03 * z, 0), foot.real], tone + 0.2, ink=0)


def water(stage: Stage, near: float, far: float) -> None:
    """Water from one z to another, with a wandering near edge."""
    stage.layer(GROUND - 1)
    dice, surface, sky = stage.plan, stage.level(), stage.palette
    xs = [-3000, -300, *spread(-60, 60, 31), 300, 3000]
    bank = [complex(x, near + dice.uniform(-0.45, 0.45)) for x in xs]
    edge = [*bank[:2], *smooth(bank[2:-2], closed=False), *bank[-2:]]
    colour = mix(mix(sky.zenith, sky.horizon, 0.15), sky.tone(0.66), 0.36)
    surface.shape([*edge, complex(3000, far), complex(-3000, far)], colour, ink=0.7)
    surface.line([point + 0.3j for point in bank[2:-2]], 2.2, 0)
    for index in range(110):
        z = max(-1.5, near + 1) + min(far - max(near, -2) - 2, 130) * dice.random() ** 2.6
        size = 0.4 + abs(z) * 0.045
        ripple = stage.upright(dice.uniform(-1, 1) * (9 + abs(z)), z, size * dice.uniform(0.6, 1.5))
        ripple.line(
            "-1,0 -.4,.03 0,.1 .4,.03 1,0", 0.9, sky.horizon if index % 3 else mix(colour, sky.dark, 0.45)
        )


def trees(stage: Stage, count: int, z: tuple[float, float], *, clear: float = 0, pines: float = 0.25) -> None:
    """Scattered trees, with none nearer than `clear` to the line straight ahead."""
    dice = stage.plan
    for index in range(count):
        depth = dice.uniform(*z)
        x = (-1) ** index * (clear + dice.uniform(0, 8 + depth * 0.8))
        draw = pine if dice.random() < pines else tree
        draw(stage.piece(x, depth, dice.uniform(0.85, 1.3)), dice)
