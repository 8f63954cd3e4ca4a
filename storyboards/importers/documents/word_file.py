"""Open a .docx, and give its paragraphs and tables as they read with every tracked change accepted."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import docx
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.documents.word_styles import Format, Node, Styles, W, is_on, with_font
from storyboards.importers.files import clean

_WRAPPERS = {
    W + name
    for name in (
        "ins",
        "moveTo",
        "hyperlink",
        "sdt",
        "sdtContent",
        "smartTag",
        "customXml",
        "fldSimple",
        "dir",
        "bdo",
    )
}
_SIGNS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    LookupError,
    ValueError,
    LxmlError,
    OpcError,
)


@dataclass
class Paragraph:
    text: str
    format: Format
    #: From 1, by the page breaks that the file records.
    page: int
    #: A page break was typed before it.
    opens_page: bool = False


#: Rows of cells of paragraphs.
Table = list[list[list[Paragraph]]]


@dataclass
class WordFile:
    blocks: list[Paragraph | Table]
    #: Word records where its pages ended. Other programs don't.
    paginated: bool
    has_text_boxes: bool
    has_changes: bool


def open_word(data: bytes) -> WordFile:
    try:
        document = docx.Document(_unpacked(data))
        body, styles = document.element.body, document.styles.element
        paginated = body.find(f".//{W}lastRenderedPageBreak") is not None
    except (*_DAMAGED, AttributeError) as error:
        message = "This Word file is damaged, or is not an ordinary document. Save it again as .docx."
        raise Invalid(message) from error
    return WordFile(
        blocks=list(_Reader(styles).blocks(body)),
        paginated=paginated,
        has_text_boxes=body.find(f".//{W}txbxContent//{W}t") is not None,
        has_changes=any(True for _ in body.iter(f"{W}ins", f"{W}del", f"{W}moveTo")),
    )


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive with nothing compressed, since python-docx would inflate a part to any size."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as stored:
        if sum(part.file_size for part in packed.infolist()) > limits.WORD_UNPACKED_BYTES:
            most = limits.WORD_UNPACKED_BYTES // 2**20
            raise Invalid(f"Unpacked, the Word file is larger than the limit of {most} MB.")
        for part in {part.filename: part for part in packed.infolist()}.values():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("Word uses no other compression.")
            with packed.open(part) as file:
                content = file.read(part.file_size)
            tags += content.count(b"<") - content.count(b"</")
            if tags > limits.WORD_TAGS:
                raise Invalid(f"The Word file has more than the limit of {limits.WORD_TAGS:,} XML elements.")
            stored.writestr(part.filename, content)
    return copy


class _Reader:
    def __init__(self, styles: Node) -> None:
        self.styles = Styles(styles)
        self.page = 1
        self.broken = False

    def blocks(self, parent: Node) -> Iterator[Paragraph | Table]:
        carried: list[str] = []
        for node in _children(parent):
            if node.tag == f"{W}tbl":
                yield [self._cells(row) for row in _children(node) if _is_kept_row(row)]
            elif node.tag == f"{W}p":
                paragraph = self._paragraph(node)
                carried.append(paragraph.text)
                # With its mark deleted, a paragraph runs into the next one.
                mark = node.find(f"{W}pPr/{W}rPr")
                if mark is None or not any(each.tag in (f"{W}del", f"{W}moveFrom") for each in mark):
                    paragraph.text, carried = "".join(carried), []
                    yield paragraph
        if carried:
            yield Paragraph("".join(carried), Format(), self.page)

    def _cells(self, row: Node) -> list[list[Paragraph]]:
        page = self.page
        cells = [list(paragraphs_of(self.blocks(cell))) for cell in _children(row) if cell.tag == f"{W}tc"]
        # Each cell of a row that is split over two pages records the break.
        self.page = min(self.page, page + 1)
        for paragraph in (paragraph for cell in cells for paragraph in cell):
            paragraph.page = min(paragraph.page, self.page)
        return cells

    def _paragraph(self, node: Node) -> Paragraph:
        properties = node.find(f"{W}pPr")
        format = self.styles.of_paragraph(properties)
        opens_page, self.broken = self.broken or is_on(properties, "pageBreakBefore"), False
        parts, page, bold, written = [], self.page, True, False
        for run in (child for child in _children(node) if child.tag == f"{W}r"):
            look = with_font(format, run.find(f"{W}rPr"))
            for piece in run:
                if piece.tag == f"{W}lastRenderedPageBreak":
                    self.page += 1
                elif piece.tag == f"{W}br" and piece.get(f"{W}type") == "page":
                    self.broken, opens_page = written, opens_page or not written
                    parts.append("\n" if written else "")
                elif piece.tag == f"{W}t" and piece.text and not look.unread:
                    parts.append(piece.text.upper() if look.capitals else piece.text)
                    if not piece.text.isspace():
                        page, bold, written = page if written else self.page, bold and look.bold, True
                elif not look.unread:
                    parts.append(_SIGNS.get(piece.tag, ""))
        self.broken |= properties is not None and properties.find(f"{W}sectPr") is not None
        return Paragraph(clean("".join(parts)), replace(format, bold=bold), page, opens_page)


def _children(parent: Node) -> Iterator[Node]:
    for child in parent:
        if child.tag in _WRAPPERS:
            yield from _children(child)
        else:
            yield child


def paragraphs_of(blocks: Iterable[Paragraph | Table]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            yield from (paragraph for row in block for cell in row for paragraph in cell)


def _is_kept_row(node: Node) -> bool:
    return node.tag == f"{W}tr" and node.find(f"{W}trPr/{W}del") is None
