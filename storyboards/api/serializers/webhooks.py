"""Webhooks and their deliveries."""

import json
from typing import Any

from rest_framework import serializers

from media_jobs.models import Delivery, Webhook
from storyboards.api.serializers.lists import BoundedList
from storyboards.api.serializers.requests import Body

MOST_PATTERNS = 200


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    events = BoundedList(
        child=serializers.CharField(max_length=64),
        max_length=MOST_PATTERNS,
        help_text="Actions, or patterns such as comment.* and *.",
    )
    # A form that leaves a box out would otherwise mean false.
    active = serializers.BooleanField(default=True, help_text="What happens while it is off is never sent.")

    class Meta:
        model = Webhook
        fields = ["id", "url", "events", "description", "active", "off_reason", "created_at"]
        read_only_fields = ["created_at"]


class NewWebhookSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    event = serializers.IntegerField(source="event_key", allow_null=True, help_text="Null for a test.")
    body = serializers.SerializerMethodField(help_text="What is sent: {type, timestamp, data}.")

    class Meta:
        model = Delivery
        fields = [
            *("id", "webhook", "event", "action", "body", "created_at"),
            *("status", "attempts", "tried_at", "next_try_at", "response_status", "response_body", "error"),
        ]

    def get_body(self, delivery: Delivery) -> dict[str, Any]:
        return dict(json.loads(delivery.body))


class DeliveryFilterSerializer(Body):
    status = serializers.ChoiceField(Delivery.Status.choices, required=False)
