from typing import Any

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.lists import BoundedList
from storyboards.models import Refinement
from storyboards.refining.refinement import LENGTHS


class RefinementSerializer(serializers.Serializer[Refinement]):
    id = serializers.UUIDField()
    job = serializers.UUIDField(source="job_id")
    target = serializers.UUIDField(source="slot.target_key")
    target_type = serializers.SerializerMethodField(help_text="scene, shot or panel.")
    state = serializers.ChoiceField(Refinement.State.choices)
    text = serializers.CharField()
    previous_text = serializers.CharField(help_text="The description that it replaced, or would have.")
    model = serializers.CharField()
    created_at = serializers.DateTimeField()

    def get_target_type(self, refinement: Refinement) -> str:
        return refinement.slot.role.partition(".")[0]


class RefinementFilterSerializer(serializers.Serializer[Any]):
    issue = serializers.UUIDField(source="slot__issue_key", required=False)
    job = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(Refinement.State.choices, required=False)


class RefineSerializer(serializers.Serializer[Any]):
    instruction = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=LENGTHS["instruction"],
        help_text='Such as "Make it dawn."',
    )
    model = serializers.CharField(required=False, allow_blank=True, max_length=LENGTHS["model"])


class RefineBatchSerializer(RefineSerializer):
    kind = serializers.ChoiceField(["shot", "scene", "panel"], default="shot")
    within = BoundedList(
        child=serializers.UUIDField(),
        max_length=limits.IDS_PER_BATCH,
        required=False,
        help_text="Only these scenes, pages or targets.",
    )
    dry_run = serializers.BooleanField(default=False, help_text="Give the figures, and queue nothing.")


class AcceptSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="The target's revision as you saw it. A later one is a conflict.",
    )
