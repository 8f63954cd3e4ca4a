"""Webhooks, and how each delivery went."""

import json
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from media_jobs.events.actions import known_actions
from media_jobs.models import Delivery, Webhook
from media_jobs.webhooks import subscriptions
from storyboards.admin.base import ReadOnlyAdmin, ServiceAdmin
from storyboards.admin.display import list_link
from storyboards.admin.forms import ServiceForm


class _Patterns(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return (super().to_python(value) or "").replace(",", " ").split()


def _events_help() -> str:
    return format_html(
        "Actions with commas between, such as <code>batch.finished, job.failed, comment.*</code>, or "
        "<code>*</code> for all.<details><summary>Every action</summary>{}</details>",
        ", ".join(known_actions()),
    )


class _WebhookForm(ServiceForm):
    events = _Patterns(widget=forms.Textarea({"rows": 3, "class": "vLargeTextField"}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["url"].widget.attrs["class"] = "vLargeTextField"
        self.fields["events"].help_text = _events_help()


@admin.register(Webhook)
class WebhookAdmin(ServiceAdmin):
    form = _WebhookForm
    list_display = ("__str__", "subscribed_to", "active", "off_reason", "latest_delivery")
    ordering = ("created_at",)
    readonly_fields = ("secret", "off_reason", "latest_delivery")
    actions = ["send_test"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        stored = [*self.readonly_fields, "seen_values"] if obj else []
        return [*subscriptions.EDITABLE, *stored]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        latest = Delivery.objects.filter(webhook=OuterRef("pk")).order_by("-created_at").values("status")[:1]
        hooks: QuerySet[Webhook] = super().get_queryset(request)
        return hooks.annotate(latest_status=Subquery(latest))

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        names = [name for name in subscriptions.EDITABLE if name in form.changed_data or not change]
        fields = {name: form.cleaned_data[name] for name in names}
        if change:
            subscriptions.edit_webhook(webhook_id=obj.pk, changes=fields)
        else:
            obj.pk = subscriptions.create_webhook(**fields).pk

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every delivery, and refuse because those are read-only."""
        return [f"{hook}, with its deliveries" for hook in objs], {"webhooks": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Webhook) -> None:
        subscriptions.delete_webhook(webhook_id=obj.pk)

    def subscribed_to(self, hook: Webhook) -> str:
        return ", ".join(hook.events)

    def latest_delivery(self, hook: Webhook) -> str:
        status = getattr(hook, "latest_status", None)
        return list_link(Delivery, status, webhook__id__exact=hook.pk) if status else "none"

    @admin.action(description="Send a test")
    def send_test(self, request: HttpRequest, hooks: QuerySet[Webhook]) -> None:
        self.apply(request, hooks, lambda hook: subscriptions.send_test(webhook_id=hook.pk), "Tests queued")


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "webhook", "action", "status", "answer", "attempts", "next_try_at")
    list_filter = ("status", "webhook")
    list_select_related = ("webhook",)
    search_fields = ("=id", "^action")
    search_help_text = "An action such as batch.finished, or a webhook-id."
    ordering = ("-created_at",)
    fields = (
        *("id", "webhook", "action", "created_at", "message"),
        *("status", "attempts", "tried_at", "outcome", "response_body", "next_try_at"),
    )
    actions = ["send_again"]

    def answer(self, delivery: Delivery) -> str:
        return str(delivery.response_status or delivery.error or "–")

    def outcome(self, delivery: Delivery) -> str:
        if delivery.error or not delivery.response_status:
            return delivery.error or "–"
        return f"The receiver answered {delivery.response_status}."

    def message(self, delivery: Delivery) -> str:
        return format_html(
            "<pre>{}</pre>", json.dumps(json.loads(delivery.body), indent=2, ensure_ascii=False)
        )

    @admin.action(description="Send again")
    def send_again(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        self.apply(request, deliveries, lambda each: subscriptions.send_again(delivery_id=each.pk), "Queued")
