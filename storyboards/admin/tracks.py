from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from storyboards.admin.records import RecordAdmin
from storyboards.models import Issue, Track


@admin.register(Track)
class TrackAdmin(RecordAdmin):
    """They are added on the board. A file can't be stored inside a form's transaction."""

    list_display = ("name", "issue", "shot", "offset_frames", "gain")
    list_filter = ("issue",)
    search_fields = ("name",)
    parent_fields = ("issue",)
    raw_id_fields = ("shot",)
    details = ("listen",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).select_related("issue", "shot", "audio")
        return rows.defer(*(f"issue__{name}" for name in Issue.bulky))

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def listen(self, track: Track) -> str:
        url = reverse("api:take-file", args=[track.audio.take_id])
        return format_html('<audio controls preload="none" src="{}"></audio>', url)
