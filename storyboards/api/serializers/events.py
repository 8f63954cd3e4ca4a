"""The log of changes."""

from typing import Any

from rest_framework import serializers

from media_jobs.models import Event
from media_jobs.monitoring.explanations import Explanation, explain
from storyboards.api.serializers.requests import Body


class EventSerializer(serializers.Serializer[Event]):
    id = serializers.IntegerField()
    action = serializers.CharField(help_text="The target's kind, and what happened: shot.edited.")
    actor = serializers.SerializerMethodField(help_text="A user's name, or null for Shotlock itself.")
    target = serializers.UUIDField(source="target_key", allow_null=True)
    record = serializers.UUIDField(
        source="record_key", allow_null=True, help_text="The target, or the record whose job or take that is."
    )
    record_title = serializers.SerializerMethodField(help_text="What that record is called today.")
    issue = serializers.UUIDField(source="issue_key", allow_null=True)
    before = serializers.DictField(help_text="The fields that changed, as they were.")
    after = serializers.SerializerMethodField(help_text="For a viewer, without a job's `error`.")
    explanation = serializers.SerializerMethodField(help_text="A job's `after.error`, in plain words.")
    at = serializers.DateTimeField()
    transaction = serializers.DateTimeField(
        source="transaction_at", help_text="When its transaction began. One request's events share it."
    )

    def get_after(self, event: Event) -> dict[str, Any]:
        """An error may name a server's address. Its explanation never does."""
        hidden = ["error"] if self.context.get("hides_errors") else []
        return {name: value for name, value in event.after.items() if name not in hidden}

    def get_record_title(self, event: Event) -> str | None:
        titles: dict[object, str] = self.context["titles"]
        return titles.get(event.record_key)

    def get_actor(self, event: Event) -> str | None:
        return event.actor or None

    def get_explanation(self, event: Event) -> Explanation | None:
        return explain(event.after.get("error"), status=event.after.get("status", ""))


class ActivitySerializer(EventSerializer):
    counts = serializers.SerializerMethodField(help_text="Its transaction's events by action, this one too.")

    def get_counts(self, event: Event) -> dict[str, int]:
        return dict(self.context["counts"][event.transaction_at])


class SinceSerializer(Body):
    since = serializers.CharField(
        default="", allow_blank=True, help_text="An earlier answer's `checkpoint`, to get only what is new."
    )


class EventFilterSerializer(SinceSerializer):
    target = serializers.UUIDField(source="target_key", required=False)
    record = serializers.UUIDField(
        source="record_key", required=False, help_text="A record's own events, and its jobs' and takes'."
    )
    without = serializers.CharField(
        default="", max_length=500, help_text="Actions or kinds to leave out, with commas: job,take.landed."
    )
    transaction = serializers.DateTimeField(source="transaction_at", required=False)
