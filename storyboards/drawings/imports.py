"""Importing drawings, or a Storyboarder project. Call these outside any transaction, as they store files."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.drawings.files import Stage, check
from storyboards.drawings.merging import Merge
from storyboards.drawings.report import DrawingsReport, Outcome
from storyboards.importers.drawings import Drawings
from storyboards.importers.screenplay import Notice
from storyboards.models import Issue, Scene, Shot
from storyboards.models.validators import parse_aspect_ratio
from storyboards.records.creation import create_issue, create_series
from storyboards.records.history import importing
from storyboards.records.lookups import lock
from storyboards.records.ordering import check_room
from storyboards.rendering.reading import find_issue, targets
from storyboards.rendering.verdicts import State, standings
from storyboards.revisions.board import Board
from storyboards.revisions.canon import add_names
from storyboards.revisions.previews import as_preview, signed
from storyboards.revisions.stored_board import StoredBoard


@attributed
def import_drawings(
    *,
    issue_id: UUID,
    drawings: Drawings,
    dry_run: bool = False,
    matches: Mapping[int, UUID | None] | None = None,
    preview: str = "",
    thumbnails: bool = False,
    actor: Actor = None,
) -> DrawingsReport:
    """Put all of the drawings on the issue's board, or none. The arguments are as for `import_script`.

    With `thumbnails`, a `dry_run` shows each new picture.
    """
    digests = _digests(drawings)
    with Stage() as stage:
        while True:
            with transaction.atomic():
                plan = _Plan(issue_id, drawings, matches or {}, locked=not dry_run)
                report = plan.signed(digests, expected=preview)
                if dry_run:
                    break
                if not (lacking := stage.lacks(plan.merge.landings)):
                    plan.apply(stage)
                    return report
            stage.store(lacking)  # That takes long, so the board is unlocked meanwhile, and then read again.
    for landing in plan.merge.landings:
        check(landing, thumbnail=thumbnails)
    return _without_new_ids(report, plan)


@attributed
def import_drawings_as_new_series(
    *, drawings: Drawings, owner: User | None = None, actor: Actor = None
) -> Issue:
    """Make a series of one issue, with a project's shape and frame rate."""
    shape = {"aspect_ratio": drawings.aspect_ratio} if drawings.aspect_ratio else {}
    rate = {"frame_rate": drawings.frame_rate} if drawings.frame_rate else {}
    on_an_empty_board = Merge(Board(), drawings, frames=round)
    on_an_empty_board.run({})
    with Stage() as stage:
        stage.store(on_an_empty_board.landings)
        with transaction.atomic():
            series = create_series(name=drawings.title, author=drawings.author, owner=owner, **shape)
            issue = create_issue(series_id=series.pk, title=drawings.title, **rate)
            _Plan(issue.pk, drawings, {}, locked=True).apply(stage)
    return issue


class _Plan:
    """An import into the board as it is now. It holds the issue's lock until the transaction ends."""

    def __init__(
        self, issue_id: UUID, drawings: Drawings, matches: Mapping[int, UUID | None], *, locked: bool
    ) -> None:
        lock(Issue, issue_id)
        self.issue, self.drawings = find_issue(issue_id), drawings
        self.stored = StoredBoard(self.issue, lock=locked)
        board = self.stored.board
        self.known = set(board.shots)
        self.merge = Merge(
            board, drawings, lambda seconds: min(self.issue.frames(seconds), limits.SHOT_FRAMES)
        )
        self.report = self.merge.run(matches)
        check_room(Scene, len(board.order))
        check_room(Shot, max(map(len, board.shot_order.values()), default=0))

    def signed(self, digests: list[str], *, expected: str) -> DrawingsReport:
        found = (*self.merge.notices, *self._approvals(), *self._shape())
        start = len(self.drawings.warnings) + 1
        notices = (replace(notice, line=line) for line, notice in enumerate(found, start))
        report = replace(self.report, warnings=(*self.drawings.warnings, *notices))
        also = [digests, _without_new_ids(report, self).drawings, report.warnings]
        return signed(report, self.drawings.screenplay, expected=expected, also=also)

    def apply(self, stage: Stage) -> None:
        scenes = self.report.scenes
        if self.drawings.is_project:
            touched = {change.index for change in scenes.added + scenes.changed}
            groups = [group for index, group in enumerate(self.drawings.groups) if index in touched]
            add_names(
                series_id=self.issue.series_id,
                characters=(
                    name for group in groups for sheet in group.sheets for name in sheet.shot.characters
                ),
                sluglines=(group.slugline for group in groups if group.description),
            )
        with importing(self.issue.pk, self.drawings.source):
            self.stored.save()
            stage.land(self.issue, self.merge.landings)

    def _approvals(self) -> Iterator[Notice]:
        redrawn = [each.shot for each in self.report.drawings if each.outcome is Outcome.REDRAWN]
        shots = list(targets(Shot, jobs=False).filter(pk__in=redrawn))
        approved = {slot for slot, standing in standings(shots).items() if standing.state is State.APPROVED}
        if labels := sorted(shot.label for shot in shots if shot.start_frame_id in approved):
            message = f"These replace approved frames, whose approvals become outdated: {', '.join(labels)}."
            yield Notice(0, message, "new pictures")

    def _shape(self) -> Iterator[Notice]:
        theirs, ours = self.drawings.aspect_ratio, self.issue.series.aspect_ratio
        if theirs and abs(parse_aspect_ratio(theirs) - parse_aspect_ratio(ours)) > 0.01:
            yield Notice(
                0, f"Its shape is {theirs}, and the series' is {ours}. Nothing is cropped.", "the project"
            )


def _digests(drawings: Drawings) -> list[str]:
    """Reads every file, so that none has to be read under a lock."""
    sheets = (sheet for group in drawings.groups for sheet in group.sheets)
    return [each.digest for sheet in sheets for each in (sheet.picture, sheet.audio) if each]


def _without_new_ids(report: DrawingsReport, plan: _Plan) -> DrawingsReport:
    placements = (each if each.shot in plan.known else replace(each, shot=None) for each in report.drawings)
    return replace(as_preview(report), drawings=tuple(placements))
