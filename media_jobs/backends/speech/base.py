"""What speech back ends share: a reading is its lines, spoken one by one and joined with pauses."""

import io
import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar
from uuid import UUID

from media_jobs.backends.base import Backend, BackendError, Control, Rendered
from media_jobs.backends.orders import Dialogue, Line, Medium, Order

if TYPE_CHECKING:
    from media_jobs.audio.decoding import Block

#: Samples a second in a reading.
RATE = 24_000
#: Seconds between two lines.
PAUSE = 0.3
#: How many unfinished jobs a process keeps the lines of.
REMEMBERED_JOBS = 16
#: No voice is slower than this, so more is a model that ran on.
_SLOWEST_SECONDS_A_CHARACTER = 1
_BREAKS = (r"[.!?…]\s+|[。！？]", r"[,;:]\s+|[，、；]", r"\s+")


class SpeechBackend(Backend):
    """A subclass says one piece of text in one voice."""

    media = frozenset({Medium.AUDIO})
    #: The most characters that `say` is given. A longer line comes in pieces.
    longest_text: ClassVar[int] = 4096

    def __init__(self) -> None:
        #: What each unfinished job has had said, so that its next attempt doesn't pay for that again.
        self._said: dict[UUID, dict[tuple[int, int], bytes]] = {}

    @abstractmethod
    def say(self, text: str, voice: str, order: Order, control: Control) -> bytes:
        """An audio file in any form that an upload may have. Raise `BackendError` on a failure."""

    @abstractmethod
    def model_of(self, order: Order) -> str:
        """What its take names as the model."""

    def render(self, order: Order, control: Control) -> Rendered:
        import numpy as np

        from media_jobs.audio.wav import write_wav

        blocks: list[Block] = []
        spans, samples, done = [], 0, 0
        for index, line in enumerate(lines_of(order)):
            if line.text and samples:
                blocks.append(np.zeros((1, round(PAUSE * RATE)), np.float32))
                samples += blocks[-1].size
            start = samples
            for place, text in enumerate(pieces(line.text, self.longest_text)):
                control.progress(done / sum(len(each.text) for each in lines_of(order)))
                heard = self._hear((index, place), text, line.voice, order, control)
                blocks += heard
                samples += sum(block.size for block in heard)
                done += len(text)
            spans.append((start / RATE, samples / RATE))
        write_wav(file := io.BytesIO(), blocks, rate=RATE, channels=1)
        self._said.pop(control.job_id, None)
        return Rendered(file.read(), self.model_of(order), usage={"characters": done}, lines=tuple(spans))

    def _hear(
        self, key: tuple[int, int], text: str, voice: str, order: Order, control: Control
    ) -> list["Block"]:
        from media_jobs.audio.containers import UnreadableAudio
        from media_jobs.audio.decoding import decode, probe

        data = self._said.get(control.job_id, {}).get(key) or self.say(text, voice, order, control)
        try:
            probe(io.BytesIO(data), most_seconds=60 + len(text) * _SLOWEST_SECONDS_A_CHARACTER)
            blocks = list(decode(io.BytesIO(data), rate=RATE, channels=1))
        except UnreadableAudio as error:
            raise BackendError(f"What came back for line {key[0] + 1} is unusable. {error}") from error
        self._said.setdefault(control.job_id, {})[key] = data
        if len(self._said) > REMEMBERED_JOBS:
            del self._said[next(iter(self._said))]
        return blocks


def lines_of(order: Order) -> tuple[Line, ...]:
    assert isinstance(order.layout, Dialogue)
    return order.layout.lines


def voices_of(order: Order) -> list[str]:
    return list(dict.fromkeys(line.voice for line in lines_of(order) if line.text))


def pieces(text: str, longest: int) -> Iterator[str]:
    """All of the text, cut at the ends of sentences if it can be, or else of clauses or words."""
    while len(text) > longest:
        ends = ([found.end() for found in re.finditer(pattern, text[:longest])] for pattern in _BREAKS)
        cut = next((each[-1] for each in ends if each), longest)
        yield text[:cut]
        text = text[cut:]
    if text:
        yield text
