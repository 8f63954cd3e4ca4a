"""Series, and all that they hold."""

from typing import Any

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.jobs import SlotSerializer
from storyboards.models import (
    Character,
    Cover,
    Issue,
    Member,
    Page,
    Panel,
    Place,
    Scene,
    Season,
    Series,
    Shot,
    Side,
)

_COMMON = ["id", "revision", "deleted_at"]
_SCRIPTED = ["position", "omitted", "conflicts"]


class RecordSerializer(serializers.ModelSerializer[Any]):
    revision = serializers.IntegerField(
        required=False, min_value=1, help_text="In a PATCH: the one you saw. A later one gives 409."
    )

    def get_validators(self) -> list[Any]:
        return []  # Uniqueness can only be checked under a lock, so the services do it.


def _parent(name: str, *, allow_null: bool = False) -> serializers.UUIDField:
    return serializers.UUIDField(source=f"{name}_id", read_only=True, allow_null=allow_null)


def _link(name: str) -> serializers.UUIDField:
    return serializers.UUIDField(source=f"{name}_id", required=False, allow_null=True)


class SpeechSerializer(serializers.Serializer[Any]):
    character = serializers.CharField(required=False, allow_blank=True, max_length=limits.LINE_LENGTH)
    line = serializers.CharField(allow_blank=True, max_length=limits.TEXT_LENGTH)
    manner = serializers.CharField(required=False, allow_blank=True, max_length=limits.LINE_LENGTH)


class SeriesSerializer(RecordSerializer):
    class Meta:
        model = Series
        fields = [*_COMMON, *Series.editable]


class SeasonSerializer(RecordSerializer):
    series = _parent("series")

    class Meta:
        model = Season
        fields = [*_COMMON, "series", *Season.editable]
        extra_kwargs = {"number": {"required": False}}


class IssueSerializer(RecordSerializer):
    series = _parent("series")
    season = _link("season")

    class Meta:
        model = Issue
        fields = [*_COMMON, "series", *Issue.editable]
        extra_kwargs = {"number": {"required": False}}


class CharacterSerializer(RecordSerializer):
    series = _parent("series")

    class Meta:
        model = Character
        fields = [*_COMMON, "series", *Character.editable]


class PlaceSerializer(RecordSerializer):
    series = _parent("series")

    class Meta:
        model = Place
        fields = [*_COMMON, "series", *Place.editable]


class ShotSerializer(RecordSerializer):
    scene = _parent("scene")
    continues = _link("continues")
    dialogue = serializers.ListField(child=SpeechSerializer(), required=False)
    start_frame = SlotSerializer(read_only=True)

    class Meta:
        model = Shot
        fields = [*_COMMON, "scene", *_SCRIPTED, *Shot.editable, "start_frame"]
        extra_kwargs = {"label": {"required": False}, "duration_frames": {"required": False}}


class SceneSerializer(RecordSerializer):
    issue = _parent("issue")
    video = SlotSerializer(read_only=True)
    still = SlotSerializer(read_only=True)
    shots = ShotSerializer(source="live_shots", many=True, read_only=True)

    class Meta:
        model = Scene
        fields = [*_COMMON, "issue", *_SCRIPTED, *Scene.editable, "video", "still", "shots"]
        extra_kwargs = {"label": {"required": False}}


class PanelSerializer(RecordSerializer):
    page = _parent("page")
    dialogue = serializers.ListField(child=SpeechSerializer(), required=False)
    still = SlotSerializer(read_only=True)

    class Meta:
        model = Panel
        fields = [*_COMMON, "page", "position", *Panel.editable, "still"]


class PageSerializer(RecordSerializer):
    issue = _parent("issue")
    proof = SlotSerializer(read_only=True)
    final = SlotSerializer(read_only=True)
    panels = PanelSerializer(source="live_panels", many=True, read_only=True)

    class Meta:
        model = Page
        fields = [*_COMMON, "issue", "position", *Page.editable, "proof", "final", "panels"]


class CoverSerializer(RecordSerializer):
    issue = _parent("issue", allow_null=True)
    season = _parent("season", allow_null=True)
    side = serializers.ChoiceField(Side.choices, read_only=True)
    proof = SlotSerializer(read_only=True)
    final = SlotSerializer(read_only=True)

    class Meta:
        model = Cover
        fields = [*_COMMON, "issue", "season", "side", *Cover.editable, "proof", "final"]


class MemberSerializer(serializers.ModelSerializer[Member]):
    series = _parent("series")
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ["id", "series", "username", "role"]
