"""What every kind of timeline is read into, and how a clip tells which shot it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from uuid import UUID

from media_jobs.common.errors import Invalid
from media_jobs.common.text import printable
from storyboards import limits

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
#: In the name of a shot's file, as `scene_key` gives it.
_SCENE_KEY = re.compile(rf"{_UUID.pattern}_s([0-9a-f]{{12}})_", re.IGNORECASE)
#: An editor may call every transition a dissolve, and keep the real kind in the name.
_NO_DISSOLVE = re.compile("wipe|slide|push|iris|white", re.IGNORECASE)
_MAX_DEPTH = 20


@dataclass(frozen=True)
class Clip:
    name: str
    #: Each id found on it, the likeliest first.
    ids: tuple[UUID, ...]
    #: In seconds from the start of the timeline.
    start: Fraction
    end: Fraction
    enabled: bool = True
    #: The `scene_key` of the scene that its shot was in when it was exported, if it says.
    scene: str = ""
    #: In seconds. A fade lies within the clip, and a dissolve to the next one is centred on its end.
    fade_in: Fraction = Fraction(0)
    fade_out: Fraction = Fraction(0)
    dissolve: Fraction = Fraction(0)


@dataclass(frozen=True)
class Timeline:
    #: Where clips overlap, the later one in this list lies on top.
    clips: list[Clip]
    #: How many are neither a fade nor a dissolve between clips.
    transitions: int
    #: The whole issue's scenes in their order at the export, if it says.
    scenes: tuple[UUID, ...] = ()
    #: The shots that were exported, in order, with their frames, if it says.
    shots: dict[UUID, float] = field(default_factory=dict)
    #: The frames of the fade in, fade out and dissolve of those that were exported with any.
    edges: dict[UUID, tuple[int, int, int]] = field(default_factory=dict)


def scene_key(scene_id: UUID) -> str:
    """Enough of the id to tell it from the issue's other scenes, and short enough for a file's name."""
    return scene_id.hex[:12]


def traced(name: str, traces: str, start: Fraction, end: Fraction) -> Clip:
    """A clip whose shot and scene are whichever its `traces` name first."""
    return Clip(printable(name), ids_in(traces), start, end, scene=scene_in(traces))


def ids_in(text: object) -> tuple[UUID, ...]:
    return tuple(dict.fromkeys(map(UUID, _UUID.findall(str(text)))))


def scene_in(traces: str) -> str:
    return match[1].lower() if (match := _SCENE_KEY.search(traces)) else ""


def file_name(path: str) -> str:
    """A folder's name may hold the id of something else."""
    return re.split(r"[/\\]", path)[-1]


def may_be_dissolve(name: str) -> bool:
    return not _NO_DISSOLVE.search(_UUID.split(name)[0])


def dissolved(
    left: Clip | None, right: Clip | None, *, start: int, frames: int, rate: Fraction
) -> tuple[Clip | None, Clip | None]:
    """The clips on each side of a dissolve, with their edit at its middle. None is black, for a fade."""
    length = frames / rate
    if left and right:
        edit = (start + frames // 2) / rate
        return replace(left, end=edit, dissolve=length), replace(right, start=edit)
    return (
        left and replace(left, end=(start + frames) / rate, fade_out=length),
        right and replace(right, start=start / rate, fade_in=length),
    )


def shifted(clips: Iterable[Clip], by: Fraction) -> Iterator[Clip]:
    return (replace(clip, start=clip.start + by, end=clip.end + by) for clip in clips)


def trimmed(clips: Iterable[Clip], start: Fraction, length: Fraction) -> list[Clip]:
    """What is seen of them in that stretch, timed from its start."""
    inside = (
        replace(clip, start=max(clip.start, Fraction(0)), end=min(clip.end, length))
        for clip in shifted(clips, -start)
    )
    return [clip for clip in inside if clip.end > clip.start]


def check_count(clips: int) -> None:
    if clips > limits.TIMELINE_CLIPS:
        raise Invalid(f"The timeline has more than the limit of {limits.TIMELINE_CLIPS:,} clips.")


def check_depth(depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise Invalid(f"The timeline is nested more than {_MAX_DEPTH} deep.")
