"""A series' characters and places, indexed for finding them in text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from media_jobs.common.database import fetch
from storyboards.importers.sluglines import place_name
from storyboards.models import Series

# Chinese, Japanese and Thai put no spaces between words, so each of their characters stands alone.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")

Words = tuple[str, ...]
#: A name, its aliases and its description.
_Row = tuple[str, list[str], str]

CANON = """
SELECT 'character', name, aliases, description FROM storyboards_character
WHERE series_id = %s AND deleted_at IS NULL
UNION ALL
SELECT 'place', name, aliases, description FROM storyboards_place
WHERE series_id = %s AND deleted_at IS NULL AND description <> ''
"""


def words(text: str) -> Words:
    """Text without its case, punctuation and typography."""
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


_name_words = lru_cache(maxsize=4096)(words)


@dataclass(frozen=True)
class Entry:
    name: str
    description: str


class Bible:
    """What keeps a series' pictures alike. It is read when first needed, so make one for each request."""

    def __init__(self, series: Series) -> None:
        self.series = series

    def character(self, name: str) -> Entry:
        """The character with this name or alias, or a blank entry for one that is unknown."""
        return self._characters.get(_name_words(name)) or Entry(name, "")

    def mentioned(self, text: str) -> list[Entry]:
        """The characters that the text names, in order. "Young Edward" doesn't also name Edward."""
        found: dict[Entry, None] = {}
        tokens = words(text) if self._characters else ()
        resume = 0
        for start, token in enumerate(tokens):
            for length in self._name_lengths.get(token, ()) if start >= resume else ():
                if entry := self._characters.get(tokens[start : start + length]):
                    found[entry] = None
                    resume = start + length
                    break
        return list(found)

    def place(self, slugline: str) -> Entry | None:
        """The described place that fits best. MILL fits "INT. MILL - LOFT" unless MILL - LOFT has its own."""
        if not self._places:
            return None
        return next((self._places[key] for key in _leading_parts(slugline) if key in self._places), None)

    @cached_property
    def _canon(self) -> dict[str, list[_Row]]:
        rows: dict[str, list[_Row]] = {"character": [], "place": []}
        for kind, name, aliases, description in fetch(CANON, [self.series.pk] * 2):
            rows[kind].append((name, aliases, description))
        return rows

    @cached_property
    def _characters(self) -> dict[Words, Entry]:
        return _index(self._canon["character"], key=_name_words)

    @cached_property
    def _name_lengths(self) -> dict[str, list[int]]:
        """For each word that starts a name, how long such names are, longest first."""
        lengths: dict[str, set[int]] = {}
        for name in self._characters:
            lengths.setdefault(name[0], set()).add(len(name))
        return {word: sorted(counts, reverse=True) for word, counts in lengths.items()}

    @cached_property
    def _places(self) -> dict[Words, Entry]:
        return _index(self._canon["place"], key=lambda name: words(place_name(name)))


def _index(rows: Iterable[_Row], key: Callable[[str], Words]) -> dict[Words, Entry]:
    """Where two share a name, the described one wins, so an alias overrides a bare name from an import."""
    index: dict[Words, Entry] = {}
    for name, aliases, description in sorted(rows, key=lambda row: (not row[2], row[0])):
        for spelling in (name, *aliases):
            index.setdefault(key(spelling), Entry(name, description.strip()))
    index.pop((), None)
    return index


@lru_cache(maxsize=4096)
def _leading_parts(slugline: str) -> tuple[Words, ...]:
    parts = re.split(r"\s[-–—]+\s|[,/]", place_name(slugline))
    return tuple(words(" ".join(parts[:count])) for count in range(len(parts), 0, -1))
