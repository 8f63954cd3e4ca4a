"""Read Final Draft's XML format, FDX."""

import re
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.elements import Document, Element, Kind, check_line_count, excerpt, guessed, within
from storyboards.importers.files import clean
from storyboards.importers.markup import without_notes
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading, split_number, transition_before
from storyboards.importers.title_page import title_and_author

_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|FinalDraft|html)", re.I)
_KINDS = {
    "scene heading": Kind.HEADING,
    "shot": Kind.SHOT,
    "character": Kind.CUE,
    "parenthetical": Kind.PARENTHETICAL,
    "dialogue": Kind.DIALOGUE,
    "transition": Kind.TRANSITION,
}
_UNPRINTED = ("outline", "note", "summary", "cast list", "new act", "end of act", "sequence", "act break")
_SUNG = ("lyric", "singing", "song")
_SPEECH = (Kind.CUE, Kind.PARENTHETICAL, Kind.DIALOGUE)
# Where the story's own paragraphs stand. Notes, summaries and omitted scenes hold paragraphs too.
_SCRIPT = ["FinalDraft", "Content", "Paragraph"]
_DUAL = [*_SCRIPT, "DualDialogue", "Paragraph"]
_TITLE_PAGE = ["FinalDraft", "TitlePage", "Content", "Paragraph"]
_PLACES = (_SCRIPT, _DUAL, _TITLE_PAGE)
_DEPTH = 100


def is_xml(text: str) -> bool:
    return bool(_XML.match(text))


def read_final_draft(text: str) -> Document:
    parser = DefusedExpatParser()
    handler = _Handler(parser, skipped_lines=text[: text.index("<")].count("\n"))
    parser.setContentHandler(handler)
    try:
        # Given a string, the parser ignores the declared encoding, which a re-saved file gets wrong.
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException as error:
        raise Invalid("The XML declares entities or refers to other files, which is not allowed.") from error
    except SAXParseException as error:
        line = (error.getLineNumber() or 1) + handler.skipped_lines
        raise Invalid(f"Line {line}: the Final Draft XML is broken ({error.getMessage()}).") from error
    handler.document.title, handler.document.author = title_and_author(handler.title_page)
    handler.document.warnings += guessed(handler.struck, "is struck out, and was left out.")
    return handler.document


@dataclass
class _Paragraph:
    style: str
    number: str
    line: int
    runs: list[str] = field(default_factory=list)
    struck: list[str] = field(default_factory=list)


class _Handler(ContentHandler):
    def __init__(self, parser: DefusedExpatParser, *, skipped_lines: int) -> None:
        super().__init__()
        self.parser = parser
        self.skipped_lines = skipped_lines
        self.document = Document()
        self.title_page: list[str] = []
        self.path: list[str] = []
        self.open: list[_Paragraph] = []
        self.striking = False
        self.struck: list[tuple[int, str]] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if not self.path and name != "FinalDraft":
            raise Invalid(f"This is XML, but not a Final Draft script: it starts with <{name[:40]}>.")
        if len(self.path) == _DEPTH:
            raise Invalid(f"The XML is nested more than {_DEPTH} deep, which no Final Draft script is.")
        self.path.append(name)
        if name == "Text":
            self.striking = "strikeout" in attrs.get("Style", "").lower()
        if self.path in _PLACES:
            line = (self.parser.getLineNumber() or 1) + self.skipped_lines
            self.open.append(_Paragraph(attrs.get("Type", "").lower(), attrs.get("Number", ""), line))

    def characters(self, content: str) -> None:
        if self.path[-1] == "Text" and self.path[:-1] in _PLACES:
            paragraph = self.open[-1]
            (paragraph.struck if self.striking else paragraph.runs).append(content)

    def endElement(self, name: str) -> None:
        if self.path in _PLACES:
            self._add(self.open.pop())
        self.path.pop()

    def _add(self, paragraph: _Paragraph) -> None:
        text = without_notes(clean("".join(paragraph.runs)), paragraph.line, self.document.warnings)
        within(text, limits.TEXT_LENGTH, "the paragraph", paragraph.line)
        lines = [" ".join(words) for line in text.split("\n") if (words := line.split())]
        if self.path == _TITLE_PAGE:
            self.title_page += lines
            return
        if struck := " ".join(clean("".join(paragraph.struck)).split()):
            self.struck.append((paragraph.line, struck))
        if lines and paragraph.style.startswith(("new act", "outline", "sequence")):
            self.document.sections.append(Element(Kind.HEADING, " ".join(lines), paragraph.line))
        if not lines or paragraph.style.startswith(_UNPRINTED):
            return
        element = Element(_KINDS.get(paragraph.style, Kind.ACTION), "\n".join(lines), paragraph.line)
        # Text pasted into Final Draft arrives as General, with no styles to go by.
        if paragraph.style in ("", "general") and not lines[1:] and is_heading(lines[0]):
            element.kind = Kind.HEADING
        elif paragraph.style == "action" and not lines[1:] and lines[0].isupper() and is_heading(lines[0]):
            element.kind = Kind.HEADING
            message = f"{excerpt(lines[0])} is typed as action, but was read as a scene heading."
            self.document.warnings.append(Notice(paragraph.line, message))
        elif paragraph.style.startswith(_SUNG) and any(
            e.kind in _SPEECH for e in self.document.elements[-1:]
        ):
            element.kind = Kind.DIALOGUE
        if element.kind is Kind.HEADING:
            element.transition = transition_before(" ".join(lines))
            element.text, number = split_number(" ".join(lines))
            element.number = " ".join(clean(paragraph.number).split()) or number
        self.document.elements.append(element)
        check_line_count(len(self.document.elements))
