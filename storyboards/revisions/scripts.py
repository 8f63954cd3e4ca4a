"""Importing a screenplay into an issue: the first draft, and every one after it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.importers.screenplay import Screenplay
from storyboards.models import Issue, Scene, Shot
from storyboards.records.casting import bible_of
from storyboards.records.creation import create_issue, create_series
from storyboards.records.history import importing
from storyboards.records.lookups import lock
from storyboards.records.ordering import check_room
from storyboards.revisions.canon import add_names, with_current_names
from storyboards.revisions.drafts import merge_draft
from storyboards.revisions.partial.merging import merge_partial
from storyboards.revisions.previews import as_preview, signed
from storyboards.revisions.report import ImportReport
from storyboards.revisions.stored_board import Overtaken, StoredBoard


@attributed
@transaction.atomic
def import_as_new_series(
    *, screenplay: Screenplay, title: str, owner: User | None = None, actor: Actor = None
) -> Issue:
    """Make a series of one issue. `title` is used if the screenplay has none."""
    title = screenplay.title or title
    series = create_series(name=title, author=screenplay.author, owner=owner)
    issue = create_issue(series_id=series.pk, title=title)
    import_script(issue_id=issue.pk, screenplay=screenplay)
    return issue


@attributed
@transaction.atomic
def import_script(
    *,
    issue_id: UUID,
    screenplay: Screenplay,
    dry_run: bool = False,
    matches: Mapping[int, UUID | None] | None = None,
    actor: Actor = None,
    preview: str = "",
) -> ImportReport:
    """Merge a draft into the issue's board. A `dry_run` reports the same, and stores nothing.

    `matches` corrects the matcher. It maps the index of a scene in the draft to the id of the scene that
    it is, or to None if it is new. Given the `preview` of an earlier report, it raises `PreviewOutdated`
    if the draft would do anything other than that report said.
    """
    issue = lock(Issue, issue_id)
    if screenplay.reread:
        drafted = issue.scenes.filter(script__has_key="slugline").exclude(script__has_key="cut")
        screenplay = screenplay.reread(drafted.values_list("script__slugline", flat=True)) or screenplay
    while True:
        with suppress(Overtaken), transaction.atomic():
            return _merge(issue, screenplay, dry_run=dry_run, matches=matches, preview=preview)


def _merge(
    issue: Issue,
    screenplay: Screenplay,
    *,
    dry_run: bool,
    matches: Mapping[int, UUID | None] | None,
    preview: str,
) -> ImportReport:
    stored = StoredBoard(issue, lock=not dry_run)
    screenplay = with_current_names(screenplay, bible_of(issue.series_id))
    merge = merge_partial if screenplay.partial else merge_draft
    report = merge(
        stored.board,
        screenplay,
        frames=cache(lambda seconds: min(issue.frames(seconds), limits.SHOT_FRAMES)),
        corrections=matches,
    )
    report = signed(report, screenplay, expected=preview)
    check_room(Scene, len(stored.board.order))
    check_room(Shot, max(map(len, stored.board.shot_order.values()), default=0))
    if dry_run:
        return as_preview(report)

    # Names from untouched scenes are left out, or a character that someone renamed would come back.
    touched = {change.index for change in report.scenes.added + report.scenes.changed}
    scenes = [scene for index, scene in enumerate(screenplay.scenes) if index in touched]
    add_names(
        series_id=issue.series_id,
        characters=(name for scene in scenes for name in scene.characters),
        sluglines=(scene.slugline for scene in scenes),
    )
    with importing(issue.pk, "script"):
        stored.save()
    return report
