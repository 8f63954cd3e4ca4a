"""Checks what a comment holds: its text, its marks, a guest's name, and whom it mentions."""

import re
import unicodedata
from typing import Any
from uuid import UUID

from django.db.models.functions import Lower

from media_jobs.common.errors import Invalid
from media_jobs.common.text import UNSTORABLE
from storyboards import limits
from storyboards.models import Member
from storyboards.records.validation import invalid_fields

Mark = dict[str, Any]

#: Not the second half of an email address.
_MENTION = re.compile(r"(?<![\w.+-])@([\w.@+-]+)")
#: These reorder the text that follows, and so could hide "(guest)".
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_MARK_SHAPES = (
    'Give a list of {"type": "pin", "x", "y"} and {"type": "stroke", "points": [[x, y], …]}. '
    "x and y run from 0 to 1, from the picture's top left corner."
)


def clean_text(text: object) -> str:
    if not isinstance(text, str) or UNSTORABLE.search(text):
        raise _refusal("text", "Give plain text, with no NUL character or half of a surrogate pair.")
    text = text.replace("\r\n", "\n").strip()
    if len(text) > limits.COMMENT_LENGTH:
        raise _refusal("text", f"This is longer than the limit of {limits.COMMENT_LENGTH:,} characters.")
    return text


def clean_guest_name(name: Any) -> str:
    """On one line, with single spaces."""
    name = " ".join(name.split()) if isinstance(name, str) else ""
    if len(name) > limits.GUEST_NAME_LENGTH:
        raise _refusal("name", f"This is longer than the limit of {limits.GUEST_NAME_LENGTH} characters.")
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds & {"Cc", "Cs"} or _BIDI_CONTROLS & set(map(unicodedata.bidirectional, name)):
        raise _refusal("name", "A name can't hold control characters.")
    if not kinds - {"Cf", "Zs"}:
        raise _refusal("name", "Give your name.")
    return str(name)


def clean_marks(marks: Any) -> list[Mark]:
    """Coordinates are kept to four places, which is under a pixel of the largest picture."""
    if not isinstance(marks, list | tuple):
        raise _refusal("marks", _MARK_SHAPES)
    if len(marks) > limits.MARKS_PER_COMMENT:
        raise _refusal("marks", f"A comment can have at most {limits.MARKS_PER_COMMENT} pins and strokes.")
    cleaned: list[Mark] = []
    room = limits.POINTS_PER_COMMENT
    for mark in marks:
        match mark:
            case {"type": "pin", "x": x, "y": y, **rest} if not rest:
                cleaned.append({"type": "pin", "x": _coordinate(x), "y": _coordinate(y)})
            case {"type": "stroke", "points": [_, *_] as points, **rest} if not rest:
                if (room := room - len(points)) < 0:
                    raise _refusal(
                        "marks", f"A comment's strokes can have at most {limits.POINTS_PER_COMMENT:,} points."
                    )
                cleaned.append({"type": "stroke", "points": [_point(point) for point in points]})
            case _:
                raise _refusal("marks", _MARK_SHAPES)
    return cleaned


def mentioned_in(text: str, series_id: UUID) -> dict[int, str]:
    """The members that it names with @, in any case, as user id: username."""
    typed = {name.lower() for name in _MENTION.findall(text)}
    if not typed:
        return {}
    # A full stop may end the username, or the sentence.
    names = typed | {name.rstrip(".@+-") for name in typed}
    members = Member.objects.alias(name=Lower("user__username")).filter(series=series_id, name__in=names)
    return dict(members.values_list("user", "user__username"))


def _point(point: Any) -> list[float]:
    if not isinstance(point, list | tuple) or len(point) != 2:
        raise _refusal("marks", _MARK_SHAPES)
    return [_coordinate(value) for value in point]


def _coordinate(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise _refusal("marks", _MARK_SHAPES)
    return round(float(value), 4)


def _refusal(field: str, message: str) -> Invalid:
    return invalid_fields({field: [message]})
