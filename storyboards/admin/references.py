"""Costumes and reference pictures."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from media_jobs.common.errors import Invalid, ShotlockError
from storyboards.admin.menus import RecordMenu
from storyboards.admin.records import RecordAdmin
from storyboards.admin.targets import TargetAdmin
from storyboards.models import Character, Costume, Place, Prop, Reference, Series
from storyboards.records.references import Holder, create_costume
from storyboards.rendering.sheets import render_sheet, upload_reference


@admin.register(Costume)
class CostumeAdmin(RecordAdmin):
    list_display = ("name", "character", "series", "description")
    list_filter = ("series",)
    search_fields = ("name", "character__name", "description")
    parent_fields = ("character",)
    raw_id_fields = ("character",)

    def create(self, fields: dict[str, Any]) -> Costume:
        return create_costume(character_id=fields.pop("character").pk, **fields)


class HolderField(forms.ModelChoiceField[Any]):
    widget = RecordMenu

    def __init__(self, model: type[Holder]) -> None:
        rows: QuerySet[Any] = model.objects.live()
        if model is not Series:
            rows = rows.select_related("series").order_by("series__name", "name")
        super().__init__(rows, required=False)

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj}: its style" if isinstance(obj, Series) else f"{obj.series}: {obj}"


class NewReferenceForm(forms.Form):
    character = HolderField(Character)
    costume = HolderField(Costume)
    place = HolderField(Place)
    prop = HolderField(Prop)
    series = HolderField(Series)
    file = forms.FileField(required=False, help_text="A picture. With none, a sheet is rendered.")

    def save(self) -> None:
        holders = [holder for name in Reference.holders if (holder := self.cleaned_data[name])]
        if len(holders) != 1:
            raise Invalid("Choose one character, costume, place, prop or series.")
        [holder] = holders
        if file := self.cleaned_data["file"]:
            upload_reference(type(holder), holder.pk, data=file)
        else:
            render_sheet(type(holder), holder.pk)


@admin.register(Reference)
class ReferenceAdmin(TargetAdmin):
    list_display = ("__str__", "series", "rank", "renders")
    list_filter = ("series",)
    search_fields = ("character__name", "costume__name", "place__name", "prop__name")
    parent_fields = Reference.holders

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super(TargetAdmin, self).get_queryset(request)
        return rows.select_related(*Reference.holders, "picture__job", "picture__take")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Django's own runs in a transaction, where no file can be stored and no job queued."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = NewReferenceForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
        if form.is_valid():
            try:
                form.save()
            except ShotlockError as error:
                form.add_error(None, error.message)
            else:
                self.message_user(request, "The reference was added.", messages.SUCCESS)
                return redirect("admin:storyboards_reference_changelist")
        context = {**self.admin_site.each_context(request), "title": "Add reference", "form": form}
        return TemplateResponse(request, "admin/new_reference.html", context)
