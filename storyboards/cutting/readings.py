"""A reading that someone uploaded or picked is never spoken again, so a split cuts it and a merge joins it.

Either way, each word is heard when it was. The new files are stored ahead of the transaction, which then
checks that they were made from what the shots still have.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.common.errors import Conflict
from media_jobs.execution.transfers import Copy, open_take, show
from media_jobs.filestore.files import storing
from media_jobs.models import Take
from media_jobs.scheduling.slots import lock_slot
from storyboards.cutting.belongings import is_chosen
from storyboards.models import Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.speech import has_words
from storyboards.rendering.reading import find_target
from storyboards.rendering.surfaces import SHOT_SPEECH

if TYPE_CHECKING:
    from media_jobs.audio.decoding import Block


class Stretch(NamedTuple):
    """Of a take, in a new reading. Its times are in seconds."""

    take: Take
    seconds: float
    start: float = 0
    #: How much of the take's beginning is left out.
    skip: float = 0


@dataclass(frozen=True)
class Recut:
    """The readings that a split or a merge makes. Where it makes none, it is empty."""

    readings: Sequence[Sequence[Stretch]] = ()
    #: Whether what they are made of says all that the shots do.
    is_current: bool = False
    #: For a merge of two halves, the take that they were cut from.
    whole: Take | None = None


@dataclass(frozen=True)
class Recorded:
    recut: Recut
    #: For each of its readings. There are none if a take's file is missing or damaged.
    copies: Sequence[Copy] = ()

    def check(self, now: Recut) -> None:
        if now != self.recut:
            raise Conflict(
                "Someone has just changed a reading or a length here, so nothing was done. Try again.",
                code="PIPELINE_EDIT_CONFLICT",
            )

    def give_to(self, *shots: Shot) -> UUID | None:
        """One reading each, once they have their new dialogue. Returns the last that was made current."""
        if whole := self.recut.whole:
            show(lock_slot(shots[0].speech_id), whole.pk, chosen=True)
            return whole.pk
        take = None
        for copy, stretches, shot in zip(self.copies, self.recut.readings, shots, strict=False):
            read = find_target(Shot, shot.pk)
            words = SHOT_SPEECH.fingerprint(read, Bible(read.issue.series), uploaded=True)
            take = copy.add_to(
                lock_slot(shot.speech_id),
                backend="",
                model="",
                prompt="",
                seed=None,
                lines=[],
                seconds=_length(stretches),
                fingerprint=words if self.recut.is_current else "incomplete",
            )
        return take.pk if take else None


def cut_at(shot: Shot, line: int, frame: int) -> Recut:
    """Where no words go to the second half, or a voice's all do, the reading stays in one piece."""
    shot = find_target(Shot, shot.pk)
    take, cut = _playing(shot), float(frame / shot.issue.rate)
    if not (take and shot.speech.chosen and has_words(shot.dialogue[line:])):
        return Recut()
    if (take.backend and not has_words(shot.dialogue[:line])) or (rest := (take.seconds or 0) - cut) < 0.01:
        return Recut()
    return Recut([[Stretch(take, cut)], [Stretch(take, rest, skip=cut)]], _is_read(shot))


def joined(first: Shot, second: Shot) -> Recut:
    first, second = find_target(Shot, first.pk), find_target(Shot, second.pk)
    one, other = _playing(first), _playing(second)
    chosen = (one and first.speech.chosen) or is_chosen(second.speech)
    if not (other and chosen) or (other.backend and not (one or has_words(first.dialogue))):
        return Recut()
    cut = float(first.duration_frames / first.issue.rate)
    if one and one.copy_of and one.copy_of == other.copy_of and abs((one.seconds or 0) - cut) < 1e-3:
        whole = first.speech.takes.filter(pk=one.copy_of).first()
        if whole and abs((one.seconds or 0) + (other.seconds or 0) - (whole.seconds or 0)) < 1e-3:
            return Recut(whole=whole)
    starts = ((one, 0.0), (other, cut))
    stretches = [Stretch(take, take.seconds or 0, start) for take, start in starts if take]
    return Recut([stretches], _is_read(first) and _is_read(second))


@contextmanager
def recording(recut: Recut) -> Iterator[Recorded]:
    """Store its files. One that is given to no shot is removed again."""
    with ExitStack() as stack:
        try:
            copies = [stack.enter_context(_stored(stretches)) for stretches in recut.readings]
        except UnreadableAudio:
            copies = []
        yield Recorded(recut, copies)


def _playing(shot: Shot) -> Take | None:
    take = shot.speech.take
    return take if take and (not take.backend or has_words(shot.dialogue)) else None


def _is_read(shot: Shot) -> bool:
    if not (take := _playing(shot)):
        return not has_words(shot.dialogue)
    return not SHOT_SPEECH.has_changed(shot, Bible(shot.issue.series), since=take)


def _length(stretches: Sequence[Stretch]) -> float:
    return max(each.start + each.seconds for each in stretches)


@contextmanager
def _stored(stretches: Sequence[Stretch]) -> Iterator[Copy]:
    from media_jobs.audio.mixing import RATE, Source, mix
    from media_jobs.audio.wav import write_wav

    sources = [
        Source(partial(_blocks, take), round(start * RATE), round(seconds * RATE), skip=round(skip * RATE))
        for take, seconds, start, skip in stretches
    ]
    with TemporaryFile() as content:
        write_wav(content, mix(sources, round(_length(stretches) * RATE)), rate=RATE, channels=2)
        with storing(content, "wav") as file:
            yield Copy(stretches[0].take, file, chosen=True)


def _blocks(take: Take) -> "Generator[Block]":
    from media_jobs.audio.decoding import decode
    from media_jobs.audio.mixing import RATE

    if not (file := open_take(take)):
        raise UnreadableAudio("The file is missing.")
    with file:
        yield from decode(file, rate=RATE)
