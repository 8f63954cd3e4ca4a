"""The sound of an MP4, written in step with its pictures."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import av
from av.container import OutputContainer

from media_jobs.audio.decoding import Block

BITS_PER_SECOND = 160_000


class AacWriter:
    """Make it before anything is written to the container.

    The encoder starts with 1,024 samples of its own. Their packet has a negative time, which the muxer turns
    into an edit list, so the first sample of `blocks` plays with the first frame.
    """

    def __init__(self, container: OutputContainer, blocks: Iterator[Block], *, rate: int) -> None:
        self._container, self._blocks, self._rate = container, blocks, rate
        self._stream = container.add_stream("aac", rate=rate, layout="stereo", options={"aac_coder": "fast"})
        self._stream.bit_rate = BITS_PER_SECOND
        self._samples = 0

    def write_until(self, seconds: Fraction, *, check: Callable[[], None] = lambda: None) -> None:
        """At least that far, if the sound lasts so long. `check` is called often, and may raise."""
        while self._samples < seconds * self._rate and (block := next(self._blocks, None)) is not None:
            check()
            frame = av.AudioFrame.from_ndarray(block, format="fltp", layout="stereo")
            frame.sample_rate, frame.time_base, frame.pts = self._rate, Fraction(1, self._rate), self._samples
            self._container.mux(self._stream.encode(frame))
            self._samples += frame.samples

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))
