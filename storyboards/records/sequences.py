"""Two orders don't say which items were dragged. The likeliest edit is the one that moves the least."""

from collections.abc import Mapping, Sequence
from uuid import UUID


def heaviest_ascent(ranks: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The indexes of the strictly rising subsequence of `ranks` that weighs the most.

    Of equal ones it takes the lower ranks, and of equal ranks the earlier.
    """
    dense = {rank: place for place, rank in enumerate(sorted(set(ranks)), 1)}
    # A Fenwick tree over the ranks, of the best subsequence so far: (weight, -last rank, -last index).
    nothing = (0, 0, 1)
    tree = [nothing] * (len(dense) + 1)

    def best_up_to(place: int) -> tuple[int, int, int]:
        best = nothing
        while place:
            best = max(best, tree[place])
            place &= place - 1
        return best

    follows = []
    for index, rank in enumerate(ranks):
        place = dense[rank]
        weight, _, previous = best_up_to(place - 1)
        follows.append(-previous)
        entry = (weight + weights[index], -rank, -index)
        while place < len(tree):
            tree[place] = max(tree[place], entry)
            place += place & -place
    ascent = []
    index = -best_up_to(len(dense))[2]
    while index >= 0:
        ascent.append(index)
        index = follows[index]
    return ascent[::-1]


def unmoved(old: Sequence[UUID], new: Sequence[UUID], weights: Mapping[UUID, int]) -> set[UUID]:
    """The most that can have stayed in place between two orders. An item with no weight counts as 1."""
    was = {item: index for index, item in enumerate(old)}
    shared = [item for item in new if item in was]
    ascent = heaviest_ascent([was[item] for item in shared], [weights.get(item, 1) for item in shared])
    return {shared[index] for index in ascent}


def one_place_each(old: Sequence[UUID], appearances: Sequence[UUID]) -> list[UUID]:
    """An item that appears more than once stays where it was, if it is still there, or else comes first."""
    was = {item: index for index, item in enumerate(old)}
    places = {item: index for index, item in reversed(list(enumerate(appearances)))}
    ascent = heaviest_ascent([was[item] for item in appearances], [1] * len(appearances))
    places |= {appearances[index]: index for index in ascent}
    return sorted(places, key=places.__getitem__)
