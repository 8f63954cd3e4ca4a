"""Text that was copied out of a PDF, in which what stood in the margins has lines of its own."""

import re
from collections import Counter

from storyboards.importers.cues import is_cue
from storyboards.importers.elements import guessed
from storyboards.importers.markup import Line
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading, split_number

_SCENE_NUMBER = re.compile(r"[A-Z]{0,2}\d{1,4}[A-Z]{0,2}")
_PAGE_NUMBER = re.compile(r"\d{1,3}[A-Z]?(?:-\d{1,3}[A-Z]?)?\.")
#: How many lines from a page's number its headers and footers may stand.
_REACH = 3
_FEWEST_PAGES = 4
_FEWEST_LINES_A_PAGE = 15


def without_running_headers(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    """Those are the lines that stand beside most of the page numbers, and hardly anywhere else."""
    lines = [line for block in blocks for line in block]
    pages = [at for at, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.text)]
    if not _FEWEST_PAGES <= len(pages) <= len(lines) / _FEWEST_LINES_A_PAGE:
        return blocks
    places = {at for page in pages for at in range(max(page - _REACH, 0), min(page + _REACH + 1, len(lines)))}
    beside = [lines[at] for at in sorted(places) if _may_be_header(lines[at], lines[at + 1 : at + 2])]
    often, everywhere = (Counter(line.text for line in group) for group in (beside, lines))
    headers = {text for text, count in often.items() if count >= max(len(pages) / 2, 0.9 * everywhere[text])}
    if not (found := [(line.number, line.text) for line in beside if line.text in headers]):
        return blocks
    warnings += guessed(found, "was taken for a page header, and left out.")
    dropped = {number for number, _ in found} | {lines[at].number for at in pages}
    kept = ([line for line in block if line.number not in dropped] for block in blocks)
    return [block for block in kept if block]


def with_margin_numbers(blocks: list[list[Line]]) -> list[list[Line]]:
    """Put a number that stands twice under a heading, once for each margin, back on its two sides."""
    if not any(is_heading(block[at].text) for block in blocks for at in _numbered(block)):
        return blocks
    for block in blocks:
        for at in reversed(_numbered(block)):
            line, number = block[at], block[at + 1].text
            text = line.text.removesuffix(f" {number}")
            if is_heading(text):
                text = text if split_number(text)[1] else f"{text} #{number}#"
            else:
                text = "OMITTED" if text.startswith("OMITTED") else text
                text = f"{number} {text} {number}"
            block[at : at + 3] = [line._replace(text=text, typed=text.replace(" ", "\t", 1))]
    return blocks


def _may_be_header(line: Line, below: list[Line]) -> bool:
    """A speech that runs over pages has its speaker's name at the top of each."""
    text = line.text
    is_answered = any(each.number == line.number + 1 and not each.text.isupper() for each in below)
    if is_cue(text) and ("(" in text or (is_answered and not any(map(str.isdigit, text)))):
        return False
    return bool(text) and not (text.startswith(("(", "CONTINUED")) or is_heading(text))


def _numbered(block: list[Line]) -> list[int]:
    return [
        at
        for at, (line, left, right) in enumerate(zip(block, block[1:], block[2:], strict=False))
        if left.text == right.text != line.text
        and _SCENE_NUMBER.fullmatch(left.text)
        and not _SCENE_NUMBER.fullmatch(line.text)
        and (line.text.isupper() or is_heading(line.text))
    ]
