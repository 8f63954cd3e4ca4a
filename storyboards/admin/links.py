"""Guest links can be made and withdrawn here. None is ever edited."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from storyboards.admin.base import ServiceAdmin
from storyboards.admin.forms import ServiceForm
from storyboards.admin.menus import RecordMenu
from storyboards.guests.links import LIFETIME, all_links, create_link, withdraw_link
from storyboards.models import GuestLink, Version

_TERMS = ("label", "expires_at", "may_approve", "watermark", "earlier_rounds")


class _VersionField(forms.ModelChoiceField[Version]):
    widget = RecordMenu

    def label_from_instance(self, obj: Version) -> str:
        return f"{obj.issue.series}: {obj.issue}: {obj}"


class LinkForm(ServiceForm):
    version = _VersionField(
        Version.objects.filter(deleted_at=None, issue__deleted_at=None)
        .select_related("issue__series")
        .only("name", "issue__title", "issue__series__name")
    )
    new_password = forms.CharField(
        label="Password",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if expiry := self.fields.get("expires_at"):
            expiry.required, expiry.help_text = False, f"Blank for {LIFETIME.days} days from now."


@admin.register(GuestLink)
class GuestLinkAdmin(ServiceAdmin):
    form = LinkForm
    list_display = ("created_at", "issue", "version", "label", "state", "may_approve", "expires_at")
    list_filter = ("version__issue__series", "may_approve")
    search_fields = ("label", "version__name", "version__issue__title", "=id")
    ordering = ("-created_at",)
    actions = ["withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[GuestLink]:
        return all_links()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None:
            return ("version", *_TERMS, "new_password")
        times = (("created_by", "created_at"), ("opened_at", "withdrawn_at"))
        return ("id", "issue", "version", "since", "state", "has_password", *_TERMS, *times)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @method_decorator(sensitive_post_parameters("new_password"))
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().add_view(request, *args, **kwargs)

    @sensitive_variables()
    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        terms = {name: form.cleaned_data[name] for name in _TERMS}
        link, obj.address = create_link(
            version_id=obj.version_id, password=form.cleaned_data["new_password"], **terms
        )
        obj.pk = link.pk

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> HttpResponse:
        """On a page of its own, since a message would leave the token in a cookie or a session."""
        shown = {"title": "The guest link", "url": request.build_absolute_uri(obj.address)}
        return TemplateResponse(
            request, "admin/guest_link.html", self.admin_site.each_context(request) | shown
        )

    def issue(self, link: GuestLink) -> str:
        return str(link.version.issue)

    @admin.display(boolean=True)
    def has_password(self, link: GuestLink) -> bool:
        return bool(link.password)

    @admin.action(description="Withdraw")
    def withdraw(self, request: HttpRequest, links: QuerySet[GuestLink]) -> None:
        self.apply(request, links, lambda link: withdraw_link(link_id=link.pk), "Withdrawn")
