"""Text that is repeated across a picture, so that no crop of any use leaves it out."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from media_jobs.imaging.typeset import Typeface, clean

#: Of 255. It must show on any ground, and still let the drawing be judged.
_OPACITY = 64
_DEGREES = 24
#: The height of its letters, as a share of the picture's longer side.
_LETTERS = 1 / 26


def add_watermark(picture: Image.Image, text: str) -> None:
    """Changes the picture in place."""
    stamp, pitch = _stamp(clean(text), max(10, round(max(picture.size) * _LETTERS)))
    across, down = pitch * math.cos(math.radians(_DEGREES)), pitch * math.sin(math.radians(_DEGREES))
    spacing = max(picture.size) * _LETTERS * 4.5
    columns = math.ceil(picture.width / across / 2) + 1
    rows = math.ceil((picture.height / 2 + columns * down + stamp.height) / spacing)
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            along = column + row % 2 / 2
            x = (picture.width - stamp.width) / 2 + along * across
            y = (picture.height - stamp.height) / 2 - along * down + row * spacing
            picture.paste(stamp, (round(x), round(y)), stamp)


@lru_cache(maxsize=8)
def _stamp(text: str, size: int) -> tuple[Image.Image, float]:
    """One slanting copy of the text, white with a dark edge, and the distance from it to the next."""
    face = Typeface(text, bold=True)
    width = math.ceil(face.width(text, size)) + size
    stamp = Image.new("RGBA", (width, size * 2))
    face.draw(
        ImageDraw.Draw(stamp),
        (width / 2, size),
        text,
        size,
        "white",
        align="centre",
        outline="black",
        outline_width=max(1, size / 22),
    )
    stamp.putalpha(stamp.getchannel("A").point(lambda level: level * _OPACITY // 255))
    return stamp.rotate(_DEGREES, Image.Resampling.BICUBIC, expand=True), width + size * 1.5
