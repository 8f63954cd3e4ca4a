"""The way back from the cutting room: a board takes an edited timeline's order and durations."""

from uuid import UUID

from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards.conforming.plan import Plan
from storyboards.conforming.recuts import recuts_in
from storyboards.conforming.report import Report
from storyboards.exporters.capture import read_layout
from storyboards.importers.timeline import Timeline
from storyboards.models import Scene, Shot
from storyboards.records.editing import edit
from storyboards.records.history import importing
from storyboards.records.lookups import lock_storyboard
from storyboards.records.ordering import rearrange
from storyboards.revisions.previews import PreviewOutdated


@attributed
def import_timeline(
    *, issue_id: UUID, timeline: Timeline, dry_run: bool = False, preview: str = "", actor: Actor = None
) -> Report:
    """Only places, lengths, fades and dissolves change. Every shot stays, with its takes and jobs.

    Given the `preview` of a dry run's report, it does just what that said, or refuses.
    """
    if dry_run:
        return Plan(read_layout(issue_id), timeline, recuts_in(issue_id)).report
    with transaction.atomic():
        lock_storyboard(issue_id)
        plan = Plan(read_layout(issue_id), timeline, recuts_in(issue_id))
        if preview and preview != plan.report.preview:
            raise PreviewOutdated(
                "The board or the file has changed since the preview, so nothing was applied."
            )
        with importing(issue_id, "timeline"):
            rearrange(Scene, {issue_id: plan.scenes})
            rearrange(Shot, plan.shots)
            for change in plan.report.retimed:
                edit(Shot, change.id, {"duration_frames": change.to_frames})
            for retouched in plan.report.transitions:
                edit(Shot, retouched.id, retouched.changes)
    return plan.report
