from typing import Any

from rest_framework import serializers


class PromptQuerySerializer(serializers.Serializer[Any]):
    surface = serializers.CharField(
        required=False, help_text="Such as `still` or `video`. By default, its picture."
    )
    preset = serializers.UUIDField(required=False, help_text="By default, the series'.")


class PromptSerializer(serializers.Serializer[Any]):
    prompt = serializers.CharField()
    negative_prompt = serializers.CharField()
    tokens = serializers.IntegerField(help_text="An estimate of CLIP's count, which errs high.")
    token_budget = serializers.IntegerField(allow_null=True, help_text="The preset's.")
    warnings = serializers.ListField(child=serializers.CharField())
