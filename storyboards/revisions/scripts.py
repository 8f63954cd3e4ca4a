"""Importing a screenplay into an issue: the first draft, and every one after it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection, transaction

from media_jobs.common.database import one_moment
from media_jobs.common.garbage import seldom_collecting
from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.importers.screenplay import Screenplay
from storyboards.models import Character, Issue, Scene, Shot
from storyboards.records.casting import bible_of
from storyboards.records.creation import create_issue, create_series
from storyboards.records.history import importing
from storyboards.records.lookups import find, lock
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
@seldom_collecting()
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
    draft = None
    # Merging is slow, so it comes before the locks. But a caller's transaction can't be read at one moment.
    if not connection.in_atomic_block:
        with one_moment():
            draft = _Draft(find(Issue, issue_id), screenplay, lock=False)
        draft.merge(matches, preview)
    with transaction.atomic():
        issue = lock(Issue, issue_id)
        while True:
            with suppress(Overtaken), transaction.atomic():
                if draft:
                    draft.confirm(issue, lock=not dry_run)
                else:
                    draft = _Draft(issue, screenplay, lock=not dry_run)
                    draft.merge(matches, preview)
                return as_preview(draft.report) if dry_run else draft.save()
            draft = None


class _Draft:
    """A screenplay, and all that it is merged with. `confirm` must cover whatever is read here."""

    report: ImportReport

    def __init__(self, issue: Issue, screenplay: Screenplay, *, lock: bool) -> None:
        if screenplay.reread:
            drafted = issue.scenes.filter(script__has_key="slugline").exclude(script__has_key="cut")
            screenplay = screenplay.reread(drafted.values_list("script__slugline", flat=True)) or screenplay
        self._issue, self._stored = issue, StoredBoard(issue, lock=lock)
        self._characters = _characters(issue)
        self._screenplay = with_current_names(screenplay, bible_of(issue.series_id))

    def merge(self, matches: Mapping[int, UUID | None] | None, preview: str) -> None:
        """In memory, with no query."""
        board, screenplay, issue = self._stored.board, self._screenplay, self._issue
        merge = merge_partial if screenplay.partial else merge_draft
        report = merge(
            board,
            screenplay,
            frames=cache(lambda seconds: min(issue.frames(seconds), limits.SHOT_FRAMES)),
            corrections=matches,
        )
        self.report = signed(report, screenplay, expected=preview)
        check_room(Scene, len(board.order))
        check_room(Shot, max(map(len, board.shot_order.values()), default=0))

    def confirm(self, issue: Issue, *, lock: bool) -> None:
        """Raise `Overtaken` if anything has changed since it was read. `issue` is as it is under its lock."""
        self._stored.confirm(lock=lock)
        if (issue.changed_in, _characters(issue)) != (self._issue.changed_in, self._characters):
            raise Overtaken

    def save(self) -> ImportReport:
        # Names from untouched scenes are left out, or a character that someone renamed would come back.
        touched = {change.index for change in self.report.scenes.added + self.report.scenes.changed}
        scenes = [scene for index, scene in enumerate(self._screenplay.scenes) if index in touched]
        add_names(
            series_id=self._issue.series_id,
            characters=(name for scene in scenes for name in scene.characters),
            sluglines=(scene.slugline for scene in scenes),
        )
        with importing(self._issue.pk, "script"):
            self._stored.save()
        return self.report


def _characters(issue: Issue) -> dict[UUID, int]:
    """The transaction that last changed each."""
    return dict(Character.objects.filter(series=issue.series_id).values_list("pk", "changed_in"))
