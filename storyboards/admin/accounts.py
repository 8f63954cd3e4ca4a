"""Django's and DRF's own pages for users, groups and tokens, with an event for each change."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from rest_framework.authtoken import admin as authtoken
from rest_framework.authtoken.models import TokenProxy

from media_jobs.events.log import add_event
from storyboards.accounts.members import leave_every_series
from storyboards.accounts.users import note_account
from storyboards.admin.base import RefusingAdmin

admin.site.unregister([User, Group, TokenProxy])


class _Logged(RefusingAdmin):
    #: The field that names a row in the log.
    name_field: str

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        names = [name for name in form.changed_data if "password" not in name]
        if names or not change:
            before = {name: _plain(form.initial.get(name)) for name in names} if change else {}
            after = {name: _plain(form.cleaned_data[name]) for name in names} | self._name(obj)
            add_event(
                f"{self.opts.model_name}.{'edited' if change else 'created'}", before=before, after=after
            )

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        add_event(f"{self.opts.model_name}.deleted", before=self._name(obj))
        super().delete_model(request, obj)

    def _name(self, obj: Any) -> dict[str, str]:
        return {self.name_field: getattr(obj, self.name_field)}


def _plain(value: Any) -> Any:
    return sorted(map(str, value)) if isinstance(value, list | QuerySet) else value


@admin.register(User)
class UserAdmin(_Logged, auth.UserAdmin):  # type: ignore[type-arg]
    name_field = "username"

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        leave_every_series(obj)
        super().delete_model(request, obj)

    @transaction.atomic
    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        old = self.get_object(request, id)
        response = super().user_change_password(request, id, form_url)
        if old and not User.objects.filter(pk=old.pk, password=old.password).exists():
            note_account("user.password_set", old)
        return response


@admin.register(Group)
class GroupAdmin(_Logged, auth.GroupAdmin):
    name_field = "name"


@admin.register(TokenProxy)
class TokenAdmin(RefusingAdmin, authtoken.TokenAdmin):
    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            note_account("token.issued", obj.user)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        note_account("token.revoked", obj.user)
        super().delete_model(request, obj)
