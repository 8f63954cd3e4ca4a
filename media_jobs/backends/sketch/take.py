"""One attempt at a picture: what goes in, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from media_jobs.backends.base import Control
from media_jobs.backends.sketch.geometry import Box
from media_jobs.imaging import typeset


@dataclass(frozen=True)
class Take:
    #: Decides the camera, the figures' marks and a page's grid.
    staging_seed: int
    #: Decides only the tremor of the line.
    line_seed: int
    control: Control
    #: Applied to the finished art, before any lettering goes on.
    trace: Callable[[Image.Image], Image.Image] = lambda art: art

    def check_fonts(self, text: str) -> None:
        for warning in typeset.advice(text):
            self.control.warn(warning)


@dataclass(frozen=True)
class Sheet:
    picture: Image.Image
    #: Everywhere that there is text.
    lettering: list[Box]
