"""A set of markers for each time of day. A tone runs from 0, the lightest, to 1, the darkest."""

from dataclasses import dataclass

#: Red, green and blue, and for a glaze its opacity.
Colour = tuple[int, ...]

PAPER: Colour = (251, 249, 243)
WHITE: Colour = (255, 255, 255)
INK: Colour = (28, 27, 34)
#: For notes to the crew, which are no part of the scene.
RED: Colour = (222, 58, 44)
LAMP: Colour = (255, 222, 130)
FLAME: Colour = (246, 142, 52)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=False))


@dataclass(frozen=True)
class Palette:
    light: Colour
    middle: Colour
    dark: Colour
    zenith: Colour
    horizon: Colour
    #: How far the light tints the figures, from 0 to 1.
    gloom: float = 0
    lamps_lit: bool = False

    def tone(self, tone: float) -> Colour:
        if tone < 0.5:
            return mix(self.light, self.middle, max(0, tone) * 2)
        return mix(self.middle, self.dark, min(1, tone) * 2 - 1)


_OUTDOORS = {
    "day": Palette((250, 248, 241), (152, 160, 158), (44, 50, 58), (200, 221, 232), (247, 247, 241)),
    "dawn": Palette((250, 232, 222), (160, 156, 180), (54, 54, 80), (178, 192, 222), (255, 226, 190), 0.06),
    "dusk": Palette(
        (240, 200, 166), (140, 110, 124), (44, 34, 58), (146, 118, 156), (255, 196, 118), 0.14, True
    ),
    "night": Palette((140, 156, 186), (62, 75, 108), (17, 21, 38), (26, 34, 64), (84, 104, 146), 0.22, True),
    "overcast": Palette(
        (222, 226, 228), (136, 146, 154), (40, 46, 56), (136, 147, 160), (216, 221, 223), 0.08
    ),
    "underwater": Palette(
        (176, 214, 214), (78, 136, 152), (18, 48, 70), (168, 214, 218), (70, 130, 150), 0.2
    ),
}
_INDOORS = {
    "day": ((250, 247, 239), (162, 156, 150), (48, 46, 50)),
    "dawn": ((248, 232, 224), (166, 158, 176), (56, 54, 76)),
    "dusk": ((246, 214, 180), (160, 126, 122), (50, 38, 54)),
    "night": ((150, 158, 182), (78, 86, 116), (22, 25, 42)),
}


def palette_for(light: str, *, indoors: bool) -> Palette:
    sky = _OUTDOORS[light]
    if not indoors or light not in _INDOORS:
        return sky
    return Palette(*_INDOORS[light], sky.zenith, sky.horizon, sky.gloom * 0.7, sky.lamps_lit)
