import uuid

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now


class Batch(models.Model):
    """One request for many renders. Its state is that of its jobs, so a job that ends writes nothing here."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    series_key = models.UUIDField("series")
    issue_key = models.UUIDField("issue", db_index=True)
    requested_by = models.TextField(blank=True, help_text="The user's name at the time. Blank for a command.")
    created_at = models.DateTimeField(db_default=Now())

    role = models.CharField(max_length=40, help_text="Of the slots that it fills.")
    options = models.JSONField(default=dict, blank=True, help_text="As requested. A retry repeats them.")

    cancels = models.PositiveIntegerField(
        default=0, help_text="Whoever is queueing its jobs stops when this changes."
    )
    run_key = models.CharField(
        max_length=64, blank=True, help_text="Names the command that asked for it, until that has succeeded."
    )
    unfinished = models.BooleanField(
        default=False, db_default=False, help_text="It has had jobs since its last `batch.finished` event."
    )

    class Meta:
        verbose_name_plural = "batches"
        indexes = [
            models.Index(fields=["run_key"], condition=~Q(run_key=""), name="batch_unfinished_runs"),
            models.Index(fields=["id"], condition=Q(unfinished=True), name="batch_unfinished"),
        ]

    def __str__(self) -> str:
        return f"batch {self.id}"


class QueueingLease(models.Model):
    """A request is still adding jobs to the batch, so it hasn't finished even if none of them is live."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"lease on batch {self.batch_id}"
