"""A series' characters and places, indexed for finding them in text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from uuid import UUID

from media_jobs.common.database import fetch
from storyboards.importers.sluglines import place_name
from storyboards.models import Series
from storyboards.prompts.continuity import Continuity

# Chinese, Japanese and Thai put no spaces between words, so each of their characters stands alone.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")

Words = tuple[str, ...]

CANON = """
SELECT 'character', name, description, id, aliases, former_names FROM storyboards_character
WHERE series_id = %s AND deleted_at IS NULL
UNION ALL
SELECT 'place', name, description, id, aliases, '{}' FROM storyboards_place
WHERE series_id = %s AND deleted_at IS NULL
"""
VOICES = """
SELECT id, voice, voice_number, deleted_at IS NOT NULL, name || aliases || former_names
FROM storyboards_character WHERE series_id = %s ORDER BY deleted_at, id
"""


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def words(text: str) -> Words:
    """Text without its case, punctuation and typography."""
    return tuple(_WORD.findall(plain(text).casefold()))


name_words = lru_cache(maxsize=4096)(words)


@dataclass(frozen=True)
class Entry:
    name: str
    description: str
    #: None for a name that is no character's.
    id: UUID | None = None
    aliases: Sequence[str] = field(default=(), compare=False)
    former_names: Sequence[str] = field(default=(), compare=False)

    def __hash__(self) -> int:
        return hash(self.name)  # Every brief asks several times, and an id's is slow.

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, *self.aliases, *self.former_names


@dataclass(frozen=True)
class Voice:
    """How a character speaks. The blank one is for a name that is no character's."""

    character: UUID | None = None
    name: str = ""
    number: int | None = None
    is_deleted: bool = False

    @property
    def is_cast(self) -> bool:
        return bool(self.name) or self.number is not None


class Voices:
    """A deleted character's lines keep its voice, so deleting it stales no reading."""

    def __init__(self, bible: "Bible") -> None:
        self._bible = bible
        self._by_id: dict[UUID | None, Voice] = {}
        self._deleted: dict[Words, Voice] = {}
        for pk, name, number, is_deleted, spellings in fetch(VOICES, [bible.series.pk]):
            voice = self._by_id[pk] = Voice(pk, name.strip(), number, is_deleted)
            if is_deleted:
                self._deleted |= {key: voice for key in map(words, spellings) if key}

    @property
    def all(self) -> list[Voice]:
        return list(self._by_id.values())

    def of(self, speaker: str) -> Voice:
        living = self._by_id.get(self._bible.character(speaker).id)
        return living or self._deleted.get(name_words(speaker), Voice())


class Bible:
    """What keeps a series' pictures alike. It is read when first needed, so make one for each request."""

    def __init__(self, series: Series) -> None:
        self.series = series
        #: Filled in with `_canon`. A description of spaces alone counts, as fingerprints depend on that.
        self._described: set[UUID] = set()
        self._settings: dict[str, Entry | None] = {}
        self._awaiting: dict[frozenset[str], Bible] = {}

    @property
    def characters(self) -> list[Entry]:
        return self._canon["character"]

    def character(self, name: str) -> Entry:
        """The character with this name, alias or former name, or a blank entry for one that is unknown."""
        return self._characters.get(name_words(name)) or Entry(name, "")

    def linked(self, name: str, links: Mapping[str, str]) -> Entry:
        """Whom a listed name means. With no link, or one to a deleted character, the name decides."""
        return self._by_id.get(links.get(name, "")) or self.character(name)

    def mentioned(self, text: str) -> list[Entry]:
        """The characters whose names occur in the text, in order, in whatever sense."""
        return list(dict.fromkeys(entry for entry, _, _ in self.occurrences(plain(text))))

    def occurrences(self, text: str) -> Iterator[tuple[Entry, int, int]]:
        """Each name in a `plain` text, with its start and end. "Young Edward" doesn't also name Edward."""
        found = list(_WORD.finditer(text)) if self._characters else []
        tokens = tuple(word[0].casefold() for word in found)
        resume = 0
        for start, token in enumerate(tokens):
            for length in self._name_lengths.get(token, ()) if start >= resume else ():
                if entry := self._characters.get(name := tokens[start : start + length]):
                    resume = start + len(name)
                    yield entry, found[start].start(), found[resume - 1].end()
                    break

    def place(self, slugline: str) -> Entry | None:
        """The described place that fits best. MILL fits "INT. MILL - LOFT" unless MILL - LOFT has its own."""
        if slugline not in self._settings:
            described = (entry for entry in self.places(slugline) if entry.id in self._described)
            self._settings[slugline] = next(described, None)
        return self._settings[slugline]

    def places(self, slugline: str) -> list[Entry]:
        """All that fit, described or not, the closest first."""
        return [self._places[key] for key in _leading_parts(slugline) if key in self._places]

    def awaiting(self, slots: frozenset[str]) -> "Bible":
        """As it was while these references' sheets, which never came, were rendering."""
        if slots not in self._awaiting:
            self._awaiting[slots] = then = copy(self)
            then.continuity = Continuity.read(self.series.pk, slots)
        return self._awaiting[slots]

    @cached_property
    def continuity(self) -> Continuity:
        return Continuity.read(self.series.pk)

    @cached_property
    def voices(self) -> Voices:
        return Voices(self)

    @cached_property
    def _canon(self) -> dict[str, list[Entry]]:
        entries: dict[str, list[Entry]] = {"character": [], "place": []}
        for kind, name, description, pk, *names in fetch(CANON, [self.series.pk] * 2):
            entries[kind].append(Entry(name, description.strip(), pk, *names))
            if description:
                self._described.add(pk)
        return {kind: sorted(each, key=lambda entry: entry.name) for kind, each in entries.items()}

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        return {str(entry.id): entry for entry in self.characters}

    @cached_property
    def _characters(self) -> dict[Words, Entry]:
        """A name outranks an alias, unless it is a bare name from an import and the alias has a look."""
        claims = [
            *((not each.description, 0, each.name, each) for each in self.characters),
            *((not each.description, 1, name, each) for each in self.characters for name in each.aliases),
            *((True, 2, name, each) for each in self.characters for name in each.former_names),
        ]
        claims.sort(key=lambda claim: claim[:2])
        return _index((name_words(name), entry) for _, _, name, entry in claims)

    @cached_property
    def _name_lengths(self) -> dict[str, list[int]]:
        """For each word that starts a name, how long such names are, longest first."""
        lengths: dict[str, set[int]] = {}
        for name in self._characters:
            lengths.setdefault(name[0], set()).add(len(name))
        return {word: sorted(counts, reverse=True) for word, counts in lengths.items()}

    @cached_property
    def _places(self) -> dict[Words, Entry]:
        """Where two share a name, the described one wins."""
        entries = sorted(self._canon["place"], key=lambda entry: entry.id not in self._described)
        return _index((_place_words(name), entry) for entry in entries for name in entry.spellings)


def _index(claims: Iterable[tuple[Words, Entry]]) -> dict[Words, Entry]:
    index: dict[Words, Entry] = {}
    for key, entry in claims:
        index.setdefault(key, entry)
    index.pop((), None)
    return index


@lru_cache(maxsize=4096)
def _place_words(name: str) -> Words:
    return words(place_name(name))


@lru_cache(maxsize=4096)
def _leading_parts(slugline: str) -> tuple[Words, ...]:
    parts = re.split(r"\s[-–—]+\s|[,/]", place_name(slugline))
    return tuple(words(" ".join(parts[:count])) for count in range(len(parts), 0, -1))
