"""Reads a video at a given frame rate, one picture at a time."""

from collections.abc import Callable, Generator
from fractions import Fraction
from typing import IO

import av
from PIL import Image

#: A picture, and the number of frames for which it is shown.
Held = tuple[Image.Image, int]


class DamagedVideo(Exception):
    pass


def footage(
    file: IO[bytes],
    content_type: str,
    *,
    rate: Fraction,
    frames: int,
    check: Callable[[], None],
    hold: bool = True,
) -> Generator[Held]:
    """At most `frames` frames, at the video's own speed. With `hold`, its last picture makes up that many."""
    try:
        # The format is named, never guessed: FFmpeg also reads playlists, which would make it fetch things.
        with av.open(file, "r", format=content_type.removeprefix("video/")) as container:
            shown, since, origin, end = None, 0, None, 0
            interval = 1 / (container.streams.video[0].guessed_rate or rate)
            for frame in container.decode(video=0):
                check()
                if frame.pts is None or frame.time_base is None:
                    continue
                origin = frame.pts if origin is None else origin
                time = (frame.pts - origin) * frame.time_base
                due = _nearest(time * rate)
                end = _nearest((time + (frame.duration * frame.time_base or interval)) * rate)
                if due >= frames:
                    break
                if shown and due > since and not _same(shown, frame):
                    yield _upright(shown), due - since
                    since = due
                shown = frame
            if shown is None:
                raise DamagedVideo
            yield _upright(shown), (frames if hold else min(max(end, since + 1), frames)) - since
    except (av.FFmpegError, IndexError) as error:
        raise DamagedVideo from error


def _nearest(frames: Fraction) -> int:
    return int(frames + Fraction(1, 2))


def _same(one: av.VideoFrame, other: av.VideoFrame) -> bool:
    """A video of held pictures then costs no more to encode than the pictures would."""
    return all(bytes(a) == bytes(b) for a, b in zip(one.planes, other.planes, strict=False))


def _upright(frame: av.VideoFrame) -> Image.Image:
    picture: Image.Image = frame.to_image()  # type: ignore[no-untyped-call]
    return picture.rotate(frame.rotation, expand=True) if frame.rotation else picture
