"""The way back from the cutting room: a board takes an edited timeline's order and durations."""

from uuid import UUID

from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards.conforming.plan import Plan, Report
from storyboards.exporters.capture import read_board
from storyboards.importers.timeline import Timeline
from storyboards.models import Scene, Shot
from storyboards.records.editing import edit
from storyboards.records.lookups import lock_storyboard
from storyboards.records.ordering import rearrange


@attributed
def import_timeline(
    *, issue_id: UUID, timeline: Timeline, dry_run: bool = False, actor: Actor = None
) -> Report:
    """Only places and lengths change. Nothing is added or deleted, so every shot keeps its takes and jobs."""
    if dry_run:
        return Plan(read_board(issue_id), timeline).report
    with transaction.atomic():
        lock_storyboard(issue_id)
        plan = Plan(read_board(issue_id), timeline)
        rearrange(Scene, {issue_id: plan.scenes})
        rearrange(Shot, plan.shots)
        for change in plan.report.retimed:
            edit(Shot, change.id, {"duration_frames": change.to_frames})
    return plan.report
