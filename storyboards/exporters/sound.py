"""Reads a board's sounds through the storage API, and warns of those that can't be heard as they should."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from functools import partial

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.audio.decoding import Block, decode
from media_jobs.audio.mixing import RATE, Source, mix
from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.pictures import open_media
from storyboards.exporters.snapshot import Board
from storyboards.review.sounds import Sound, SoundKind


def samples_in(frames: int, rate: Fraction) -> int:
    """Round each place on its own: rounded lengths would add up to a drift."""
    return round(frames * RATE / rate)


class Sounds:
    """`reading_sounds` makes one."""

    def __init__(self, board: Board, monitor: Monitor) -> None:
        self._board, self._monitor = board, monitor
        self.unreadable: list[str] = []

    def blocks(self, sound: Sound, *, channels: int = 2) -> Generator[Block]:
        """The whole of its take, or as much as can be read."""
        try:
            if not (file := open_media(self._board.audio[sound.take.id])):
                raise UnreadableAudio
            with file, closing(decode(file, rate=RATE, channels=channels)) as blocks:
                for block in blocks:
                    self._monitor.check()
                    yield block
        except UnreadableAudio:
            self.unreadable += [] if sound.name in self.unreadable else [sound.name]

    def mixed(self) -> Generator[Block]:
        """As long as the pictures."""
        rate = self._board.rate
        sources = [
            Source(
                partial(self.blocks, sound),
                start=samples_in(sound.start, rate),
                length=round(sound.seconds * RATE),
                gain=sound.gain,
                skip=samples_in(sound.skip, rate),
            )
            for sound in self._board.sounds
            if sound.gain
        ]
        return mix(sources, samples_in(self._board.frames, rate))


@contextmanager
def reading_sounds(board: Board, monitor: Monitor) -> Iterator[Sounds]:
    sounds = Sounds(board, monitor)
    yield sounds
    warn_of(monitor, "The sound's file is missing or damaged, so it is silent", sounds.unreadable)
    warn_of(monitor, "The track's shot has been deleted, or it starts after the end", board.silent_tracks)
    readings = [sound for sound in board.sounds if sound.kind == SoundKind.DIALOGUE and not sound.skip]
    stale = [sound.name for sound in readings if sound.take.stale]
    warn_of(monitor, "The reading is stale, and may not say what its shot does", stale)
    cut = [sound.name for sound in readings if (sound.take.seconds or 0) - sound.seconds > 1 / board.rate]
    warn_of(monitor, "The reading outlasts the pictures, and is cut off", cut)
    unspoken = [shot.label for shot in board.shots if shot.spoken and not shot.reading]
    warn_of(monitor, "The shot's dialogue has no reading", unspoken if readings else [])
