"""A timeline is one row of shots, and a board keeps them in scenes. This finds the scenes again."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate
from uuid import UUID


def assign_scenes(homes: Sequence[UUID], former_order: Sequence[UUID]) -> list[UUID]:
    """Given the scene that each shot came from, the scene that it ends in, so that no scene is in two places.

    Each scene, the largest first, takes the stretch in which its own shots most outnumber the others.
    Of equal stretches, it takes the nearest to where it was. A shot outside every stretch joins the scene
    before it.
    """
    places: dict[UUID, list[int]] = defaultdict(list)
    for index, home in enumerate(homes):
        places[home].append(index)
    owners: list[UUID | None] = [None] * len(homes)
    starts = accumulate((len(places[scene]) for scene in former_order), initial=0)
    former_starts = dict(zip(former_order, starts, strict=False))
    for scene in sorted(places, key=lambda scene: -len(places[scene])):
        for index in _best_stretch(places[scene], owners, near=former_starts[scene]):
            owners[index] = scene
    assigned: list[UUID] = []
    for owner in owners:
        assigned.append(owner or (assigned[-1] if assigned else next(filter(None, owners))))
    return assigned


def _best_stretch(places: list[int], owners: list[UUID | None], *, near: int) -> range:
    best, best_score = range(0), (0, 0)
    first, last, lead = 0, -1, 0
    for index in places:
        if owners[index]:
            continue
        lead -= index - last - 1
        if lead <= 0 or any(owners[last:index]):
            first, lead = index, 0
        last, lead = index, lead + 1
        if (score := (lead, -abs(first - near))) > best_score:
            best, best_score = range(first, index + 1), score
    return best


def reorder(old: Sequence[UUID], new: Sequence[UUID], placed: Collection[UUID]) -> list[UUID]:
    """Put `new` in the places that `placed` items hold in `old`. The others stay where they are."""
    places = [index for index, item in enumerate(old) if item in placed]
    supply = iter(new)
    result: list[UUID] = []
    for index, item in enumerate(old):
        if item not in placed:
            result.append(item)
        elif index == places[-1]:
            result += supply
        elif following := next(supply, None):
            result.append(following)
    return [*result, *supply]
