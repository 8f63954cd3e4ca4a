"""Turns pictures into 4:2:0 video frames, and lays text over those.

Scaling and lettering after the conversion is several times as fast as in RGB.
"""

from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from media_jobs.imaging.pictures import letterbox


class Stamp(NamedTuple):
    """A patch in white and black. It lies within the frame, and its place and its sides are even."""

    #: How much white it adds, from 0 to 255.
    levels: NDArray[np.uint8]
    left: int
    top: int
    #: How much of the picture it hides, from 0 to 255. None is all of it.
    opacity: NDArray[np.uint8] | None = None


class Framer:
    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._converter = VideoReformatter()

    def frame(self, picture: Image.Image) -> av.VideoFrame:
        """The whole picture, as large as fits, centred on black."""
        width, height = self._size
        has_the_shape = picture.width * height == picture.height * width
        if picture.mode != "RGB" or picture.has_transparency_data or not has_the_shape:
            picture = letterbox(picture, self._size)
        return self._converter.reformat(
            av.VideoFrame.from_image(picture),  # type: ignore[no-untyped-call]
            width,
            height,
            "yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation="LANCZOS",
        )


def paste(stamp: Stamp, frame: av.VideoFrame) -> None:
    (height, width), top, left = stamp.levels.shape, stamp.top, stamp.left
    luma, *chroma = (
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size) for plane in frame.planes
    )
    kept = np.zeros((height, width)) if stamp.opacity is None else 1 - stamp.opacity / 255
    patch = luma[top : top + height, left : left + width]
    patch[:] = np.rint(16 + (patch - 16.0) * kept + stamp.levels * (219 / 255))
    for plane in chroma:
        patch = plane[top // 2 : (top + height) // 2, left // 2 : (left + width) // 2]
        patch[:] = np.rint(128 + (patch - 128.0) * kept[::2, ::2])
