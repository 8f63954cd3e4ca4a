import uuid

from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from storyboards.models.series import Role, Series


class Invitation(models.Model):
    """A link that lets one person join a series. Only a digest of it is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    series = models.ForeignKey(Series, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True, blank=True)
    new_user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The account that was made with it.",
    )

    def __str__(self) -> str:
        return f"invitation to {self.series} as {self.role}"


class SeriesRestriction(models.Model):
    """This user may not start a series.

    The lack is what is stored, so an account has the permission however it was made, in an older backup too.
    """

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="series_restriction"
    )

    def __str__(self) -> str:
        return f"{self.user} may not start a series"


class SignInTally(models.Model):
    """Counts recent tries at a password. It is a table so that all web processes share it."""

    key = models.CharField(max_length=64, primary_key=True)
    tries = models.PositiveIntegerField(default=0)
    since = models.DateTimeField(db_default=Now(), db_index=True)

    def __str__(self) -> str:
        return f"{self.tries} tries since {self.since}"
