"""What has been imported, so that another run adds nothing twice and undoes nothing."""

from django.db import models
from django.db.models.functions import Now


class ImportedRecord(models.Model):
    """A series, its universe, a season or an issue. It is committed together with the record's rows."""

    id = models.UUIDField(primary_key=True, help_text="The record's id here.")
    digest = models.CharField(max_length=64, help_text="Of the record as it stood in the source.")
    fingerprints = models.JSONField(
        default=dict,
        help_text="Slot id: its target's fingerprint on arrival, for takes and jobs that follow.",
    )
    imported_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"import of {self.id}"


class ImportedFile(models.Model):
    """An image or a video. The row outlives a purge of its take, so that no later run brings it back."""

    name = models.CharField(max_length=255, help_text="Its name in the source.")
    slot_key = models.UUIDField(db_index=True)
    take = models.OneToOneField("media_jobs.Take", models.SET_NULL, null=True, related_name="imported_file")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "slot_key"], name="one_import_of_a_file")]

    def __str__(self) -> str:
        return self.name
