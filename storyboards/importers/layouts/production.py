"""What a production draft has around its story: revision marks, page furniture and margin numbers."""

import re

from storyboards.importers.cues import is_cue, read_cue
from storyboards.importers.elements import Kind, check_line_count, guessed
from storyboards.importers.headings.omitted import RANGE_PART, is_numbered_omission, omission_notice
from storyboards.importers.markup import Line
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

_LAST_STAR = re.compile(r"[ \t]\*{1,2}[ \t]*$", re.M)
_NUMBER = r"[A-Z]{0,2}\d{1,4}[A-Z]{0,2}"
_CONTINUED = re.compile(
    rf"(?:{_NUMBER}\.? )?(?:CONTINUED ?:|\(CONTINUED\):?|(?<=[ ])CONTINUED|CONT['’]D:)"
    rf"(?: ?\(\d{{1,2}}\))?(?: {_NUMBER}\.?){{0,2}}"
)
_PAGE_NUMBER = re.compile(r"(?: {4}|\t)(?:(?:[Pp]age |p\. ?)\d{1,3}[A-Z]?\.?|\d{1,3}[A-Z]?\.)$")
_REVISION = re.compile(r"\b(?:REV(?:ISIONS?|ISED|S)?|DRAFT)\b", re.I)
_DATE = re.compile(r"\b(?:\d{1,4}|XX)[/.-](?:\d{1,2}|XX)[/.-]\d{2,4}\)?(?: \d{1,3}[A-Z]?\.?)?$")
_COLOUR = re.compile(r"\b(?:WHITE|BLUE|PINK|YELLOW|GREEN|GOLDENROD|BUFF|SALMON|CHERRY|TAN)\b", re.I)
#: When the colours run out, they start again.
_ROUND = re.compile(rf"{_COLOUR.pattern} #\d ")
_NUMBERED = re.compile(rf"({_NUMBER})\.? (.+?)( \1\.?)?")
_IN_THE_MARGIN = re.compile(r"\s*\S+(?: {3}|\t)")


def without_revision_marks(text: str, warnings: list[Notice]) -> str:
    """Stars in the right margin go before emphasis is read, which would pair them with others."""
    pieces: list[str] = []
    marked: list[tuple[int, str]] = []
    position, number, in_margin = 0, 1, False
    for star in _LAST_STAR.finditer(text):
        check_line_count(len(marked))
        line = text[text.rfind("\n", 0, star.start()) + 1 : star.start() + 1]
        apart = line.endswith(("   ", "\t"))
        if apart or (line.strip() and "*" not in line):
            in_margin = in_margin or apart
            number += text.count("\n", position, star.start())
            marked.append((number, " ".join([*line.split(), "*"])))
            kept = text[position : star.start()]
            pieces.append(kept.rstrip(" \t"))
            position = star.end()
    # A star or two after a single space may point to a footnote.
    if not in_margin and len(marked) < 3:
        return text
    warnings += guessed(marked, "has a revision mark, which was left out.")
    return "".join([*pieces, text[position:]])


def read_production_draft(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    numbered = any(_NUMBERED.match(line.text) and is_heading(line.text) for block in blocks for line in block)
    headers: list[tuple[int, str]] = []
    shots: list[tuple[int, str]] = []
    found: list[list[Line]] = []
    for block in blocks:
        omits = any(_omits(line, block) for line in block)
        kept: list[Line] = []
        for line in block:
            if _omits(line, block):
                warnings.append(omission_notice(line.number))
            elif _CONTINUED.fullmatch(line.text) or (omits and RANGE_PART.fullmatch(line.text)):
                continue
            elif _is_page_header(line):
                headers.append((line.number, line.text))
            elif shot := _shot(line, numbered=numbered):
                shots.append((line.number, line.text))
                kept.append(line._replace(text=shot, kind=Kind.SHOT))
            else:
                kept.append(line)
        if found and _resumes(found[-1], kept):
            found[-1][-1:] = kept[1:]
        elif kept and not (found and found[-1][-1].text == "(MORE)" and _is_page_number(kept)):
            found.append(kept)
    warnings += guessed(headers, "was taken for a page header, and left out.")
    warnings += guessed(
        shots, "was read as a shot of its scene. Start it with a full stop to make it a scene."
    )
    return found


def _omits(line: Line, block: list[Line]) -> bool:
    """In a speech, "Omit 3." is said aloud."""
    if len(line.text) > 200 or not is_numbered_omission(line.text):
        return False
    return line.text.isupper() or line is block[0]


def _is_page_number(block: list[Line]) -> bool:
    return not block[1:] and block[0].text.rstrip(".").isdigit()


def _is_page_header(line: Line) -> bool:
    text = line.text
    if len(text) > 100:
        return False
    if _PAGE_NUMBER.search(line.typed.strip()):
        return not is_heading(text) and not _shot(line, numbered=False)
    revised = _REVISION.search(text) or _ROUND.match(text)
    return bool(revised and _DATE.search(text) and (_COLOUR.search(text) or text.isupper()))


def _shot(line: Line, *, numbered: bool) -> str:
    """The words of a line in capitals with a number in the margin, unless it is a heading."""
    found = _NUMBERED.fullmatch(line.text) if len(line.text) <= 150 else None
    if not found or not found[2].isupper() or is_heading(line.text):
        return ""
    in_margin = _IN_THE_MARGIN.match(line.typed)
    return found[2] if (found[3] and (numbered or in_margin)) or (numbered and in_margin) else ""


def _resumes(earlier: list[Line], block: list[Line]) -> bool:
    """Whether a block is the rest of a speech that the foot of a page broke."""
    if earlier[-1].text != "(MORE)" or not block[1:] or not is_cue(block[0].text):
        return False
    return read_cue(earlier[0].text).name == read_cue(block[0].text).name
