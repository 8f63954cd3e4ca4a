"""Draws a figure's clothes and limbs. The light comes from the side that it faces."""

import cmath

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.figure import HEAD, Figure, Limb, Skeleton
from media_jobs.backends.sketch.geometry import points, smooth, turn, unit
from media_jobs.backends.sketch.head import SKIN, draw_head, shaded
from media_jobs.backends.sketch.objects import draw_object
from media_jobs.backends.sketch.palette import INK, PAPER, Colour, mix

#: Half of the trunk, as half-width and height above the hip.
_TRUNK = ".168,-.04 .16,.04 .148,.17 .168,.33 .19,.43 .17,.492 .05,.55"
_HAND = "-.01,.024 .035,.034 .06,.058 .078,.052 .068,.028 .125,.018 .135,-.008 .11,-.034 .04,-.038 -.01,-.024"
_POINTING = "-.01,.024 .04,.04 .09,.034 .17,.03 .17,.012 .1,.008 .09,-.034 .04,-.038 -.01,-.024"


def draw_figure(card: Card, figure: Figure) -> None:
    bones, look = figure.skeleton, figure.look
    away = figure.turned > 90
    legwear = SKIN if look.outfit == "dress" else look.trousers
    _arm(card, figure, near=False)
    for leg in reversed(bones.legs):
        _shoe(card, leg, reach=0.5 + min(figure.turned, 60) / 120 + 0.3 * (figure.pose in {"walk", "run"}))
        _limb(card, leg, (0.078, 0.05, 0.032) if legwear == SKIN else (0.078, 0.062, 0.046), legwear)
    tilt = unit(bones.up + 0.6j) * -1j
    head = card.within(bones.head, tilt * HEAD * (1.15 if look.height < 0.8 else 1))
    spine = card.within(bones.hip, bones.up * -1j)
    if not away:
        draw_head(head, figure, part="behind")
    if look.outfit in {"coat", "dress"}:
        _skirt(card, bones, look.accent)
    _trunk(spine, figure)
    draw_head(head, figure, part="face")
    if away:
        draw_head(head, figure, part="behind")
    _arm(card, figure, near=True)
    if figure.holding:
        hand = bones.arms[1][2] + 0.07
        size = {"ring": 0.035, "key": 0.06, "cup": 0.08, "phone": 0.08, "clock": 0.06}.get(
            figure.holding, 0.14
        )
        draw_object(
            card.within(hand + (-0.16j if figure.holding == "lantern" else size * 0.5j), size), figure.holding
        )


def _limb(
    card: Card, limb: Limb, radii: tuple[float, float, float], colour: Colour, *, inked: int = 4
) -> None:
    """`inked` is how many eighths of its rounded top are outlined. The rest merges with the body."""
    root, joint, end = limb
    upper, lower = unit(joint - root), unit(end - joint)
    spots = (root, (root + joint) / 2, joint, (joint + end) / 2, end)
    normals = (upper, upper, unit(upper + lower), lower, lower)
    widths = (radii[0], (radii[0] + radii[1]) * 0.52, radii[1], (radii[1] + radii[2]) * 0.54, radii[2])
    sides = [normal * 1j * width for normal, width in zip(normals, widths, strict=True)]

    def edge(share: float) -> list[complex]:
        return smooth([spot + side * share for spot, side in zip(spots, sides, strict=True)], closed=False)

    front, back = edge(1), edge(-1)
    cap = [root - sides[0] * turn(-degrees) for degrees in range(20, 180, 20)]
    card.shape([*front, *back[::-1], *cap], colour, ink=0)
    card.shape([*edge(-0.3)[1:], *back[::-1], cap[0], cap[1]], shaded(colour), ink=0)
    card.pen.line(card.trace([*front, *back[::-1], *cap[:inked]], False), card.ink, card.weight, taper=0.4)
    for share in (0.45, 0.6, 0.75):
        spot = root + (joint - root) * share
        card.line([spot - sides[1] * 0.85, spot - sides[1] * complex(0.2, 0.5)], 0.4)
    card.line([joint + sides[2] * 0.8, joint + sides[2] * complex(0.1, 0.4)], 0.5)


