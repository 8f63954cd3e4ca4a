"""Takes a whole database forward or back. Each batch commits alone, so a run that is cut off can go on."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction

from storyboards.backfill.backward import Writer
from storyboards.backfill.forward import plan_issue, plan_season
from storyboards.backfill.plans import JOB_KEYS, Plan, Row, save

log = logging.getLogger(__name__)

#: An issue can run to megabytes.
BATCH = 20
#: For each kind of book, the only columns that are written. `updated_at` is not among them.
_COLUMNS = {"issue": ("stages", "storyboard_locked", "comic_locked"), "season": ("extra",)}


def documents_to_rows(apps: Any, schema_editor: Any = None) -> None:
    for kind, plan_book in (("issue", plan_issue), ("season", plan_season)):
        for batch in _batches(apps, kind):
            with transaction.atomic():
                books = list(batch)
                before = [_columns(book) for book in books]
                plans = [plan_book(apps, book, partial(_warn, book), resume=True) for book in books]
                save(apps, plans)
                _restore_refinements(apps, plans)
                _attach_jobs(apps, plans)
                _update(books, before)


def rows_to_documents(apps: Any, schema_editor: Any = None) -> None:
    for kind, write in (("issue", Writer.write_issue), ("season", Writer.write_season)):
        for batch in _batches(apps, kind):
            with transaction.atomic():
                books = list(batch)
                before = [_columns(book) for book in books]
                writer = Writer(apps, kind, books)
                for book in books:
                    write(writer, book)
                writer.delete_rows()
                _update(books, before)


def _batches(apps: Any, kind: str) -> Iterator[Any]:
    books = apps.get_model("storyboards", kind).objects.order_by("pk")
    ids = list(books.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield books.filter(pk__in=ids[start : start + BATCH]).select_for_update(no_key=True)


def _columns(book: Row) -> dict[str, Any]:
    return {name: getattr(book, name) for name in _COLUMNS[book._meta.model_name]}


def _update(books: Sequence[Row], before: Sequence[dict[str, Any]]) -> None:
    for book, was in zip(books, before, strict=True):
        if _columns(book) != was:
            type(book).objects.filter(pk=book.pk).update(**_columns(book))


def _warn(book: Row, repair: str) -> None:
    log.warning("%s %s, %s", book._meta.model_name, book.pk, repair)


def _restore_refinements(apps: Any, plans: Sequence[Plan]) -> None:
    model = apps.get_model("storyboards", "Refinement")
    saved = (values for plan in plans for row in plan.rows for values in row.memo.get("refinements", ()))
    model.objects.bulk_create([model(**values) for values in saved], batch_size=500)


def _attach_jobs(apps: Any, plans: Sequence[Plan]) -> None:
    """An old job id stays in `extra`. If that job is on record with no slot, it also gets the one it had."""
    wanted: dict[UUID, tuple[UUID, Plan]] = {}
    for plan in plans:
        for planned in plan.rows:
            for name, key in JOB_KEYS[planned.kind].items():
                if job_id := _job_id(planned.row.extra.get(key)):
                    wanted.setdefault(job_id, (getattr(planned.row, f"{name}_id"), plan))
    jobs, slots = (apps.get_model("media_jobs", name).objects for name in ("Job", "Slot"))
    for job_id, series_id in jobs.filter(pk__in=wanted, slot=None).values_list("pk", "series_key"):
        slot_id, plan = wanted[job_id]
        if series_id == plan.book.series_id:
            jobs.filter(pk=job_id).update(slot=slot_id, issue_key=plan.issue_id)
            slots.filter(pk=slot_id, job=None).update(job=job_id)


def _job_id(value: Any) -> UUID | None:
    try:
        return UUID(str(value.get("jobId") if isinstance(value, dict) else value))
    except ValueError:
        return None
