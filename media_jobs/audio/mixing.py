"""Adds sounds together a block at a time. Only those that are playing are open, so memory stays flat."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from media_jobs.audio.decoding import Block

RATE = 48_000
#: The loudest that a mix gets: 1 dB under full scale, since a lossy encoder overshoots.
CEILING = 0.89

#: The limiter sets its gain once in this many samples, and takes as long to turn it down.
_HOP = 256
#: How much gain it gives back in a hop: from half to all in a quarter of a second.
_RELEASE = 2 * _HOP / RATE
_BLOCK = 128 * _HOP


@dataclass(frozen=True)
class Source:
    """Its times are in samples."""

    #: Gives its blocks, in two channels at `RATE`. It is called when its turn comes.
    open: Callable[[], Generator[Block]]
    start: int
    length: int
    gain: float = 1
    #: How much of its beginning is left out.
    skip: int = 0


class Tape:
    """Reads a stream of blocks in pieces of any size. After its end comes silence."""

    def __init__(self, blocks: Generator[Block], channels: int = 2) -> None:
        self._blocks = blocks
        self._rest: Block = np.zeros((channels, 0), np.float32)

    def read(self, count: int) -> Block:
        piece, filled = np.zeros((len(self._rest), count), np.float32), 0
        while filled < count:
            if not self._rest.size:
                if (block := next(self._blocks, None)) is None:
                    break
                self._rest = block
            taken = min(count - filled, self._rest.shape[1])
            piece[:, filled : filled + taken], self._rest = self._rest[:, :taken], self._rest[:, taken:]
            filled += taken
        return piece

    def play(self, count: int) -> Iterator[Block]:
        """`read`, in blocks."""
        return (self.read(min(_BLOCK, count - done)) for done in range(0, count, _BLOCK))

    def close(self) -> None:
        self._blocks.close()


def mix(sources: Iterable[Source], length: int) -> Generator[Block]:
    """Exactly `length` samples, in two channels. Where the sum would pass `CEILING`, it is turned down."""
    with closing(_sum(sources, length)) as blocks:
        yield from _limited(blocks)


def _sum(sources: Iterable[Source], length: int) -> Generator[Block]:
    waiting = deque(sorted(sources, key=lambda source: source.start))
    playing: list[tuple[Source, Tape]] = []
    try:
        for start in range(0, length, _BLOCK):
            end = min(start + _BLOCK, length)
            while waiting and waiting[0].start < end:
                source = waiting.popleft()
                playing.append((source, tape := Tape(source.open())))
                deque(tape.play(source.skip), maxlen=0)
            block = np.zeros((2, end - start), np.float32)
            for source, tape in playing:
                first, last = max(source.start, start), min(source.start + source.length, end)
                block[:, first - start : last - start] += tape.read(last - first) * source.gain
                if last == source.start + source.length:
                    tape.close()
            playing = [(source, tape) for source, tape in playing if source.start + source.length > end]
            yield block
    finally:
        for _, tape in playing:
            tape.close()


def _limited(blocks: Iterator[Block]) -> Iterator[Block]:
    """The gain slides down ahead of a peak and back up after it. Cutting the peak off would distort."""
    gain = 1.0
    for block, following in pairwise(chain(blocks, [np.zeros((2, 1), np.float32)])):
        allowed = _allowed(np.concatenate([block, following[:, :_HOP]], axis=1))
        if gain == 1 and allowed.min() == 1:
            yield block
            continue
        # At each border between hops, the gain suits both. So does every gain on the line between two.
        borders = np.minimum(np.append(gain, allowed), np.append(allowed, 1))
        risen = _RELEASE * np.arange(len(borders))
        borders = np.minimum.accumulate(borders - risen) + risen
        gains = np.interp(np.arange(block.shape[1] + 1), _HOP * np.arange(len(borders)), borders)
        gain = round(float(gains[-1]), 6)
        yield block * gains[:-1].astype(np.float32)


def _allowed(block: Block) -> NDArray[np.float64]:
    """The most gain that each hop can take."""
    peaks = np.maximum.reduceat(np.abs(block).max(axis=0), np.arange(0, block.shape[1], _HOP))
    return CEILING / np.maximum(peaks.astype(np.float64), CEILING)
