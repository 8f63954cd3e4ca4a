"""Read a screenplay from a Word file: by its styles where it has them, and otherwise by its indents."""

import re
from dataclasses import replace
from itertools import pairwise

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.cues import is_cue
from storyboards.importers.documents.audio_video import read_audio_video
from storyboards.importers.documents.front_matter import without_front_pages
from storyboards.importers.documents.layout import read_lines
from storyboards.importers.documents.lines import LETTER, Line, Places
from storyboards.importers.documents.word_file import Paragraph, Table, WordFile, open_word, paragraphs_of
from storyboards.importers.elements import Document, Kind, check_line_count, within
from storyboards.importers.files import check_size
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

# Templates put a prefix or a number on these names. The first that fits wins.
_STYLES = {
    Kind.PARENTHETICAL: r"paren|wryl|didascal|acotaci|ремарка",
    Kind.ACTION: r"action|description|acción|ação|описание|general",
    Kind.HEADING: r"scene ?head|slug|^scene$|^scène$|^escena$|^szene$|время и место",
    Kind.DIALOGUE: r"dialog|diálogo|speech|lyric|реплика",
    Kind.CUE: r"character(?! ?(?:style|list))|speaker|personna?[gj]e|персонаж",
    Kind.TRANSITION: r"\btrans(?:ition| ?in| ?out)|transición|переход",
    Kind.SHOT: r"\bshot\b",
}
_UNPRINTED = re.compile(r"toc \d|annotation|(?:script )?notes?$|synopsis|cast list|header$|footer$")
_OUTLINE = re.compile(r"heading \d")
_NUMBERED = re.compile(r"([A-Z]?\d{1,4}[A-Z]{0,2})\.?(?:\t| {2})\s*(\S.*?)\s+\1\.?")
_PAGE_NUMBER = re.compile(r"\d{1,3}[A-Z]?\.")
_MARGIN, _WIDTH, _TAB = 90, 432, 36


