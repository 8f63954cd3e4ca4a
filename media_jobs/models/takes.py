import uuid
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

if TYPE_CHECKING:
    from media_jobs.models.jobs import Job


class Take(models.Model):
    """A finished file in a slot. It never changes, and stays until someone purges it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slot = models.ForeignKey("Slot", models.PROTECT, related_name="takes")
    job = models.OneToOneField(
        "Job",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="take",
        help_text="Blank for an upload, and for a job's further candidates.",
    )
    candidate_of = models.ForeignKey(
        "Job", models.PROTECT, null=True, blank=True, related_name="further_takes", db_index=False
    )
    place = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="Among its job's takes.")
    created_at = models.DateTimeField(db_default=Now())

    file = models.FileField(max_length=255, unique=True)
    content_type = models.CharField(max_length=100)
    width = models.PositiveIntegerField(null=True, blank=True)
    height = models.PositiveIntegerField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True, help_text="How long it is, if it is audio.")
    lines = models.JSONField(
        default=list, db_default=[], blank=True, help_text="The start and end of each line that was spoken."
    )

    # What went into it.
    fingerprint = models.CharField(max_length=64, blank=True)
    sources = models.JSONField(default=dict, blank=True, help_text="Slot id: the take used, or null.")
    prompt = models.TextField(blank=True)
    seed = models.BigIntegerField(null=True, blank=True)
    backend = models.CharField(max_length=64, blank=True)
    model = models.TextField(blank=True)
    start_take = models.UUIDField(
        null=True, blank=True, help_text="The start image, if the request named it."
    )
    final = models.BooleanField(
        default=False, db_default=False, help_text="It was made by finalising its start take."
    )
    copy_of = models.UUIDField(null=True, blank=True, help_text="The take whose file it is a copy of.")
    landed_in = models.UUIDField(
        null=True, blank=True, help_text="The slot that it landed in, if it has been moved to this one."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["candidate_of", "place"],
                condition=Q(candidate_of__isnull=False),
                name="one_candidate_per_place",
            ),
        ]

    def __str__(self) -> str:
        return f"take {self.id}"

    @property
    def is_audio(self) -> bool:
        return self.content_type.startswith("audio/")

    @property
    def made_by(self) -> "Job | None":
        """The job that rendered it, as its first take or a further one. None for an upload."""
        return self.job or self.candidate_of

    @property
    def made_by_id(self) -> uuid.UUID | None:
        return self.job_id or self.candidate_of_id


class LooseFile(models.Model):
    """A file in storage that no take holds: about to land, or about to be removed.

    The sweeper removes only files that are listed here. It never infers that a file is stray, so a wrong
    DATABASE_URL or an old database backup can't make it empty the media folder.
    """

    name = models.CharField(max_length=255, primary_key=True)
    expires_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return self.name
