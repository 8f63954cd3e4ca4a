"""H.264 video of held pictures, exact to the frame.

A held picture is a key frame followed by frames that say "nothing has changed". Those are the same
bytes whatever the picture, so they are encoded once and reused. The cost of a film then follows the
number of its pictures, not its length.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange
from PIL import Image

from media_jobs.imaging.frames import Framer, Stamp, paste

#: Frames from one key frame to the next, at most. A player that seeks decodes up to this many.
KEY_INTERVAL = 240

#: The most frames for which a picture counts as part of a movement.
_BRIEF = 4
_BT709 = 1
_X264 = {
    # Most of the time goes to key frames. This preset makes them in a third of the time, in more bytes.
    "preset": "ultrafast",
    # Each frame comes out as it goes in.
    "tune": "stillimage,zerolatency",
    "qp": "23",
    # A frame may refer only to the one before it, unweighted, or it could not follow another picture.
    # The last three are those of `veryfast`: without them a slow move takes far more bytes.
    "x264-params": (
        f"keyint={KEY_INTERVAL}:scenecut=0:ref=1:bframes=0:weightp=0:threads=1:subme=2:me=hex:deblock=-3,-3"
    ),
    "forced-idr": "1",
}


#: Gives the stamp for a frame's number.
Stamper = Callable[[int], Stamp]


class VideoWriter:
    """Appends held pictures to a video. `write_video` makes one."""

    def __init__(
        self,
        container: OutputContainer,
        size: tuple[int, int],
        frame_rate: Fraction,
        stamp: Stamper | None = None,
    ) -> None:
        #: The size asked for, with an odd side made one pixel longer, as 4:2:0 video demands.
        self.size = (size[0] + size[0] % 2, size[1] + size[1] % 2)
        #: How many frames have been written.
        self.frames = 0
        self.container = container
        self._framer, self._stamp = Framer(self.size), stamp
        self._tick = 1 / frame_rate
        self._encoded = 0
        self._stream = container.add_stream("libx264", rate=frame_rate, options=_X264)
        self._stream.width, self._stream.height = self.size
        self._stream.pix_fmt = "yuv420p"
        self._stream.time_base = self._tick
        codec = self._stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        self._repeats: list[bytes] = []
        #: Frames that `play` has encoded in a row. Anything else in between breaks the chain.
        self._played = 0

    def hold(
        self,
        picture: Image.Image,
        frames: int,
        *,
        check: Callable[[], None] = lambda: None,
        over: Sequence[Stamp] = (),
    ) -> None:
        """Show the picture, letterboxed, for that many frames. `check` is called often, and may raise."""
        if frames < 1:
            return
        self._played = 0
        if self._stamp:  # No two frames are alike.
            self._encode_each(self._frame(picture, over), frames, check)
            return
        self._prepare_repeats(min(frames, KEY_INTERVAL) - 1, check)
        key = self._encode(self._frame(picture, over), key=True)
        for index in range(frames):
            place = index % KEY_INTERVAL
            if place == 0:
                check()
            self._append(self._repeats[place - 1] if place else key, key=place == 0)

    def play(
        self,
        picture: Image.Image,
        frames: int,
        *,
        check: Callable[[], None] = lambda: None,
        over: Sequence[Stamp] = (),
    ) -> None:
        """Like `hold`, but a brief picture is encoded as a change from the last, as moving footage needs."""
        if frames > _BRIEF:
            self.hold(picture, frames, check=check, over=over)
        else:
            self._encode_each(self._frame(picture, over), frames, check)

    def _frame(self, picture: Image.Image, over: Sequence[Stamp]) -> av.VideoFrame:
        frame = self._framer.frame(picture)
        for stamp in over:
            paste(stamp, frame)
        return frame

    def _encode_each(self, frame: av.VideoFrame, frames: int, check: Callable[[], None]) -> None:
        for _ in range(frames):
            check()
            if self._stamp:
                paste(self._stamp(self.frames), frame)
            key = self._played % KEY_INTERVAL == 0
            self._append(self._encode(frame, key=key), key=key)
            self._played += 1

    def _prepare_repeats(self, count: int, check: Callable[[], None]) -> None:
        """Encode a flat grey, which the key frame gets exactly right, so that the rest correct nothing."""
        if count <= len(self._repeats):
            return
        count = min(max(count, 2 * len(self._repeats)), KEY_INTERVAL - 1)
        grey = av.VideoFrame(*self.size, "yuv420p")
        for plane in grey.planes:
            plane.update(b"\x80" * plane.buffer_size)
        # Two key frames in a row must differ in a flag that the encoder alternates, so discard a pair.
        self._encode(grey, key=True)
        self._encode(grey, key=True)
        repeats = []
        for _ in range(count):
            check()
            repeats.append(self._encode(grey, key=False))
        self._repeats = repeats

    def _encode(self, frame: av.VideoFrame, *, key: bool) -> bytes:
        frame.pts, frame.time_base = self._encoded, self._tick
        frame.pict_type = PictureType.I if key else PictureType.P
        self._encoded += 1
        (packet,) = self._stream.encode(frame)
        return bytes(packet)

    def _append(self, data: bytes, *, key: bool) -> None:
        packet = av.Packet(data)
        packet.stream = self._stream
        packet.time_base = self._tick
        packet.pts = packet.dts = self.frames
        packet.duration = 1
        packet.is_keyframe = key
        self.container.mux(packet)
        self.frames += 1


@contextmanager
def write_video(
    path: Path, *, size: tuple[int, int], frame_rate: Fraction, stamp: Stamper | None = None
) -> Iterator[VideoWriter]:
    """Write an MP4 that a browser can play before it has all of it. A failure leaves no file."""
    # With the rate's numerator as the clock, every frame lasts a whole number of ticks.
    clock = str(frame_rate.numerator * (1 if frame_rate.numerator >= 1000 else 1000))
    options = {"movflags": "+faststart", "video_track_timescale": clock, "movie_timescale": clock}
    try:
        with av.open(str(path.absolute()), "w", format="mp4", container_options=options) as container:
            writer = VideoWriter(container, size, frame_rate, stamp)
            yield writer
            if not writer.frames:
                raise ValueError("A video needs at least one frame.")
    except BaseException:
        path.unlink(missing_ok=True)
        raise
