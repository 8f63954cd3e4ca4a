"""What a person can ask of a render, beyond what its target says."""

from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import ValidationError

from media_jobs.backends.orders import Value
from media_jobs.common.text import UNSTORABLE
from storyboards.models.validators import parse_aspect_ratio
from storyboards.records.validation import invalid_fields

RANGES: dict[str, tuple[float, float]] = {
    "seed": (0, 2**32 - 1),
    "width": (64, 4096),
    "height": (64, 4096),
    "steps": (1, 200),
    "guidance": (0, 30),
    "strength": (0, 1),
    "count": (1, 8),
    "token_budget": (20, 10_000),
}
LENGTHS = {
    "backend": 64,
    "model": 200,
    "prompt": 100_000,
    "negative_prompt": 8000,
    "extra_style": 8000,
    "note": 8000,
}


class RenderOptions(Value, frozen=True):
    """All optional. None of them is part of the fingerprint, so none makes a take stale."""

    backend: str = ""
    model: str = ""
    seed: int | None = None
    width: int | None = None
    height: int | None = None
    aspect_ratio: str = ""
    steps: int | None = None
    guidance: float | None = None
    #: Replaces the composed prompt.
    prompt: str = ""
    negative_prompt: str = ""
    extra_style: str = ""
    #: For a final: start from the proof.
    from_proof: bool = False
    #: Start from the take in this slot. The caller answers for the user's access to it.
    start_from: UUID | None = None
    strength: float | None = None
    #: Make this take of the same slot again, from all that went into it. Only `seed` applies beside it.
    repeat: UUID | None = None
    #: In place of the series' preset. The other options go before the preset's.
    preset: UUID | None = None
    #: How many candidates to make. Only for pictures.
    count: int | None = None
    #: Start from this picture, which may be any take of the same series.
    start_take: UUID | None = None
    #: Finalise `start_take`, or else the current take: render from it on the final preset, as chosen.
    final: bool = False
    #: A reviewer's words, which follow the prompt.
    note: str = ""
    #: The least important parts of the composed prompt are left out until it has no more tokens than this.
    token_budget: int | None = None

    def __post_init__(self) -> None:
        errors = {}
        for name, (low, high) in RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                errors[name] = [f"Give a number from {low} to {high}."]
        for name, length in LENGTHS.items():
            if len(text := getattr(self, name)) > length or UNSTORABLE.search(text):
                errors[name] = [f"Give plain text of at most {length:,} characters."]
        try:
            if self.aspect_ratio:
                parse_aspect_ratio(self.aspect_ratio)
        except ValidationError as error:
            errors["aspect_ratio"] = error.messages
        if (self.start_take or self.final) and (self.start_from or self.from_proof):
            errors["start_take"] = ["A render has one start image, so leave out from_proof and start_from."]
        if errors:
            raise invalid_fields(errors)

    def as_json(self) -> dict[str, Any]:
        """Only those that were given."""
        given: dict[str, Any] = msgspec.to_builtins(self)
        return given


NO_OPTIONS = RenderOptions()
