"""A timeline is one row of shots, and a board keeps them in scenes. This finds the scenes again."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID


def assign_scenes(homes: Sequence[UUID]) -> list[UUID]:
    """Given the scene that each shot came from, the scene that it ends in, so that no scene is in two places.

    Each scene, the largest first, takes the stretch in which its own shots most outnumber the others.
    A shot outside every stretch joins the scene before it.
    """
    places: dict[UUID, list[int]] = defaultdict(list)
    for index, home in enumerate(homes):
        places[home].append(index)
    owners: list[UUID | None] = [None] * len(homes)
    for scene in sorted(places, key=lambda scene: -len(places[scene])):
        for index in _best_stretch(places[scene], owners):
            owners[index] = scene
    assigned: list[UUID] = []
    for owner in owners:
        assigned.append(owner or (assigned[-1] if assigned else next(filter(None, owners))))
    return assigned


def _best_stretch(places: list[int], owners: list[UUID | None]) -> range:
    best, best_lead = range(0), 0
    first = last = lead = 0
    for index in places:
        if owners[index]:
            continue
        lead -= index - last - 1
        if lead <= 0 or any(owners[last:index]):
            first, lead = index, 0
        last, lead = index, lead + 1
        if lead > best_lead:
            best, best_lead = range(first, index + 1), lead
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
