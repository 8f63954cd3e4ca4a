from django.conf import settings
from django.db import models
from django.db.models.functions import Now


class SeenEvent(models.Model):
    """This event is no longer news to this user.

    Each is marked by itself. A mark for "all up to here" would cover an earlier event that commits late.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    event_key = models.BigIntegerField("event")
    seen_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "event_key"], name="event_is_seen_once")]

    def __str__(self) -> str:
        return f"event {self.event_key}, seen by {self.user}"
