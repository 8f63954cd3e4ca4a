"""The outline of a sound, small enough to send to a page."""

from typing import IO

import numpy as np

from media_jobs.audio.decoding import decode

PEAKS_PER_SECOND = 50
_RATE = 24_000
_SAMPLES_PER_PEAK = _RATE // PEAKS_PER_SECOND


def peaks(file: IO[bytes]) -> bytes:
    """The loudest sample of each fiftieth of a second, from 0 to 255. Raises `UnreadableAudio`."""
    found = bytearray()
    rest = np.zeros(0, np.float32)
    for block in decode(file, rate=_RATE):
        levels = np.concatenate([rest, np.abs(block).max(axis=0)])
        whole, rest = np.split(levels, [len(levels) - len(levels) % _SAMPLES_PER_PEAK])
        found.extend(_level(peak) for peak in whole.reshape(-1, _SAMPLES_PER_PEAK).max(axis=1))
    if len(rest):
        found.append(_level(rest.max()))
    return bytes(found)


def _level(peak: float) -> int:
    return round(255 * min(float(peak), 1))
