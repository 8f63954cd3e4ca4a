"""The title and author of a script, from Fountain's keys or from a page of centred lines."""

import re
from collections import defaultdict
from itertools import pairwise

from storyboards.importers.camera import is_transition
from storyboards.importers.elements import Document
from storyboards.importers.headings.divisions import division
from storyboards.importers.markup import Line
from storyboards.importers.sluglines import is_heading

_KEY = re.compile(r"([^\W\d_][\w ]{0,30}?) ?[:：](?!//) ?(.*)")
_TITLE_KEYS = ("title", "titre", "titel", "título", "titolo", "название")
_AUTHOR_KEYS = ("author", "authors", "written by", "auteur", "autor", "автор")
_KEYS = {
    *_TITLE_KEYS,
    *_AUTHOR_KEYS,
    "credit",
    "source",
    "draft date",
    "date",
    "contact",
    "copyright",
    "notes",
}
_CREDIT = re.compile(r"(?:(?:written|(?:an original |a )?screenplay|teleplay) )?by\b:? ?(.{0,60})", re.I)


def take_title_page(blocks: list[list[Line]], document: Document) -> None:
    """Move the title page, if there is one, out of the blocks and into the document."""
    if not blocks:
        return
    length = _read_keys(_keyed(blocks), document) or _read_cover_sheet(blocks, document)
    while length:
        taken = min(length, len(blocks[0]))
        del blocks[0][:taken]
        length -= taken
        if not blocks[0]:
            del blocks[0]


def title_and_author(lines: list[str]) -> tuple[str, str]:
    """What a typed title page says: its first line, and the name after "written by"."""
    for index, line in enumerate(lines):
        if index and (credit := _CREDIT.fullmatch(line)):
            return lines[0], credit[1] or "".join(lines[index + 1 : index + 2])
    return "".join(lines[:1]), ""


def _keyed(blocks: list[list[Line]]) -> list[Line]:
    """The first run of lines, and those after it that start with a key of the title page."""
    lines = list(blocks[0])
    for previous, block in pairwise(blocks[:20]):
        pair = _KEY.fullmatch(block[0].text)
        if not (pair and pair[1].lower() in _KEYS and _KEY.fullmatch(previous[0].text)):
            break
        lines += block
    return lines


def _read_keys(block: list[Line], document: Document) -> int:
    values: defaultdict[str, list[str]] = defaultdict(list)
    key, length = "", 0
    for line in block:
        if _starts_story(line.text) and not (key and line.indent):
            break
        if (pair := _KEY.fullmatch(line.text)) and not (key and line.indent > block[0].indent):
            key = pair[1].lower()
            values[key].append(pair[2])
        elif key:
            values[key].append(line.text)
        else:
            break
        length += 1
    if _KEYS.isdisjoint(values):
        return 0
    document.title = " ".join(part for key in _TITLE_KEYS for part in values[key] if part)
    document.author = ", ".join(part for key in _AUTHOR_KEYS for part in values[key] if part)
    return length


def _read_cover_sheet(blocks: list[list[Line]], document: Document) -> int:
    lines: list[str] = []
    for line in (line for block in blocks for line in block):
        if _starts_story(line.text):
            break
        if len(lines) == 20 or len(line.text) > 70:
            return 0
        lines.append(line.text.strip("<> "))
    title, author = title_and_author(lines)
    if not author or author[0].islower():
        return 0
    document.title, document.author = title.strip('"“”'), author
    return len(lines)


def _starts_story(text: str) -> bool:
    return is_heading(text) or is_transition(text) or bool(division(text)) or text.startswith((".", "==="))
