"""Costumes and reference pictures."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from storyboards.admin.records import RecordAdmin
from storyboards.admin.targets import TargetAdmin
from storyboards.models import Costume, Reference
from storyboards.records.references import create_costume


@admin.register(Costume)
class CostumeAdmin(RecordAdmin):
    list_display = ("name", "character", "series", "description")
    list_filter = ("series",)
    search_fields = ("name", "character__name", "description")
    parent_fields = ("character",)
    raw_id_fields = ("character",)

    def create(self, fields: dict[str, Any]) -> Costume:
        return create_costume(character_id=fields.pop("character").pk, **fields)


@admin.register(Reference)
class ReferenceAdmin(TargetAdmin):
    """They are added on the series' page. A file can't be stored inside a form's transaction."""

    list_display = ("__str__", "series", "rank", "renders")
    list_filter = ("series",)
    search_fields = ("character__name", "costume__name", "place__name", "prop__name")
    parent_fields = Reference.holders

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super(TargetAdmin, self).get_queryset(request)
        return rows.select_related(*Reference.holders, "picture__job", "picture__take")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
