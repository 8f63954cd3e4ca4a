"""Starting from another picture.

A sketch's PNG says how it was staged and where its text is. So a final can ink its proof again at any size,
and any other sketch can be traced without its old lettering showing through.
"""

import hashlib
from dataclasses import dataclass

import msgspec
from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.PngImagePlugin import PngInfo

from media_jobs.backends.orders import Layout
from media_jobs.backends.sketch.geometry import clamp
from media_jobs.backends.sketch.take import Sheet

DEFAULT_STRENGTH = 0.6
#: Above this strength, even a picture of the same layout is staged afresh.
_RESTAGE = 0.75
_KEY = "shotlock-sketch"


class _Recipe(msgspec.Struct, frozen=True):
    #: Blank if the picture was itself traced, and so can't be drawn again from its seed.
    layout: str = ""
    staging_seed: int = 0
    #: Left, top, right and bottom, as shares of the picture.
    lettering: tuple[tuple[float, float, float, float], ...] = ()


def recipe(sheet: Sheet, layout: Layout | None, staging_seed: int) -> PngInfo:
    width, height = sheet.picture.size
    boxes = tuple(
        (
            round(b.left / width, 3),
            round(b.top / height, 3),
            round(b.right / width, 3),
            round(b.bottom / height, 3),
        )
        for b in sheet.lettering
    )
    info = PngInfo()
    info.add_text(_KEY, msgspec.json.encode(_Recipe(_digest(layout) if layout else "", staging_seed, boxes)))
    return info


def _digest(layout: Layout) -> str:
    return hashlib.sha256(ascii(msgspec.to_builtins(layout)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class StartImage:
    picture: Image.Image
    strength: float

    def staging_seed(self, layout: Layout) -> int | None:
        """The seed that draws this very picture again, if there is one and the strength asks for it."""
        recipe = self._recipe()
        return recipe.staging_seed if recipe.layout == _digest(layout) and self.strength <= _RESTAGE else None

    def trace(self, art: Image.Image) -> Image.Image:
        """The art over a wash of this picture. The higher the strength, the less is left of the wash."""
        strength = clamp(self.strength, 0, 1)
        wash = self._unlettered()
        # Softened, its lines and any lettering that we don't know of won't fight with the new ones.
        wash.thumbnail((round(160 + 1900 * (1 - strength) ** 8),) * 2)
        wash = ImageOps.fit(wash.filter(ImageFilter.SMOOTH), art.size, Image.Resampling.BICUBIC)
        grey = art.convert("L")
        surroundings = grey.filter(ImageFilter.BoxBlur(max(2, max(art.size) // 300)))
        lines = ImageChops.subtract(surroundings, grey)
        boldness = min(1, strength * 3) * 6
        wash.paste(art, mask=lines.point(lambda level: min(255, round(255 * strength + level * boldness))))
        return wash

    def _unlettered(self) -> Image.Image:
        picture = self.picture.copy()
        for shares in self._recipe().lettering[:1000]:
            left, top, right, bottom = (
                round(clamp(share, 0, 1) * side) for share, side in zip(shares, picture.size * 2, strict=True)
            )
            if right > left and bottom > top:
                smear = picture.resize((2, 2), Image.Resampling.BOX, (left, top, right, bottom))
                picture.paste(smear.resize((right - left, bottom - top)), (left, top))
        return picture

    def _recipe(self) -> _Recipe:
        try:
            return msgspec.json.decode(self.picture.info.get(_KEY, "{}"), type=_Recipe)
        except msgspec.DecodeError:
            return _Recipe()
