"""Django's and DRF's own pages for users, groups and tokens, with an event for each change."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group, User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from rest_framework.authtoken import admin as authtoken
from rest_framework.authtoken.models import TokenProxy

from media_jobs.common.errors import ShotlockError
from media_jobs.events.log import add_event
from storyboards.accounts.members import check_others_own, leave_every_series
from storyboards.accounts.permissions import is_restricted, set_may_start_series
from storyboards.accounts.users import keeping_an_admin, note_account
from storyboards.admin.base import FormAdmin, RefusingAdmin
from storyboards.admin.forms import ServiceForm

admin.site.unregister([User, Group, TokenProxy])


class _AccountForm(ServiceForm):
    def validate_unique(self) -> None:
        """No service stands behind these forms."""
        forms.ModelForm.validate_unique(self)


class _UserForm(_AccountForm, UserChangeForm):  # type: ignore[type-arg]
    may_start_series = forms.BooleanField(
        label="May start a series", required=False, help_text="And restore one. An admin always may."
    )

    def __init__(self, *args: Any, instance: User, initial: Any = None, **kwargs: Any) -> None:
        initial = {**(initial or {}), "may_start_series": not is_restricted(instance)}
        super().__init__(*args, instance=instance, initial=initial, **kwargs)
        # A page that was opened before the upgrade has no such box, which would read as unticked.
        if self.is_bound and "may_start_series" not in {*self.data, *self.shown}:
            self.untouched.add("may_start_series")


class _PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        with keeping_an_admin():  # This form can also take a password away.
            user: User = super().save(commit=False)
            user.save(update_fields=["password"])
            note_account("user.password_set", user)
        return user


class _Logged(FormAdmin):
    #: The field that names a row in the log.
    name_field: str
    #: Fields of the form that a service saves, with an event of its own.
    self_logged: tuple[str, ...] = ()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        columns = [field.name for field in self.opts.concrete_fields if field.name in form.changed_data]
        obj.save(update_fields=columns if change else None)
        names = [
            name for name in form.changed_data if "password" not in name and name not in self.self_logged
        ]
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
    form = _UserForm
    change_password_form = _PasswordForm
    self_logged = ("may_start_series",)
    list_display = ("username", "email", "first_name", "last_name", "is_staff", "may_start")
    actions = ["allow_series", "forbid_series"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        (title, first), *rest = super().get_fieldsets(request, obj)
        ours = ["may_start_series", "seen_values"] if obj else []
        return [(title, {**first, "fields": [*first["fields"], *ours]}), *rest]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users: QuerySet[User] = super().get_queryset(request)
        return users.annotate(may_start=Q(is_superuser=True) | Q(series_restriction__isnull=True))

    @admin.display(boolean=True, description="may start a series", ordering="may_start")
    def may_start(self, user: Any) -> bool:
        return bool(user.may_start)

    @admin.action(description="Let them start a series", permissions=["change"])
    def allow_series(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_may_start(request, users, allowed=True)

    @admin.action(description="Don't let them start a series", permissions=["change"])
    def forbid_series(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_may_start(request, users, allowed=False)

    def _set_may_start(self, request: HttpRequest, users: QuerySet[User], *, allowed: bool) -> None:
        for user in users:
            set_may_start_series(user=user, allowed=allowed)
        self.message_user(
            request, f"{'Allowed' if allowed else 'Withdrawn'}: {len(users)}.", messages.SUCCESS
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        with keeping_an_admin():
            if "is_active" in form.changed_data and not obj.is_active:
                check_others_own(obj)
            super().save_model(request, obj, form, change)
            if "may_start_series" in form.changed_data:
                set_may_start_series(user=obj, allowed=form.cleaned_data["may_start_series"])

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        with keeping_an_admin():
            leave_every_series(obj)
            super().delete_model(request, obj)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        try:
            return super().user_change_password(request, id, form_url)
        except ShotlockError as error:
            return self._refuse(request, error)


@admin.register(Group)
class GroupAdmin(_Logged, auth.GroupAdmin):
    name_field = "name"
    form = _AccountForm


@admin.register(TokenProxy)
class TokenAdmin(RefusingAdmin, authtoken.TokenAdmin):
    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            note_account("token.issued", obj.user)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        note_account("token.revoked", obj.user)
        super().delete_model(request, obj)
