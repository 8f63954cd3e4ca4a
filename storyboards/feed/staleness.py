"""Which takes a change may have made stale, or whose approval outdated, and whether it has."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Q

from media_jobs.models import Slot, Take
from storyboards.models import Cover, Issue, Page, Panel, Record, Reference, Scene, Series, Shot
from storyboards.prompts.bible import Bible
from storyboards.rendering import reading
from storyboards.rendering.surfaces import surfaces_of
from storyboards.rendering.verdicts import Standing, standings


def staleness(*, series_id: UUID, issue_id: UUID | None, touched: Collection[UUID] | None) -> dict[str, bool]:
    """By slot, for the takes that depend on the `touched` records, or with None for all takes."""
    return judge(series_id=series_id, issue_id=issue_id, touched=touched)[0]


def judge(
    *, series_id: UUID, issue_id: UUID | None, touched: Collection[UUID] | None
) -> tuple[dict[str, bool], dict[UUID, Standing]]:
    """Their staleness, and how those that have been reviewed stand."""
    series = Series.objects.defer("extra").get(pk=series_id)
    covers = reading.targets(Cover).filter(series=series_id, issue=issue_id, deleted_at=None)
    targets: list[Record] = list(covers if touched is None else covers.filter(pk__in=touched))
    if issue_id:
        issue = Issue.objects.defer(*Issue.bulky).get(pk=issue_id)
        issue.series = series
        scenes, pages = _affected(issue, touched)
        targets += reading.in_issue(issue, reading.targets(Scene).filter(scenes, deleted_at=None))
        targets += reading.in_issue(issue, reading.targets(Page).filter(pages, deleted_at=None))
    else:
        targets += reading.targets(Reference).filter(series=series_id, deleted_at=None)
    records = list(reading.with_parts(targets))
    stale = reading.stale_slots(records, Bible(series))
    slots = (surface.slot(record) for record in records for surface in surfaces_of(type(record)))
    return {str(slot.pk): slot.pk in stale for slot in slots if slot.take_id}, standings(records)


def _affected(issue: Issue, touched: Collection[UUID] | None) -> tuple[Q, Q]:
    """A scene and its shots feed each other's prompts, as do a page and its panels."""
    if touched is None:
        return Q(), Q()
    starts = Take.objects.filter(slot__target_key__in=touched).values("pk")
    started_from_them = Slot.objects.filter(issue_key=issue.pk, take__start_take__in=starts)
    own = Q(pk__in=[*touched, *started_from_them.values_list("target_key", flat=True)])
    shots: Any = Shot.objects.filter(own | Q(continues__in=touched), issue=issue)
    panels: Any = Panel.objects.filter(own, issue=issue)
    return own | Q(pk__in=shots.values("scene")), own | Q(pk__in=panels.values("page"))
