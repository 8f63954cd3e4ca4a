"""What differs between two texts, word by word."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rapidfuzz.distance import Levenshtein

from storyboards.revisions.typography import pieces


class Mark(StrEnum):
    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"


@dataclass(frozen=True)
class Span:
    mark: Mark
    text: str


def compare(before: str, after: str) -> list[Span]:
    """Without the added spans they read as `before`, and without the removed ones as `after`."""
    old, new = pieces(before), pieces(after)
    blocks = Levenshtein.opcodes(old, new).as_list()
    spans: list[Span] = []
    removed = added = ""
    for index, (tag, old_start, old_end, new_start, new_end) in enumerate(blocks):
        text = "".join(old[old_start:old_end])
        # A lone word between two changes is the same by chance, and would only break them up.
        if tag == "equal" and (old_end - old_start > 3 or index in (0, len(blocks) - 1)):
            spans += [Span(Mark.REMOVED, removed), Span(Mark.ADDED, added), Span(Mark.SAME, text)]
            removed = added = ""
        else:
            removed += text
            added += "".join(new[new_start:new_end])
    return [span for span in (*spans, Span(Mark.REMOVED, removed), Span(Mark.ADDED, added)) if span.text]


def as_text(value: Any) -> str:
    """A text, a number, or a list of speeches with one to a line."""
    if value is True:
        return "Yes"
    return "\n".join(map(_speech, value)) if isinstance(value, list | tuple) else str(value or "")


def _speech(speech: dict[str, str]) -> str:
    manner = speech.get("manner") and f"({speech['manner']})"
    speaker = " ".join(filter(None, (speech.get("character"), manner)))
    return ": ".join(filter(None, (speaker, speech.get("line"))))
