"""The bodies of requests that split or merge a shot, or change many."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.lists import BoundedList
from storyboards.api.serializers.records import ShotSerializer
from storyboards.api.serializers.requests import Body


def _revision() -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=1, help_text="The one you saw. A later one gives 409."
    )


def _some(child: serializers.Field[Any, Any, Any, Any], help_text: str = "") -> BoundedList:
    return BoundedList(
        child=child, max_length=limits.SHOTS_PER_SELECTION, allow_empty=False, help_text=help_text
    )


class SplitSerializer(Body):
    line = serializers.IntegerField(
        required=False, help_text="The index of the first line of dialogue that goes to the new shot."
    )
    frame = serializers.IntegerField(
        required=False, help_text="Or else: how many frames the first half keeps."
    )
    revision = _revision()


class MergeSerializer(Body):
    next = serializers.UUIDField(
        source="next_id",
        required=False,
        help_text="The shot to take in. If another is next, the answer is 409.",
    )
    revision = _revision()


class ShotChangesSerializer(ShotSerializer):
    id = serializers.UUIDField()


class EditShotsSerializer(Body):
    shots = _some(ShotChangesSerializer(), "Each has its `id`, the fields to change, and any `revision`.")

    def validate_shots(self, shots: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({shot["id"] for shot in shots}) < len(shots):
            raise serializers.ValidationError("Name each shot once.")
        return shots


class ShotIdsSerializer(Body):
    shots = _some(serializers.UUIDField())


class DeleteShotsSerializer(ShotIdsSerializer):
    revisions = BoundedList(
        child=serializers.IntegerField(min_value=1),
        max_length=limits.SHOTS_PER_SELECTION,
        required=False,
        help_text="The ones you saw, in the same order. A later one gives 409.",
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        shots: list[UUID] = body["shots"]
        if len(body.get("revisions", shots)) != len(shots):
            raise serializers.ValidationError({"revisions": "Give one for each shot."})
        return {"shot_ids": shots, "revisions": dict(zip(shots, body.get("revisions", ()), strict=False))}


class ShotsMoveSerializer(Body):
    shots = _some(serializers.UUIDField(), "They go together, in this order.")
    after = serializers.UUIDField(required=False, allow_null=True, help_text="Without it they open `scene`.")
    scene = serializers.UUIDField(required=False, help_text="By default, that of `after`.")


class MoveShotsSerializer(Body):
    moves = _some(ShotsMoveSerializer(), "They are made in turn.")


class ChangedShotsSerializer(Body):
    shots = ShotSerializer(many=True, help_text="As they are now, in reading order.")
