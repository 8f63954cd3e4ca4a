"""Writing the JSON that has no fields of its own: a record's `extra`, and an issue's `stages`.

Keys are merged under the row's lock. Nothing here goes into a render, so `revision` stays as it is.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from media_jobs.common.errors import Invalid
from media_jobs.common.text import UNSTORABLE
from media_jobs.events.actors import Actor, attributed
from storyboards.models import Issue, Record
from storyboards.records import history
from storyboards.records.lists import check_length
from storyboards.records.lookups import lock

MAX_DEPTH = 50
#: Entries in any list among these keys.
MAX_ENTRIES = 10_000


@attributed
@transaction.atomic
def merge_extra(
    model: type[Record], record_id: UUID, values: Mapping[str, Any], *, actor: Actor = None
) -> None:
    """Set these keys, and keep all others."""
    check_storable(dict(values))
    extra = lock(model, record_id).extra
    check_lists(values, stored=extra)
    if (merged := {**extra, **values}) != extra:
        model.objects.filter(pk=record_id).update(extra=merged, updated_at=Now())
        before, after = _differences(extra, merged)
        history.note(model, [history.Change(record_id, "edited", {"extra": before}, {"extra": after})])


@attributed
@transaction.atomic
def merge_stages(*, issue_id: UUID, changes: Mapping[str, Mapping[str, Any]], actor: Actor = None) -> None:
    """Set these keys of these stages, and keep all others."""
    check_storable({name: dict(values) for name, values in changes.items()})
    stages = lock(Issue, issue_id).stages
    check_lists(changes, stored=stages, at="stages")
    merged = dict(stages)
    for name, values in changes.items():
        stage = stages.get(name)
        merged[name] = {**(stage if isinstance(stage, dict) else {}), **values}
    if merged != stages:
        Issue.objects.filter(pk=issue_id).update(stages=merged, updated_at=Now())
        before, after = _differences(stages, merged, depth=2)
        history.note(Issue, [history.Change(issue_id, "edited", {"stages": before}, {"stages": after})])


def _differences(old: Any, new: Any, depth: int = 1) -> tuple[Any, Any]:
    """Only the keys that changed, since the others can run to megabytes."""
    if not (depth and isinstance(old, dict) and isinstance(new, dict)):
        return old, new
    changed = (key for key in new if key not in old or old[key] != new[key])
    pairs = {key: _differences(old.get(key), new[key], depth - 1) for key in changed}
    return {key: pair[0] for key, pair in pairs.items()}, {key: pair[1] for key, pair in pairs.items()}


def check_lists(values: Mapping[str, Any], *, stored: Any = None, at: str = "") -> None:
    """Refuse a list past the limit, unless its key holds one as long already."""
    for key, value in values.items():
        before, path = stored.get(key) if isinstance(stored, dict) else None, f"{at}.{key}".lstrip(".")
        if isinstance(value, Mapping):
            check_lists(value, stored=before, at=path)
        elif len(longest := _longest_list(value)) > MAX_ENTRIES:
            check_length(path, longest, max(MAX_ENTRIES, len(_longest_list(before))))


def _longest_list(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return max(map(_longest_list, value.values()), key=len, default=[])
    if isinstance(value, list):
        return max(value, max(map(_longest_list, value), key=len, default=[]), key=len)
    return []


def check_storable(value: Any, depth: int = 0) -> None:
    """Refuse JSON that PostgreSQL can't hold."""
    if depth > MAX_DEPTH:
        raise Invalid(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise Invalid("The text holds a NUL character or half of a surrogate pair.")
    if isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(inner, depth + 1)
