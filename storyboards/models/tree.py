"""The tree of records, worked out from what each model declares: its `holders` and its `slot_fields`.

Deletion, locks, access, the audit, the feed, events and the page all ask here, so none lists the kinds.
"""

from functools import cache
from typing import TYPE_CHECKING, cast

from django.apps import apps

if TYPE_CHECKING:
    from storyboards.models.base import Record

Kind = type["Record"]


@cache
def kinds() -> list[Kind]:
    """Every kind of record, in lock order: depth first, and each after all that may hold it."""
    declared = [cast(Kind, model) for model in apps.get_models() if hasattr(model, "holders")]
    order: list[Kind] = []

    def visit(holder: Kind | None) -> None:
        for kind in declared:
            holders = list(holders_of(kind).values())
            is_below = holder in holders if holder else not holders
            if is_below and kind not in order and set(holders) <= set(order):
                order.append(kind)
                visit(kind)

    visit(None)
    return order


def holders_of(kind: Kind) -> dict[str, Kind]:
    """By the field that points at each."""
    return {name: cast(Kind, kind._meta.get_field(name).related_model) for name in kind.holders}


@cache
def paths_from(kind: Kind) -> dict[str, str]:
    """The shortest lookup that leads to itself and to each kind above it, by that kind's model name.

    A field named after a kind further up is a short cut, as a shot's `issue` is.
    """
    above = {name for holder in holders_of(kind).values() for name in paths_from(holder)}
    paths = {str(kind._meta.model_name): "pk"}
    for field in kind._meta.fields:
        if field.name in above:
            for name, onward in paths_from(cast(Kind, field.related_model)).items():
                path = field.name if onward == "pk" else f"{field.name}__{onward}"
                paths[name] = min(paths.get(name, path), path, key=lambda lookup: lookup.count("__"))
    return paths


@cache
def contents_of(holder: Kind) -> dict[Kind, str]:
    """All the kinds below one, in lock order, each with the lookup that leads back to it."""
    name = str(holder._meta.model_name)
    return {
        kind: paths_from(kind)[name] for kind in kinds() if kind is not holder and name in paths_from(kind)
    }


@cache
def part_of(holder: Kind) -> Kind | None:
    """The kind that an item holds a list of: shots for a scene, and panels for a page."""
    parts = (kind for kind in kinds() if list(holders_of(kind).values()) == [holder])
    return next(parts, None) if hasattr(holder, "position") else None
