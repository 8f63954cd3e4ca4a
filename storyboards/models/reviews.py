import uuid

from django.db import models
from django.db.models.functions import Now


class Verdict(models.TextChoices):
    APPROVED = "approved"
    RETAKE = "retake", "Sent back"
    WITHDRAWN = "withdrawn", "Earlier verdicts withdrawn"


class Review(models.Model):
    """One person's verdict on one take, with the text that they saw. It is never edited.

    A slot's state is worked out from these, in `rendering/verdicts.py`. They are added under its lock.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slot = models.ForeignKey("media_jobs.Slot", models.PROTECT, related_name="reviews", db_index=False)
    number = models.PositiveIntegerField(help_text="Its place among the slot's reviews, from 1.")
    take = models.ForeignKey(
        "media_jobs.Take",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="reviews",
        help_text="Blank once purged, which an approved take never is.",
    )
    verdict = models.CharField(max_length=16, choices=Verdict)
    seen = models.JSONField(default=dict, blank=True, help_text="The text and length that it covers.")
    reviewer = models.TextField(blank=True, help_text="Their name at the time. Blank for a command.")
    version_key = models.UUIDField("version", null=True, blank=True, help_text="If it was given on one.")
    created_at = models.DateTimeField(db_default=Now())

    #: See `filestore.purging`.
    holds_take = models.Q(verdict=Verdict.APPROVED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["slot", "number"], name="reviews_are_in_order")]

    def __str__(self) -> str:
        return f"{self.get_verdict_display()} by {self.reviewer or 'Shotlock'}"
