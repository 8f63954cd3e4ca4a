"""How alike an old passage and a new one are, and which pairs are worth comparing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz

from storyboards.revisions.typography import words

#: Any two passages of one script share some words. Up to this much is chance.
_CHANCE = 0.12
#: A phrase or heading that more passages share than this points at none of them.
_COMMON = 30
_CANDIDATES = 6


@dataclass(frozen=True)
class Passage:
    """A scene or a shot, with its heading and text folded."""

    heading: str
    text: str
    number: str | None = None

    @property
    def content(self) -> tuple[str, str]:
        return self.heading, self.text


class Likeness:
    """Compares passages by their words and pairs of words, of which rare ones count for more."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.old, self.new = old, new
        self._phrases = {text: _phrases(text) for text in {passage.text for passage in (*old, *new)}}
        counts = Counter(phrase for phrases in self._phrases.values() for phrase in phrases)
        self._weight = {phrase: math.log(2 + len(self._phrases) / n) for phrase, n in counts.items()}
        self._size = {text: self._sum(phrases) for text, phrases in self._phrases.items()}

    def of_texts(self, old: int, new: int) -> float:
        one, other = self.old[old].text, self.new[new].text
        shared = self._sum(self._phrases[one] & self._phrases[other])
        likeness = shared and shared / math.sqrt(self._size[one] * self._size[other])
        return likeness if likeness > _CHANCE else 0

    def of_headings(self, old: int, new: int) -> float:
        one, other = self.old[old].heading, self.new[new].heading
        if not one or not other:
            return 0
        return 1 if one == other else 0.6 * (fuzz.token_set_ratio(one, other) >= 85)

    def candidates(self, old: Iterable[int], new: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The pairs that share a heading, a number or the most phrases. This spares comparing all pairs."""
        holders: defaultdict[object, list[int]] = defaultdict(list)
        for index in old:
            for clue in (*self._phrases[self.old[index].text], *_labels(self.old[index])):
                holders[clue].append(index)
        telling = {clue: indexes for clue, indexes in holders.items() if len(indexes) <= _COMMON}
        for index in new:
            passage = self.new[index]
            votes = Counter(old for phrase in self._phrases[passage.text] for old in telling.get(phrase, ()))
            likely = sorted(votes, key=lambda old: (-votes[old], abs(old - index), old))[:_CANDIDATES]
            labelled = (old for clue in _labels(passage) for old in telling.get(clue, ()))
            yield from ((old, index) for old in {*likely, *labelled})

    def _sum(self, phrases: Iterable[str]) -> float:
        # An exact sum, so that the order of a set can't tip a tie one way in the preview and another later.
        return math.fsum(map(self._weight.__getitem__, phrases))


def _phrases(text: str) -> frozenset[str]:
    found = words(text)
    return frozenset([*found, *map(" ".join, pairwise(found))])


def _labels(passage: Passage) -> list[tuple[str, str]]:
    return [(kind, text) for kind, text in (("heading", passage.heading), ("#", passage.number)) if text]
