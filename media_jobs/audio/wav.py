"""Writes 16-bit WAV, which every browser and every editing program plays, exact to the sample."""

import wave
from collections.abc import Iterable
from typing import IO

import numpy as np

from media_jobs.audio.decoding import Block


def write_wav(file: IO[bytes], blocks: Iterable[Block], *, rate: int, channels: int) -> None:
    """The file holds the samples and no tags. It is left open, at its start."""
    with wave.open(file, "wb") as writer:
        writer.setparams((channels, 2, rate, 0, "NONE", ""))
        for block in blocks:
            samples = np.clip(np.rint(block.T * 32768), -32768, 32767).astype(np.int16)
            writer.writeframesraw(samples.tobytes())
    file.seek(0)
