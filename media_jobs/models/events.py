from django.contrib.postgres.functions import TransactionNow
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.models.tracked import Tracked

#: What every render adds. These are most of the log, and the activity list leaves them out.
ROUTINE = Q(action__startswith="job.") | Q(action="take.landed")
#: The actions from which each person's news is worked out.
NOTABLE = Q(
    action__in=["batch.finished", "batch.retried", "comment.created", "comment.edited", "take.sent_back"]
)


class Event(Tracked):
    """One change, and who made it. It is never edited, and holds no password, token or link.

    It has no foreign keys, so it outlives what it tells of, and adding one locks nothing.
    """

    action = models.CharField(max_length=64, help_text="The target's kind, and what happened: shot.edited.")
    actor = models.TextField(blank=True, help_text="The user's name at the time. Blank for Shotlock itself.")
    at = models.DateTimeField(db_default=Now())
    # Unlike `changed_in`, this is the same after a backup is restored.
    transaction_at = models.DateTimeField(
        db_default=TransactionNow(), help_text="When its transaction began. One request's events share it."
    )

    target_key = models.UUIDField("target", null=True, blank=True)
    record_key = models.UUIDField(
        "record", null=True, blank=True, help_text="The target, or the record whose job or take that is."
    )
    series_key = models.UUIDField("series", null=True, blank=True, help_text="Blank for an account's event.")
    issue_key = models.UUIDField("issue", null=True, blank=True)

    before = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)

    class Meta:
        indexes = [
            models.Index(fields=["series_key", "id"], name="event_of_series"),
            models.Index(fields=["issue_key", "id"], name="event_of_issue"),
            models.Index(fields=["record_key"], name="event_of_record"),
            models.Index(fields=["changed_in"], name="event_changes"),
            models.Index(fields=["issue_key", "transaction_at"], condition=~ROUTINE, name="event_activity"),
            models.Index(fields=["series_key", "at"], condition=NOTABLE, name="event_notable"),
        ]

    def __str__(self) -> str:
        return f"{self.action} by {self.actor or 'Shotlock'}"
