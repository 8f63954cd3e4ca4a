"""Draws a head that is turned to the right. It is 2 units tall, with the eyes at the origin's height."""

import math
from itertools import pairwise
from typing import Literal

from media_jobs.backends.sketch.card import Card
from media_jobs.backends.sketch.figure import Figure
from media_jobs.backends.sketch.geometry import Path, ellipse, points, scalloped, smooth, spread
from media_jobs.backends.sketch.palette import INK, WHITE, Colour, mix

#: Bare paper, as on a storyboard, and nobody's complexion.
SKIN: Colour = (247, 238, 224)

_FRONT = (
    "0,1 .52,.86 .72,.4 .71,-.05 .66,-.4 .5,-.74 .19,-.97 "
    "-.19,-.97 -.5,-.74 -.66,-.4 -.71,-.05 -.72,.4 -.52,.86"
)
_TURNED = (
    "0,1 .5,.86 .73,.42 .71,.02 .73,-.3 .63,-.68 .48,-.97 "
    ".16,-.97 -.26,-.74 -.5,-.44 -.74,-.05 -.82,.4 -.56,.86"
)

#: Where hair meets skin: radians round from the nose, and height.
_SHORT = "0,.58 .7,.6 1,.4 1.12,.2 1.28,0 1.42,.1 1.75,.08 2.1,-.4 3.15,-.62"
_FRINGE = "0,.34 .7,.32 .98,.2 1.12,-.2 1.3,-.5 3.15,-.6"
_DRAWN_BACK = "0,.68 .5,.5 1,.22 1.35,.06 1.75,.04 2.1,-.36 3.15,-.55"
_HAIRLINES = {
    "bob": _FRINGE,
    "long": "0,.7 .45,.5 .9,.2 1.12,-.2 1.3,-.6 3.15,-.66",
    "bun": _DRAWN_BACK,
    "ponytail": _DRAWN_BACK,
}
_HAIR_BEHIND = {
    "bob": "0,1 .7,.7 .9,0 .92,-.66 .6,-.9 -.6,-.92 -1,-.68 -1,0 -.76,.7",
    "long": "0,1 .7,.7 .88,0 .94,-.9 .9,-1.6 0,-1.8 -1.05,-1.6 -1.06,-.8 -.98,0 -.76,.7",
    "bun": "-.3,1.05 -.5,1.36 -.9,1.32 -1.08,.98 -.8,.66",
    "ponytail": "-.6,.8 -1.05,.8 -1.3,.3 -1.26,-.5 -1.08,-1.2 -.9,-.5 -.8,.1",
}
#: The rise of each brow's inner end, how far the eyes are open, and the lift of the mouth's corners.
_MOODS = {
    "": (0, 1, 0),
    "glad": (0.03, 0.8, 0.09),
    "angry": (-0.11, 0.75, -0.05),
    "shocked": (0.1, 1.45, 0),
    "sad": (0.11, 0.8, -0.07),
    "asleep": (0, 0, 0),
}


def shaded(colour: Colour) -> Colour:
    return mix(colour, (52, 44, 72), 0.2 if colour == SKIN else 0.28)


def draw_head(card: Card, figure: Figure, *, part: Literal["behind", "face"]) -> None:
    look, away = figure.look, figure.turned > 90
    if part == "behind":
        if look.style in _HAIR_BEHIND:
            card.blob(_HAIR_BEHIND[look.style], look.hair)
        return
    yaw = math.radians(figure.turned if away else min(figure.turned, 36))
    share = min(1, math.sin(yaw) / 0.62) * (0.5 if away else 1)
    skull = [a + (b - a) * share for a, b in zip(points(_FRONT), points(_TURNED), strict=True)]
    outline = smooth(skull, closed=True, steps=5)
    card.shape(outline, shaded(SKIN) if away else SKIN, ink=0)
    if not away:
        card.shape(
            [*outline[35:], *(p + 0.26 * (1 - p.imag**2) for p in outline[:34:-1])], shaded(SKIN), ink=0
        )
        if look.beard:
            jaw = [*outline[19:47], *points("-.3,-.42"), complex(0.6 * math.sin(yaw), -0.44)]
            card.shape(jaw, mix(look.hair, SKIN, 0.25), ink=0)
    card.shape(outline, None)
    pixels = abs(card.pixel(1j) - card.pixel(0))
    if not away and pixels > 5:
        _face(card, figure, yaw, detailed=pixels > 17)
    for ear in () if look.style in {"bob", "long"} else (-1, 1):
        if math.cos(yaw + ear * math.pi / 2) > -0.2:
            lobe = card.within(complex(0.74 * math.sin(yaw + ear * math.pi / 2), -0.14), facing=-ear)
            lobe.blob(".07,.12 -.04,.19 -.11,.08 -.07,-.1 .05,-.19", mix(SKIN, shaded(SKIN), 0.5), ink=0.6)
            lobe.line(".02,.08 -.04,.08 -.01,-.07", 0.4)
    _hair(card, figure, yaw)


