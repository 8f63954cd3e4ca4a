from typing import Any

from django.core.files.uploadedfile import UploadedFile
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from media_jobs.models import Preset
from storyboards.api.serializers.requests import RenderSerializer
from storyboards.rendering.preset_fields import EDITABLE, OPTIONS, WORKFLOW_BYTES, WORKFLOWS

#: Whatever a preset holds beyond these is about money, which a viewer is not shown.
_FOR_VIEWERS = {"id", "name", "backend", "model", "has_workflow", "has_start_workflow", *OPTIONS}


@extend_schema_field(OpenApiTypes.ANY)
class WorkflowField(serializers.Field[Any, Any, Any, Any]):
    def __init__(self, purpose: str) -> None:
        help_text = f"For renders from {purpose}: ComfyUI's API export, as an object, its text or a file."
        super().__init__(required=False, allow_null=True, write_only=True, help_text=help_text)

    def to_internal_value(self, data: Any) -> Any:
        return data.read(WORKFLOW_BYTES + 1) if isinstance(data, UploadedFile) else data


class PresetSerializer(serializers.ModelSerializer[Preset]):
    """A named way to render. Someone who is only a viewer gets no price."""

    workflow = WorkflowField("text alone")
    start_workflow = WorkflowField("a start picture")
    has_workflow = serializers.SerializerMethodField()
    has_start_workflow = serializers.SerializerMethodField()

    class Meta:
        model = Preset
        fields = ["id", *EDITABLE, *(f"has_{name}" for name in WORKFLOWS)]

    def get_fields(self) -> dict[str, Any]:
        options = RenderSerializer().get_fields()
        for name in OPTIONS:
            options[name].allow_null = True
        return super().get_fields() | {name: options[name] for name in OPTIONS}

    def to_representation(self, instance: Preset) -> dict[str, Any]:
        shown = super().to_representation(instance) | {name: instance.options.get(name) for name in OPTIONS}
        hides_money = not self.context.get("sees_prices")
        return {name: value for name, value in shown.items() if name in _FOR_VIEWERS or not hides_money}

    def get_has_workflow(self, preset: Preset) -> bool:
        return bool(preset.workflow)

    def get_has_start_workflow(self, preset: Preset) -> bool:
        return bool(preset.start_workflow)
