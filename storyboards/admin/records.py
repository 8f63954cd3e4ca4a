"""What the admin pages of all records share."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.postgres.fields import ArrayField
from django.db.models import JSONField, QuerySet
from django.http import HttpRequest

from storyboards.admin.base import ServiceAdmin
from storyboards.admin.forms import RecordForm
from storyboards.admin.list_fields import MAX_SHOWN, DialogueInput, NamesInput
from storyboards.models import Record
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.lists import LIST_FIELDS


class DeletedFilter(admin.SimpleListFilter):
    title = "deletion"
    parameter_name = "deleted"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Deleted")]

    def choices(self, changelist: Any) -> Any:
        live, deleted = super().choices(changelist)
        return [{**live, "display": "Live"}, deleted]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(deleted_at__isnull=self.value() != "yes")


class RecordAdmin(ServiceAdmin):
    form = RecordForm
    model: type[Record]
    #: Asked for when adding, and fixed after that.
    parent_fields: ClassVar[tuple[str, ...]] = ()
    #: Methods to show under an existing record's fields.
    details: ClassVar[tuple[str, ...]] = ()
    actions: Sequence[Any] = ["delete_records", "restore_records"]

    def create(self, fields: dict[str, Any]) -> Record:
        raise NotImplementedError

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        shown = ("id", *self.details, "updated_at", "deleted_at") if obj else ()
        return (*self.parent_fields, *self.model.editable, *shown, "seen_revision", "seen_values")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if not obj:
            return ()
        lists = (name for name in self.model.editable if name in LIST_FIELDS)
        unwieldy = (name for name in lists if len(getattr(obj, name)) > MAX_SHOWN)
        return (*self.parent_fields, *unwieldy, "id", *self.details, "updated_at", "deleted_at")

    def get_list_filter(self, request: HttpRequest) -> Any:
        return (DeletedFilter, *self.list_filter)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        del actions["delete_selected"]
        return actions

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, ArrayField):  # A name may hold a comma.
            kwargs |= {
                "form_class": NamesInput,
                "delimiter": "\n",
                "widget": forms.Textarea({"rows": 3}),
                "help_text": "One on each line.",
            }
        elif isinstance(db_field, JSONField):
            kwargs["form_class"] = DialogueInput
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Record, form: Any, change: bool) -> None:
        fields = dict(form.cleaned_data)
        revision = fields.pop("seen_revision")
        del fields["seen_values"]
        if "dialogue" in fields:
            fields["dialogue"] = fields["dialogue"] or []  # A blank JSON field is None.
        if change:
            edit(
                self.model,
                obj.pk,
                {name: fields[name] for name in form.changed_data if name in fields},
                revision=revision,
            )
        else:
            created = self.create(
                {name: value for name, value in fields.items() if value not in (None, "", [])}
            )
            obj.pk = created.pk
            obj.refresh_from_db()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"{record}, with all that it holds. It can be restored." for record in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        delete(self.model, obj.pk)

    @admin.action(description="Delete (can be undone)")
    def delete_records(self, request: HttpRequest, records: QuerySet[Record]) -> None:
        self.apply(request, records, lambda record: delete(self.model, record.pk), "Deleted")

    @admin.action(description="Restore")
    def restore_records(self, request: HttpRequest, records: QuerySet[Record]) -> None:
        # Undoing the latest delete first puts each one back where it was.
        latest_first = records.order_by("-deleted_at")
        self.apply(request, latest_first, lambda record: restore(self.model, record.pk), "Restored")
