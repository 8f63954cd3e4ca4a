"""How alike an old passage and a new one are, and which pairs are worth comparing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz

from storyboards.revisions.typography import words

Clue = TypeVar("Clue")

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


class _Text(NamedTuple):
    phrases: frozenset[int]
    #: Their weights, summed.
    size: float


class Likeness:
    """Compares passages by their words and pairs of words, of which rare ones count for more."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.old, self.new = old, new
        # Phrases are numbered, since a feature film has a million, and numbers are quick to compare.
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        texts = {passage.text for passage in (*old, *new)}
        phrases = {text: frozenset(map(numbers.__getitem__, _phrases(text))) for text in texts}
        counts = Counter(chain.from_iterable(phrases.values()))
        rarity = {n: math.log(2 + len(texts) / n) for n in set(counts.values())}
        self._weights = [rarity[counts[phrase]] for phrase in range(len(numbers))]
        sized = {text: _Text(each, self._sum(each)) for text, each in phrases.items()}
        self._old, self._new = ([sized[passage.text] for passage in side] for side in (old, new))

    def of_texts(self, old: int, new: int) -> float:
        one, other = self._old[old], self._new[new]
        shared = self._sum(one.phrases & other.phrases)
        likeness = shared and shared / math.sqrt(one.size * other.size)
        return likeness if likeness > _CHANCE else 0

    def of_headings(self, old: int, new: int) -> float:
        one, other = self.old[old].heading, self.new[new].heading
        if not one or not other:
            return 0
        return 1 if one == other else 0.6 * (fuzz.token_set_ratio(one, other) >= 85)

    def candidates(self, old: Iterable[int], new: Iterable[int]) -> Iterator[tuple[int, int]]:
        """The pairs that share a heading, a number or the most phrases. This spares comparing all pairs."""
        olds = list(old)
        by_label = _telling((index, _labels(self.old[index])) for index in olds)
        by_phrase = None
        for index in new:
            likely = {each for label in _labels(self.new[index]) for each in by_label.get(label, ())}
            if len(likely) < len(olds):  # A scene's shots share a heading, so mostly all are in already.
                if by_phrase is None:
                    by_phrase = _telling((each, self._old[each].phrases) for each in olds)
                likely.update(_most_shared(self._new[index].phrases, by_phrase, near=index))
            yield from ((each, index) for each in likely)

    def _sum(self, phrases: Iterable[int]) -> float:
        # An exact sum, so that the order of a set can't tip a tie one way in the preview and another later.
        return math.fsum(map(self._weights.__getitem__, phrases))


def _telling(passages: Iterable[tuple[int, Iterable[Clue]]]) -> dict[Clue, list[int]]:
    """The indexes of those that hold each clue, for the clues that few hold."""
    holders: defaultdict[Clue, list[int]] = defaultdict(list)
    for index, clues in passages:
        for clue in clues:
            holders[clue].append(index)
    return {clue: indexes for clue, indexes in holders.items() if len(indexes) <= _COMMON}


def _most_shared(phrases: Iterable[int], holders: Mapping[int, list[int]], *, near: int) -> list[int]:
    votes = Counter(chain.from_iterable(filter(None, map(holders.get, phrases))))
    least = min(sorted(votes.values())[-_CANDIDATES:], default=0)
    leading = [old for old, shared in votes.items() if shared >= least]
    return sorted(leading, key=lambda old: (-votes[old], abs(old - near), old))[:_CANDIDATES]


def _phrases(text: str) -> Iterable[str]:
    found = words(text)
    return chain(found, map(" ".join, pairwise(found)))


def _labels(passage: Passage) -> list[tuple[str, str]]:
    return [(kind, text) for kind, text in (("heading", passage.heading), ("#", passage.number)) if text]
