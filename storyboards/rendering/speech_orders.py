"""The order for a shot's reading."""

import msgspec

from media_jobs.backends.base import Backend
from media_jobs.backends.orders import Dialogue, Line, Medium, Order
from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.prompts.briefs import Brief, NothingToRender
from storyboards.records.validation import invalid_fields
from storyboards.rendering.options import RenderOptions

_APPLICABLE = {"backend", "model", "preset", "repeat", "seed"}


def check_speech_options(options: RenderOptions) -> None:
    if others := sorted(options.as_json().keys() - _APPLICABLE):
        raise invalid_fields({name: ["This doesn't apply to speech."] for name in others})


def speech_order(brief: Brief, backend: Backend, *, model: str, seed: int) -> Order:
    """Every line of it names its voice."""
    assert isinstance(brief.layout, Dialogue)
    if not brief.prompt:
        raise NothingToRender("The shot has no dialogue to speak.", code="PIPELINE_SHOT_NO_DIALOGUE")
    if (length := sum(len(line.text) for line in brief.layout.lines)) > limits.SPOKEN_LENGTH:
        raise Invalid(
            f"The shot has {length:,} characters of dialogue, and {limits.SPOKEN_LENGTH:,} can be spoken. "
            "Split it."
        )
    defaults = backend.default_voices() or [""]

    def voiced(line: Line) -> Line:
        if line.voice or not line.text:
            return line
        # A line that names nobody has no number, and gets the voice that characters get last.
        number = -1 if line.voice_number is None else line.voice_number
        return msgspec.structs.replace(line, voice=defaults[number % len(defaults)])

    layout = Dialogue(lines=tuple(map(voiced, brief.layout.lines)))
    return Order(
        medium=Medium.AUDIO, prompt=brief.prompt, layout=layout, width=0, height=0, seed=seed, model=model
    )
