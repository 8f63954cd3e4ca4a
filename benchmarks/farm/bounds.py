"""The least time in which any scheduler could do some work."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product


def least_seconds(
    servers: Sequence[Collection[str]], work: Mapping[str, float], load_seconds: float
) -> float:
    """`servers` has each one's models, and `work` the seconds of rendering on each model.

    It tries every choice of the models that each server loads. For one choice, the time is set by the group
    of models whose servers have the most to do (Hall's condition). Renders count as divisible.
    """

    def seconds_for(group: set[str], choice: Sequence[set[str]]) -> float:
        able = [loaded for loaded in choice if loaded & group]
        total = sum(work[model] for model in group) + load_seconds * sum(map(len, able))
        return total / len(able) if able else float("inf")

    choices = product(*([set(), *_groups(models)] for models in servers))
    return min(max(seconds_for(group, choice) for group in _groups(work)) for choice in choices)


def _groups(models: Collection[str]) -> Iterator[set[str]]:
    for size in range(1, len(models) + 1):
        yield from map(set, combinations(models, size))
