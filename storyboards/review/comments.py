"""Adding, editing, resolving and deleting comments. None of it changes a record, so it stales no take."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, Final
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, acting_as, actor_name, attributed
from media_jobs.models import Slot, Take
from media_jobs.scheduling.slots import lock_slots
from storyboards import limits
from storyboards.accounts.access import Forbidden
from storyboards.models import Comment, Record, Shot
from storyboards.records.lookups import gone, lock
from storyboards.records.ordering import lock_issue_of
from storyboards.records.validation import invalid_fields
from storyboards.rendering.renders import check_key
from storyboards.rendering.surfaces import surfaces_of
from storyboards.review.comments_authors import Author, Guest, identity_of, label_of, signature_of, wrote
from storyboards.review.comments_content import Mark, clean_marks, clean_text, mentioned_in
from storyboards.review.comments_threads import comments_on, deleted, find_comment, lock_comment, log


class Showing(Enum):
    CURRENT = "current"


#: The target's current take: a final rather than a proof, and a still rather than a video.
CURRENT: Final = Showing.CURRENT


@transaction.atomic
def add_comment(
    model: type[Record],
    target_id: UUID,
    *,
    by: Author,
    text: str = "",
    take_id: UUID | Showing | None = CURRENT,
    parent_id: UUID | None = None,
    marks: Sequence[Mark] = (),
    internal: bool = True,
    idempotency_key: str = "",
) -> Comment:
    """`take_id` is the take that was showing, or None if there was none. A guest's comment is never internal.

    A reply to a reply joins the same thread. A guest's reply reopens it, so that it isn't missed.
    A guest sees a version, so they can also comment on what has left the board since.
    """
    check_key(idempotency_key)
    if not model.stage:
        raise Invalid("A comment is on a scene, shot, page, panel or cover.")
    comment = Comment(
        **signature_of(by),
        text=clean_text(text),
        marks=clean_marks(marks),
        internal=internal and not isinstance(by, Guest),
        idempotency_key=idempotency_key,
    )
    if comment.guest and model is Shot:
        lock_issue_of(Shot, target_id, deleted_too=True)  # Or a merge could change its heir.
        if (heir := _heir_of(target_id)) != target_id:
            comment.written_on, target_id = target_id, heir
    target = lock(model, target_id, deleted_too=True)
    if idempotency_key:  # A repeat is answered even if the target has gone since.
        own = Comment.objects.filter(slot__target_key=target_id, **identity_of(by))
        if earlier := own.filter(idempotency_key=idempotency_key).first():
            return find_comment(earlier.pk, deleted_too=True)
    if target.deleted_at and not comment.guest:
        raise gone(target)
    comment.slot, comment.take_id = _showing(target, take_id)
    comment.series_key, comment.issue_key = comment.slot.series_key, comment.slot.issue_key
    comment.parent = _thread(target_id, parent_id, by) if parent_id else None
    _check(comment)
    if comments_on(target_id).count() >= limits.COMMENTS_PER_TARGET:
        raise Invalid(f"A {model._meta.verbose_name} can have at most {limits.COMMENTS_PER_TARGET} comments.")
    comment.save(force_insert=True)
    with acting_as(comment.author):
        values = _logged(comment) | {"take": comment.take_id, "parent": comment.parent_id}
        log("created", comment, after=values | {"mentions": _store_mentions(comment)})
        if comment.guest and comment.parent:
            _set_resolved(comment.parent, False)
    return find_comment(comment.pk)


@transaction.atomic
def edit_comment(
    comment_id: UUID,
    *,
    by: Author,
    text: str | None = None,
    marks: Sequence[Mark] | None = None,
    internal: bool | None = None,
) -> Comment:
    """Only its author may. Making a thread's first comment internal hides the whole thread from guests."""
    comment = lock_comment(comment_id, hidden_too=isinstance(by, Guest))
    if not wrote(by, comment):
        raise Forbidden("Only its author may edit or share a comment.")
    if comment.is_blank:
        raise deleted(comment)
    before, old_marks = _logged(comment), comment.marks
    comment.text = comment.text if text is None else clean_text(text)
    comment.marks = comment.marks if marks is None else clean_marks(marks)
    comment.internal = comment.internal if internal is None or comment.guest else internal
    _check(comment, new_marks=comment.marks != old_marks, newly_shared=before["internal"])
    after = {name: value for name, value in _logged(comment).items() if value != before[name]}
    if comment.marks != old_marks:
        after["marks"] = len(comment.marks)
    if after:
        stamp = {"edited_at": Now()} if after.keys() - {"internal"} else {}
        _update(comment, text=comment.text, marks=comment.marks, internal=comment.internal, **stamp)
        before["mentions"] = sorted(comment.mentions.values_list("username", flat=True))
        if (mentions := _store_mentions(comment)) != before["mentions"]:
            after["mentions"] = mentions
        with acting_as(label_of(by)):
            log("edited", comment, before={name: before[name] for name in after}, after=after)
    return find_comment(comment_id)


