"""A board's layers as one picture."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import IO

from PIL import Image

from media_jobs.common.errors import Invalid
from media_jobs.imaging.pictures import OversizedPicture, UnreadablePicture, open_layer
from storyboards import limits
from storyboards.importers.drawings.bundles import Member


@dataclass(frozen=True)
class Layers:
    """On white paper. Each is stretched over all of it, as Storyboarder does."""

    size: tuple[int, int]
    #: From the bottom up, each with its opacity.
    layers: tuple[tuple[Member, float], ...]

    @cached_property
    def digest(self) -> str:
        described = [self.size, [(member.digest, opacity) for member, opacity in self.layers]]
        return hashlib.sha256(repr(described).encode()).hexdigest()[:32]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        paper = Image.new("RGB", self.size, "white")
        for member, opacity in self.layers:
            layer = _layer(member)
            if layer.size != self.size:
                layer = layer.resize(self.size)
            if box := layer.getbbox():  # Most layers are empty, or nearly.
                drawn = layer.crop(box)
                paper.paste(drawn, box, drawn.getchannel("A").point([round(n * opacity) for n in range(256)]))
        with BytesIO() as file:
            paper.save(file, "PNG", compress_level=3)
            yield file


def _layer(member: Member) -> Image.Image:
    most = limits.STORYBOARDER_LAYER_PIXELS
    try:
        with member.open() as file:
            return open_layer(file, max_pixels=most)
    except OversizedPicture:
        raise Invalid(f"Its layer {member.path.name} has more than {most // 10**6} million pixels.") from None
    except UnreadablePicture as error:
        raise Invalid(f"Its layer {member.path.name} is not a whole PNG image.") from error
