"""The pages before the story: the title page, and a production draft's lists of cast, sets and revisions."""

import re

from storyboards.importers import markup
from storyboards.importers.camera import is_transition
from storyboards.importers.documents.lines import LETTER, Line
from storyboards.importers.elements import Document, Kind, excerpt
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading
from storyboards.importers.title_page import take_title_page, title_and_author

_LIST = re.compile(
    r"(?:CAST|CHARACTERS?|SETS?|LOCATIONS?|REVISIONS?)(?: (?:LIST|HISTORY|PAGE|OF CHARACTERS))?:?"
    r"|DRAMATIS PERSONAE|INTERIORS:?(?: EXTERIORS:?)?|(?:TABLE OF )?CONTENTS",
    re.I,
)
_TITLE_PAGE_LINES = 30


def without_front_pages(pages: list[list[Line]], document: Document) -> list[Line]:
    """The story's lines. The title and the author go into the document."""
    pages = [page for page in pages if page]
    titled = bool(pages[1:]) and _is_title_page(pages[0])
    if titled:
        _read_title_page(pages.pop(0), document)
    while pages[1:] and (label := next((each for each in pages[0][:5] if _LIST.fullmatch(each.text)), None)):
        if any(map(_starts_story, pages[0][: pages[0].index(label)])) or _has_scene(pages[0]):
            break
        message = f"The page headed {excerpt(label.text)} was taken for a list, and left out."
        document.warnings.append(Notice(pages.pop(0)[0].index, message))
    lines = [line for page in pages for line in page]
    if titled or not lines:
        return lines
    # A title may also stand at the top of the story's first page.
    head = lines[:_TITLE_PAGE_LINES]
    story = next((position for position, line in enumerate(head) if _starts_story(line)), 0)
    blocks = [[markup.Line(line.index, line.text, 0) for line in head[:story]]] if story else []
    take_title_page(blocks, document)
    return lines[story - sum(map(len, blocks)) :]


def _starts_story(line: Line) -> bool:
    return line.kind is Kind.HEADING or is_heading(line.text) or is_transition(line.text)


def _has_scene(page: list[Line]) -> bool:
    """A list of sets has headings too, but no sentences under them."""
    start = next((position for position, line in enumerate(page) if _starts_story(line)), len(page))
    return any(line.text.endswith((".", "!", "?")) and not line.text.isupper() for line in page[start:])


def _is_title_page(page: list[Line]) -> bool:
    if len(page) > 2 * _TITLE_PAGE_LINES or any(map(_starts_story, page)):
        return False
    if title_and_author([line.text for line in page])[1]:
        return len(page) <= _TITLE_PAGE_LINES or not any(line.full for line in page[:5])
    sentences = sum(line.text.endswith((".", "!", "?")) and not line.text.isupper() for line in page)
    return len(page) <= _TITLE_PAGE_LINES and len(page[0].text) <= 70 and sentences <= len(page) // 4


def _read_title_page(page: list[Line], document: Document) -> None:
    # Revisions are listed at the top right, and addresses in a bottom corner.
    middles = [line.left + len(line.text) * LETTER / 2 for line in page]
    centred = [line for line, middle in zip(page, middles, strict=True) if 250 < middle < 370]
    blocks = [[markup.Line(line.index, line.text, 0) for line in centred or page]]
    title, author = title_and_author([line.text for line in blocks[0]])
    take_title_page(blocks, document)
    document.title = document.title or title.strip('"“”')
    document.author = document.author or author
