"""Finding and locking comments, and adding their events."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from media_jobs.common.errors import Gone, NotFound
from media_jobs.events.log import add_event, keys_of
from media_jobs.scheduling.slots import lock_slot
from storyboards.models import Comment
from storyboards.records.lookups import lock
from storyboards.rendering.takes import surface_of


def no_comment(comment_id: object) -> NotFound:
    return NotFound(f"There is no comment {comment_id}.", code="PIPELINE_COMMENT_NOT_FOUND")


def find_comment(comment_id: UUID, *, deleted_too: bool = False) -> Comment:
    comment: Comment | None = Comment.objects.select_related("slot", "parent").filter(pk=comment_id).first()
    if comment is None:
        raise no_comment(comment_id)
    if comment.deleted_at and not deleted_too:
        raise deleted(comment)
    return comment


def deleted(comment: Comment) -> Gone:
    return Gone("This comment has been deleted.", code="PIPELINE_COMMENT_STALE_TARGET", id=str(comment.pk))


def lock_comment(comment_id: UUID, *, hidden_too: bool = False) -> Comment:
    """Lock its target, against a delete and other comments, and its slot, against a purge.

    `hidden_too` accepts a comment whose target is deleted.
    """
    slot = find_comment(comment_id, deleted_too=True).slot
    lock(surface_of(slot).model, slot.target_key, deleted_too=hidden_too)
    lock_slot(slot.pk)
    return find_comment(comment_id)


def comments_on(target_id: UUID) -> QuerySet[Comment]:
    """Oldest first, with the internal ones."""
    rows: QuerySet[Comment] = Comment.objects.filter(slot__target_key=target_id, deleted_at=None)
    return rows.select_related("slot", "parent")


def log(
    verb: str, comment: Comment, *, before: Mapping[str, Any] | None = None, after: Mapping[str, Any]
) -> None:
    add_event(
        f"comment.{verb}", target_key=comment.pk, before=before or {}, after=after, **keys_of(comment.slot)
    )
