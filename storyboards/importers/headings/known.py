"""Headings that only the last draft can tell from action, as a PDF doesn't record that one was forced."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from storyboards.importers.elements import Document, Kind, guessed

_UNTOLD = (Kind.ACTION, Kind.SHOT)


def with_known_headings(document: Document, headings: Iterable[str]) -> Document | None:
    """None if it has no such line. One that stands more often than the heading did is left as it is."""
    known = Counter(map(str.upper, headings))
    found = Counter(each.text.upper() for each in document.elements if each.kind in (Kind.HEADING, *_UNTOLD))
    elements, lines = list(document.elements), []
    for at, element in enumerate(elements):
        if element.kind in _UNTOLD and found[text := element.text.upper()] <= known[text]:
            elements[at] = replace(element, kind=Kind.HEADING)
            lines.append((element.line, element.text))
    notices = guessed(lines, "was read as a scene heading, as it was one in the last draft.")
    return replace(document, elements=elements, warnings=document.warnings + notices) if lines else None
