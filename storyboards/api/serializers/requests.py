"""The bodies of requests that are not plain edits, and their answers."""

from typing import Any

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.amounts import Amount, Currency
from storyboards.api.serializers.lists import BoundedList
from storyboards.api.serializers.records import (
    CoverSerializer,
    IssueSerializer,
    PageSerializer,
    PanelSerializer,
    SceneSerializer,
    ShotSerializer,
)
from storyboards.models import Role, Side
from storyboards.rendering.batches import Only
from storyboards.rendering.options import LENGTHS, RANGES
from storyboards.rendering.surfaces import SHOT_FRAME, SHOT_SPEECH, SURFACES

Body = serializers.Serializer[Any]


def _after(*, required: bool) -> serializers.UUIDField:
    return serializers.UUIDField(
        required=required, allow_null=True, write_only=True, help_text="The one to follow. Null is first."
    )


class NewIssueSerializer(IssueSerializer):
    series = serializers.UUIDField(source="series_id")


class NewSceneSerializer(SceneSerializer):
    after = _after(required=False)

    class Meta(SceneSerializer.Meta):
        fields = [*SceneSerializer.Meta.fields, "after"]


class NewShotSerializer(ShotSerializer):
    after = _after(required=False)

    class Meta(ShotSerializer.Meta):
        fields = [*ShotSerializer.Meta.fields, "after"]


class NewPageSerializer(PageSerializer):
    after = _after(required=False)

    class Meta(PageSerializer.Meta):
        fields = [*PageSerializer.Meta.fields, "after"]


class NewPanelSerializer(PanelSerializer):
    after = _after(required=False)

    class Meta(PanelSerializer.Meta):
        fields = [*PanelSerializer.Meta.fields, "after"]


class NewCoverSerializer(CoverSerializer):
    side = serializers.ChoiceField(Side.choices)


class NewMemberSerializer(Body):
    username = serializers.CharField()
    role = serializers.ChoiceField(Role.choices)
    only_new = serializers.BooleanField(default=False, help_text="Answer 409 if they are a member already.")


class ListFilterSerializer(Body):
    deleted = serializers.BooleanField(default=False, help_text="List the deleted ones instead.")


class IssueFilterSerializer(ListFilterSerializer):
    series = serializers.UUIDField(required=False)


class MoveSerializer(Body):
    after = _after(required=True)


class MoveShotSerializer(MoveSerializer):
    scene = serializers.UUIDField(source="into", required=False, help_text="By default, that of `after`.")


class MovePanelSerializer(MoveSerializer):
    page = serializers.UUIDField(source="into", required=False, help_text="By default, that of `after`.")


def _whole(name: str) -> serializers.IntegerField:
    low, high = RANGES[name]
    return serializers.IntegerField(required=False, allow_null=True, min_value=int(low), max_value=int(high))


def _real(name: str, help_text: str = "") -> serializers.FloatField:
    low, high = RANGES[name]
    return serializers.FloatField(
        required=False, allow_null=True, min_value=low, max_value=high, help_text=help_text
    )


def _text(name: str, help_text: str = "") -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=LENGTHS[name], help_text=help_text
    )


class RenderSerializer(Body):
    preset = serializers.UUIDField(required=False, allow_null=True, help_text="By default, the series'.")
    backend = _text("backend", "By default, the preset's, the series' back end, or else the server's.")
    model = _text("model")
    seed = _whole("seed")
    width = _whole("width")
    height = _whole("height")
    aspect_ratio = serializers.CharField(required=False, allow_blank=True, help_text="Such as 16:9.")
    steps = _whole("steps")
    guidance = _real("guidance")
    strength = _real("strength", "How far it may stray from its start image.")
    prompt = _text("prompt", "Replaces the composed prompt.")
    negative_prompt = _text("negative_prompt")
    extra_style = _text("extra_style")
    count = _whole("count")
    token_budget = _whole("token_budget")
    start_take = serializers.UUIDField(
        required=False, allow_null=True, help_text="A picture of the same series to start from."
    )


class SheetSerializer(RenderSerializer):
    description = serializers.CharField(
        default="", allow_blank=True, max_length=limits.TEXT_LENGTH, help_text="In place of the usual views."
    )


class SlotRenderSerializer(RenderSerializer):
    from_proof = serializers.BooleanField(required=False, help_text="Start a final from its proof.")


class PrintRenderSerializer(SlotRenderSerializer):
    variant = serializers.ChoiceField(["proof", "final"], default="proof")


class BatchSerializer(RenderSerializer):
    only = serializers.ChoiceField(
        [only.value for only in Only], default=Only.NEEDED, help_text="`needed` is missing or stale."
    )
    surface = serializers.ChoiceField(
        [role for role, each in SURFACES.items() if each.model.stage and each is not SHOT_SPEECH],
        default=SHOT_FRAME.role,
    )
    within = BoundedList(
        child=serializers.UUIDField(),
        max_length=limits.IDS_PER_BATCH,
        required=False,
        help_text="Only these scenes, pages or targets.",
    )
    from_proof = serializers.BooleanField(required=False, help_text="Start finals from their proofs.")
    replace_chosen = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Also render what would be `kept`, bar the approved. By default `all` and `retake` do.",
    )
    dry_run = serializers.BooleanField(default=False, help_text="Give the figures, and queue nothing.")


class FinaliseSerializer(BatchSerializer):
    only = serializers.ChoiceField(
        [only.value for only in Only],
        default=Only.NEEDED,
        help_text="`all` takes every picture. Otherwise, those that were uploaded, picked or approved.",
    )
    replace_chosen = serializers.BooleanField(default=False, help_text="Also replace approved takes.")
    start_take = from_proof = None  # type: ignore[assignment]


class SkippedSerializer(Body):
    id = serializers.UUIDField()
    code = serializers.CharField()
    error = serializers.CharField()


class BatchResultSerializer(Body):
    batch = serializers.UUIDField(allow_null=True, help_text="Null for a dry run.")
    queued = serializers.IntegerField()
    kept = serializers.IntegerField(help_text="Uploaded, picked or approved takes that were left alone.")
    kept_ids = serializers.ListField(child=serializers.UUIDField(), help_text="Their targets.")
    approved = serializers.IntegerField(help_text="Those of `kept` that are approved.")
    approved_ids = serializers.ListField(child=serializers.UUIDField())
    reused = serializers.IntegerField(help_text="Targets that got a matching earlier take, and no render.")
    seconds = serializers.FloatField(allow_null=True, help_text="Null until such a render has been timed.")
    cost = Amount(help_text="What its jobs reserve. Work with no price counts as nothing.")
    currency = Currency()
    skipped = SkippedSerializer(many=True)


class CanceledSerializer(Body):
    canceled = serializers.IntegerField()


class RenumberedSerializer(Body):
    changed = serializers.IntegerField()


class UploadSerializer(Body):
    file = serializers.FileField(allow_empty_file=True)


class TextUploadSerializer(UploadSerializer):
    encoding = serializers.CharField(
        default="", allow_blank=True, max_length=40, help_text="Such as Windows-1250. Detected if left out."
    )


class NoticeSerializer(Body):
    line = serializers.IntegerField()
    message = serializers.CharField()
    place = serializers.CharField(help_text="Such as `page 3` or `row 7`. Blank for a text script.")


class ComicUploadSerializer(TextUploadSerializer):
    replace = serializers.BooleanField(default=False, help_text="Delete the pages that the issue has.")


class ComicReportSerializer(Body):
    pages = serializers.IntegerField()
    panels = serializers.IntegerField()
    warnings = NoticeSerializer(many=True)
