"""What is new for one person. It is read from the log, so it follows deletes and changes of role."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone

from media_jobs.models import Batch, Event
from media_jobs.models.events import NOTABLE
from storyboards import limits
from storyboards.accounts.access import visible
from storyboards.models import Comment, Issue, Member, Role, SeenEvent, Series


class NewsKind(StrEnum):
    MENTION = "mention"
    REPLY = "reply"
    GUEST_COMMENT = "guest_comment"
    RETAKE = "retake"
    BATCH = "batch"


def news_for(user: User, *, seen: bool = False) -> QuerySet[Event]:
    """Other people's recent events that concern the user, each with its `kind`."""
    marked = Exists(SeenEvent.objects.filter(user=user, event_key=OuterRef("pk")))
    return _concerning(user).filter(marked if seen else ~marked)


@transaction.atomic
def mark_seen(*, user: User, event_ids: Collection[int]) -> None:
    """An id that is no news to the user is ignored. This is private to them, so it adds no event."""
    SeenEvent.objects.filter(user=user, seen_at__lt=_oldest()).delete()
    ids = news_for(user).filter(pk__in=event_ids).order_by("pk").values_list("pk", flat=True)
    SeenEvent.objects.bulk_create([SeenEvent(user=user, event_key=pk) for pk in ids], ignore_conflicts=True)


def _concerning(user: User) -> QuerySet[Event]:
    series = list(visible(user, Series.objects.live()).values_list("pk", flat=True))
    deleted_issues = Issue.objects.filter(series__in=series, deleted_at__isnull=False).values("pk")
    reasons = _reasons(user)
    return (
        Event.objects.filter(NOTABLE, series_key__in=series, at__gte=_oldest())
        .exclude(actor=user.username)
        .exclude(issue_key__in=deleted_issues)
        .annotate(kind=Case(*(When(reason, Value(kind.value)) for kind, reason in reasons.items())))
        .filter(kind__isnull=False)
    )


def _reasons(user: User) -> dict[NewsKind, Q]:
    """An event is of the first kind that fits."""
    comments = Comment.objects.live().exclude(text="", marks=[]).values("pk")
    joined_earlier = Comment.objects.filter(
        user=user, parent=OuterRef("parent"), created_at__lt=OuterRef("created_at")
    )
    replies = comments.filter(Q(parent__user=user) | Exists(joined_earlier))
    edits = Member.objects.filter(user=user, role__in=[Role.EDITOR, Role.OWNER]).values("series")
    names = {"mentions": [user.username]}
    is_comment = Q(action="comment.created")
    return {
        NewsKind.MENTION: Q(after__contains=names, target_key__in=comments.filter(mentions=user))
        & ~Q(before__contains=names),
        NewsKind.REPLY: is_comment & Q(target_key__in=replies),
        NewsKind.GUEST_COMMENT: is_comment
        & Q(series_key__in=edits, target_key__in=comments.filter(guest=True)),
        NewsKind.RETAKE: Q(action="take.sent_back", series_key__in=edits),
        NewsKind.BATCH: Q(action="batch.finished")
        & (
            Q(target_key__in=Batch.objects.filter(requested_by=user.username).values("pk"))
            | Exists(_retries(user))
        ),
    }


def _retries(user: User) -> QuerySet[Event]:
    return Event.objects.filter(
        record_key=OuterRef("record_key"),
        target_key=OuterRef("target_key"),
        action="batch.retried",
        actor=user.username,
        pk__lt=OuterRef("pk"),
    )


def _oldest() -> datetime:
    return timezone.now() - timedelta(days=limits.NEWS_DAYS)
