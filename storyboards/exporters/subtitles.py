"""The dialogue as SubRip subtitles, timed to the readings where they say when each line is spoken."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.names import one_line
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.snapshot import Board, BoardShot

_COLUMNS, _ROWS = 42, 2
#: What a text takes to read beyond its characters, for the pause around it.
_PAUSE = 10
#: The format has no escapes. A word joiner, which isn't seen, keeps text from being read as a tag or a time.
_MARKUP = re.compile(r"<(?=/?[A-Za-z])|\{(?=\\|[A-Za-z]:)|--(?=>)")


class Cue(NamedTuple):
    #: In milliseconds.
    start: int
    end: int
    text: str


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    end = _milliseconds(float(board.frames / board.rate))
    cues = [cue for shot in tracked(board.shots, monitor) for cue in _cues(board, shot) if cue.start < end]
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        for number, cue in enumerate(sorted(cues, key=lambda cue: cue.start), 1):
            text = _MARKUP.sub("\\g<0>\u2060", cue.text)
            file.write(f"{number}\n{_time(cue.start)} --> {_time(min(cue.end, end))}\n{text}\n\n")
    if not cues:
        monitor.warn("There is no dialogue, so the file is empty.")
    stale = [shot.label for shot in board.shots if shot.spoken and shot.reading and shot.reading.stale]
    warn_of(monitor, "The reading is stale, so the shot's lines are spread over its length", stale)


def _cues(board: Board, shot: BoardShot) -> Iterator[Cue]:
    spoken = shot.spoken
    texts = [one_line(text) for text in spoken.values()]
    seconds = float(shot.frames / board.rate)
    if shot.reading and not shot.reading.stale:
        seconds = shot.reading.seconds or seconds
    times = [shot.line_times[index] for index in spoken] if shot.line_times else _shared(texts, 0, seconds)
    offset = float(shot.start / board.rate)
    for text, (start, end) in zip(texts, times, strict=True):
        cards = _cards(text)
        for card, span in zip(cards, _shared(cards, start, end), strict=True):
            first, last = (_milliseconds(offset + time) for time in span)
            yield Cue(first, max(last, first + 1), card)


def _cards(text: str) -> list[str]:
    """In rows of about one length, so that no word is left alone."""
    rows = textwrap.wrap(text, _COLUMNS)
    narrower = (textwrap.wrap(text, width) for width in range(len(text) // max(len(rows), 1) or 1, _COLUMNS))
    rows = next((each for each in narrower if len(each) == len(rows) and " ".join(each) == text), rows)
    return ["\n".join(rows[first : first + _ROWS]) for first in range(0, len(rows), _ROWS)]


def _shared(texts: Sequence[str], start: float, end: float) -> list[tuple[float, float]]:
    """Each text's share of that time, going by its length."""
    weights = list(accumulate((_PAUSE + len(text) for text in texts), initial=0))
    return list(pairwise(start + (end - start) * weight / (weights[-1] or 1) for weight in weights))


def _milliseconds(seconds: float) -> int:
    """Rounded down, so that a cue that starts on a cut shows on that frame, not on the next."""
    return math.floor(round(seconds * 1000, 3))


def _time(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{rest:03}"
