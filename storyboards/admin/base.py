"""Admin forms that write through the services. Django's own save writes whole rows, and would lose edits."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from media_jobs.common.errors import ShotlockError
from storyboards.admin.forms import ServiceForm
from storyboards.admin.menus import RecordMenu


class RefusingAdmin(admin.ModelAdmin[Any]):
    """Deletes rows one by one, and shows why if one can't be."""

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except ShotlockError as error:
            return self._refuse(request, error)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        try:
            return super().response_action(request, queryset)
        except ShotlockError as error:
            return self._refuse(request, error)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def _refuse(self, request: HttpRequest, error: ShotlockError) -> HttpResponse:
        self.message_user(request, error.message, messages.ERROR)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


class FormAdmin(RefusingAdmin):
    """Its forms are `ServiceForm`s, which come back with the reason if saving is refused."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except ShotlockError as error:
            request.META["shotlock.refusal"] = error
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)  # A new class each time.
        form.refusal = request.META.get("shotlock.refusal")
        return form

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name not in self.raw_id_fields:
            kwargs.setdefault("widget", RecordMenu)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


class OperatorAdmin(RefusingAdmin):
    """For admins alone, since it shows every series."""

    list_per_page = 50
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def apply(
        self, request: HttpRequest, rows: Iterable[Any], service: Callable[[Any], object], done: str
    ) -> None:
        """Run an action on each row. One refusal doesn't stop the rest."""
        count = 0
        for row in rows:
            try:
                service(row)
                count += 1
            except ShotlockError as error:
                self.message_user(request, f"{row}: {error.message}", messages.ERROR)
        if count:
            self.message_user(request, f"{done}: {count}.", messages.SUCCESS)


class ReadOnlyAdmin(OperatorAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission


class ServiceAdmin(FormAdmin, OperatorAdmin):
    form = ServiceForm
