"""Divides a line of text: into letters, at the places where it may break, and by direction."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from media_jobs.imaging import fonts

#: Unicode's line-breaking classes (UAX #14) of closing marks and small kana, and of opening marks.
_NEVER_FIRST = frozenset({"CJ", "CL", "CP", "EX", "IN", "IS", "NS", "PO"})
_NEVER_LAST = frozenset({"OP", "PR"})


def clusters(text: str) -> list[str]:
    """Characters, each with its combining marks."""
    if text.isascii() and text.isprintable():
        return list(text)
    found: list[str] = []
    for char in text:
        if found and (unicodedata.category(char).startswith("M") or not fonts.needs_glyph(char)):
            found[-1] += char
        else:
            found.append(char)
    return found


def words(text: str) -> Iterator[str]:
    """The pieces between which a line may break, each with its trailing space.

    Only the classes of characters come from uniseg. Its own breaking is a hundred times slower.
    """
    word = ""
    for cluster in clusters(text):
        if word and cluster != " ":
            before, after = word[-1], cluster[0]
            dashed = before in "-—" and after.isalpha() and len(word) > 2
            if (before == " " and after not in "!?:;»") or dashed or _breaks_without_space(before, after):
                yield word
                word = ""
        word += cluster
    if word:
        yield word


def is_rtl(char: str) -> bool:
    return unicodedata.bidirectional(char) in {"R", "AL"}


def directed(line: str, *, rtl: bool) -> list[tuple[str, bool]]:
    """Stretches from left to right, each in reading order and with whether it runs from the right."""
    if not rtl and not any(map(is_rtl, line)):
        return [(line, False)]
    stretches = directed_places(line, rtl=rtl)
    return [("".join(line[index] for index in places), backwards) for places, backwards in stretches]


def directed_places(line: str, *, rtl: bool) -> list[tuple[list[int], bool]]:
    """The same, with each stretch as the indexes of its characters."""
    # Outside fpdf2's manual, but it gives each letter's level. python-bidi's reordered text can't be shaped.
    from fpdf.bidi import BidiParagraph  # Imported late, since fpdf2 is slow to load.
    from fpdf.enums import TextDirection

    direction = TextDirection.RTL if rtl else TextDirection.LTR
    # The algorithm drops joiners, which Persian needs. An accent stands in, and so stays with its letter.
    stand_in = "".join("\u0300" if unicodedata.bidirectional(char) == "BN" else char for char in line)
    shown = BidiParagraph(stand_in, direction).get_reordered_characters()
    return [
        (sorted(each.character_index for each in group), level % 2 == 1)
        for level, group in groupby(shown, key=lambda each: each.embedding_level)
    ]


@lru_cache(maxsize=8192)
def _breaks_without_space(before: str, after: str) -> bool:
    if not (_is_ideographic(before) or _is_ideographic(after)) or before in "“‘" or after in "”’":
        return False
    return _break_class(before) not in _NEVER_LAST and _break_class(after) not in _NEVER_FIRST


def _is_ideographic(char: str) -> bool:
    """Korean is as wide as Chinese and Japanese, but breaks at its spaces."""
    return unicodedata.east_asian_width(char) in "WF" and not "가" <= char <= "힣"


@lru_cache(maxsize=8192)
def _break_class(char: str) -> str:
    from uniseg.linebreak import line_break  # Its tables are large, and only Chinese and Japanese need them.

    return str(line_break(char).name)
