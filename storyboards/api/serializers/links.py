"""Guest links, as members see them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from storyboards.api.serializers.requests import Body
from storyboards.models import GuestLink


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "boolean"}]})
class WatermarkField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        return data if isinstance(data, bool) else super().to_internal_value(data)

    def run_validators(self, value: Any) -> None:
        """The service checks it."""


class NewGuestLinkSerializer(Body):
    label = serializers.CharField(required=False, allow_blank=True, help_text="Who it is for.")  # type: ignore[assignment]
    expires_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="By default, in 14 days."
    )
    password = serializers.CharField(required=False, allow_blank=True, allow_null=True, trim_whitespace=False)
    may_approve = serializers.BooleanField(default=False)
    watermark = WatermarkField(
        required=False, allow_blank=True, allow_null=True, help_text='Its text, or true for "Confidential".'
    )
    earlier_rounds = serializers.BooleanField(
        default=True, help_text="False hides what has changed, and what guests said of earlier versions."
    )


class GuestLinkSerializer(serializers.ModelSerializer[GuestLink]):
    state = serializers.ChoiceField(["open", "expired", "withdrawn"], read_only=True)
    has_password = serializers.SerializerMethodField()

    class Meta:
        model = GuestLink
        fields = read_only_fields = (
            "id",
            "version",
            "label",
            "state",
            "has_password",
            "may_approve",
            "watermark",
            "earlier_rounds",
            "since",
            "created_by",
            "created_at",
            "expires_at",
            "opened_at",
            "withdrawn_at",
        )

    def get_has_password(self, link: GuestLink) -> bool:
        return bool(link.password)


class MadeGuestLinkSerializer(GuestLinkSerializer):
    url = serializers.SerializerMethodField(help_text="It is shown only here.")

    class Meta:
        model = GuestLink
        fields = read_only_fields = (*GuestLinkSerializer.Meta.fields, "url")

    def get_url(self, link: GuestLink) -> str:
        return str(self.context["url"])
