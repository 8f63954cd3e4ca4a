import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower, Now

from media_jobs.models.prices import Priced


class PresetQuerySet(models.QuerySet["Preset"]):
    def live(self) -> Self:
        return self.filter(deleted_at=None)


class Preset(Priced):
    """A named way to render. A job copies what it needs, so an edit reaches only later requests."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=100)
    backend = models.CharField("back end", max_length=64)
    model = models.CharField(max_length=200, blank=True, help_text="Blank for the back end's own.")
    workflow = models.TextField(blank=True, help_text="ComfyUI's graph for renders from text alone.")
    start_workflow = models.TextField(blank=True, help_text="The one for renders from a start picture.")
    options = models.JSONField(default=dict, blank=True, help_text="Other render options, such as `steps`.")

    created_at = models.DateTimeField(db_default=Now(), editable=False)
    #: The row stays, so that jobs and spending keep its name.
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects = PresetQuerySet.as_manager()

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint(Lower("name"), condition=Q(deleted_at=None), name="one_preset_of_a_name"),
        ]

    def __str__(self) -> str:
        return self.name
