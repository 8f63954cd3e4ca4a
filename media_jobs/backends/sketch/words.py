"""Finds known words in a writer's text, whatever their case and accents."""

import re
import unicodedata
from functools import cached_property

_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Lower case, with no accents and with full-width letters made plain."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold().replace("’", "'")))
    return unicodedata.normalize("NFC", bare)


def _pattern(word: str) -> str:
    body = re.escape(word.strip("*")).replace("_", r"[\s-]+")
    if word[-1] >= "\u2e80":
        return body
    return (r"\w{0,8}" if word.startswith("*") else "") + body + ("" if word.endswith("*") else r"s?\b")


class Lexicon:
    """Meanings, each with its words. `vocabulary` says how they are written."""

    def __init__(self, **meanings: str) -> None:
        self._meanings = meanings

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        patterns = {}
        for meaning, words in self._meanings.items():
            listed = fold(words).split()
            spaced = "|".join(_pattern(word) for word in listed if word[-1] < "\u2e80")
            unspaced = [_pattern(word) for word in listed if word[-1] >= "\u2e80"]
            patterns[meaning] = re.compile("|".join([rf"\b(?:{spaced})", *unspaced]))
        return patterns

    def find(self, text: str) -> dict[str, int]:
        """Each meaning in the text, in the table's order, with where it first appears."""
        folded = fold(text)
        matches = {meaning: pattern.search(folded) for meaning, pattern in self._patterns.items()}
        return {meaning: match.start() for meaning, match in matches.items() if match}

    def best(self, text: str) -> str:
        """The meaning that is highest in the table, or blank."""
        return next(iter(self.find(text)), "")

    def first(self, text: str) -> str:
        """The meaning that comes first in the text, or blank."""
        found = self.find(text)
        return min(found, key=found.__getitem__, default="")
