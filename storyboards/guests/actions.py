"""What a guest may do. It is all done to the version's takes and text, however the board has moved on."""

from collections.abc import Sequence
from uuid import UUID

from media_jobs.common.errors import Invalid
from storyboards.accounts.access import Forbidden
from storyboards.guests.feedback import comments_for
from storyboards.guests.showing import no_picture, showing_of
from storyboards.guests.visits import Visit, acting_through
from storyboards.models import Comment, Verdict, tree
from storyboards.records.validation import invalid_fields
from storyboards.review import comments
from storyboards.review.approvals import Shown, give_verdict
from storyboards.review.comments_content import Mark
from storyboards.review.comments_threads import no_comment


def add_comment(
    visit: Visit,
    *,
    target: UUID,
    text: str = "",
    take: UUID | None = None,
    parent: UUID | None = None,
    marks: Sequence[Mark] = (),
    idempotency_key: str = "",
) -> Comment:
    """With no `take`, it is on the record's first picture in this version."""
    showing = showing_of(visit.link)
    record = showing.record(target)
    own = [each.id for _, each in showing.pictures(record)]
    if take and take not in own:
        raise no_picture()
    if parent and parent not in {each.pk for each in comments_for(visit, on=target)}:
        raise invalid_fields({"parent": ["There is no such comment here. It may have been deleted."]})
    with acting_through(visit):
        return comments.add_comment(
            next(model for model in tree.kinds() if model._meta.model_name == record.kind),
            target,
            by=visit.guest,
            text=text,
            take_id=take or next(iter(own), None),
            parent_id=parent,
            marks=marks,
            idempotency_key=idempotency_key,
        )


def edit_comment(
    visit: Visit, comment_id: UUID, *, text: str | None = None, marks: Sequence[Mark] | None = None
) -> Comment:
    _check_own(visit, comment_id)
    with acting_through(visit):
        return comments.edit_comment(comment_id, by=visit.guest, text=text, marks=marks)


def delete_comment(visit: Visit, comment_id: UUID) -> None:
    _check_own(visit, comment_id)
    with acting_through(visit):
        comments.delete_comment(comment_id, by=visit.guest)


def review_takes(visit: Visit, *, verdict: Verdict, takes: Sequence[UUID]) -> None:
    """Approve all of these, or ask for retakes of them all."""
    if not visit.link.may_approve:
        raise Forbidden("This link is for comments only. Ask the studio for one that can approve.")
    if verdict == Verdict.WITHDRAWN:
        raise Invalid("A guest may approve a picture or ask for a retake.")
    showing = showing_of(visit.link)
    shown = [Shown(take, text=showing.place(take)[0].seen) for take in dict.fromkeys(takes)]
    with acting_through(visit):
        give_verdict(verdict=verdict, on=shown, version_id=visit.link.version_id)


def _check_own(visit: Visit, comment_id: UUID) -> None:
    """Anyone else's gets the answer of one that doesn't exist, since it may be internal."""
    if not Comment.objects.filter(pk=comment_id, guest=True, guest_key=visit.guest.key).exists():
        raise no_comment(comment_id)
