"""What a preset holds, and the checks on it, whichever way it came in."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models

from media_jobs.backends import get_backend
from media_jobs.backends.comfyui.candidates import with_branches
from media_jobs.backends.comfyui.likeness import with_loras, with_references
from media_jobs.backends.comfyui.workflow import BadWorkflow, Workflow, parse_workflow
from media_jobs.common.text import UNSTORABLE
from media_jobs.models import PRICE_FIELDS, Preset
from storyboards.models.validators import validate_backend
from storyboards.records.validation import invalid_fields
from storyboards.rendering.options import RenderOptions

WORKFLOWS = ("workflow", "start_workflow")
#: Its columns.
EDITABLE = ("name", "backend", "model", *PRICE_FIELDS, *WORKFLOWS)
#: What `Preset.options` may hold: every render option that doesn't name a target's own pictures.
OPTIONS = (
    "width",
    "height",
    "aspect_ratio",
    "steps",
    "guidance",
    "strength",
    "count",
    "seed",
    "extra_style",
    "negative_prompt",
    "prompt",
    "token_budget",
)
#: Every job carries a copy.
WORKFLOW_BYTES = 256 * 1024


def values_of(preset: Preset) -> dict[str, Any]:
    columns = {name: getattr(preset, name) for name in EDITABLE}
    return columns | {name: preset.options.get(name) for name in OPTIONS}


def assign(preset: Preset, values: Mapping[str, Any]) -> None:
    """Set columns and options by name, or raise `Invalid`. A workflow may be bytes, text or a graph."""
    errors, options = {}, dict(preset.options)
    for name, value in values.items():
        try:
            if name in WORKFLOWS:
                setattr(preset, name, _workflow_text(name, value))
            elif name in EDITABLE:
                setattr(preset, name, _column(preset, name, value))
            elif name in OPTIONS:
                options[name] = _option(name, value)
            else:
                raise ValidationError("A preset has no such field.")
        except ValidationError as error:
            errors[name] = error.messages
    preset.options = {name: value for name, value in options.items() if value not in (None, "")}
    if errors := errors or _mismatches(preset):
        raise invalid_fields(errors)


def _column(preset: Preset, name: str, value: Any) -> Any:
    field = Preset._meta.get_field(name)
    assert isinstance(field, models.Field)
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValidationError("This holds a NUL character or half of a surrogate pair.")
        value = value.strip()
    if value in (None, ""):
        value = None if field.null else ""
    value = field.clean(str(value) if isinstance(value, float) else value, preset)
    if name == "backend":
        validate_backend(value)
    return value


def _option(name: str, value: Any) -> Any:
    """`RenderOptions` raises `Invalid` for a value that is out of range."""
    if value in (None, ""):
        return None
    try:
        return getattr(msgspec.convert({name: value}, RenderOptions), name)
    except msgspec.ValidationError:
        raise ValidationError("This is the wrong kind of value.") from None


def _workflow_text(name: str, value: Any) -> str:
    if value is None or value == "":
        return ""
    try:
        data = (
            value
            if isinstance(value, bytes)
            else (value if isinstance(value, str) else json.dumps(value)).encode()
        )
        if len(data) > WORKFLOW_BYTES:
            raise ValidationError(f"The workflow is larger than the limit of {WORKFLOW_BYTES // 1024} KB.")
        # Filling it in copies it, as a worker will.
        workflow = _parse(name, data)
        with_references(with_loras(workflow, ()), 0).fill({}, filename_prefix="")
        text = json.dumps(workflow.graph, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return text.encode().decode()
    except BadWorkflow as error:
        raise ValidationError(_sentence(error)) from None
    except (ValueError, RecursionError):
        raise ValidationError(
            "The workflow can't be sent to ComfyUI: it holds NaN or half of a surrogate pair, "
            "or is nested too deeply."
        ) from None


def _mismatches(preset: Preset) -> dict[str, list[str]]:
    """What would make every render on it fail, or leave its cost open."""
    errors = {}
    try:
        preset.clean()
    except ValidationError as error:
        errors = error.message_dict
    for name in WORKFLOWS:
        if not (text := getattr(preset, name)):
            continue
        workflow = _parse(name, text)
        if not get_backend(preset.backend).takes_workflow:
            errors[name] = [f"The {preset.backend} back end runs no workflows."]
        elif preset.model and "model" not in workflow.bindings:
            errors[name] = ["It marks no $model. Add that to its loader's title, or leave the model blank."]
        else:
            try:
                with_branches(workflow, preset.options.get("count", 1))
            except BadWorkflow as error:
                errors["count"] = [_sentence(error)]
    return errors


def _parse(name: str, data: str | bytes) -> Workflow:
    return parse_workflow(data, name="file", needs_start_image=name == "start_workflow")


def _sentence(error: BadWorkflow) -> str:
    clause = str(error)
    return f"{clause[0].upper()}{clause[1:]}."