def _arm(card: Card, figure: Figure, *, near: bool) -> None:
    arm, pointing = figure.skeleton.arms[0 if near else 1], figure.pose == "point" and not near
    sleeve = mix(figure.look.accent, INK, 0 if near else 0.12)
    card.within(arm[2], unit(arm[2] - arm[1])).blob(_POINTING if pointing else _HAND, SKIN, ink=0.75)
    girth = figure.look.breadth
    _limb(card, arm, (0.053 * girth, 0.045 * girth, 0.034), sleeve, inked=4 if near else 8)


def _shoe(card: Card, leg: Limb, *, reach: float) -> None:
    shin = cmath.phase((leg[2] - leg[1]) * 1j)
    foot = card.within(leg[2], cmath.rect(1, shin if abs(shin) > 0.4 else 0))
    outline = points("-.045,.02 .04,.02 .09,-.02 .165,-.04 .17,-.07 .05,-.072 -.055,-.068")
    foot.blob([complex(point.real * min(1, reach), point.imag) for point in outline], (52, 50, 56), ink=0.7)


def _skirt(card: Card, bones: Skeleton, colour: Colour) -> None:
    side = bones.up * -1j * 0.15 * bones.frontal
    waist = bones.hip + bones.up * 0.14
    hems = [(root + (knee - root) * 0.88, unit(knee - root) * 0.095j) for root, knee, _ in bones.legs]
    middle = unit(sum(hem for hem, _ in hems) / 2 - bones.hip)
    corners = sorted((hem + out * s for hem, out in hems for s in (-1, 1)), key=lambda p: (p / middle).imag)
    back, front = corners[0], corners[-1]
    seat = bones.hip - side * 1.2 - bones.up * 0.07
    card.shape(
        [waist - side, seat, back, front, bones.hip + side * 1.15 + bones.up * 0.05, waist + side], colour
    )
    card.shape([waist - side, seat, back, back + (front - back) * 0.28], shaded(colour), ink=0)
    card.line([bones.hip + side * 0.4, back + (front - back) * 0.68], 0.55)


def _trunk(card: Card, figure: Figure) -> None:
    look, frontal = figure.look, figure.skeleton.frontal
    half = [complex(point.real * frontal, point.imag) for point in points(_TRUNK)]
    front = smooth(half, closed=False)
    back = [-point.conjugate() for point in reversed(front)]
    card.shape([*front, *back], look.accent, ink=0)
    inner = [complex(point.real * 0.45, point.imag) for point in reversed(back[5:])]
    card.shape([*back, *inner], shaded(look.accent), ink=0)
    hem = [back[-1]] * (look.outfit in {"coat", "dress"}) or [back[-1], front[0]]
    card.pen.line(card.trace([*front, *back], False), card.ink, card.weight, taper=0.3)
    card.line(hem, 0.8)
    card.hatch(-0.13 * frontal, 0.1, -0.04 * frontal, 0.26, 3)
    card.line([complex(0.13 * frontal, 0.2), complex(0.08 * frontal, 0.15), complex(0.03, 0.13)], 0.45)
    chest = card.within(0.07 * min(figure.turned, 50) / 100)
    if figure.turned > 90:
        card.shape("-.046,.62 .046,.62 .05,.53 -.05,.53", shaded(SKIN), ink=0.8)
        card.shape("-.058,.558 .058,.558 .072,.52 -.072,.52", shaded(look.accent), ink=0.8)
        return
    if look.outfit in {"jacket", "coat"}:
        chest.shape("-.075,.535 .04,.535 .012,.3", PAPER, ink=0.7)
        chest.line(".012,.3 .016,-.03", 0.7)
    neck = card.within(0.008)
    neck.shape(
        smooth(points("-.044,.64 -.044,.56 -.05,.525 .012,.485 .046,.525 .04,.56 .04,.64"), closed=False),
        SKIN,
        ink=0.75,
    )
    neck.shape("-.044,.62 -.044,.56 -.02,.54 .04,.55 .04,.62", shaded(SKIN), ink=0)
    if look.outfit == "shirt":
        neck.shape("-.05,.556 .012,.485 -.03,.462 -.078,.528", PAPER, ink=0.7)
        neck.shape(".044,.556 .012,.485 .05,.466 .068,.528", PAPER, ink=0.7)
        chest.line("0,.46 .008,0", 0.5)
    elif look.outfit != "dress":
        chest.shape("-.072,.555 .012,.3 -.095,.44 -.075,.47 -.11,.5", shaded(look.accent), ink=0.7)
        chest.shape(".034,.555 .012,.3 .08,.44 .064,.47 .08,.505", shaded(look.accent), ink=0.7)
