"""The marks that a production draft leaves where scenes were cut."""

import re

from storyboards.importers.elements import Document, Element, Kind
from storyboards.importers.screenplay import Notice

_ONE = r"(?-i:[A-Z]{2}|[A-Za-z]?)\d{1,5}[A-Z]{0,2}\.?"
_JOINT = r"(?:[-–—,&/]|THRU|THROUGH|TO|AND)"
_NUMBERS = rf"{_ONE}(?: ?{_JOINT} ?{_ONE}){{0,20}}"
_MARK = re.compile(
    rf"(?:(?:SCENES?|SCS?\.) )?(?P<before>(?:{_NUMBERS}(?: {_JOINT})?|THRU)[:)]? (?:[-–—] )?)?"
    r"[(\[]?(?:SCENES? )?"
    r"(?:(?P<sure>OMIT(?:TED)?)|DELETED|OMITIDA|SUPPRIMÉE|ENTFÄLLT)[)\]]?[.:]?"
    rf"(?P<after> (?:SCENES? )?{_NUMBERS}(?: {_JOINT})?| THRU| #[\w.-]{{1,20}}#)?",
    re.I,
)
_SUFFIX = re.compile(r"(?:[-–—] |[(\[])OMIT(?:TED)?[)\]]?$", re.I)
#: What stands above or below the mark, where a range is printed down the margin.
RANGE_PART = re.compile(rf"(?:{_ONE}|{_JOINT})(?: (?:{_ONE}|{_JOINT})){{0,3}}", re.I)


def is_numbered_omission(text: str) -> bool:
    mark = _MARK.fullmatch(text)
    # "47 DELETED" may be on a screen in the story.
    return bool(
        mark and ((mark["before"] and mark["after"]) or (mark["sure"] and (mark["before"] or mark["after"])))
    )


def omission_notice(line: int) -> Notice:
    return Notice(line, "This scene is marked OMITTED, and was left out.")


def drop_omitted(document: Document) -> None:
    """Take out the marks, and the headings that have nothing else under them."""
    elements = [element for element in document.elements if element.kind is not Kind.TRANSITION]
    dropped: set[int] = set()
    for index, element in enumerate(elements):
        if not _is_mark(element):
            continue
        following = elements[index + 1].kind if index + 1 < len(elements) else Kind.HEADING
        if element.kind is Kind.HEADING and following not in (Kind.HEADING, Kind.SHOT):
            continue
        dropped.add(id(element))
        document.warnings.append(omission_notice(element.line))
        alone = index > 0 and elements[index - 1].kind is Kind.HEADING and following is Kind.HEADING
        if alone and element.kind is Kind.ACTION and not is_numbered_omission(element.text):
            dropped.add(id(elements[index - 1]))
    document.elements = [element for element in document.elements if id(element) not in dropped]


def _is_mark(element: Element) -> bool:
    text = element.text
    if element.kind is Kind.HEADING:
        return bool(_MARK.fullmatch(text) or _SUFFIX.search(text))
    if element.kind not in (Kind.ACTION, Kind.SHOT) or element.forced:
        return False
    mark = _MARK.fullmatch(text)
    return bool(mark and ((mark["sure"] and text.isupper()) or is_numbered_omission(text)))
