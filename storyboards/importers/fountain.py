"""Read Fountain, and plain text that is laid out like a screenplay."""

import re
from collections import Counter

from media_jobs.common.errors import Invalid
from storyboards.importers.camera import is_transition
from storyboards.importers.cues import is_closed_by, is_cue, read_cue
from storyboards.importers.elements import Document, Element, Kind, excerpt
from storyboards.importers.headings.divisions import division
from storyboards.importers.layouts.brackets import join_broken_brackets
from storyboards.importers.layouts.columns import split_columns
from storyboards.importers.layouts.copied import with_margin_numbers, without_running_headers
from storyboards.importers.layouts.inline import split_inline_speeches
from storyboards.importers.layouts.loose_cues import join_parted_cues, settle_caseless_cues
from storyboards.importers.layouts.markdown import read_markdown
from storyboards.importers.layouts.production import read_production_draft, without_revision_marks
from storyboards.importers.markup import Line, paragraphs
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading, split_number, transition_before
from storyboards.importers.title_page import take_title_page

_FORCED_HEADING = re.compile(r"\.[^\W_]|\.[\"“'‘(¿¡]")
# What a printed page leaves in pasted text.
_PAGE_FURNITURE = re.compile(r"\(MORE\)|\(CONTINUED\)|CONTINUED:(?: \(\d+\))?|\d{1,3}\.")
_SENTENCE_END = tuple(".!?…\"”'’-–—)。！？」»")


def read_fountain(text: str) -> Document:
    document = Document()
    if text.startswith("#Version ") and "\n#Start-Script" in text:
        raise Invalid("This is a Trelby file. In Trelby, export it as Fountain or Final Draft.")
    warnings = document.warnings
    blocks = paragraphs(without_revision_marks(text, warnings), warnings)
    blocks = read_markdown(blocks, document)
    take_title_page(blocks, document)
    blocks = with_margin_numbers(without_running_headers(blocks, warnings))
    blocks = split_columns(read_production_draft(blocks, warnings), warnings)
    blocks = [kept for block in blocks if (kept := _printed(block, document))]
    blocks = split_inline_speeches(join_broken_brackets(_rejoin_double_spaced(blocks)), warnings)
    blocks = settle_caseless_cues(join_parted_cues(blocks, warnings), warnings)
    speakers = {read_cue(block[0].text).name for block in blocks if block[1:] and is_cue(block[0].text)}
    pasted = sum(map(len, blocks)) > 6 * len(blocks)
    for block in blocks:
        _Block(block, document.elements, speakers, pasted=pasted).read()
    return document


def _printed(block: list[Line], document: Document) -> list[Line]:
    """The lines that are part of the story: no sections, synopses or page breaks."""
    kept: list[Line] = []
    for line in block:
        # In a speech, "#1 fan" is not a section, and "10." is not a page number.
        spoken = 0 < len(kept) < 12 and is_cue(kept[0].text)
        korean_heading = line.text.startswith("#") and is_heading(line.text)
        if korean_heading or (spoken and not line.text.startswith(("# ", "## ", "= ", "===", "(MORE)"))):
            kept.append(line)
        elif line.text.startswith("#") and is_heading(name := line.text.lstrip("# ")):
            message = f"{excerpt(name)} looks like a scene heading, but its # makes it a section."
            document.warnings.append(Notice(line.number, message))
        elif line.text.startswith("#"):
            document.sections.append(Element(Kind.HEADING, line.text.strip("# "), line.number))
        elif not line.text.startswith("=") and not _PAGE_FURNITURE.fullmatch(line.text):
            kept.append(line)
    return kept


def _rejoin_double_spaced(blocks: list[list[Line]]) -> list[list[Line]]:
    """Put speeches back together in a file that has a blank line after every line."""
    if any(block[1:] for block in blocks):
        return blocks
    names = Counter(read_cue(line.text).name for (line,) in blocks if _may_speak(line.text))
    if max(names.values(), default=0) < 2:
        return blocks
    joined: list[list[Line]] = []
    waiting = False
    for (line,) in blocks:
        if waiting and not _is_heading(line.text) and not _may_speak(line.text):
            joined[-1].append(line)
            waiting = _is_parenthetical(line.text)
        else:
            joined.append([line])
            waiting = _may_speak(line.text)
    return joined


def _is_heading(text: str, *, set_apart: bool = True) -> bool:
    return bool(_FORCED_HEADING.match(text)) or is_heading(text, set_apart=set_apart)


def _may_speak(text: str) -> bool:
    return is_cue(text) and not _is_heading(text, set_apart=False)


