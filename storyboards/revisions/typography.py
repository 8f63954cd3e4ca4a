"""Comparing texts as a reader would: quotes, dashes, spacing, emphasis and letter case don't count."""

import re
import unicodedata
from typing import Any

_MARKS = str.maketrans(dict.fromkeys('‘’‚‹›`ʼ"“”„«»', "'") | dict.fromkeys("‐‑‒–—―−", "-") | {"。": "."})
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|[^\w\s*]")
_PIECE = re.compile(rf"{_WORD.pattern}|\s+|.")
_DASHES = re.compile("--+")


def folded(value: Any) -> str:
    """A form of a text, or of a list of speeches, that only a real change alters."""
    if isinstance(value, list):
        parts = (speech.get(key, "") for speech in value for key in ("character", "manner", "line"))
        return "\n".join(map(folded, parts))
    text = unicodedata.normalize("NFKC", value).casefold().translate(_MARKS)
    return " ".join(_TOKEN.findall(_DASHES.sub("-", text)))


def same(one: Any, other: Any) -> bool:
    return bool(one == other) or folded(one) == folded(other)


def words(text: str) -> list[str]:
    """The words of a text. In a language written without spaces, each character is one."""
    return _WORD.findall(text)


def pieces(text: str) -> list[str]:
    """The whole of a text, as its words, marks and spaces."""
    return _PIECE.findall(text)
