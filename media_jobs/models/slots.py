import uuid
from collections.abc import Mapping
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, models

from media_jobs.models.tracked import Tracked


class Slot(Tracked):
    """The place where one kind of result for one target lands.

    Its row lock guards all of its jobs: every change of a job's status is made under it.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    # What the slot is for. This app only stores these, for filters and access.
    role = models.CharField(max_length=40)
    target_key = models.UUIDField(db_index=True)
    series_key = models.UUIDField()
    issue_key = models.UUIDField(null=True, blank=True)

    job = models.ForeignKey(
        "Job", models.PROTECT, null=True, blank=True, related_name="+", help_text="The latest job."
    )
    take = models.ForeignKey(
        "Take", models.PROTECT, null=True, blank=True, related_name="+", help_text="The current take."
    )
    chosen = models.BooleanField(
        default=False, db_default=False, help_text="Someone uploaded or picked the current take."
    )
    pinned = models.BooleanField(
        default=False, help_text="Someone chose the current take after the latest job was asked for."
    )
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When its target was deleted.")

    class Meta:
        indexes = [models.Index(fields=["issue_key", "changed_in"], name="slot_changes")]

    def __str__(self) -> str:
        return f"{self.role} of {self.target_key}"

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """From a statement that selects all its columns. It is quicker than `raw`."""
        names = [field.attname for field in cls._meta.concrete_fields]
        return cls.from_db(DEFAULT_DB_ALIAS, names, [row[name] for name in names])
