"""Builds the job for a refinement, unsaved."""

from collections.abc import Mapping
from uuid import UUID

import msgspec

from media_jobs.backends.chat import get_chat
from media_jobs.backends.orders import Value
from media_jobs.common.text import UNSTORABLE
from media_jobs.models import Job, Kind
from storyboards.records.validation import invalid_fields
from storyboards.refining.rewrites import Refinable, instructions_for, question_about
from storyboards.rendering.drafting import Unserved
from storyboards.rendering.owners import owner_of

TASK = "storyboards.refine"
QUEUE = "refinements"
LENGTHS = {"model": 200, "instruction": 2000}


class Rewrite(Value, frozen=True):
    """A refinement job's payload. The question itself is the job's prompt."""

    role: str
    target: UUID
    revision: int
    instructions: str


def checked_options(model: str, instruction: str) -> dict[str, str]:
    options = {name: text for name, text in {"model": model, "instruction": instruction}.items() if text}
    for name, text in options.items():
        if len(text) > LENGTHS[name] or UNSTORABLE.search(text):
            raise invalid_fields({name: [f"Give plain text of at most {LENGTHS[name]:,} characters."]})
    return options


def check_chat(model: str) -> None:
    if refusal := get_chat().refusal(model):
        raise Unserved(
            f"Refinement needs a chat server, but {refusal}. Point SHOTLOCK_LLM_URL and SHOTLOCK_LLM_MODEL "
            "at Ollama, llama.cpp, vLLM or another OpenAI-style server, and restart Shotlock."
        )


def job_for(target: Refinable, options: Mapping[str, str]) -> Job:
    """Raises `Invalid` if the target has no description."""
    rewrite = Rewrite(
        role=target.role("refinement"),
        target=target.pk,
        revision=target.revision,
        instructions=instructions_for(target, options.get("instruction", "")),
    )
    return Job(
        slot_id=target.refinement_id,
        kind=Kind.REFINEMENT,
        task=TASK,
        queue=QUEUE,
        owner=owner_of(target, "refinement"),
        prompt=question_about(target),
        payload=msgspec.to_builtins(rewrite),
        options=dict(options),
    )
