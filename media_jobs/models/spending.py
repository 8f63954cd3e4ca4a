import uuid
from decimal import Decimal

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.functions import Now

#: In place of a series' id. It sorts first, so the installation's budget is locked first.
INSTALLATION = uuid.UUID(int=0)


class Charge(models.Model):
    """A row of the ledger: one attempt at a render or refinement, or one chat call that has no job.

    Its server and outcome are its attempt's. Nothing deletes either.
    """

    class Billing(models.TextChoices):
        NOTHING = "nothing", "Not billed"
        UNKNOWN = "unknown", "Unknown, so counted as spent"
        BILLED = "billed"
        ADOPTED = "adopted", "Moved to the attempt that adopted its result"

    attempt = models.OneToOneField("Attempt", models.PROTECT, null=True, blank=True, related_name="charge")
    at = models.DateTimeField(db_default=Now(), help_text="Decides which month it counts in.")
    series_key = models.UUIDField("series")
    requested_by = models.TextField(blank=True, help_text="The user's name at the time. Blank for a command.")
    # Presets are never deleted, and a constraint would have every claim lock one.
    preset = models.ForeignKey(
        "Preset",
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )
    backend = models.CharField("back end", max_length=64)

    cost = models.DecimalField(
        max_digits=24, decimal_places=6, null=True, blank=True, help_text="Blank for work with no price."
    )
    billing = models.CharField(max_length=16, choices=Billing, default="nothing", db_default="nothing")
    usage = models.JSONField(default=dict, db_default={}, blank=True, help_text="As the server reported it.")
    seconds = models.FloatField(null=True, blank=True, help_text="That a price by the hour was applied to.")
    answered = models.BooleanField(
        null=True, blank=True, help_text="Whether a call that has no job gave a usable answer."
    )

    class Meta:
        verbose_name = "ledger row"
        verbose_name_plural = "ledger"
        indexes = [
            models.Index(fields=["at"], name="charge_history"),
            models.Index(fields=["series_key", "at"], name="charge_of_series"),
        ]

    def __str__(self) -> str:
        return f"ledger row {self.pk}"


class MonthlyTotal(models.Model):
    """The sum of a series' charges in a month, kept in step so that a budget check never reads the ledger."""

    month = models.DateField(help_text="Its first day.")
    series_key = models.UUIDField()
    cost = models.DecimalField(max_digits=24, decimal_places=6)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["month", "series_key"], name="one_total_a_month")]

    def __str__(self) -> str:
        return f"{self.series_key} in {self.month:%Y-%m}"


class Budget(models.Model):
    """The most that a series, or the installation, may spend in a month. Its row lock orders the checks."""

    key = models.UUIDField(primary_key=True, help_text="The series' id, or zeros for the installation.")
    amount = models.DecimalField(
        "monthly budget", max_digits=18, decimal_places=6, validators=[MinValueValidator(Decimal(0))]
    )
    warned_in = models.DateField(
        null=True, blank=True, editable=False, help_text="The last month in which it was nearly spent."
    )

    def __str__(self) -> str:
        return "the installation's budget" if self.key == INSTALLATION else f"the budget of series {self.key}"

    @property
    def series_id(self) -> uuid.UUID | None:
        return None if self.key == INSTALLATION else self.key


class Reservation(models.Model):
    """What a batch has set aside for the jobs that it has yet to queue. A queued job holds its own."""

    series_key = models.UUIDField()
    amount = models.DecimalField(max_digits=24, decimal_places=6)
    expires_at = models.DateTimeField(help_text="The sweeper then takes its request for dead.")

    def __str__(self) -> str:
        return f"reservation {self.pk}"
