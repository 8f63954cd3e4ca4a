import uuid

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from storyboards import limits


class GuestLinkQuerySet(models.QuerySet["GuestLink"]):
    def working(self) -> "GuestLinkQuerySet":
        """Deleting a series marks its issues too."""
        return self.filter(
            withdrawn_at=None, expires_at__gt=Now(), version__deleted_at=None, version__issue__deleted_at=None
        )


class GuestLink(models.Model):
    """Opens one version to people with no account. Only a digest of its token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    version = models.ForeignKey("Version", models.PROTECT, related_name="links")
    since = models.ForeignKey(
        "Version",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="shows changes since",
    )
    label = models.CharField(max_length=limits.GUEST_NAME_LENGTH, blank=True, help_text="Who it is for.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    password = models.CharField(max_length=128, blank=True, editable=False, help_text="Hashed.")
    may_approve = models.BooleanField(default=False)
    earlier_rounds = models.BooleanField(
        default=True, help_text="It shows what guests said of earlier versions, and what has changed."
    )
    watermark = models.CharField(max_length=limits.WATERMARK_LENGTH, blank=True)

    created_by = models.TextField(blank=True, help_text="Their name at the time. Blank for a command.")
    created_at = models.DateTimeField(db_default=Now())
    expires_at = models.DateTimeField()
    opened_at = models.DateTimeField("first opened at", null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    objects = GuestLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"link to {self.version}" + (f" for {self.label}" if self.label else "")

    @property
    def state(self) -> str:
        """For people to read. `working` is what lets a guest in."""
        if self.withdrawn_at or self.version.deleted_at or self.version.issue.deleted_at:
            return "withdrawn"
        return "open" if self.expires_at > timezone.now() else "expired"


class GuestTally(models.Model):
    """Counts guests' recent requests. It is a table so that all web processes share it."""

    key = models.CharField(max_length=64, primary_key=True)
    requests = models.PositiveIntegerField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.requests} requests until {self.until}"
