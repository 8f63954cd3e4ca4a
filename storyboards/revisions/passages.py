"""How a shot that was split or merged stays linked to the script.

A *passage* is what the last draft had for one shot, in the form of `Entry.script`. An ordinary shot stores
its own as its `script`. One that was split or merged stores `{"passages": {key: passage}}`, with each passage
that it holds any of, so a passage may be in several shots and a shot may have several.
"""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import uuid4

from storyboards.revisions.typography import folded

Passages = dict[str, dict[str, Any]]


def shared_in(script: Mapping[str, Any]) -> Passages:
    passages: Passages = script.get("passages", {})
    return passages


def passages_of(script: dict[str, Any]) -> Passages:
    """An ordinary shot's is given a key, by which its pieces will know that they share it."""
    return shared_in(script) or ({str(uuid4()): script} if script else {})


def script_with(passages: Passages) -> dict[str, Any]:
    return {"passages": passages} if passages else {}


def run_together(texts: Iterable[str], joint: str = " ") -> str:
    """One after the other, but without saying again what the text so far starts or ends with."""
    whole = ""
    for text in filter(str.strip, texts):
        if _bounds(whole, text):
            continue
        whole = text if not whole or _bounds(text, whole) else f"{whole.rstrip()}{joint}{text.lstrip()}"
    return whole


def _bounds(text: str, part: str) -> bool:
    text, part = (f" {folded(each)} " for each in (text, part))
    return text.startswith(part) or text.endswith(part)
