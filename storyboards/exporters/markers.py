"""Open comments as markers on a timeline's clips, so that each goes wherever the editor moves its shot."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import opentimelineio as otio

from storyboards.exporters.names import one_line, to_ascii
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.exporters.timecode import timecode

_NAME_LENGTH = 80
_EDL_LINE_LENGTH = 200
#: The scenes' own markers are red.
_COLOUR = "YELLOW"


@dataclass(frozen=True)
class Marker:
    """One thread."""

    #: Counted from the start of its shot.
    frame: int
    #: One for each comment.
    lines: tuple[str, ...]


def markers_of(board: Board, scene: BoardScene, shot: BoardShot) -> Iterator[Marker]:
    """A scene's go on its first shot. Each takes the next frame, or they would hide one another."""
    threads = board.remarks.threads
    found = [("", thread) for thread in threads.get(shot.id, ())]
    if shot is scene.shots[0] and shot.id != scene.id:
        found += [(f"Scene {scene.label}, ", thread) for thread in threads.get(scene.id, ())]
    for index, (prefix, thread) in enumerate(found):
        first, *replies = map(str, thread.remarks)
        yield Marker(min(index, shot.frames - 1), tuple(map(one_line, (prefix + first, *replies))))


def as_otio(marker: Marker, board: Board) -> Any:
    """Final Cut XML is written from the same."""
    name, whole = marker.lines[0], "\n".join(marker.lines)
    return otio.schema.Marker(
        name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…",
        otio.opentime.TimeRange(
            *(otio.opentime.RationalTime(n, float(board.rate)) for n in (marker.frame, 0))
        ),
        color=_COLOUR,
        comment=whole,
    )


def as_locator(marker: Marker, board: Board, shot: BoardShot) -> list[str]:
    """An EDL's comment lines. The adapter's own locators are in capitals, and at the source's timecode."""
    first, *rest = textwrap.wrap(to_ascii(" / ".join(marker.lines)), _EDL_LINE_LENGTH)
    locator = f"LOC: {timecode(shot.start + marker.frame, board.rate)} {_COLOUR:7} {first}"
    return [locator, *(f"CONTINUED: {line}" for line in rest)]
