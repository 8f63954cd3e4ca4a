"""Reads of whole boards and of single targets. The number of queries never depends on the size."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from typing_extensions import deprecated

from media_jobs.scheduling.inputs import outdated_by_sources
from storyboards.models import Cover, Issue, Item, Page, Record, Reference, Scene, Series, Shot, tree
from storyboards.models.base import R
from storyboards.prompts.bible import Bible
from storyboards.records.lookups import find_in
from storyboards.rendering.surfaces import Target, surfaces_of

_UNREAD_JOB_FIELDS = ("payload", "inputs")
#: What no brief reads.
_BOOKKEEPING = (
    "changed_in",
    "created_at",
    "updated_at",
    "deleted_with",
    "former_neighbour",
    "alias",
    "extra",
    "script",
    "listed",
    "conflicts",
    "conflict_sources",
    "omitted",
    "merger",
    "imported",
    "notes",
)


def find_issue(issue_id: UUID) -> Issue:
    return find_in(Issue.objects.select_related("series").defer(*Issue.bulky, "series__extra"), issue_id)


def targets(model: type[R], *, slots: bool = True, jobs: bool = True) -> QuerySet[R]:
    """Rows with all that their briefs read, bar their issue. With `slots`, also their takes and `jobs`."""
    rows: QuerySet[R] = _rows(model, slots, jobs)
    if part := tree.part_of(model):
        name = str(part._meta.verbose_name_plural)
        return rows.prefetch_related(Prefetch(name, _rows(part, slots, jobs).live(), to_attr=f"live_{name}"))
    holders = tree.holders_of(model)
    unread = (f"{name}__{field}" for name, holder in holders.items() for field in ("extra", *holder.bulky))
    return rows.select_related(*holders).defer(*unread)


def _rows(model: type[Record], slots: bool, jobs: bool) -> Any:
    rows = Shot.objects.select_related("continues") if model is Shot else model.objects.all()
    for surface in surfaces_of(model) if slots else ():
        rows = rows.select_related(f"{surface.field}__take")
        if jobs:
            rows = rows.select_related(f"{surface.field}__job")
            rows = rows.defer(*(f"{surface.field}__job__{name}" for name in _UNREAD_JOB_FIELDS))
    return rows


def find_target(model: type[R], target_id: UUID, *, slots: bool = True, deleted_too: bool = False) -> R:
    """One target, with its issue and series. Without `slots`, its shots or panels are read when needed."""
    rows: QuerySet[R] = _with_series(targets(model)) if slots else _for_a_brief(model)
    return find_in(rows, target_id, deleted_too=deleted_too)


def _with_series(rows: QuerySet[R]) -> QuerySet[R]:
    bulky = Issue.bulky if "issue" in tree.paths_from(rows.model) else ()
    return rows.select_related(rows.model.series_path).defer(*(f"issue__{name}" for name in bulky))


@cache
def _for_a_brief(model: type[Record]) -> QuerySet[Any]:
    """A target and all above it. Every request for a render reads this, and each column adds to its time."""
    paths = tree.paths_from(model)
    rows: QuerySet[Any] = model.objects.order_by()
    for kind in tree.kinds():
        if path := paths.get(str(kind._meta.model_name)):
            unread = {field.name for field in kind._meta.fields} & {*_BOOKKEEPING, *kind.bulky}
            if kind is model:
                rows = rows.defer(*unread)
            else:
                rows = rows.select_related(path).defer(*(f"{path}__{name}" for name in unread))
    return rows


def series_of(target: Target) -> Series:
    return target.series if isinstance(target, Cover | Reference) else target.issue.series


def in_issue(issue: Issue, rows: QuerySet[R]) -> list[R]:
    """The issue's rows among these, in reading order. They share the one `Issue` instance."""
    model = rows.model
    rows = rows.filter(issue=issue.pk)
    if issubclass(model, Item) and model.parent_field != "issue":
        rows = rows.order_by(f"{model.parent_field}__position", "position")
    ordered = list(rows)
    for row in ordered:
        row.issue = issue  # type: ignore[attr-defined]
    return ordered


def read_scenes(issue: Issue) -> list[Scene]:
    """The storyboard. Each scene's `live_shots` is filled in."""
    return in_issue(issue, targets(Scene).filter(deleted_at=None))


@deprecated("read_pages is deprecated. Use in_issue(issue, targets(Page).filter(deleted_at=None)).")
def read_pages(issue: Issue) -> list[Page]:
    """The comic. Each page's `live_panels` is filled in."""
    return in_issue(issue, targets(Page).filter(deleted_at=None))


def with_parts(records: Iterable[Record]) -> Iterable[Record]:
    """Each record, followed by its shots or panels."""
    for record in records:
        yield record
        if part := tree.part_of(type(record)):
            yield from getattr(record, f"live_{part._meta.verbose_name_plural}")


def stale_slots(records: Iterable[Record], bible: Bible) -> set[UUID]:
    """The slots of these records whose current take was made from something that has changed since."""
    stale, others = set(), []
    for record in records:
        for surface in surfaces_of(type(record)):
            if take := surface.slot(record).take:
                if surface.has_changed(record, bible, since=take):
                    stale.add(take.slot_id)
                else:
                    others.append(take)
    outdated = outdated_by_sources(others)
    return stale | {take.slot_id for take in others if take.pk in outdated}