def is_word(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"word/" in data


def read_word(data: bytes) -> tuple[Document, Places]:
    file = open_word(data)
    document = Document()
    typist = _Typist(file)
    with typist.places.in_refusals():
        if not read_audio_video(file.blocks, typist.lines_of, document):
            lines = without_front_pages(typist.pages(), document)
            read_lines(lines, document)
            unmarked = not typist.spaced and not any(
                line.kind or line.left > _MARGIN + _TAB for line in lines
            )
            if unmarked and (
                cue := next((each for each in document.elements if each.kind is Kind.CUE), None)
            ):
                message = "No style, indent or blank line shows where a speech ends, so each end was guessed."
                document.warnings.append(Notice(cue.line, message))
    if not typist.count:
        raise Invalid("The Word file has no text, outside any text boxes and pictures.")
    if file.has_changes:
        document.warnings.append(
            Notice(1, "The file has tracked changes. It was read with all of them accepted.")
        )
    if file.has_text_boxes:
        document.warnings.append(Notice(1, "The file has text boxes, and their text was left out."))
    return document, typist.places


def word_text(data: bytes) -> tuple[str, Places]:
    """The text with a line for each paragraph, for a script that has no screenplay's layout."""
    check_size(len(data))
    file = open_word(data)
    places, lines = Places("page" if file.paginated else "paragraph"), list[str]()
    for paragraph in paragraphs_of(file.blocks):
        if paragraph.text.strip():
            _mark(places, paragraph, len(lines) + 1)
        lines += paragraph.text.split("\n")
    return "\n".join(lines), places


def _mark(places: Places, paragraph: Paragraph, index: int) -> None:
    places.starts += [index] * (paragraph.page - len(places.starts) if places.unit == "page" else 1)


class _Typist:
    """Sets paragraphs out as lines."""

    def __init__(self, file: WordFile) -> None:
        self.file = file
        self.places = Places("page" if file.paginated else "paragraph")
        self.count = 0
        texts = [block.text for block in file.blocks if isinstance(block, Paragraph)]
        spaces = sum(bool(above.strip()) and not below.strip() for above, below in pairwise(texts))
        #: Typed as on a typewriter, with an empty paragraph wherever there is to be a space.
        self.spaced = spaces > sum(bool(text.strip()) for text in texts) / 6

    def pages(self) -> list[list[Line]]:
        """The lines, parted where a page break was typed, or where Word ended the first page."""
        pages: list[list[Line]] = [[]]
        above: Line | None = None
        for block in self.file.blocks:
            if not isinstance(block, Paragraph):
                pages[-1] += self._table(block)
                above = None
                continue
            if block.opens_page or (block.page > 1 and not pages[1:] and above is None):
                pages.append([])
            lines = self.lines_of(block)
            if lines and above and self._follows(above, lines[0]):
                lines[0].apart = False
            pages[-1] += lines
            above = lines[-1] if lines and not block.text.rstrip(" \t").endswith("\n") else None
        lines = [line for page in pages for line in page]
        if not any(line.kind is Kind.HEADING or is_heading(line.text) for line in lines):
            for line in lines:
                line.kind = Kind.HEADING if line.outlined else line.kind
        return pages

    def lines_of(self, paragraph: Paragraph) -> list[Line]:
        format = paragraph.format
        if not paragraph.text.strip() or any(map(_UNPRINTED.match, format.styles[:1])):
            return []
        _mark(self.places, paragraph, self.count + 1)
        within(paragraph.text, limits.TEXT_LENGTH, "the paragraph", self.count + 1)
        kind = _styled(format.styles)
        lines, apart = [], True
        for position, typed in enumerate(paragraph.text.split("\n")):
            number, text = None, " ".join(typed.split())
            if not text or (_PAGE_NUMBER.fullmatch(text) and len(typed) > 30):
                apart = True
                continue
            if len(typed) < 300 and (numbered := _NUMBERED.fullmatch(typed.strip())):
                number, text = numbered[1], " ".join(numbered[2].split())
            left = format.indent + (0 if position else format.first_line)
            for blank in typed[: len(typed) - len(typed.lstrip())]:
                left = (left // _TAB + 1) * _TAB if blank == "\t" else left + LETTER
            if format.alignment == "center":
                left = max((_WIDTH - len(text) * LETTER) / 2, 2 * _TAB + len(text) % 7 * LETTER * 2)
            elif format.alignment in ("right", "end"):
                left = max(_WIDTH - len(text) * LETTER, 0)
            check_line_count(self.count + 1)
            self.count += 1
            line = Line(text, self.count, _MARGIN + left, apart, len(text) > 50, format.bold, number, kind)
            line.outlined = any(map(_OUTLINE.match, format.styles[:1]))
            lines.append(line)
            apart = False
        return lines

    def _follows(self, above: Line, line: Line) -> bool:
        """Whether a paragraph is set close under the one above, as a speech is under its name."""
        if line.kind or above.kind:
            return False
        if is_cue(above.text) or above.text.startswith("(") or line.text.startswith("("):
            return not is_heading(above.text)
        return self.spaced and len(above.text) <= 80

    def _table(self, table: Table) -> list[Line]:
        lines: list[Line] = []
        for row in table:
            cells = [
                found for cell in row if (found := [line for each in cell for line in self.lines_of(each)])
            ]
            if cells[1:] and all(cell[1:] and is_cue(cell[0].text) for cell in cells):
                for name, *said in cells:
                    lines.append(replace(name, kind=Kind.CUE))
                    lines += [replace(line, kind=Kind.DIALOGUE, apart=False) for line in said]
            elif cells[1:] and not any(cell[1:] for cell in cells):
                lines += _row([cell[0] for cell in cells])
            else:
                lines += [line for cell in cells for line in cell]
        return lines


def _row(cells: list[Line]) -> list[Line]:
    """A row of one-line cells is a name with its speech, or a heading between its numbers."""
    first, *rest = cells
    text = " ".join(cell.text for cell in cells)
    if not rest[1:] and is_cue(first.text.rstrip(":")) and not is_heading(text):
        return [replace(first, kind=Kind.CUE), replace(rest[0], kind=Kind.DIALOGUE)]
    return [replace(first, text=text, left=_MARGIN, kind=rest[0].kind)]


def _styled(styles: tuple[str, ...]) -> Kind | None:
    """Only the style's own name counts for action, since templates base their other styles on that one."""
    for depth, name in enumerate(styles):
        for kind, pattern in _STYLES.items():
            if re.search(pattern, name):
                return None if depth and kind is Kind.ACTION else kind
    return None
