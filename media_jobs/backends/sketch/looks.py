"""What a character looks like. It follows from the name alone, so it is the same in every shot."""

import colorsys
from dataclasses import dataclass
from random import Random

from media_jobs.backends.sketch.palette import Colour
from media_jobs.backends.sketch.vocabulary import PEOPLE
from media_jobs.backends.sketch.words import fold

_HUES = (2, 14, 26, 38, 48, 80, 130, 165, 185, 200, 215, 235, 280, 325, 345)
_HAIR = ((44, 40, 44), (84, 62, 50), (128, 88, 56), (158, 84, 50), (206, 172, 108), (60, 52, 56))
_TROUSERS = ((70, 74, 88), (98, 96, 98), (84, 98, 122), (112, 100, 88))
_FEMININE_ENDINGS = (
    "a",
    "ine",
    "ile",
    "ise",
    "ette",
    "elle",
    "lyn",
    "een",
    "а",
    "я",
    "子",
    "美",
    "香",
    "花",
    "丽",
)


@dataclass(frozen=True)
class Look:
    accent: Colour
    hair: Colour
    trousers: Colour
    #: crop, parted, curly, cap, bald, bob, long, bun or ponytail.
    style: str
    #: shirt, jacket, coat or dress.
    outfit: str
    #: Relative to an adult of 1.75 metres.
    height: float = 1
    breadth: float = 1
    beard: bool = False
    glasses: bool = False


def look_of(name: str) -> Look:
    key = " ".join(fold(name).split())
    dice, hints = Random(ascii(key)), PEOPLE.find(key)
    lightness, hue = dice.choice((0.46, 0.57, 0.68)), dice.choice(_HUES)
    # Warm markers are bright and cool ones muted, or green and violet would shout.
    shade = colorsys.hls_to_rgb(hue / 360, lightness, 0.58 if hue < 60 else 0.4 if 180 < hue < 230 else 0.28)
    ends_so = any(word.endswith(_FEMININE_ENDINGS) for word in key.split()[:1])
    feminine = "woman" in hints or (ends_so and "man" not in hints)
    child, old = "child" in hints, "old" in hints
    if feminine:
        styles, outfits = ["bob", "long", "bun", "ponytail"], ["dress", "coat", "shirt", "dress"]
    else:
        styles, outfits = ["crop", "parted", "curly", "parted", "crop", "cap"], ["shirt", "jacket", "coat"]
    return Look(
        accent=tuple(round(part * 255) for part in shade),
        hair=(208, 208, 206) if old else dice.choice(_HAIR),
        trousers=dice.choice(_TROUSERS),
        style=dice.choice(["bald", "cap"] if old and not feminine else styles),
        outfit=dice.choice(outfits),
        height=0.72 if child else dice.uniform(0.96, 1.04) - 0.05 * feminine,
        breadth=dice.uniform(0.96, 1.12) - 0.13 * feminine,
        beard="man" in hints and not (feminine or child) and dice.random() < 0.4,
        glasses=dice.random() < (0.5 if old else 0.12),
    )


def extra(number: int, description: str = "") -> Look:
    """Someone with no name, in grey."""
    dice = Random(number)
    grey = dice.randrange(120, 170)
    styles = ("bob", "bun") if "woman" in PEOPLE.find(description) else ("crop", "parted", "bob", "curly")
    style = dice.choice(styles)
    outfit = dice.choice(("shirt", "coat", "jacket"))
    return Look((grey, grey, grey + 6), (88, 86, 90), (92, 92, 98), style, outfit, dice.uniform(0.92, 1.03))
