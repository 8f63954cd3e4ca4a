"""Series, and all that they hold."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from rest_framework import serializers

from media_jobs.models import Slot
from storyboards import limits
from storyboards.api.serializers.jobs import SlotSerializer
from storyboards.api.serializers.lists import RecordList
from storyboards.models import (
    Character,
    Costume,
    Cover,
    Issue,
    Member,
    Page,
    Panel,
    Peopled,
    Place,
    Prop,
    Record,
    Reference,
    Scene,
    Season,
    Series,
    Shot,
    Side,
)
from storyboards.rendering.surfaces import surfaces_of


def _fields(model: type[Record]) -> list[str]:
    slots = (surface.field for surface in surfaces_of(model))
    own = [*model.read_only, *model.editable, *(["character_ids"] if issubclass(model, Peopled) else [])]
    return ["id", "revision", "deleted_at", *model.holders, *own, *slots]


class RecordSerializer(serializers.ModelSerializer[Any]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        ArrayField: RecordList,
    }

    revision = serializers.IntegerField(
        required=False, min_value=1, help_text="In a PATCH: the one you saw. A later one gives 409."
    )

    def build_relational_field(self, field_name: str, relation_info: Any) -> tuple[Any, dict[str, Any]]:
        """A slot is shown whole, and a holder by its id."""
        if relation_info.related_model is Slot:
            return SlotSerializer, {"read_only": True}
        nullable = relation_info.model_field.null
        return serializers.UUIDField, {
            "source": f"{field_name}_id",
            "read_only": True,
            "allow_null": nullable,
        }

    def get_validators(self) -> list[Any]:
        return []  # Uniqueness can only be checked under a lock, so the services do it.


def _link(name: str) -> serializers.UUIDField:
    return serializers.UUIDField(source=f"{name}_id", required=False, allow_null=True)


class SpeechSerializer(serializers.Serializer[Any]):
    character = serializers.CharField(required=False, allow_blank=True, max_length=limits.LINE_LENGTH)
    line = serializers.CharField(allow_blank=True, max_length=limits.TEXT_LENGTH)
    manner = serializers.CharField(required=False, allow_blank=True, max_length=limits.LINE_LENGTH)


class SeriesSerializer(RecordSerializer):
    rough_preset = _link("rough_preset")
    final_preset = _link("final_preset")

    class Meta:
        model = Series
        fields = _fields(Series)


class SeasonSerializer(RecordSerializer):
    class Meta:
        model = Season
        fields = _fields(Season)
        extra_kwargs = {"number": {"required": False}}


class IssueSerializer(RecordSerializer):
    season = _link("season")

    class Meta:
        model = Issue
        fields = _fields(Issue)
        extra_kwargs = {"number": {"required": False}}


class CharacterSerializer(RecordSerializer):
    class Meta:
        model = Character
        fields = _fields(Character)


class PlaceSerializer(RecordSerializer):
    class Meta:
        model = Place
        fields = _fields(Place)


class PropSerializer(RecordSerializer):
    class Meta:
        model = Prop
        fields = _fields(Prop)


class CostumeSerializer(RecordSerializer):
    class Meta:
        model = Costume
        fields = _fields(Costume)


class ReferenceSerializer(RecordSerializer):
    class Meta:
        model = Reference
        fields = _fields(Reference)


class ShotSerializer(RecordSerializer):
    continues = _link("continues")
    dialogue = RecordList(child=SpeechSerializer(), required=False)

    class Meta:
        model = Shot
        fields = _fields(Shot)
        extra_kwargs = {"label": {"required": False}, "duration_frames": {"required": False}}


class SceneSerializer(RecordSerializer):
    shots = ShotSerializer(source="live_shots", many=True, read_only=True)

    class Meta:
        model = Scene
        fields = [*_fields(Scene), "shots"]
        extra_kwargs = {"label": {"required": False}}


class PanelSerializer(RecordSerializer):
    dialogue = RecordList(child=SpeechSerializer(), required=False)

    class Meta:
        model = Panel
        fields = _fields(Panel)


class PageSerializer(RecordSerializer):
    panels = PanelSerializer(source="live_panels", many=True, read_only=True)

    class Meta:
        model = Page
        fields = [*_fields(Page), "panels"]


class CoverSerializer(RecordSerializer):
    side = serializers.ChoiceField(Side.choices, read_only=True)

    class Meta:
        model = Cover
        fields = _fields(Cover)


class MemberSerializer(serializers.ModelSerializer[Member]):
    series = serializers.UUIDField(source="series_id", read_only=True)
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ["id", "series", "username", "role"]
