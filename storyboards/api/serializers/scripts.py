"""A script's upload, the report on it, and the settling of a conflict."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.lists import JSONMap
from storyboards.api.serializers.requests import Body, NoticeSerializer, TextUploadSerializer
from storyboards.drawings.report import Outcome
from storyboards.importers.kinds import ScriptKind
from storyboards.importers.lists.columns import FIELDS
from storyboards.revisions.board import CUT, LISTED, STATED
from storyboards.revisions.conflicts import Keep
from storyboards.revisions.merging import WRITTEN
from storyboards.revisions.wording import Mark


class ScriptUploadSerializer(TextUploadSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and store nothing.")
    matches = JSONMap(
        most=limits.SCENES_PER_ISSUE,
        required=False,
        help_text='Corrections, as {"12": "scene id", "13": null}. A key is the `index` of a scene in the '
        "report, and null means that it is new.",
    )
    preview = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=64,
        help_text="From a dry run's report. If the draft would do anything else by now, the answer is 409.",
    )
    thumbnails = serializers.BooleanField(default=False, help_text="In a dry run of drawings, show each.")
    columns = JSONMap(
        most=limits.LIST_COLUMNS,
        required=False,
        help_text='For a shot list, corrections as {"Framing": "size", "D": null}. '
        "A key is a column's name or letter, and null leaves it out.",
    )
    sheet = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=200,
        help_text="The only sheet to read.",
    )
    header = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, help_text="The row of a list's header, or 0 for none."
    )

    def validate_columns(self, value: Any) -> dict[str, str | None]:
        if not isinstance(value, dict) or not all(name in (None, *FIELDS) for name in value.values()):
            raise serializers.ValidationError(f"Map each column to null, or to one of: {', '.join(FIELDS)}.")
        return value

    def validate_matches(self, value: Any) -> dict[int, UUID | None]:
        try:
            return {int(index): None if key is None else UUID(key) for index, key in value.items()}
        except (AttributeError, TypeError, ValueError):
            raise serializers.ValidationError("Map each scene's index to a scene id, or to null.") from None


class ScriptKindSerializer(Body):
    kind = serializers.ChoiceField([kind.value for kind in ScriptKind])


class SpanSerializer(Body):
    mark = serializers.ChoiceField([mark.value for mark in Mark])
    text = serializers.CharField()


class TextChangeSerializer(Body):
    kind = serializers.CharField(help_text="scene or shot.")
    label = serializers.CharField()  # type: ignore[assignment]
    field = serializers.CharField()
    before = serializers.CharField(allow_null=True, help_text="Null for a shot that is added or restored.")
    after = serializers.CharField(allow_null=True, help_text="Null for a shot that is omitted.")
    spans = SpanSerializer(many=True, help_text="The two texts, compared word by word.")


class WorkSerializer(Body):
    kind = serializers.CharField(help_text="scene or shot.")
    id = serializers.UUIDField()
    label = serializers.CharField()  # type: ignore[assignment]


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
    texts = TextChangeSerializer(many=True)
    work = WorkSerializer(many=True, help_text="For an omitted scene, what artists have worked on.")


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
    source = serializers.CharField(help_text="What brought that value: script, list or drawings.")  # type: ignore[assignment]


class PlacementSerializer(Body):
    name = serializers.CharField(help_text="Of a picture file, or of a Storyboarder board.")
    index = serializers.IntegerField(help_text="Of its folder or scene, for `matches`.")
    slugline = serializers.CharField()
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    shot = serializers.UUIDField(allow_null=True, help_text="Null for a shot that a preview would add.")
    label = serializers.CharField()  # type: ignore[assignment]
    thumbnail = serializers.CharField(help_text="A JPEG in base64, for a new picture, given `thumbnails`.")


class ColumnSerializer(Body):
    sheet = serializers.CharField()
    letter = serializers.CharField()
    name = serializers.CharField()
    field = serializers.CharField(help_text="What it was read as. Blank if it was left out.")
    samples = serializers.ListField(child=serializers.CharField(), help_text="Its first few cells.")


class ImportReportSerializer(Body):
    added = serializers.IntegerField()
    changed = serializers.IntegerField(help_text="Restored scenes count too.")
    unchanged = serializers.IntegerField()
    omitted = serializers.IntegerField()
    warnings = NoticeSerializer(many=True)
    scenes = SceneChangesSerializer()
    conflicts = ClashSerializer(many=True)
    drawings = PlacementSerializer(many=True, required=False, help_text="Only for drawings and projects.")
    preview = serializers.CharField(help_text="Send it back to apply this report and no other.")
    columns = ColumnSerializer(many=True, help_text="Empty unless the file is a shot list.")
    sheets = serializers.ListField(child=serializers.CharField(), help_text="Those of a workbook.")


class ResolveSerializer(Body):
    field = serializers.ChoiceField(
        [*WRITTEN, CUT, *STATED, *LISTED, "size", "characters", "duration_frames"],
        help_text="A key of its `conflicts`.",
    )
    keep = serializers.ChoiceField([keep.value for keep in Keep])
    revision = serializers.IntegerField(required=False, help_text="Refuse to overwrite or omit a later edit.")
