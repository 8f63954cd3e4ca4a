"""Which takes a change may have made stale, or whose approval outdated, and whether it has."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from media_jobs.common.database import one_moment
from media_jobs.common.garbage import seldom_collecting
from media_jobs.models import Slot, Take
from storyboards.feed.reach import Reach, appearances
from storyboards.models import Cover, Issue, Page, Panel, Reference, Scene, Series, Shot
from storyboards.prompts.bible import Bible
from storyboards.rendering import reading, survey
from storyboards.rendering.surfaces import surfaces_of
from storyboards.rendering.verdicts import Standing


class Findings(NamedTuple):
    #: By slot, for those that have a take.
    stale: dict[str, bool]
    #: For those that have been reviewed.
    standings: dict[UUID, Standing]


def staleness(*, series_id: UUID, issue_id: UUID | None, touched: Collection[UUID] | None) -> dict[str, bool]:
    """By slot, for the takes that depend on the `touched` records, or with None for all takes."""
    return judge(series_id=series_id, issue_id=issue_id, touched=touched).stale


@one_moment()
def judge(*, series_id: UUID, issue_id: UUID | None, touched: Collection[UUID] | None) -> Findings:
    """Their staleness, and how those that have been reviewed stand."""
    covers = Cover.objects.live().filter(series=series_id, issue=issue_id)
    if touched is not None:
        covers = covers.filter(pk__in=touched)
    if not issue_id:
        return _judge(series_id, None, [covers, Reference.objects.live().filter(series=series_id)])
    if touched is None:
        return _judge(series_id, issue_id, [covers, *_holders(issue_id, Q(), Q())])
    starts = Take.objects.filter(slot__target_key__in=touched).values("pk")
    started_from_them = Slot.objects.filter(issue_key=issue_id, take__start_take__in=starts)
    own = Q(pk__in=[*touched, *started_from_them.values_list("target_key", flat=True)])
    # A scene and its shots feed each other's prompts, as do a page and its panels.
    shots = Shot.objects.filter(own | Q(continues__in=touched), issue=issue_id)
    panels = Panel.objects.filter(own, issue=issue_id)
    holders = _holders(issue_id, own | Q(pk__in=shots.values("scene")), own | Q(pk__in=panels.values("page")))
    return _judge(series_id, issue_id, [covers, *holders])


@one_moment()
def judge_reached(*, series_id: UUID, issue_id: UUID, reach: Reach) -> Findings:
    """The same, for the takes that a change from outside the issue's contents reaches."""
    if reach.everything:
        return judge(series_id=series_id, issue_id=issue_id, touched=None)
    covers, reached = Cover.objects.live().filter(issue=issue_id), appearances(reach, issue_id)
    shots = Shot.objects.filter(pk__in=reached)
    holders = _holders(issue_id, Q(pk__in=reached) | Q(pk__in=shots.values("scene")), Q(pk__in=reached))
    return _judge(
        series_id, issue_id, [covers, *holders], only={*reached, *covers.values_list("pk", flat=True)}
    )


def _holders(issue_id: UUID, scenes: Q, pages: Q) -> list[QuerySet[Any]]:
    return [
        Scene.objects.live().filter(scenes, issue=issue_id),
        Page.objects.live().filter(pages, issue=issue_id),
    ]


@seldom_collecting()
def _judge(
    series_id: UUID,
    issue_id: UUID | None,
    kinds: Iterable[QuerySet[Any]],
    only: Collection[UUID] | None = None,
) -> Findings:
    """Each of `kinds` is some rows of one kind, which bring their parts along."""
    found, bible = Findings({}, {}), Bible(Series.objects.defer("extra").get(pk=series_id))
    if issue := Issue.objects.defer(*Issue.bulky).get(pk=issue_id) if issue_id else None:
        issue.series = bible.series
    for rows in (rows for rows in kinds if rows.exists()):
        judge = survey.Judge(survey.slots_of(rows), bible)
        for record in reading.with_parts(survey.each_of(rows, issue)):
            for surface in surfaces_of(type(record)) if only is None or record.pk in only else ():
                if (stale := judge.is_stale(surface, record)) is not None:
                    found.stale[str(surface.slot_id(record))] = stale
                if standing := judge.standing(surface, record):
                    found.standings[surface.slot_id(record)] = standing
    return found
