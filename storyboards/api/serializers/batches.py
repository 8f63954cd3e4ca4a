from typing import Any

from rest_framework import serializers

from storyboards.api.serializers.amounts import Amount, Currency


class BatchStateSerializer(serializers.Serializer[Any]):
    """A batch. Each target counts once, by the latest job that the batch has given it."""

    id = serializers.UUIDField(source="batch.id")
    issue = serializers.UUIDField(source="batch.issue_key")
    surface = serializers.CharField(source="batch.role")
    requested_by = serializers.CharField(allow_null=True, help_text="A user's name, or null for a command.")
    created_at = serializers.DateTimeField(source="batch.created_at")
    total = serializers.IntegerField(source="counts.total")
    queued = serializers.IntegerField(source="counts.queued")
    running = serializers.IntegerField(source="counts.running")
    completed = serializers.IntegerField(source="counts.completed")
    failed = serializers.IntegerField(source="counts.failed")
    canceled = serializers.IntegerField(source="counts.canceled")
    seconds_left = serializers.FloatField(allow_null=True, help_text="Null until such a job has been timed.")
    cost = Amount(allow_null=True, help_text="What is spent, and reserved for the rest. Null for a viewer.")
    spent = Amount(allow_null=True, help_text="By all of its attempts that have ended. Null for a viewer.")
    currency = Currency()


class BatchRetrySerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False, help_text="Answer as GET does, and queue nothing.")
