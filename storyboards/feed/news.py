"""What is new for one person. It is read from the log, so it follows deletes and changes of role."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, Exists, Min, OuterRef, Q, QuerySet, Value, When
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
    recent = Event.objects.filter(NOTABLE, series_key__in=series, at__gte=_oldest())
    reasons = _about_comments(user) | {
        NewsKind.RETAKE: Q(action="take.sent_back", series_key__in=_edited_by(user)),
        NewsKind.BATCH: Q(action="batch.finished") & _asked_for(user, recent),
    }
    # An event is of the first kind that fits.
    kind = Case(*(When(reason, Value(name.value)) for name, reason in reasons.items()))
    others = recent.exclude(actor=user.username).exclude(issue_key__in=deleted_issues)
    return others.annotate(kind=kind).filter(kind__isnull=False)


def _about_comments(user: User) -> dict[NewsKind, Q]:
    comments = Comment.objects.live().exclude(text="", marks=[]).values("pk")
    recent = comments.filter(created_at__gte=_oldest())
    joined_earlier = Comment.objects.filter(
        user=user, parent=OuterRef("parent"), created_at__lt=OuterRef("created_at")
    )
    replies = recent.filter(Q(parent__user=user) | Exists(joined_earlier), parent__isnull=False)
    by_guests = recent.filter(guest=True, series_key__in=_edited_by(user))
    names = {"mentions": [user.username]}
    adds_the_name = Q(after__contains=names) & ~Q(before__contains=names)
    return {
        NewsKind.MENTION: adds_the_name & Q(target_key__in=comments.filter(mentions=user)),
        NewsKind.REPLY: Q(action="comment.created", target_key__in=replies),
        NewsKind.GUEST_COMMENT: Q(action="comment.created", target_key__in=by_guests),
    }


def _edited_by(user: User) -> QuerySet[Any]:
    return Member.objects.filter(user=user, role__in=[Role.EDITOR, Role.OWNER]).values("series")


def _asked_for(user: User, recent: QuerySet[Event]) -> Q:
    """The events of the user's batches, and of others' from when the user retried them."""
    asked = Q(target_key__in=Batch.objects.filter(requested_by=user.username).values("pk"))
    retries = recent.filter(action="batch.retried", actor=user.username)
    for batch_id, first in retries.values_list("target_key").annotate(Min("pk")):
        asked |= Q(target_key=batch_id, pk__gt=first)
    return asked


def _oldest() -> datetime:
    return timezone.now() - timedelta(days=limits.NEWS_DAYS)
