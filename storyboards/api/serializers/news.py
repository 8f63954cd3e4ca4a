"""What is new for one person."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from media_jobs.models import Batch, Event, Slot
from storyboards.api.pagination import MAX_LIMIT
from storyboards.api.serializers.requests import Body
from storyboards.feed.news import NewsKind
from storyboards.models import Comment
from storyboards.records.lookups import titles_of
from storyboards.rendering.surfaces import SURFACES


class NewsSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Its event's.")
    kind = serializers.CharField(help_text=f"One of {', '.join(NewsKind)}.")
    actor = serializers.CharField(allow_null=True)
    at = serializers.DateTimeField()
    target = serializers.UUIDField(help_text="The comment, take or batch.")
    record = serializers.UUIDField(help_text="What that is on. For a batch, its issue.")
    record_title = serializers.CharField()
    issue = serializers.UUIDField(allow_null=True)
    issue_title = serializers.CharField(allow_null=True)
    series = serializers.UUIDField()
    series_name = serializers.CharField()
    text = serializers.CharField(allow_null=True, help_text="A comment's, as it reads today.")
    jobs = serializers.DictField(
        child=serializers.IntegerField(), allow_null=True, help_text="A batch's, by how they ended."
    )
    path = serializers.CharField(help_text="The page that shows it.")


class NewsFilterSerializer(Body):
    seen = serializers.BooleanField(default=False, help_text="List what you have marked as seen instead.")


class SeenSerializer(Body):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MAX_LIMIT
    )


def describe(events: Sequence[Any]) -> list[dict[str, Any]]:
    """A page of `news_for`, as `NewsSerializer` takes it."""
    targets, records = {event.target_key for event in events}, {event.record_key for event in events}
    titles = titles_of({*records, *(key for event in events for key in (event.issue_key, event.series_key))})
    texts = dict(Comment.objects.filter(pk__in=targets).values_list("pk", "text"))
    roles = dict(
        Slot.objects.filter(target_key__in=records, role__in=SURFACES).values_list("target_key", "role")
    )
    roles |= dict(Batch.objects.filter(pk__in=targets).values_list("pk", "role"))
    return [
        {
            "id": event.pk,
            "kind": event.kind,
            "actor": event.actor or None,
            "at": event.at,
            "target": event.target_key,
            "record": event.record_key,
            "record_title": titles[event.record_key],
            "issue": event.issue_key,
            "issue_title": titles.get(event.issue_key),
            "series": event.series_key,
            "series_name": titles[event.series_key],
            "text": texts.get(event.target_key),
            "jobs": event.after if event.kind == NewsKind.BATCH else None,
            "path": _page(event, roles.get(event.target_key) or roles[event.record_key]) + _place(event),
        }
        for event in events
    ]


def _page(event: Event, role: str) -> str:
    """A season's cover is in no issue."""
    if event.issue_key:
        return reverse(SURFACES[role].model.stage, args=[event.issue_key])
    return reverse("series-issues", args=[event.series_key])


def _place(event: Event) -> str:
    part = {"comment": "comments", "take": "details"}.get(event.action.partition(".")[0])
    return f"#{event.record_key}/{part}" if part else ""
