"""The log of changes, for the whole installation. It can only be read."""

from django.contrib import admin
from django.utils.text import Truncator

from media_jobs.models import Event
from storyboards.admin.base import ReadOnlyAdmin


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ("at", "actor", "action", "summary", "record_key")
    search_fields = ("=actor", "^action", "=target_key", "=record_key")
    search_help_text = "A user's name, an action such as shot.edited, or an id."
    ordering = ("-id",)
    fields = (
        ("at", "actor", "action"),
        "before",
        "after",
        "target_key",
        "record_key",
        "issue_key",
        "series_key",
    )

    @admin.display(description="new values")
    def summary(self, event: Event) -> str:
        return Truncator(", ".join(f"{name}: {value}" for name, value in event.after.items())).chars(120)
