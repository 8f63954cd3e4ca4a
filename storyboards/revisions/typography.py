"""Comparing texts as a reader would: quotes, dashes, spacing, emphasis and letter case don't count."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

_MARKS = str.maketrans(dict.fromkeys('‘’‚‹›`ʼ"“”„«»', "'") | dict.fromkeys("‐‑‒–—―−", "-") | {"。": "."})
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|[^\w\s*]")
_PIECE = re.compile(rf"{_WORD.pattern}|\s+|.")
_DASHES = re.compile("--+")
#: The same, and quicker, for text that is all ASCII, as most is.
_ASCII_WORD = re.compile("[0-9A-Za-z]+")
_ASCII_TOKEN = re.compile(rf"{_ASCII_WORD.pattern}|[^\w\s*]")
_ASCII_PIECE = re.compile(rf"{_ASCII_WORD.pattern}|\s+|.")


def folded(value: Any) -> str:
    """A form of a text, or of a list of speeches, that only a real change alters."""
    if isinstance(value, list):
        parts = [speech.get(key, "") for speech in value for key in ("character", "manner", "line")]
        return "\n".join(map(_folded, parts))
    return _folded(value)


@lru_cache(maxsize=2**17)
def _folded(text: str) -> str:
    """A merge asks three times for each text of both drafts."""
    text = _DASHES.sub("-", unicodedata.normalize("NFKC", text).casefold().translate(_MARKS))
    return " ".join((_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text))


def forget_folds() -> None:
    """Frees the memory that a merge's texts hold."""
    _folded.cache_clear()


def same(one: Any, other: Any) -> bool:
    return bool(one == other) or folded(one) == folded(other)


def words(text: str) -> list[str]:
    """The words of a text. In a language written without spaces, each character is one."""
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


def pieces(text: str) -> list[str]:
    """The whole of a text, as its words, marks and spaces."""
    return (_ASCII_PIECE if text.isascii() else _PIECE).findall(text)
