from typing import Any

from django.conf import settings
from rest_framework import serializers

from media_jobs.spending.money import as_text
from storyboards.api.serializers.amounts import Amount, Currency
from storyboards.api.serializers.requests import BatchResultSerializer
from storyboards.rendering.batches import BatchResult


def batch_answer(result: BatchResult) -> dict[str, Any]:
    """As `BatchResultSerializer` describes it."""
    return {
        "batch": result.id,
        "queued": result.queued,
        "kept": len(result.kept),
        "kept_ids": sorted(result.kept),
        "approved": len(result.approved),
        "approved_ids": sorted(result.approved),
        "reused": result.reused,
        "skipped": [
            {"id": key, "code": why.code, "error": why.message} for key, why in result.skipped.items()
        ],
        "seconds": result.seconds,
        "cost": as_text(result.cost),
        "currency": settings.SHOTLOCK_CURRENCY,
    }


class BatchStateSerializer(serializers.Serializer[Any]):
    """A batch. Each target counts once, by the latest job that the batch has given it."""

    id = serializers.UUIDField(source="batch.id")
    issue = serializers.UUIDField(source="batch.issue_key")
    surface = serializers.CharField(source="batch.role")
    final = serializers.BooleanField(source="batch.options.final", default=False, help_text="It finalises.")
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


class RetriedBatchSerializer(BatchStateSerializer):
    retried = BatchResultSerializer(help_text="What the retry queued and left, or with `dry_run` would have.")


class BatchRetrySerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False, help_text="Give the figures, and queue nothing.")
