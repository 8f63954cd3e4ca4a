"""Pairing by position: what is left over in the same gap between passages that are paired already."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from storyboards.revisions.merging import moved

#: Given a gap's old and new indexes, each in order, the pairs to make there, from new to old.
Filler = Callable[[Sequence[int], Sequence[int]], Mapping[int, int]]


def fill_gaps(
    pairs: Mapping[int, int], old: Collection[int], new: Collection[int], *, in_order: int, filler: Filler
) -> dict[int, int]:
    """`pairs`, with those that `filler` makes of the `old` and `new` indexes that are in none.

    Passages between the same two neighbours go first, wherever those have moved. Then the passages that
    moved are overlooked, which joins the gaps on either side of them. `in_order` is as for `match`.
    """
    pairs = dict(pairs)
    for overlook_moves in (False, True):
        anchors = {index: pairs[index] for index in sorted(pairs) if pairs[index] < in_order}
        for index in moved(anchors) if overlook_moves else ():
            del anchors[index]
        for olds, news in _gaps(anchors, set(old).difference(pairs.values()), set(new).difference(pairs)):
            pairs |= filler(olds, news)
    return pairs


def align(old: Sequence[int], new: Sequence[int], worth: Callable[[int, int], int]) -> dict[int, int]:
    """The pairs, in order on both sides, that are worth most in all. A tie goes to the earliest.

    A pair that is worth 0 is never made.
    """
    # best[i][j] is the most that old[i:] and new[j:] are worth.
    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        row, below = best[i], best[i + 1]
        for j in reversed(range(len(new))):
            row[j] = max(below[j], row[j + 1], below[j + 1] + worth(old[i], new[j]))

    pairs, i, j = {}, 0, 0
    while best[i][j]:
        if (value := worth(old[i], new[j])) and best[i][j] == best[i + 1][j + 1] + value:
            pairs[new[j]] = old[i]
            i, j = i + 1, j + 1
        elif best[i][j] == best[i][j + 1]:
            j += 1
        else:
            i += 1
    return pairs


def _gaps(
    anchors: Mapping[int, int], old: Collection[int], new: Collection[int]
) -> Iterator[tuple[list[int], list[int]]]:
    olds = _between({index: index for index in anchors.values()}, old)
    for bounds, news in _between(anchors, new).items():
        if bounds in olds:
            yield olds[bounds], news


def _between(
    anchors: Mapping[int, int], indexes: Collection[int]
) -> dict[tuple[int | None, int | None], list[int]]:
    """`indexes` by the anchors on either side, which are named by their old indexes. None is an end."""
    places = sorted(anchors)
    names = [None, *(anchors[place] for place in places), None]
    groups = defaultdict(list)
    for index in sorted(indexes):
        before = bisect_left(places, index)
        groups[names[before], names[before + 1]].append(index)
    return groups
