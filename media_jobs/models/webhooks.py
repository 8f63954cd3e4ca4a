import uuid
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now


class Webhook(models.Model):
    """An address that is sent the events which it subscribes to."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    url = models.CharField("URL", max_length=2000)
    events = models.JSONField(default=list, help_text="Actions, or patterns such as comment.* and *.")
    description = models.CharField(max_length=200, blank=True)
    secret = models.CharField(max_length=64, editable=False)
    active = models.BooleanField(default=True, help_text="What happens while it is off is never sent.")
    off_reason = models.TextField(blank=True, editable=False, help_text="Why Shotlock switched it off.")
    created_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"{self.description} ({self.origin})" if self.description else self.origin

    @property
    def origin(self) -> str:
        """All of the URL that may be logged. Services put tokens in the path and the query too."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


class WebhookCursor(models.Model):
    """How far an active webhook has read the log. Backups leave it out, as it suits only one cluster."""

    webhook = models.OneToOneField(Webhook, models.CASCADE, primary_key=True, related_name="cursor")
    snapshot = models.TextField()
    last_foreign_event = models.BigIntegerField(
        default=0, help_text="Events up to this id bear another cluster's transaction ids."
    )

    def __str__(self) -> str:
        return self.snapshot


class Delivery(models.Model):
    """One message to one webhook, with the outcome of its latest try. Its id is the `webhook-id` header."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    event_key = models.BigIntegerField("event", null=True, blank=True, help_text="Blank for a test.")
    action = models.CharField(max_length=64)
    body = models.TextField()
    created_at = models.DateTimeField(db_default=Now())

    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    attempts = models.PositiveIntegerField(default=0, help_text="Only the latest may record an outcome.")
    next_try_at = models.DateTimeField(null=True, blank=True, db_default=Now())
    lease_expires_at = models.DateTimeField(null=True, blank=True)

    tried_at = models.DateTimeField(null=True, blank=True)
    response_status = models.PositiveSmallIntegerField(null=True, blank=True)
    response_body = models.TextField(blank=True, help_text="The start of it.")
    error = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(fields=["webhook", "event_key"], name="one_delivery_per_event"),
            models.CheckConstraint(
                condition=Q(status="pending", next_try_at__isnull=False)
                | Q(status__in=("delivered", "failed"), next_try_at=None),
                name="delivery_has_a_next_try_while_pending",
            ),
        ]
        indexes = [
            models.Index(fields=["created_at"], name="delivery_history"),
            models.Index(
                fields=["webhook", "next_try_at", "event_key"],
                condition=Q(status="pending"),
                name="delivery_backlog",
            ),
            models.Index(
                fields=["webhook"], condition=Q(lease_expires_at__isnull=False), name="delivery_leases"
            ),
        ]

    def __str__(self) -> str:
        return f"delivery of {self.action}"
