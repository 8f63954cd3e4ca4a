"""What a script prints only because a page ends: (MORE), CONTINUED, and the speaker's name again."""

import re
from dataclasses import replace

from storyboards.importers.cues import read_cue
from storyboards.importers.documents.lines import Line

_MORE = re.compile(r"\( ?(?:MORE|À SUIVRE|MÁS|MEHR|ДАЛЬШЕ) ?\)", re.I)
_CONTINUED = re.compile(
    r"(?:\w?\d+\w{0,3}\.? )?"
    r"(?:\( ?CONTINUED ?\)|CONTINUED(?: ?:|$| (?=[(\d]))|CONT['’]D:) ?(?:\(\d+\))?"
    r"(?: ?\w?\d+\w{0,3}\.?)?"
)


def is_more(text: str) -> bool:
    return text.isupper() and bool(_MORE.fullmatch(text))


def is_continued(text: str) -> bool:
    return bool(_CONTINUED.fullmatch(text))


def across_pages(lines: list[Line]) -> list[Line]:
    """The lines as they would be on one long page."""
    kept: list[Line] = []
    broken = more = False
    for line in lines:
        if is_continued(line.text):
            broken = True
        elif is_more(line.text):
            broken = more = True
        elif more and _names_again(line, kept):
            more = False
        else:
            kept.append(replace(line, apart=None) if broken else line)
            broken = more = False
    return kept


def _names_again(line: Line, earlier: list[Line]) -> bool:
    """Whether the line repeats the last cue, which in dual dialogue it may not."""
    name = read_cue(line.text).name
    cue = next(
        (each for each in reversed(earlier[-200:]) if each.apart is not False and each.text[:2].isupper()),
        None,
    )
    return bool(name and cue and read_cue(cue.text).name == name)
