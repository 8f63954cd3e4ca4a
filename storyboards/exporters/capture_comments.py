"""Reads the comments for an export. Call these within `one_moment`."""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from storyboards.exporters import capture
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.remarks import Commented, CommentList, Remark, Remarks, Thread
from storyboards.exporters.snapshot import Board
from storyboards.models import Comment, Version
from storyboards.review.freezing import freeze
from storyboards.review.versions import content_of


def with_markers(board: Board, options: ExportOptions) -> Board:
    """With the open threads of its scenes and shots, if the options ask for them."""
    if not options.has_comments:
        return board
    ids = {scene.id for scene in board.scenes} | {shot.id for shot in board.shots}
    return replace(board, remarks=_read(ids, internal=options.internal, resolved=False))


def read_comment_list(issue_id: UUID, options: ExportOptions, version: Version | None) -> CommentList:
    """The comments on the whole issue, or on the chosen scenes. A version gives its own order and labels."""
    content = content_of(version) if version else freeze(issue_id)
    groups = [*content.scenes, *content.pages, *content.covers]
    if options.scenes:
        capture.check_scenes([scene.id for scene in content.scenes], options.scenes)
        chosen = set(options.scenes)
        groups = [group for group in groups if group.id in chosen]
    starts: dict[UUID, int] = {}
    with suppress(capture.NothingToExport):  # A comic has no timecode.
        board = capture.read_board(issue_id, options.scenes, videos=False, version=version)
        starts = {scene.id: scene.shots[0].start for scene in board.scenes}
        starts |= {shot.id: shot.start for shot in board.shots}
    records = tuple(
        Commented(
            id=record.id,
            title=f"{group.title}, {record.title.lower()}" if record.kind == "panel" else record.title,
            heading=group.text("slugline") or group.text("scene_heading"),
            start=starts.get(record.id),
            current_takes=frozenset(take.id for take in record.takes.values()),
        )
        for group in groups
        for record in (group, *group.parts)
    )
    remarks = _read([record.id for record in records], internal=options.internal, resolved=True)
    return CommentList(content.rate, records, remarks)


def _read(target_ids: Collection[UUID], *, internal: bool, resolved: bool) -> Remarks:
    every = Comment.objects.filter(slot__target_key__in=target_ids, deleted_at=None).select_related("slot")
    if not resolved:
        every = every.filter(resolved_at=None, parent__resolved_at=None)
    comments = list(every if internal else every.shared())
    by_thread: defaultdict[UUID, list[Remark]] = defaultdict(list)
    for comment in comments:
        by_thread[comment.parent_id or comment.pk].append(_remark(comment))
    threads: defaultdict[UUID, list[Thread]] = defaultdict(list)
    for first in (comment for comment in comments if not comment.parent_id):
        thread = Thread(tuple(by_thread[first.pk]), first.resolved, first.resolved_by)
        threads[first.slot.target_key].append(thread)
    return Remarks(dict(threads), withheld=every.count() - len(comments))


def _remark(comment: Comment) -> Remark:
    counts = sorted(Counter(mark["type"] for mark in comment.marks).items())
    return Remark(
        id=comment.pk,
        author=comment.author,
        text=comment.text,
        marks=" and ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts),
        take_id=comment.take_id,
        internal=comment.internal,
        at=comment.created_at,
    )
