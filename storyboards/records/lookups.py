"""Finding, locking and saving records, with the errors that tell "never existed" from "gone"."""

from collections.abc import Collection, Sequence
from typing import Any, cast
from uuid import UUID

from django.db.models import QuerySet

from media_jobs.common.database import fetch
from media_jobs.common.errors import Gone, NotFound
from media_jobs.common.statistics import note_growth
from media_jobs.models import Slot
from media_jobs.scheduling.slots import lock_slots
from storyboards.models import Issue, Panel, Record, Reference, Scene, tree
from storyboards.models.base import R
from storyboards.records import casting, history

LOCK_REVISION = "SELECT revision FROM {table} WHERE id = %s AND deleted_at IS NULL FOR NO KEY UPDATE"


def not_found(model: type[Record], record_id: object) -> NotFound:
    return NotFound(
        f"There is no {model._meta.verbose_name} {record_id}.", code=f"PIPELINE_{model.code}_NOT_FOUND"
    )


def gone(record: Record) -> Gone:
    how = ", along with what it was in" if record.deleted_with else ""
    return Gone(
        f"This {record._meta.verbose_name} has been deleted{how}.",
        code=f"PIPELINE_{record.code}_STALE_TARGET",
        id=str(record.pk),
    )


def find_in(rows: QuerySet[R], record_id: UUID, *, deleted_too: bool = False) -> R:
    return found(next(iter(rows.filter(pk=record_id)), None), rows.model, record_id, deleted_too=deleted_too)


def found(record: R | None, model: type[R], record_id: UUID, *, deleted_too: bool = False) -> R:
    """The record that a query for this id gave, if it is there to be used."""
    if record is None:
        raise not_found(model, record_id)
    if record.deleted_at and not deleted_too:
        raise gone(record)
    return record


def find(model: type[R], record_id: UUID, *, deleted_too: bool = False) -> R:
    return find_in(_light(model), record_id, deleted_too=deleted_too)


def lock(model: type[R], record_id: UUID, *, deleted_too: bool = False) -> R:
    """Lock one row, and read it as it is under the lock."""
    return find_in(for_update(_light(model)), record_id, deleted_too=deleted_too)


def lock_revision(model: type[Record], record_id: UUID) -> int:
    """`lock`, for a stamp, which needs to know only whether the record has been edited."""
    rows = fetch(LOCK_REVISION.format(table=model._meta.db_table), [record_id])
    return int(rows[0][0]) if rows else lock(model, record_id).revision


def for_update(rows: QuerySet[R]) -> QuerySet[R]:
    """Nothing is locked until the result is evaluated."""
    return rows.order_by("pk").select_for_update(no_key=True, of=("self",))


def lock_ids(rows: QuerySet[Any]) -> list[UUID]:
    return list(for_update(rows).values_list("pk", flat=True))


def lock_storyboard(issue_id: UUID) -> Issue:
    """Lock all of an issue's scenes and shots, with their slots, ahead of many changes to them."""
    return _lock_issue_with(issue_id, stage="storyboard")


def lock_comic(issue_id: UUID) -> Issue:
    """Lock all of an issue's pages, panels and covers, with their slots, ahead of many changes to them."""
    return _lock_issue_with(issue_id, stage="comic")


def lock_contents(issue_id: UUID) -> Issue:
    """Both of the above. One after the other would take pages after slots, and could deadlock."""
    return _lock_issue_with(issue_id)


def _lock_issue_with(issue_id: UUID, *, stage: str = "") -> Issue:
    issue = lock(Issue, issue_id)
    targets = [
        pk
        for model, path in tree.contents_of(Issue).items()
        if stage in ("", model.stage)
        for pk in lock_ids(model.objects.filter(**{path: issue}))
    ]
    lock_slots(slots_of(targets))
    return issue


def slots_of(record_ids: Sequence[UUID]) -> list[UUID]:
    return list(Slot.objects.filter(target_key__in=record_ids).values_list("pk", flat=True))


def titles_of(record_ids: Collection[UUID]) -> dict[UUID, str]:
    """What people call these records, of whatever kinds they are."""
    return {
        record.pk: _title(record)
        for model in tree.kinds()
        for record in _titled(model).filter(pk__in=record_ids)
    }


def _titled(model: type[Record]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.defer("extra", *model.bulky)
    if model is Reference:
        return rows.select_related("costume", "character", "place", "prop")
    return rows.select_related("page") if model is Panel else rows


def _title(record: Record) -> str:
    """Enough to find it in its issue."""
    match record:
        case Panel():
            return f"{record.page}, {str(record).lower()}"
        case Scene():
            return f"Scene {record}".strip()
    return str(record)


def save_new(records: Sequence[R], *, series_id: UUID, issue_id: UUID | None) -> None:
    """Insert records of one kind, with their slots and their links to characters."""
    casting.cast_new(records, series_id=series_id)
    for start in range(0, len(records), 500):
        chunk = records[start : start + 500]
        slots = [
            slot for record in chunk for slot in record.make_slots(series_id=series_id, issue_id=issue_id)
        ]
        Slot.objects.bulk_create(slots)
        type(chunk[0]).objects.bulk_create(chunk)
    if records:
        note_growth(type(records[0]), len(records))
        note_growth(Slot, len(records))
    history.note_created(records)


def _light(model: type[R]) -> QuerySet[R]:
    rows = cast(QuerySet[R], model.objects.all())
    return rows.defer(*model.bulky) if model.bulky else rows
