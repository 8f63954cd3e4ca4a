"""The comments and verdicts that a guest sees. Members are never named, and later rounds are left out."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from storyboards.guests.rounds import shows_picture
from storyboards.guests.showing import Json, Showing, showing_of
from storyboards.guests.visits import Visit
from storyboards.models import Comment, GuestLink, Review, Verdict, Version
from storyboards.rendering.verdicts import State, covered, standing
from storyboards.review.comments_authors import wrote

STUDIO = "The studio"
_GUEST_MARK = " (guest)"


def comments_for(visit: Visit, *, on: UUID | None = None) -> list[Comment]:
    """Oldest first: the shared comments on the version's records, or on one of them."""
    link, showing = visit.link, showing_of(visit.link)
    rows = Comment.objects.shared().filter(
        Q(guest=False) | Q(version_key__in=_rounds(link)), issue_key=link.version.issue_id
    )
    if on:
        rows = rows.filter(Q(slot__target_key=on) | Q(written_on=on) | Q(parent__written_on=on))
    wanted = [on] if on in showing.records else () if on else showing.records
    comments = [each for each in rows.select_related("slot", "parent") if _target(each, showing) in wanted]
    threads = {each.pk for each in comments if not each.parent_id and not _is_later(each, link, showing)}
    return [each for each in comments if (each.parent_id or each.pk) in threads]


def _target(comment: Comment, showing: Showing) -> UUID:
    """In a version from before a merge, a thread stays on the shot that it was about."""
    written_on = comment.thread.written_on
    return written_on if written_on and written_on in showing.records else comment.slot.target_key


def _is_later(comment: Comment, link: GuestLink, showing: Showing) -> bool:
    """Whether a member wrote it after the version was made, on a picture that isn't in it."""
    if comment.guest or comment.created_at <= link.version.created_at:
        return False
    takes = showing.records[_target(comment, showing)].takes.values()
    return all(take.id != comment.take_id for take in takes) if takes else comment.take_id is not None


def describe_comment(comment: Comment, visit: Visit) -> Json:
    """Marks mean nothing without their picture, so they go only with one that the link shows."""
    is_here = comment.take_id is not None and shows_picture(visit.link, comment.take_id)
    return {
        "id": comment.pk,
        "target": _target(comment, showing_of(visit.link)),
        "parent": comment.parent_id,
        "author": comment.author if comment.guest else STUDIO,
        "guest": comment.guest,
        "mine": wrote(visit.guest, comment),
        "text": comment.text,
        "take": comment.take_id if is_here else None,
        "marks": comment.marks if is_here else [],
        "on_another_picture": bool(comment.take_id) and not is_here,
        "deleted": comment.is_blank,
        "resolved": comment.resolved,
        "created_at": comment.created_at,
        "edited_at": comment.edited_at,
    }


def describe_verdicts(link: GuestLink, *, of: Collection[UUID] | None = None) -> dict[str, Json]:
    """By take: how it stands with guests beside this version's text, whatever the board says by now."""
    rounds, places = _rounds(link), showing_of(link).places
    reviews: dict[tuple[UUID, str], list[Review]] = defaultdict(list)
    rows = Review.objects.filter(slot__issue_key=link.version.issue_id).select_related("slot")
    if of is not None:
        places = {take_id: places[take_id] for take_id in of}
        targets = [record.id for record, _ in places.values()]
        rows = rows.filter(Q(slot__target_key__in=targets) | Q(take__in=list(places)))
    for review in rows.order_by("-created_at", "-number"):
        # A merge may have moved the take since, and a verdict goes to the slot that has it.
        target = places[review.take_id][0].id if review.take_id in places else review.slot.target_key
        reviews[target, review.slot.role].append(review)

    verdicts = {}
    for take_id, (record, surface) in places.items():
        if given := reviews.get((record.id, f"{record.kind}.{surface.field}")):
            text = covered(surface, record.seen)
            by_guests = standing([each for each in given if _counts(each, rounds)], take_id, text)
            by_members = standing([each for each in given if not _is_guests(each)], take_id, text)
            if by_guests.review or by_members.state == State.APPROVED:
                verdicts[str(take_id)] = {
                    "state": by_guests.state,
                    "by": by_guests.review and by_guests.review.reviewer,
                    "at": by_guests.review and by_guests.review.created_at,
                    "approved_by_studio": by_members.state == State.APPROVED,
                }
    return verdicts


def _counts(review: Review, rounds: set[UUID]) -> bool:
    return review.verdict == Verdict.WITHDRAWN or (_is_guests(review) and review.version_key in rounds)


def _is_guests(review: Review) -> bool:
    return review.reviewer.endswith(_GUEST_MARK)


def _rounds(link: GuestLink) -> set[UUID]:
    """The versions whose guests this link's guests hear from."""
    if not link.earlier_rounds:
        return {link.version_id}
    so_far = Version.objects.filter(issue=link.version.issue_id, created_at__lte=link.version.created_at)
    return set(so_far.values_list("pk", flat=True))