def _is_parenthetical(text: str) -> bool:
    return text.startswith(("(", "（")) and text.endswith((")", "）"))


class _Block:
    """One run of lines. In tidy Fountain it is one element or one speech; pasted, it may be the script."""

    def __init__(self, lines: list[Line], found: list[Element], speakers: set[str], *, pasted: bool) -> None:
        self.lines = lines
        self.found = found
        self.dense = (
            pasted
            or any(_is_heading(line.text, set_apart=False) for line in lines[1:])
            or any(is_cue(line.text) and read_cue(line.text).name in speakers for line in lines[1:-1])
            or (len(lines) > 4 and _is_heading(lines[0].text))
        )
        self.pasted = pasted
        self.kind: Kind | None = None
        #: The lines of the element being read, which are joined once it is whole.
        self.parts: list[str] = []

    def read(self) -> None:
        lines = self.lines
        if lines[1:] and not self.pasted and all(is_heading(line.text) for line in lines):
            # A list of places, as in a montage. Each gets a warning later.
            self.found += [Element(Kind.ACTION, line.text, line.number) for line in lines]
            return
        for index, line in enumerate(lines):
            if line.text:
                self._read(line, index)
        self._close()

    def _read(self, line: Line, index: int) -> None:
        text = line.text
        previous = self.lines[index - 1] if index else line
        following = self.lines[index + 1].text if index + 1 < len(self.lines) else ""
        fresh = self.kind in (None, Kind.HEADING, Kind.SHOT, Kind.TRANSITION) or not previous.text
        answering = self.kind in (Kind.CUE, Kind.PARENTHETICAL)
        speaking = answering or self.kind is Kind.DIALOGUE

        if line.kind:
            self._open(line.kind, text, line)
        elif self.kind is Kind.PARENTHETICAL and not self.parts[-1].endswith((")", "）")):
            self.parts.append(text)
        elif text.startswith("!") and (self.dense or not speaking):
            self._open(Kind.ACTION, text[1:].strip(), line, forced=True)
        elif _is_heading(text, set_apart=fresh and not (following and is_cue(text))) and not (
            self.kind is Kind.CUE and text.startswith(".")
        ):
            heading, number = split_number(text.removeprefix("."))
            self._open(Kind.HEADING, heading, line, number=number)
            self.found[-1].transition = transition_before(text.removeprefix("."))
        elif (fresh or self.dense) and not answering and division(text):
            self._open(Kind.ACTION, text, line)
            self.kind = None
        elif text.startswith(">") and text.endswith("<"):
            self._action(text[1:-1].strip(), line, joined=True)
        elif not answering and (text.startswith(">") or is_transition(text)):
            self._open(Kind.TRANSITION, text.lstrip("> "), line)
        elif not answering and following and (fresh or self.dense) and self._is_cue(text, following):
            self._open(Kind.CUE, text, line)
        elif speaking and self._opens_parenthetical(index):
            self._open(Kind.PARENTHETICAL, text, line)
        elif answering:
            self._open(Kind.DIALOGUE, text.lstrip("~ "), line)
        elif speaking and (not self.dense or _runs_on(previous, line)):
            self.parts.append(text.lstrip("~ "))
        else:
            self._action(text.lstrip("~ "), line, joined=not self.dense or _runs_on(previous, line))

    def _is_cue(self, text: str, following: str) -> bool:
        return is_cue(text) and not (is_heading(following, set_apart=False) or is_closed_by(text, following))

    def _opens_parenthetical(self, index: int) -> bool:
        text = self.lines[index].text
        if not text.startswith(("(", "（")):
            return False
        wrapped = ")" not in text and any(line.text.endswith(")") for line in self.lines[index : index + 3])
        return wrapped or _is_parenthetical(text)

    def _action(self, text: str, line: Line, *, joined: bool) -> None:
        if joined and self.kind is Kind.ACTION:
            self.parts.append(text)
        else:
            self._open(Kind.ACTION, text, line)

    def _open(
        self, kind: Kind, text: str, line: Line, *, number: str | None = None, forced: bool = False
    ) -> None:
        self._close()
        self.found.append(Element(kind, text, line.number, number, forced))
        self.kind, self.parts = kind, [text]

    def _close(self) -> None:
        if self.parts:
            self.found[-1].text = "\n".join(self.parts)


def _runs_on(previous: Line, line: Line) -> bool:
    """With no blank lines to go by, whether a line is the rest of the one above."""
    if previous.indent != line.indent:
        return False
    unfinished = len(previous.text) > 25 and not previous.text.endswith(_SENTENCE_END)
    return line.indent > 0 or unfinished or (line.text[0].islower() and not previous.text.endswith("."))
