"""A screenplay in Markdown, whose headings would be Fountain's sections and whose rules would be action."""

import re

from storyboards.importers.cues import is_cue
from storyboards.importers.elements import Document, guessed
from storyboards.importers.markup import Line
from storyboards.importers.sluglines import is_heading

_RULE = re.compile(r"(?:[-*_] ?){3,200}|```\w{0,20}")
_MARKED = re.compile(r"#{1,6} ?(.*?)(?: #{1,6})?")


def read_markdown(blocks: list[list[Line]], document: Document) -> list[list[Line]]:
    lines = [line for block in blocks for line in block]
    marked = {line.number: name for line in lines if (name := _marked_heading(line.text))}
    plain = sum(is_heading(line.text) or bool(re.match(r"\.\w", line.text)) for line in lines)
    if len(marked) <= plain:
        marked = {}
    elif lines[0].text.startswith("# ") and lines[0].number not in marked:
        document.title = lines[0].text[2:]

    found: list[list[Line]] = []
    rows: list[tuple[int, str]] = []
    for block in blocks:
        found.append([])
        for line in block:
            speech = bool(found[-1]) and is_cue(found[-1][0].text)
            if line.number in marked:
                found += [[line._replace(text=marked[line.number])], []]
            elif _RULE.fullmatch(line.typed.strip()) and not (speech and len(found[-1]) == 1):
                found.append([])
            elif line.text.startswith("|") and line.text.count("|") > 2:
                rows.append((line.number, line.text))
            elif not plain and line.text.startswith(("# ", "##")):
                # With no headings, a section may start a scene, and so must end the paragraph above it.
                found += [[line], []]
            elif (
                speech
                and line.text.startswith("> ")
                and line.text != line.text.upper()
                and "<" not in line.text
            ):
                found[-1].append(line._replace(text=line.text[2:]))
            else:
                found[-1].append(line)
    document.warnings += guessed(list(marked.items()), "was read as a scene heading, in spite of its #.")
    document.warnings += guessed(rows, "is a row of a table, and was left out.")
    return [block for block in found if block]


def _marked_heading(text: str) -> str:
    marked = _MARKED.fullmatch(text)
    if not marked or is_heading(text):
        return ""
    return name if is_heading(name := marked[1]) else ""
