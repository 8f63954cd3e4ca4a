"""Fountain's inline markup: notes, boneyard and emphasis, none of which belongs in a prompt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from storyboards import limits
from storyboards.importers.elements import Kind, check_line_count, within
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

_OPENER = re.compile(r"\[\[|/\*")
_CLOSERS = {"[[": "]]", "/*": "*/"}
_LINE = re.compile(r"[^\n]+")
_STARS = re.compile(r"(?<![A-Za-z0-9*])(\*{0,2}?)(\*{1,3})([^*\s](?:[^*]*[^*\s])?)\2")
_UNDERLINE = re.compile(r"(?<![^\W_])_([^_\s][^_]*)_(?![^\W_])")
# Cleaned text holds no control characters, so these are free to stand in for others.
_REMOVED, _STAR, _UNDERSCORE = "\0", "\1", "\2"


class Line(NamedTuple):
    number: int
    text: str
    indent: int
    #: The line with its spacing, by which columns and margins are known.
    typed: str = ""
    #: What the line is, where its layout has already shown that.
    kind: Kind | None = None


def paragraphs(text: str, warnings: list[Notice]) -> list[list[Line]]:
    """The runs of lines between blank ones, as plain text."""
    found: list[list[Line]] = [[]]
    count = 0
    for number, raw in enumerate(_without_comments(text, warnings).split("\n"), 1):
        if visible := raw.replace(_REMOVED, "").strip():
            check_line_count(count := count + 1)
            within(visible, limits.TEXT_LENGTH, "the line", number)
            indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
            found[-1].append(Line(number, plain(visible), indent, raw))
        elif found[-1] and _REMOVED not in raw:
            # Two spaces hold a speech together over a blank line. Editors also leave them by accident.
            if raw == "  " and len(found[-1]) > 1:
                found[-1].append(Line(number, "", 0))
            else:
                found.append([])
    return [paragraph for paragraph in found if paragraph]


def plain(text: str) -> str:
    """A line without its emphasis, and with single spaces."""
    if "*" in text or "_" in text:
        text = text.replace("\\*", _STAR).replace("\\_", _UNDERSCORE)
        for _ in range(2):
            text = _STARS.sub(r"\1\3", text)
        text = _UNDERLINE.sub(r"\1", text).replace(_STAR, "*").replace(_UNDERSCORE, "_")
    return " ".join(text.split())


def without_notes(text: str, line: int, warnings: list[Notice]) -> str:
    """A paragraph of another format, less any Fountain notes that were typed or pasted into it."""
    if "[[" not in text and "/*" not in text:
        return text
    found: list[Notice] = []
    text = _without_comments(text, found).replace(_REMOVED, "")
    warnings.extend(Notice(line, notice.message) for notice in found)
    return text


def _without_comments(text: str, warnings: list[Notice]) -> str:
    pieces: list[str] = []
    position, line = 0, 1
    # Where each closer next occurs. Without this, every unclosed opener would search the rest of the file.
    closes = dict.fromkeys(_CLOSERS, 0)
    while opener := _OPENER.search(text, position):
        check_line_count(len(pieces) // 2)
        mark, start = opener[0], opener.end()
        line += text.count("\n", position, start)
        if 0 <= closes[mark] < start:
            closes[mark] = text.find(_CLOSERS[mark], start)
        if closes[mark] >= 0 and _is_closed(text, mark, start, closes[mark]):
            end = closes[mark] + 2
        else:
            end = _end_of_paragraph(text, start)
            message = f"This {mark} has no {_CLOSERS[mark]}. The rest of its paragraph was left out."
            warnings.append(Notice(line, message))
        breaks = text.count("\n", start, end)
        pieces += [text[position : opener.start()], _REMOVED + f"\n{_REMOVED}" * breaks]
        position, line = end, line + breaks
    return "".join([*pieces, text[position:]])


def _is_closed(text: str, mark: str, start: int, close: int) -> bool:
    """False where the closer seems to belong to a later comment, with part of the script in between."""
    reopened = text.find(mark, start, close)
    if reopened >= 0:
        return _end_of_paragraph(text, start) > reopened and text.find(mark, reopened + 2, close) < 0
    return mark == "/*" or not any(_opens_scene(line[0]) for line in _later_lines(text, start, close))


def _end_of_paragraph(text: str, start: int) -> int:
    end = text.find("\n", start)
    for line in _later_lines(text, start, len(text)):
        if line.start() > end + 1 or line[0].isspace() or _opens_scene(line[0]):
            break
        end = line.end()
    return len(text) if end < 0 else end


def _later_lines(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    first = text.find("\n", start, end)
    return _LINE.finditer(text, end if first < 0 else first, end)


def _opens_scene(line: str) -> bool:
    return bool(re.match(r"\s*\.\w", line)) or is_heading(line.strip(), set_apart=False)
