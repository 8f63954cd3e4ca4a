import uuid

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now, Upper

from storyboards import limits
from storyboards.models.series import Issue


class VersionManager(models.Manager["Version"]):
    def get_queryset(self) -> models.QuerySet["Version"]:
        """A feature film's content is a megabyte, and only `review.versions.content_of` needs it."""
        return super().get_queryset().defer("content")


class Version(models.Model):
    """An issue as it stood at one moment, under a name. It is never edited.

    A deleted one keeps its row, for what refers to it, but loses its content and its hold on takes.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    issue = models.ForeignKey(Issue, models.PROTECT, related_name="versions")
    name = models.CharField(max_length=limits.VERSION_NAME_LENGTH)
    created_by = models.TextField(blank=True, help_text="Their name at the time. Blank for a command.")
    created_at = models.DateTimeField(db_default=Now())
    deleted_at = models.DateTimeField(null=True, blank=True)
    content = models.JSONField(null=True, blank=True, help_text="A `review.frozen.Content`.")

    objects = VersionManager()

    series_path = "issue__series"

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                "issue", Upper("name"), condition=Q(deleted_at=None), name="one_version_of_a_name"
            ),
            models.CheckConstraint(
                condition=Q(deleted_at=None) ^ Q(content__isnull=True),
                name="version_has_content_until_deleted",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class VersionTake(models.Model):
    """A take that a version shows."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="held_takes", db_index=False)
    take = models.ForeignKey("media_jobs.Take", models.PROTECT, related_name="version_holds")

    #: Every row does. See `filestore.purging`.
    holds_take = Q()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "take"], name="version_holds_a_take_once")]

    def __str__(self) -> str:
        return f"take {self.take_id} in version {self.version_id}"
