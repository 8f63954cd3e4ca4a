"""The targeted patch: only the named fields, on the named row, under that row's lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from media_jobs.common.errors import Conflict, ShotlockError
from media_jobs.events.actors import Actor, attributed
from storyboards.models import Character, Issue, Peopled, Record, Shot, TimedBy, Track
from storyboards.models.base import R
from storyboards.records import casting, history, renaming
from storyboards.records.lookups import find, lock
from storyboards.records.validation import clean, duplicates_refused


class EditConflict(Conflict):
    code = "PIPELINE_EDIT_CONFLICT"


@attributed
@duplicates_refused()
@transaction.atomic
def edit(
    model: type[R],
    record_id: UUID,
    changes: Mapping[str, Any],
    *,
    revision: int | None = None,
    actor: Actor = None,
) -> R:
    """Change some fields. Given the `revision` that the editor saw, refuse to overwrite a later one.

    Values that are already in place are no change and no conflict, so a request can be repeated.
    """
    appearances = renaming.lock_appearances(record_id, changes) if model is Character else []
    if model is Track and "shot" in changes:  # A merge that is under way would miss the new pin.
        lock(Issue, find(Track, record_id).issue_id, deleted_too=True)
    record = lock(model, record_id)
    changed = {
        name: value for name, value in clean(record, changes).items() if getattr(record, name) != value
    }
    if not changed:
        return record
    check_revision(record, revision, fields=[name.removesuffix("_id") for name in changed])
    if isinstance(record, Peopled):
        changed |= casting.after_edit(record, changed, listed="characters" in changes)
    elif isinstance(record, Character):
        changed |= renaming.after_edit(record, changed, appearances)
    history.note(model, history.edit_of(record, changed))
    if isinstance(record, Shot) and "duration_frames" in changed:
        changed["timed_by"] = TimedBy.PERSON
    changed["revision"] = record.revision + 1
    model.objects.filter(pk=record_id).update(updated_at=Now(), **changed)
    for name, value in changed.items():
        setattr(record, name, value)
    return record


def check_revision(record: Record, revision: int | None, *, fields: list[str]) -> None:
    """Refuse a change to these `fields` of a locked record, if it was asked for of an earlier revision."""
    if revision is not None and revision != record.revision:
        raise EditConflict(
            f"Someone else has changed this {record._meta.verbose_name} since you opened it.",
            revision=record.revision,
            current=current_values(record),
            fields=fields,
        )


def current_values(record: Record) -> dict[str, Any]:
    return {name: record.serializable_value(name) for name in record.editable}


@contextmanager
def naming(shot: Shot) -> Iterator[None]:
    """Say which of many shots a refusal is about."""
    try:
        yield
    except ShotlockError as error:
        error.message = f"Shot {shot.label}: {error.message} No shot was changed."
        error.context["id"] = str(shot.pk)
        raise
