"""A prompt as sentences of ranked clauses, and how it is shortened to a budget."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from storyboards.prompts.briefs import sentences
from storyboards.prompts.wording.tokens import MARKS, estimate


class Rank(IntEnum):
    """The lowest goes first."""

    MORE_ACTION = 0
    MORE_STYLE = 1
    MORE_LOOK = 2
    PLACE_LOOK = 3
    EXTRA = 4
    ACTION = 5
    PROP = 6
    SETTING = 7
    LOOK = 8
    #: These are never left out. As a last resort the longest loses words.
    ESSENTIAL = 9


@dataclass(frozen=True)
class Clause:
    #: With what joins it to the clause before, such as ", " or " and ".
    text: str
    rank: Rank


@dataclass(frozen=True)
class Part:
    """One or more sentences. Its clauses are in falling rank, so what is left of it still reads."""

    #: Its field in a series' template.
    field: str
    clauses: tuple[Clause, ...]

    @property
    def text(self) -> str:
        text = "".join(clause.text for clause in self.clauses).strip(" ,;:-–—")
        return sentences(text[:1].upper() + text[1:])


def part(field: str, text: str, rank: Rank) -> Part:
    return Part(field, (Clause(text, rank),) if text.strip() else ())


def ranked(field: str, texts: Iterable[str], first: Rank, rest: Rank) -> Part:
    return Part(field, tuple(Clause(text, rest if at else first) for at, text in enumerate(texts)))


def in_order(parts: Iterable[Part]) -> str:
    return " ".join(filter(None, (each.text for each in parts)))


def fit(parts: Sequence[Part], render: Callable[[Sequence[Part]], str], budget: int) -> str:
    """The prompt with as few clauses left out as will fit. Of two that rank alike, the later goes."""

    def fits(candidate: Sequence[Part]) -> bool:
        return estimate(render(candidate)) + MARKS <= budget

    optional = sorted(
        (clause.rank, -index, -at)
        for index, each in enumerate(parts)
        for at, clause in enumerate(each.clauses)
        if clause.rank < Rank.ESSENTIAL
    )

    def without(count: int) -> list[Part]:
        gone = {(-index, -at) for _, index, at in optional[:count]}
        return [
            Part(each.field, tuple(c for at, c in enumerate(each.clauses) if (index, at) not in gone))
            for index, each in enumerate(parts)
        ]

    count = bisect_left(range(len(optional) + 1), True, key=lambda count: fits(without(count)))
    left = without(count)
    if count <= len(optional):
        return render(left)

    def clipped(most: int) -> list[Part]:
        return [part(each.field, _clip(each.text, most), Rank.ESSENTIAL) for each in left]

    most = bisect_left(range(1, budget + 1), True, key=lambda most: not fits(clipped(most)))
    return render(clipped(max(most, 1)))


def _clip(text: str, tokens: int) -> str:
    """Its start, in whole words where it has spaces."""
    length = bisect_left(range(1, len(text) + 1), True, key=lambda end: estimate(text[:end]) > tokens)
    if length < len(text) and " " in text[: length + 1]:
        return text[: length + 1].rpartition(" ")[0]
    return text[:length]
