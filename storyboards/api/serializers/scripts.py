"""A script's upload, the report on it, and the settling of a conflict."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from storyboards.api.serializers.requests import Body, NoticeSerializer, TextUploadSerializer
from storyboards.revisions.board import CUT
from storyboards.revisions.conflicts import Keep
from storyboards.revisions.merging import WRITTEN


class ScriptUploadSerializer(TextUploadSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and store nothing.")
    matches = serializers.JSONField(
        required=False,
        help_text='Corrections, as {"12": "scene id", "13": null}. A key is the `index` of a scene in the '
        "report, and null means that it is new.",
    )

    def validate_matches(self, value: Any) -> dict[int, UUID | None]:
        try:
            return {int(index): None if key is None else UUID(key) for index, key in value.items()}
        except (AttributeError, TypeError, ValueError):
            raise serializers.ValidationError("Map each scene's index to a scene id, or to null.") from None


class ShotCountsSerializer(Body):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    moved = serializers.IntegerField()
    omitted = serializers.IntegerField()
    restored = serializers.IntegerField()


class SceneChangeSerializer(Body):
    id = serializers.UUIDField(allow_null=True, help_text="Null for a scene that a preview would add.")
    index = serializers.IntegerField(allow_null=True, help_text="Its place in the script, from 0.")
    label = serializers.CharField()  # type: ignore[assignment]
    slugline = serializers.CharField()
    former_label = serializers.CharField()
    former_slugline = serializers.CharField()
    shots = ShotCountsSerializer()


class SceneChangesSerializer(Body):
    added = SceneChangeSerializer(many=True)
    changed = SceneChangeSerializer(many=True)
    unchanged = SceneChangeSerializer(many=True)
    omitted = SceneChangeSerializer(many=True)
    restored = SceneChangeSerializer(many=True)
    deleted = SceneChangeSerializer(many=True, help_text="In the script, but deleted on the board.")
    moved = SceneChangeSerializer(many=True, help_text="These are in one of the other lists too.")


class ClashSerializer(Body):
    kind = serializers.CharField(help_text="scene or shot.")
    id = serializers.UUIDField()
    scene = serializers.UUIDField()
    label = serializers.CharField()  # type: ignore[assignment]
    slugline = serializers.CharField()
    field = serializers.CharField()
    mine = serializers.JSONField()
    script = serializers.JSONField()


class ImportReportSerializer(Body):
    added = serializers.IntegerField()
    changed = serializers.IntegerField(help_text="Restored scenes count too.")
    unchanged = serializers.IntegerField()
    omitted = serializers.IntegerField()
    warnings = NoticeSerializer(many=True)
    scenes = SceneChangesSerializer()
    conflicts = ClashSerializer(many=True)


class ResolveSerializer(Body):
    field = serializers.ChoiceField([*WRITTEN, CUT], help_text="A key of its `conflicts`.")
    keep = serializers.ChoiceField([keep.value for keep in Keep])
    revision = serializers.IntegerField(required=False, help_text="Refuse to overwrite a later edit.")
