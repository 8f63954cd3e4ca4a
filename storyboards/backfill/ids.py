"""Ids that come out the same on every run and every machine."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any
from uuid import UUID, uuid5

ROOT = UUID("5d1f0c0e-7b1a-4c56-9a55-0f6f3b6c2e41")


def derive(parent: UUID, kind: str, key: object) -> UUID:
    return uuid5(parent, f"{kind}:{key}")


def stamp(entries: Sequence[Any], prefix: str) -> dict[int, str]:
    """The old id of each object in a list, by its index, as PortOS itself would hand them out.

    The first holder of an id keeps it. Any other object is named for its place in the list.
    """
    held: dict[str, int] = {}
    for index, entry in enumerate(entries):
        if isinstance(entry, dict) and isinstance(name := entry.get("id"), str) and name.strip():
            held.setdefault(name, index)
    names = {index: name for name, index in held.items()}
    for index, entry in enumerate(entries):
        if isinstance(entry, dict) and index not in names:
            names[index] = next(name for name in _spellings(f"{prefix}-{index + 1:02}") if name not in held)
            held[names[index]] = index
    return names


def _spellings(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
