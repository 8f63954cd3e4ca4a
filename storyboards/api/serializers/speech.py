"""Spoken dialogue: what is asked for, and the voices."""

from typing import Any

from rest_framework import serializers

from storyboards.api.serializers.requests import BatchSerializer, RenderSerializer


class _SpeechOptions(serializers.Serializer[Any]):
    """Leaves out the fields that are about pictures."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        kept = ("backend", "model", "preset", "only", "within", "replace_chosen", "dry_run")
        return {name: field for name, field in super().get_fields().items() if name in kept}


class SpeakSerializer(_SpeechOptions, RenderSerializer):
    pass


class SpeakBatchSerializer(_SpeechOptions, BatchSerializer):
    pass


class VoicesSerializer(serializers.Serializer[Any]):
    backend = serializers.CharField(help_text="The back end that speaks, unless a request names another.")
    voices = serializers.ListField(child=serializers.CharField(), help_text="It may take other names too.")
    defaults = serializers.ListField(
        child=serializers.CharField(),
        help_text="A character with no `voice` has the one at its `voice_number`, counting round from 0.",
    )
