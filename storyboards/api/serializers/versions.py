"""Versions and their comparison. Contents and comparisons go out through msgspec, as described here."""

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.requests import Body
from storyboards.api.serializers.scripts import SpanSerializer


class VersionSerializer(Body):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=limits.VERSION_NAME_LENGTH)
    issue = serializers.UUIDField(source="issue_id", read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    created_by = serializers.CharField(read_only=True, help_text="Blank for a command.")


class FrozenTakeSerializer(Body):
    id = serializers.UUIDField()
    content_type = serializers.CharField()
    width = serializers.IntegerField(allow_null=True)
    height = serializers.IntegerField(allow_null=True)
    stale = serializers.BooleanField(help_text="What it was made from had changed by then.")
    is_animatic = serializers.BooleanField()
    seconds = serializers.FloatField(allow_null=True, help_text="How long it is, if it is audio.")
    lines = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField()),
        help_text="For a generated reading: [start, end] of each line, in seconds.",
    )


class FrozenTrackSerializer(Body):
    id = serializers.UUIDField()
    name = serializers.CharField()
    take = FrozenTakeSerializer()
    shot = serializers.UUIDField(allow_null=True, help_text="If the version lacks it, the track is silent.")
    offset_frames = serializers.IntegerField()
    gain = serializers.FloatField()


class FrozenPartSerializer(Body):
    id = serializers.UUIDField()
    kind = serializers.CharField(help_text="scene, shot, page, panel or cover.")
    label = serializers.CharField(help_text="Its label or number, or a cover's side.")  # type: ignore[assignment]
    seen = serializers.DictField(
        help_text="Its text and length, as an approval covers them. Blanks are absent."
    )
    takes = serializers.DictField(child=FrozenTakeSerializer(), help_text="By slot, such as start_frame.")
    parts = serializers.ListField(child=serializers.DictField(), help_text="Empty.")
    borrows_description = serializers.BooleanField(help_text="A shot's description is its scene's.")
    is_scripted = serializers.BooleanField(help_text="A scene came from a script.")
    is_left_out = serializers.BooleanField(help_text="A scene has lost all its shots, and doesn't play.")
    notes = serializers.CharField(help_text="A shot's crew notes.")


class FrozenSerializer(FrozenPartSerializer):
    parts = FrozenPartSerializer(many=True, help_text="Its shots or panels.")  # type: ignore[assignment]


class VersionContentSerializer(Body):
    format = serializers.IntegerField()
    issue = serializers.UUIDField()
    title = serializers.CharField()
    number = serializers.IntegerField()
    volume = serializers.IntegerField(allow_null=True)
    series = serializers.CharField()
    author = serializers.CharField()
    logline = serializers.CharField()
    frame_rate = serializers.CharField()
    aspect_ratio = serializers.CharField()
    scenes = FrozenSerializer(many=True)
    pages = FrozenSerializer(many=True)
    covers = FrozenSerializer(many=True)
    tracks = FrozenTrackSerializer(many=True)


class PlacedSoundSerializer(Body):
    url = serializers.CharField()
    kind = serializers.CharField(help_text="dialogue or track.")
    start = serializers.FloatField(help_text="In seconds from the first frame.")
    seconds = serializers.FloatField(help_text="For how long it is heard. The last frame cuts it off.")
    gain = serializers.FloatField()


class VersionSoundsSerializer(Body):
    sounds = PlacedSoundSerializer(many=True)


class ComparedWithSerializer(Body):
    to = serializers.UUIDField(required=False, help_text="Another version. Without it, the board now.")


class ComparedSideSerializer(Body):
    label = serializers.CharField()  # type: ignore[assignment]
    position = serializers.IntegerField()
    holder = serializers.UUIDField(allow_null=True, help_text="Its scene or page.")
    place = serializers.CharField(help_text='Such as "Scene 12, after shot 12A".')
    picture = FrozenTakeSerializer(allow_null=True)
    text = serializers.CharField()


class FieldChangeSerializer(Body):
    field = serializers.CharField(help_text="For a take, its slot.")
    name = serializers.CharField(help_text="What people call the field.")
    before = serializers.JSONField(allow_null=True, help_text="Null if blank. For a take, its id.")
    after = serializers.JSONField(allow_null=True)
    is_take = serializers.BooleanField()
    spans = SpanSerializer(many=True, help_text="The two values, compared word by word.")


class DifferenceSerializer(Body):
    id = serializers.UUIDField()
    title = serializers.CharField()
    before = ComparedSideSerializer(allow_null=True)
    after = ComparedSideSerializer(allow_null=True)
    changes = FieldChangeSerializer(many=True, help_text="Filled in under `changed`.")
    with_holder = serializers.BooleanField(help_text="It moved only because its scene or page did.")


class DifferencesSerializer(Body):
    added = DifferenceSerializer(many=True)
    removed = DifferenceSerializer(many=True)
    moved = DifferenceSerializer(many=True)
    changed = DifferenceSerializer(many=True)
    renumbered = DifferenceSerializer(many=True)


class ComparedVersionSerializer(Body):
    id = serializers.UUIDField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()


class ComparisonSerializer(DifferencesSerializer):
    """Its own lists are of shots."""

    scenes = DifferencesSerializer()
    pages = DifferencesSerializer()
    panels = DifferencesSerializer()
    covers = DifferencesSerializer()
    issue = FieldChangeSerializer(many=True, help_text="Its title, frame rate, shape and tracks.")
    version = ComparedVersionSerializer()
    to = ComparedVersionSerializer(allow_null=True)
