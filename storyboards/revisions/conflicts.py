"""Settling a field that the writer and an artist both changed."""

from enum import StrEnum
from typing import TypeVar
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict
from media_jobs.events.actors import Actor, attributed
from storyboards.models import Scripted
from storyboards.records import history
from storyboards.records.deletion import delete
from storyboards.records.editing import check_revision, edit
from storyboards.records.lookups import find, lock
from storyboards.records.ordering import lock_issue_of, lock_lists
from storyboards.revisions.board import CUT

S = TypeVar("S", bound=Scripted)


class Keep(StrEnum):
    MINE = "mine"
    SCRIPT = "script"


@attributed
@transaction.atomic
def resolve_conflict(
    model: type[S],
    record_id: UUID,
    *,
    field: str,
    keep: Keep,
    revision: int | None = None,
    actor: Actor = None,
) -> S:
    """Clear a flag, keeping the board's value or taking the script's.

    Given the `revision` that the user saw, refuse to overwrite or omit a later edit.
    """
    if field == CUT:  # This may take it out of its list, whose locks come first.
        lock_lists(model, lock_issue_of(model, record_id).parent_id)
    record = lock(model, record_id)
    if field not in record.conflicts:
        raise Conflict(
            f"This {model._meta.verbose_name} has no open conflict on “{field}”.",
            code="PIPELINE_NO_CONFLICT",
            conflicts=record.conflicts,
        )
    before = {"conflicts": dict(record.conflicts)}
    theirs = record.conflicts.pop(field)
    record.conflict_sources.pop(field, None)
    history.note(
        model, [history.Change(record_id, "resolved", before, {"conflicts": record.conflicts, "kept": keep})]
    )
    row = model.objects.filter(pk=record_id)
    row.update(conflicts=record.conflicts, conflict_sources=record.conflict_sources)
    if keep == Keep.SCRIPT and field == CUT:
        check_revision(record, revision, fields=[CUT])
        delete(model, record_id)
        row.update(omitted=True)
    elif keep == Keep.SCRIPT:
        edit(model, record_id, {field: theirs}, revision=revision)
    return find(model, record_id, deleted_too=True)
