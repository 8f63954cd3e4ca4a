"""What a file's name says: its place in the order, the shot that it is for, and what it shows."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Generic, TypeVar

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+")
_PREFIX = r"(?:scene|sc|shot|sh|s)"
#: As in sc012_A, "Shot 12A" and SC12_SHA.
_PREFIXED = re.compile(rf"(?<![^\W_]){_PREFIX}[ ._-]*(?=\d)", re.I)
_PARTED = re.compile(r"(?<=\d)[._-](?:(?i:shot|sh)[._-]?)?([A-Z]{1,2}(?![^\W_])|[a-z]$)|(?<=\d) ([A-Z])$")
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_SLATE = re.compile(r"([0-9]{1,4})(?!st|nd|rd|th)[a-z]{1,2}")
_SCENE = re.compile(r"(?:scene|sc)[ ._-]*0*([0-9]{1,4}[a-z]?)(?![^\W_])", re.I)
#: What cameras, scanners and people put before a counter, and after it.
_COUNTER = re.compile(
    r"img|dsc[fn]?|pxl|image|scan|page|frame|panel|board|drawing|sketch|untitled|copy|final|"
    rf"{_PREFIX}|.*\d.*|.",
    re.I,
)
_MOST_WORDS = 6


def natural(path: str | PurePosixPath) -> list[list[str | int]]:
    """A sort key with 2 before 2a before 10, whatever the letter case, padding and separators."""
    path = PurePosixPath(path)
    return [*map(_natural, (*path.parent.parts, path.stem)), [path.name]]


def slate_of(stem: str) -> tuple[str, str] | None:
    """The labels of the scene and the shot, for a name that starts as a slate does: 12 and 12A."""
    words = _words(stem)
    found = _SLATE.fullmatch(words[0]) if words else None
    return (found[1], found[0].upper()) if found else None


def slate_order(label: str) -> tuple[int, str]:
    """A sort key for the shots of one scene, where 12AA follows 12Z."""
    return len(label), label


def scene_number(folder: str) -> str | None:
    found = _SCENE.match(folder)
    return found[1].upper() if found else None


def caption(stem: str) -> str:
    """What is left without the counters at either end: "Ada waves" of 003_Ada_waves_v2."""
    said = [word.span() for word in _WORD.finditer(stem) if not _COUNTER.fullmatch(word[0])]
    if not said:
        return ""
    start = said[0][0]
    start -= 2 * bool(re.search(r"(?:^|\d[ ._-]+)[AaI][ _]$", stem[:start]))
    return " ".join(stem[start : said[-1][1]].replace("_", " ").split())


class LabelIndex(Generic[T]):
    """Finds shots' labels in files' names."""

    def __init__(self, labelled: Iterable[tuple[str, T]]) -> None:
        self._holders: defaultdict[tuple[str, ...], list[T]] = defaultdict(list)
        for label, holder in labelled:
            self._holders[_words(label)].append(holder)

    def named_in(self, stem: str) -> list[list[T]]:
        """For each label in the name, from the left, those that have it."""
        words, found, start = _words(stem), [], 0
        while start < len(words):
            runs = (words[start:end] for end in range(min(len(words), start + _MOST_WORDS), start, -1))
            # A bare number or word could be anything, unless it opens the name.
            run = next((run for run in runs if run in self._holders and (not start or _is_mixed(run))), ())
            found += [self._holders[run]] if run else []
            start += len(run) or 1
        return found


def _natural(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if at % 2 else " ".join(_WORD.findall(piece)) for at, piece in enumerate(pieces)]


def _words(text: str) -> tuple[str, ...]:
    text = _PARTED.sub(lambda found: found[1] or found[2], _PREFIXED.sub("", text))
    return tuple(_WORD.findall(_PADDING.sub("", text).casefold()))


def _is_mixed(words: Iterable[str]) -> bool:
    text = "".join(words)
    return not (text.isdecimal() or text.isalpha())
