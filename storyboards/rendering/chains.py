"""Renders that start from one another's pictures."""

from collections.abc import Iterator, Mapping
from typing import TypeVar
from uuid import UUID

from storyboards.models import Shot

K = TypeVar("K")


def sources_first(source_of: Mapping[K, K | None]) -> Iterator[K]:
    """The keys in their own order, except that each comes after the one that it starts from."""
    seen: set[K] = set()
    for first in source_of:
        chain = []
        key: K | None = first
        while key is not None and key in source_of and key not in seen:
            seen.add(key)
            chain.append(key)
            key = source_of[key]
        yield from reversed(chain)


def links_in(issue_id: UUID) -> dict[UUID, UUID]:
    """For each live shot that continues another, that other. In reading order."""
    shots = Shot.objects.live().filter(issue=issue_id).exclude(continues=None)
    links = shots.order_by("scene__position", "position").values_list("pk", "continues")
    return {shot_id: source for shot_id, source in links if source}


def cycle_heads(source_of: Mapping[K, K]) -> set[K]:
    """The first key of each cycle. The first release, or restoring a shot, may have stored some."""
    place = {key: index for index, key in enumerate(source_of)}
    heads, seen = set(), set()
    for key in source_of:
        chain = []
        while key in source_of and key not in seen:
            seen.add(key)
            chain.append(key)
            key = source_of[key]
        if key in chain:
            heads.add(min(chain[chain.index(key) :], key=place.__getitem__))
    return heads
