import uuid

from django.db import models
from django.db.models.functions import Now


class Refinement(models.Model):
    """A language model's rewrite of a description, kept beside the text that it was to replace."""

    class State(models.TextChoices):
        APPLIED = "applied"
        SUGGESTED = "suggested"
        DISMISSED = "dismissed"
        REVERTED = "reverted"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slot = models.ForeignKey("media_jobs.Slot", models.PROTECT, related_name="refinements")
    job = models.OneToOneField("media_jobs.Job", models.PROTECT, related_name="refinement")
    state = models.CharField(max_length=16, choices=State)
    text = models.TextField()
    previous_text = models.TextField(blank=True)
    model = models.TextField(blank=True)
    created_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"{self.state} refinement {self.id}"
