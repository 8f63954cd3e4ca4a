"""Versions can be read and deleted here. An issue's actions make one."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from storyboards.admin.base import ReadOnlyAdmin
from storyboards.models import Issue, Version
from storyboards.review.versions import delete_version


@admin.register(Version)
class VersionAdmin(ReadOnlyAdmin):
    list_display = ("name", "issue", "created_at", "created_by", "takes")
    list_filter = ("issue__series",)
    search_fields = ("name", "issue__title", "=id")
    ordering = ("-created_at",)
    fields = ("id", "name", "issue", ("created_by", "created_at"), "takes")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Version]:
        versions: QuerySet[Version] = super().get_queryset(request).filter(deleted_at=None)
        unread = (f"issue__{name}" for name in Issue.bulky)
        return versions.select_related("issue").defer(*unread).annotate(take_count=Count("held_takes"))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """No other row goes with one, so there is nothing to collect."""
        return [str(version) for version in objs], {"versions": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Version) -> None:
        delete_version(version_id=obj.pk)

    def takes(self, version: Version) -> int:
        return int(getattr(version, "take_count", 0))
