"""A timeline is one row of shots, and a board keeps them in scenes. This finds the scenes again."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from uuid import UUID

from storyboards.records.sequences import heaviest_ascent, unmoved

#: How many moves within moves are told apart. Without a limit, a contrived file would take quadratic time.
_MAX_DEPTH = 8


def assign_scenes(
    homes: Sequence[UUID],
    former_order: Sequence[UUID],
    *,
    former_places: Sequence[int] = (),
    former_scenes: Sequence[UUID] = (),
) -> list[UUID]:
    """Given the scene that each shot belongs in, the scene that it ends in, so that none is in two places.

    The shots that kept their order hold their scenes in place. A scene that has none of those was moved
    whole, and is found again among the rest in the same way. Any other shot joins the scene that it lies in.
    `former_places` and `former_scenes` say where each shot was on the board.
    """
    row = _Row(homes, former_order, former_places or range(len(homes)))
    anchors = sorted(row.anchors(list(range(len(homes))), depth=0))
    former_scenes = former_scenes or homes

    def fit(index: int, scene: UUID) -> int:
        return (homes[index] == scene) * len(homes) + (former_scenes[index] == scene)

    assigned = [homes[anchors[0]]] * (anchors[0] + 1) if anchors else []
    for left, right in pairwise(anchors):
        # The border goes where it keeps the most shots at home. Failing that, they join the scene before.
        gains = (fit(index, homes[left]) - fit(index, homes[right]) for index in range(left + 1, right))
        _, joining = max((gain, count) for count, gain in enumerate(accumulate(gains, initial=0)))
        assigned += [homes[left]] * joining + [homes[right]] * (right - left - joining)
    return assigned + assigned[-1:] * (len(homes) - len(assigned))


class _Row:
    """The shots of a timeline, by their index in it."""

    def __init__(self, homes: Sequence[UUID], scenes: Sequence[UUID], former_places: Sequence[int]) -> None:
        self.homes, self.former_places = homes, former_places
        room = max(former_places, default=0) + 1
        starts = {scene: index * room for index, scene in enumerate(scenes)}
        self.ranks = [starts[home] + place for home, place in zip(homes, former_places, strict=True)]

    def anchors(self, shots: list[int], depth: int) -> Iterator[int]:
        """Those that keep their scene for certain. No two scenes' anchors interleave."""
        # The first pass needs the whole row to tell what moved. After it, small problems keep the depth down.
        for tangle in self._tangles(shots) if depth else [shots]:
            sizes = Counter(self.homes[shot] for shot in tangle)
            if len(sizes) == 1 or depth == _MAX_DEPTH:
                yield from self._longest_runs(tangle)
                continue
            # Between two readings that move as many shots, the smaller scene's were cut into the larger.
            weights = [len(tangle) ** 2 + sizes[self.homes[shot]] for shot in tangle]
            stayed = [tangle[i] for i in heaviest_ascent([self.ranks[shot] for shot in tangle], weights)]
            stayed = self._less_cutaways(tangle, stayed)
            yield from stayed
            for rest in self._moved_scenes(tangle, stayed):
                yield from self.anchors(rest, depth + 1)

    def _tangles(self, shots: list[int]) -> Iterator[list[int]]:
        """The shortest stretches that share no scene with each other."""
        last = {self.homes[shot]: index for index, shot in enumerate(shots)}
        start = end = 0
        for index, shot in enumerate(shots):
            end = max(end, last[self.homes[shot]])
            if index == end:
                yield shots[start : end + 1]
                start = end + 1

    def _longest_runs(self, shots: list[int]) -> list[int]:
        runs = sorted((list(run) for _, run in groupby(shots, self.homes.__getitem__)), key=len)
        return [shot for run in {self.homes[run[0]]: run for run in runs}.values() for shot in run]

    def _less_cutaways(self, shots: list[int], stayed: list[int]) -> list[int]:
        """A few shots inside another scene can be in order by chance, when the rest of theirs has moved."""
        homes = self.homes
        longest = Counter(homes[shot] for shot in self._longest_runs(shots))
        before, after = dict(pairwise(shots[::-1])), dict(pairwise(shots))
        kept = []
        for scene, group in groupby(stayed, homes.__getitem__):
            run = list(group)
            around = [homes[shot] for shot in (before.get(run[0]), after.get(run[-1])) if shot is not None]
            is_enclosed = len(around) == 2 and around[0] == around[1] != scene
            kept += [] if is_enclosed and len(run) < longest[scene] else run
        return kept or stayed

    def _moved_scenes(self, shots: list[int], stayed: list[int]) -> list[list[int]]:
        """For each border between the scenes that stayed, the shots of the scenes that were moved there."""
        kept = [self.homes[shot] for shot in stayed]
        placed = set(kept)
        found: dict[UUID, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for shot in shots:
            gap = bisect(stayed, shot)
            is_border = gap in (0, len(kept)) or kept[gap - 1] != kept[gap]
            if is_border and self.homes[shot] not in placed:
                found[self.homes[shot]][gap].append(shot)
        borders: dict[int, list[int]] = defaultdict(list)
        for parts in found.values():
            # A scene in pieces goes with the largest, and then with the one that is nearest to where it was.
            gap, part = max(parts.items(), key=lambda item: (len(item[1]), -self._distance(item[1][0])))
            borders[gap] += part
        return [sorted(border) for border in borders.values()]

    def _distance(self, shot: int) -> int:
        return abs(shot - self.former_places[shot])


def reorder(
    old: Sequence[UUID],
    new: Sequence[UUID],
    placed: Collection[UUID],
    *,
    weights: Mapping[UUID, int] | None = None,
) -> list[UUID]:
    """Put `new` where `old` has `placed` items. The others keep their place among those that didn't move."""
    fixed = unmoved(old, new, weights or {}) - _traded(old, new, placed, weights or {})
    leaving, arriving = _between(old, fixed), _between(new, fixed)
    result: list[UUID] = []
    for after, stretch in leaving.items():
        result += [after] if after else []
        if any(item in placed for item in stretch):
            result += _refill(stretch, arriving[after], placed)
        else:
            # What comes to the front of a part of the board stays with that part.
            result += arriving[after] + stretch if after else stretch + arriving[after]
    return result


def _traded(
    old: Sequence[UUID], new: Sequence[UUID], placed: Collection[UUID], weights: Mapping[UUID, int]
) -> set[UUID]:
    """Neighbours that changed places, when either is as likely to have been dragged. Neither is fixed."""
    shown = [item for item in old if item in placed]
    was = {item: index for index, item in enumerate(shown)}
    return {
        item
        for index, pair in enumerate(pairwise(new))
        if (was.get(pair[1]), was.get(pair[0])) == (index, index + 1)
        and weights.get(pair[0]) == weights.get(pair[1])
        for item in pair
    }


def _between(items: Sequence[UUID], fixed: Collection[UUID]) -> dict[UUID | None, list[UUID]]:
    """The other items, by the fixed one that they follow."""
    stretch: list[UUID] = []
    stretches: dict[UUID | None, list[UUID]] = {None: stretch}
    for item in items:
        if item in fixed:
            stretch = stretches[item] = []
        else:
            stretch.append(item)
    return stretches


def _refill(stretch: list[UUID], arrivals: list[UUID], placed: Collection[UUID]) -> list[UUID]:
    """Arrivals take the places that were left, and the last of those takes all that remain."""
    last = max(index for index, item in enumerate(stretch) if item in placed)
    supply = iter(arrivals)
    result: list[UUID] = []
    for index, item in enumerate(stretch):
        if item not in placed:
            result.append(item)
        elif index == last:
            result += supply
        elif following := next(supply, None):
            result.append(following)
    return result
