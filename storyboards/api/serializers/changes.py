"""The change feed. Its answer is only described here: a board is too many rows to put through fields."""

from rest_framework import serializers

from storyboards.api.serializers.requests import Body
from storyboards.feed.changes import Check


class ChangesQuerySerializer(Body):
    since = serializers.CharField(
        default="", allow_blank=True, help_text="The last `cursor`. Without it, the answer is everything."
    )
    check = serializers.ChoiceField(
        [check.value for check in Check], default=Check.CHANGED, help_text="Which takes `stale` covers."
    )


class ChangesSerializer(Body):
    cursor = serializers.CharField()
    whole = serializers.BooleanField(help_text="This is everything, so forget what you had.")
    role = serializers.CharField(help_text="Your role in the series.")
    records = serializers.ListField(
        child=serializers.DictField(), help_text="Each has its `type`, its fields, and its slots' ids."
    )
    slots = serializers.ListField(
        child=serializers.DictField(), help_text="{id, target, role, take, chosen, pinned, final, job}"
    )
    stale = serializers.DictField(child=serializers.BooleanField(), help_text="By slot id.")
    reviews = serializers.DictField(
        child=serializers.DictField(), help_text="By slot id, as far as `stale` goes: {state, by, at, take}"
    )
    comments = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="Open threads by target id, for each target whose comments have changed.",
    )
    emptied = serializers.ListField(
        child=serializers.UUIDField(),
        allow_null=True,
        help_text="Scenes that have lost all their shots. Null: as before.",
    )
