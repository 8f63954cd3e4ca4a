"""Where each reading and track plays. The MP4, the timelines and a guest's page all ask here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from uuid import UUID

from storyboards.models import DEFAULT_SECONDS, Issue
from storyboards.review.frozen import Content, Frozen, FrozenTake


class SoundKind(StrEnum):
    DIALOGUE = "dialogue"
    TRACK = "track"


@dataclass(frozen=True)
class Sound:
    """A take, or a stretch of one, in its place."""

    kind: SoundKind
    #: The id and the name of its track, or the id and the label of its shot.
    id: UUID
    name: str
    take: FrozenTake
    #: The frame that it starts on.
    start: int
    #: For how long it is heard.
    seconds: float
    gain: float = 1
    #: How many frames of its beginning are left out, where only some scenes play.
    skip: int = 0


def sounds_of(content: Content, scenes: Collection[UUID] | None = None) -> list[Sound]:
    """In order of their starts. A sound runs on over cuts, and stops with the last frame.

    With `scenes`, what is heard during those in the whole issue, once the others are cut out.
    """
    starts: dict[UUID | None, int] = {None: 0}
    spans, frame = [], 0
    usual = Issue(frame_rate=content.frame_rate).frames(DEFAULT_SECONDS)
    for scene in (scene for scene in content.scenes if not scene.is_left_out):
        first = frame
        for shot in scene.parts:
            starts[shot.id], frame = frame, frame + shot.seen["duration_frames"]
        frame += 0 if scene.parts else usual
        spans.append((scenes is None or scene.id in scenes, first, frame))
    whole = [*_readings(content, starts), *_tracks(content, starts)]
    heard, played = [], 0
    for plays, group in groupby(spans, lambda span: span[0]):
        if plays:
            run = list(group)
            start, end = run[0][1], run[-1][2]
            parts = (_between(sound, start, end, content.rate) for sound in whole)
            heard += [replace(part, start=part.start - start + played) for part in parts if part]
            played += end - start
    return sorted(heard, key=lambda sound: sound.start)


def describe_sound(sound: Sound, rate: Fraction, url: str) -> dict[str, object]:
    """For a player. Guests get it too, so it has no name."""
    start = float(sound.start / rate)
    return {"url": url, "kind": sound.kind, "start": start, "seconds": sound.seconds, "gain": sound.gain}


def reading_of(shot: Frozen) -> FrozenTake | None:
    return shot.takes.get("speech")


def _readings(content: Content, starts: dict[UUID | None, int]) -> Iterator[Sound]:
    for shot in (shot for scene in content.scenes for shot in scene.parts):
        if take := reading_of(shot):
            yield Sound(SoundKind.DIALOGUE, shot.id, shot.label, take, starts[shot.id], take.seconds or 0)


def _tracks(content: Content, starts: dict[UUID | None, int]) -> Iterator[Sound]:
    """One whose shot has been deleted has no place, and is silent."""
    for track in content.tracks:
        if track.shot in starts:
            start, seconds = starts[track.shot] + track.offset_frames, track.take.seconds or 0
            yield Sound(SoundKind.TRACK, track.id, track.name, track.take, start, seconds, track.gain)


def _between(sound: Sound, start: int, end: int, rate: Fraction) -> Sound | None:
    skip = max(start - sound.start, 0)
    seconds = min(sound.seconds - float(skip / rate), float((end - sound.start - skip) / rate))
    # A sound that ends on a cut can pass it by a rounding error.
    return replace(sound, start=sound.start + skip, skip=skip, seconds=seconds) if seconds > 1e-6 else None