def _face(card: Card, figure: Figure, yaw: float, *, detailed: bool) -> None:
    brow, opening, smile = _MOODS[figure.mood]
    middle = 0.6 * math.sin(yaw)
    for side in (-1, 1):
        angle = yaw + side * 0.5
        centre, narrowing = 0.6 * math.sin(angle), 0.35 + 0.65 * math.cos(angle)

        def at(
            path: Path, tall: float = 1, x: float = centre, wide: float = narrowing * side
        ) -> list[complex]:
            return [complex(x + point.real * wide, point.imag * tall) for point in points(path)]

        lift = 0.08 * (figure.mood == "shocked")
        arch = [complex(-0.15, 0.19 + brow), complex(0.05, 0.23 + brow / 3 + lift), complex(0.2, 0.18 + lift)]
        card.line(at(arch), 1.5 if detailed else 0.7, mix(figure.look.hair, INK, 0.6))
        if not opening:
            card.line(at("-.14,0 0,-.05 .15,0"), 0.9)
        elif detailed:
            card.blob(at("-.14,-.01 -.05,.06 .07,.06 .15,0 .06,-.055 -.05,-.055", opening), WHITE, ink=0)
            iris, tall = centre + 0.045 * math.sin(yaw) + 0.004j, min(0.068, 0.066 * opening)
            card.oval(iris, 0.066 * narrowing, tall, mix(figure.look.hair, INK, 0.45), ink=0)
            card.oval(iris, 0.032 * narrowing, 0.033, INK, ink=0)
            card.oval(iris + complex(0.024, 0.022), 0.014, 0.014, WHITE, ink=0)
            card.line(at("-.15,-.015 -.05,.064 .07,.064 .17,-.005", opening), 1.15)
            card.line(at("-.07,-.06 .05,-.062 .14,-.02", opening), 0.35)
        else:
            card.oval(centre, 0.055, 0.07 * opening, INK, ink=0)
        if figure.look.glasses:
            card.blob(at("-.2,.1 0,.13 .23,.1 .2,-.13 0,-.17 -.18,-.12"), None, ink=0.6)
            card.line([*at("-.2,.06"), complex(middle, 0.08)], 0.6)
    tip = middle + 0.09 + 0.16 * math.sin(yaw)
    nose = [complex(middle + 0.06, -0.04), complex(tip - 0.04, -0.22), complex(tip, -0.34)]
    card.line(
        [*nose[0 if detailed else 1 :], complex(middle + 0.04, -0.4), complex(middle - 0.07, -0.38)], 0.65
    )
    mouth = card.within(complex(middle * 0.95, -0.61))
    if figure.mood == "shocked":
        mouth.oval(-0.03j, 0.09, 0.12, (92, 52, 58), ink=0.6)
    elif figure.pose == "talk" or figure.mood == "glad":
        lips = [
            complex(-0.2, smile),
            0.015j,
            complex(0.16, smile),
            complex(0.08, -0.08),
            complex(-0.08, -0.09),
        ]
        mouth.blob(lips, WHITE if figure.mood == "glad" else (92, 52, 58), ink=0.6)
    else:
        mouth.line([complex(-0.21, smile), complex(0.01, -0.005), complex(0.17, smile)], 0.85)
        if detailed:
            mouth.line("-.07,-.11 .01,-.125 .08,-.11", 0.9, shaded(SKIN))


def _hair(card: Card, figure: Figure, yaw: float) -> None:
    look = figure.look
    if look.style == "bald":
        card.blob("-.72,.4 -.55,.3 -.52,.06 -.72,.02 -.84,.1", look.hair, ink=0.6)
        return
    hairline = points(_HAIRLINES.get(look.style, _SHORT))
    centre = complex(-0.08 * math.sin(yaw), 0.2)
    rx, ry = {"crop": (0.8, 0.88), "curly": (0.86, 0.96)}.get(look.style, (0.85, 0.94))
    hanging, edge = look.style in {"bob", "long"}, []
    for seen in spread(-math.pi / 2, math.pi / 2, 41):
        round_from_nose = math.remainder(seen - yaw, math.tau)
        y = _height(hairline, abs(round_from_nose))
        if figure.turned < 90 and not hanging:
            y = max(y, -0.05)  # The nape is hidden behind the ear.
        if look.style == "parted" and -0.6 < round_from_nose < 1:
            y -= 0.17 * (round_from_nose + 0.6) * min(1, 4 * (1 - round_from_nose))
        half = rx * math.sqrt(1 - ((y - centre.imag) / ry) ** 2 * (0.5 if hanging and y < centre.imag else 1))
        edge.append(complex(centre.real + half * math.sin(seen), y))
    ring = ellipse(centre, rx, ry, 16 if look.style == "curly" else 64)
    ring = ring[-len(ring) // 8 :] + ring[: len(ring) * 5 // 8]
    crown = [p for p in ring if p.imag > (edge[-1] if p.real > centre.real else edge[0]).imag + 0.04]
    crown = [edge[-1], *crown, edge[0]]
    outline = [*edge, *(scalloped(crown, 0.3)[:-5] if look.style == "curly" else crown)]
    card.shape(outline, look.hair, ink=0 if hanging else 0.85)
    if hanging and figure.turned < 90:
        # It runs into the hair behind the head, so only its edges against the face and the air are inked.
        card.line([point for point in edge if point.imag > -0.45], 0.8)
        card.line([point for point in crown if point.imag > 0.45], 0.8)
    if look.style == "cap":
        colour = shaded(look.accent)
        card.blob("-.88,.36 -.8,.86 -.2,1.18 .5,1.08 .84,.7 .78,.44 0,.42", colour)
        if figure.turned < 90:
            card.within(0.5 * math.sin(yaw)).blob("-.6,.46 0,.56 .7,.5 .86,.32 .2,.3", shaded(colour))
        return
    for strand in ("-.1,.98 -.42,.82 -.6,.52", ".1,.98 .36,.88 .52,.7", "0,.92 -.2,.8 -.3,.66"):
        card.line(strand, 0.8, mix(look.hair, SKIN, 0.3))


def _height(hairline: Path, angle: float) -> float:
    marks = points(hairline)
    a, b = next((a, b) for a, b in pairwise(marks) if angle <= b.real)
    return a.imag + (b.imag - a.imag) * (angle - a.real) / (b.real - a.real)
