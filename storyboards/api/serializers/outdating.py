"""A verdict in its slot's list, with what has changed since."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from storyboards.api.serializers.reviews import ReviewSerializer
from storyboards.api.serializers.versions import FieldChangeSerializer
from storyboards.models import Review


class SlotReviewSerializer(ReviewSerializer):
    outdated_by = serializers.SerializerMethodField(
        help_text="What has changed since, on the approval that its slot shows as outdated."
    )

    @extend_schema_field(FieldChangeSerializer(many=True))
    def get_outdated_by(self, review: Review) -> Any:
        return msgspec.to_builtins(self.context["outdated_by"].get(review.pk, []))