@attributed
@transaction.atomic
def resolve_comment(comment_id: UUID, resolved: bool = True, *, actor: Actor = None) -> Comment:
    """Resolve or reopen the thread that it is in."""
    comment = lock_comment(comment_id)
    _set_resolved(comment.thread, resolved)
    return find_comment(comment_id)


@transaction.atomic
def delete_comment(comment_id: UUID, *, by: Author, moderating: bool = False) -> None:
    """Only its author may, or someone who is `moderating`. Other people's replies to it stay."""
    comment = lock_comment(comment_id, hidden_too=moderating or isinstance(by, Guest))
    if not (moderating or wrote(by, comment)):
        raise Forbidden("Only its author, or an owner of the series, may delete a comment.")
    if comment.is_blank:
        raise deleted(comment)
    _update(comment, text="", marks=[], deleted_at=None if _has_replies(comment) else Now())
    comment.mentions.clear()
    if comment.parent and comment.parent.is_blank and not _has_replies(comment.parent):
        _update(comment.parent, deleted_at=Now())
    with acting_as(label_of(by)):
        log("deleted", comment, before={"deleted": False}, after={"deleted": True})


def _heir_of(shot_id: UUID) -> UUID:
    """The shot that has this one's takes and comments: itself, unless it was merged."""
    heir = Shot.objects.filter(pk=shot_id).values_list("merged_into", flat=True).first()
    return _heir_of(heir) if heir else shot_id


def _showing(target: Record, take_id: UUID | Showing | None) -> tuple[Slot, UUID | None]:
    """The slots' locks keep a purge from removing the take before the comment is committed."""
    surfaces = [surface for surface in surfaces_of(type(target)) if surface.medium != Medium.AUDIO]
    slot_ids = [surface.slot_id(target) for surface in reversed(surfaces)]
    slots = lock_slots(slot_ids)
    if take_id is CURRENT:
        take_id = next(filter(None, (slots[pk].take_id for pk in slot_ids)), None)
    if take_id is None:
        first_picture = next(surface for surface in surfaces if surface.medium == Medium.IMAGE)
        return slots[first_picture.slot_id(target)], None
    if not (take := Take.objects.filter(pk=take_id, slot__in=slot_ids).first()):
        if Take.objects.filter(pk=take_id, slot__in=target.slot_ids).exists():
            raise invalid_fields({"take": ["A comment is on a picture or video, not a reading."]})
        raise invalid_fields({"take": [f"This {target._meta.verbose_name} has no such take."]})
    return slots[take.slot_id], take.pk


def _thread(target_id: UUID, parent_id: UUID, by: Author) -> Comment:
    """To a guest, an internal comment doesn't exist."""
    rows: Any = comments_on(target_id)
    parent: Comment | None = (rows.shared() if isinstance(by, Guest) else rows).filter(pk=parent_id).first()
    if parent is None:
        raise invalid_fields({"parent": ["There is no such comment here. It may have been deleted."]})
    return parent.thread


def _check(comment: Comment, *, new_marks: bool = True, newly_shared: bool = True) -> None:
    if comment.is_blank:
        raise invalid_fields({"text": ["Write something, or mark the picture."]})
    if new_marks and comment.marks and not comment.take_id:
        raise invalid_fields({"marks": ["There is no take to draw on."]})
    if newly_shared and not comment.internal and comment.parent and comment.parent.internal:
        raise invalid_fields({"internal": ["A reply to an internal comment can't be shared with guests."]})


def _set_resolved(first: Comment, resolved: bool) -> None:
    if first.resolved == resolved:
        return
    _update(first, resolved_at=Now() if resolved else None, resolved_by=actor_name() if resolved else "")
    verb = "resolved" if resolved else "reopened"
    log(verb, first, before={"resolved": not resolved}, after={"resolved": resolved})


def _store_mentions(comment: Comment) -> list[str]:
    members = mentioned_in(comment.text, comment.series_key)
    comment.mentions.set(members)
    return sorted(members.values())


def _has_replies(comment: Comment) -> bool:
    return bool(Comment.objects.filter(parent=comment, deleted_at=None).exists())


def _update(comment: Comment, **columns: Any) -> None:
    Comment.objects.filter(pk=comment.pk).update(**columns)


def _logged(comment: Comment) -> dict[str, Any]:
    """Marks can run to many kilobytes, so the log only counts them."""
    return {"text": comment.text, "marks": len(comment.marks), "internal": comment.internal}
