"""Approvals and retakes."""

from typing import Any

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.lists import BoundedList
from storyboards.models import Review, Verdict


class ReviewSerializer(serializers.Serializer[Review]):
    id = serializers.UUIDField()
    slot = serializers.UUIDField(source="slot_id")
    take = serializers.UUIDField(source="take_id", allow_null=True, help_text="Null once it is purged.")
    verdict = serializers.ChoiceField(Verdict.choices)
    reviewer = serializers.SerializerMethodField(help_text="A name, or null for a command.")
    seen = serializers.JSONField(help_text="The text and length that it covers.")
    version = serializers.UUIDField(source="version_key", allow_null=True, help_text="If given on one.")
    at = serializers.DateTimeField(source="created_at")

    def get_reviewer(self, review: Review) -> str | None:
        return review.reviewer or None


class PartSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    revision = serializers.IntegerField(min_value=1)


class VerdictSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(
        required=False, min_value=1, help_text="Of its target, as you saw it. A later one gives 409."
    )
    parts = BoundedList(
        child=PartSerializer(),
        max_length=limits.SHOTS_PER_SCENE,
        required=False,
        help_text="The same, in order, for a page's panels, a video's shots, or a blank shot's scene.",
    )


class ShownSerializer(VerdictSerializer):
    take = serializers.UUIDField()


class SceneVerdictSerializer(serializers.Serializer[Any]):
    takes = BoundedList(
        child=ShownSerializer(),
        max_length=limits.SHOTS_PER_SCENE + 2,
        required=False,
        help_text="The scene's takes that you saw. By default, its shots' current frames.",
    )
