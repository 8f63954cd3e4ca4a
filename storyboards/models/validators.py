"""Checks on single fields."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError

from storyboards import limits

_NTSC_RATES = {"23.976": "24000/1001", "23.98": "24000/1001", "29.97": "30000/1001", "59.94": "60000/1001"}


def parse_frame_rate(text: str) -> Fraction:
    """Reads 24, 24000/1001, or the usual short name of such a rate, 23.976."""
    text = _NTSC_RATES.get(text.strip(), text.strip())
    if re.fullmatch(r"[0-9]{1,6}(/[1-9][0-9]{0,3}|\.[0-9]{1,3})?", text) and 1 <= Fraction(text) <= 120:
        return Fraction(text)
    raise ValidationError("Give a frame rate from 1 to 120, such as 24, 23.976 or 30000/1001.")


@lru_cache(maxsize=64)
def parse_aspect_ratio(text: str) -> float:
    """Reads 16:9 or 2.39:1, and returns width over height."""
    side = r"([0-9]{1,4}(?:\.[0-9]{1,3})?)"
    if match := re.fullmatch(f"{side}:{side}", text.strip()):
        width, height = map(float, match.groups())
        if height and 0.25 <= width / height <= 4:
            return width / height
    raise ValidationError("Give a shape between 1:4 and 4:1, such as 16:9 or 2.39:1.")


def validate_frame_rate(text: str) -> None:
    parse_frame_rate(text)


def validate_aspect_ratio(text: str) -> None:
    parse_aspect_ratio(text)


def validate_backend(name: str) -> None:
    if name not in settings.SHOTLOCK_BACKENDS:
        raise ValidationError(f"Choose one of these back ends: {', '.join(settings.SHOTLOCK_BACKENDS)}.")


def validate_lora(name: str) -> None:
    """Generators look for it in a folder of their own, which it must not lead out of."""
    parts = re.split(r"[/\\]", name)
    if not name.isprintable() or ":" in name or {"", ".."} & set(parts):
        raise ValidationError("Give a file's name within the LoRA folder, such as cast/will.safetensors.")


def validate_number(value: float) -> None:
    if math.isnan(value):
        raise ValidationError("Give a number.")


TEMPLATE_FIELDS = ("style", "framing", "people", "action", "pose", "place", "props")
TEMPLATE_FIELD = re.compile(rf"\{{({'|'.join(TEMPLATE_FIELDS)})\}}")


def validate_template(text: str) -> None:
    used = TEMPLATE_FIELD.findall(text)
    if stray := re.search(r"\{[^{}]{0,40}\}+|[{}]", TEMPLATE_FIELD.sub("", text)):
        fields = ", ".join(f"{{{name}}}" for name in TEMPLATE_FIELDS)
        raise ValidationError(f"“{stray[0]}” is not a field. The fields are {fields}.")
    if len(used) > len(set(used)):
        raise ValidationError("Use each field at most once.")
    if text.strip() and "action" not in used:
        raise ValidationError("A template needs {action}, or every shot would look alike.")


def validate_dialogue(value: Any) -> None:
    if not isinstance(value, list) or not all(map(_is_speech, value)):
        raise ValidationError(
            'Give a list of {"character", "line", "manner"}, all text and within the limits. '
            "Only the line is required."
        )


_SPEECH = {"character": limits.LINE_LENGTH, "line": limits.TEXT_LENGTH, "manner": limits.LINE_LENGTH}


def _is_speech(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "line" in value
        and all(
            key in _SPEECH and isinstance(text, str) and len(text) <= _SPEECH[key]
            for key, text in value.items()
        )
    )
