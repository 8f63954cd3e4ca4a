"""Which passage of a new draft is which passage of the old one.

Passages that are the same, and occur once, are paired first. The rest are paired best first, on a score
of text, heading, number and neighbours. Each pair that is made raises the score of the pairs beside it.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from storyboards.revisions.similarity import Likeness, Passage

# The text counts for up to 1. So half of the text is enough, and so is the heading with the number or
# with both neighbours. The heading alone is not, nor is a number with its neighbours, since cutting one
# scene and adding another leaves just that.
_ENOUGH = 0.5
_HEADING = 0.3
_NUMBER = 0.22
_NEIGHBOUR = 0.13
#: In a near tie, a passage of the last draft goes before one that was cut earlier or made by hand.
_ASIDE = -0.02


def match(
    old: Sequence[Passage],
    new: Sequence[Passage],
    *,
    in_order: int | None = None,
    fixed: Mapping[int, int | None] | None = None,
    withheld: Collection[int] = (),
    enough: float = _ENOUGH,
) -> dict[int, int]:
    """Map indexes in `new` to indexes in `old`, one to one.

    The first `in_order` old passages are the last draft, in its order; any others have no neighbours.
    `fixed` holds the user's own decisions, where None means that the passage is new. The old passages
    in `withheld` are not to be had, and `enough` is the least score that makes a pair.
    """
    return _Matcher(old, new, len(old) if in_order is None else in_order, enough).run(fixed or {}, withheld)


class _Matcher:
    def __init__(self, old: Sequence[Passage], new: Sequence[Passage], in_order: int, enough: float) -> None:
        self.old, self.new, self.in_order, self.enough = old, new, in_order, enough
        self.pairs: dict[int, int] = {}
        self.queue: list[tuple[float, int, int, int]] = []
        self.free_old, self.free_new = set(range(len(old))), set(range(len(new)))
        #: The free passages by their content.
        self.old_twins: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        self.new_twins: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for passages, twins in ((old, self.old_twins), (new, self.new_twins)):
            for index, passage in enumerate(passages):
                twins[passage.content].add(index)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.old, self.new)

    def run(self, fixed: Mapping[int, int | None], withheld: Collection[int]) -> dict[int, int]:
        for index in withheld:
            self._use(index)
        for new, old in fixed.items():
            self._pair(old, new)
        for content, news in self.new_twins.items():
            if len(news) == len(self.old_twins[content]) == 1:
                self._pair(min(self.old_twins[content]), min(news))
        if self.free_old and self.free_new:
            self._pair_the_rest()
        return self.pairs

    def _pair_the_rest(self) -> None:
        for old, new in self.likeness.candidates(self.free_old, self.free_new):
            # Copies of one passage are told apart by number or neighbours, so without those they wait.
            if self.old[old].content != self.new[new].content or self._same_number(old, new):
                self._offer(old, new)
        for new, old in [(-1, -1), (len(self.new), self.in_order), *self.pairs.items()]:
            self._offer_neighbours(old, new)
        self._drain()

        expected = 0
        for new, passage in enumerate(self.new):
            if new in self.free_new and (twins := self.old_twins[passage.content]):
                _, _, old = min((twin >= self.in_order, abs(twin - expected), twin) for twin in twins)
                self._pair(old, new)
                self._offer_neighbours(old, new)
                self._drain()
            expected = self.pairs.get(new, expected) + 1

    def _drain(self) -> None:
        while self.queue:
            _, _, old, new = heapq.heappop(self.queue)
            if old in self.free_old and new in self.free_new and not self._spoken_for(old, new):
                self._pair(old, new)
                self._offer_neighbours(old, new)

    def _spoken_for(self, old: int, new: int) -> bool:
        """Whether one of the two is needed by an exact copy of itself."""
        one, other = self.old[old].content, self.new[new].content
        return one != other and (
            len(self.new_twins[one]) >= len(self.old_twins[one])
            or len(self.old_twins[other]) >= len(self.new_twins[other])
        )

    def _pair(self, old: int | None, new: int) -> None:
        self.free_new.remove(new)
        self.new_twins[self.new[new].content].remove(new)
        if old is not None:
            self._use(old)
            self.pairs[new] = old

    def _use(self, old: int) -> None:
        self.free_old.remove(old)
        self.old_twins[self.old[old].content].remove(old)

    def _offer_neighbours(self, old: int, new: int) -> None:
        self._offer(old - 1, new - 1)
        self._offer(old + 1, new + 1)

    def _offer(self, old: int, new: int) -> None:
        if old not in self.free_old or new not in self.free_new:
            return
        score = (
            self.likeness.of_texts(old, new)
            + _HEADING * self.likeness.of_headings(old, new)
            + _NUMBER * self._same_number(old, new)
            + (_NEIGHBOUR * self._shared_neighbours(old, new) if old < self.in_order else _ASIDE)
        )
        if score >= self.enough:
            heapq.heappush(self.queue, (-score, abs(old - new), old, new))

    def _same_number(self, old: int, new: int) -> bool:
        return self.old[old].number is not None and self.old[old].number == self.new[new].number

    def _shared_neighbours(self, old: int, new: int) -> int:
        """The start and the end of the script count as neighbours."""
        before = self.pairs.get(new - 1) if new else -1
        after = self.pairs.get(new + 1) if new + 1 < len(self.new) else self.in_order
        return (before == old - 1) + (after == old + 1)
