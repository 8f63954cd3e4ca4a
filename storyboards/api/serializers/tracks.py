"""Tracks."""

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.jobs import TakeSerializer
from storyboards.api.serializers.records import RecordSerializer
from storyboards.api.serializers.requests import UploadSerializer
from storyboards.models import Track


class TrackSerializer(RecordSerializer):
    shot = serializers.UUIDField(
        source="shot_id", required=False, allow_null=True, help_text="Where it starts. Null is the top."
    )
    take = serializers.UUIDField(source="audio.take_id", read_only=True)
    seconds = serializers.FloatField(source="audio.take.seconds", read_only=True)
    url = serializers.SerializerMethodField()
    waveform_url = serializers.SerializerMethodField()

    class Meta:
        model = Track
        fields = [
            *("id", "revision", "deleted_at", "issue", *Track.editable),
            *("take", "seconds", "url", "waveform_url"),
        ]

    def get_url(self, track: Track) -> str:
        assert track.audio.take is not None
        return TakeSerializer(context=self.context).get_url(track.audio.take)

    def get_waveform_url(self, track: Track) -> str | None:
        assert track.audio.take is not None
        return TakeSerializer(context=self.context).get_waveform_url(track.audio.take)


class NewTrackSerializer(UploadSerializer):
    name = serializers.CharField(
        required=False, allow_blank=True, max_length=limits.LINE_LENGTH, help_text="Default: the file's name."
    )
    shot = serializers.UUIDField(required=False, allow_null=True, help_text="Default: the top of the issue.")
    offset_frames = serializers.IntegerField(
        required=False, min_value=0, max_value=limits.TRACK_OFFSET_FRAMES
    )
    gain = serializers.FloatField(required=False, min_value=0, max_value=limits.TRACK_GAIN)
