"""Tell a screenplay's elements apart by their indents."""

import re
from dataclasses import replace

from storyboards.importers.camera import is_shot_line, is_transition
from storyboards.importers.cues import is_cue, is_wrapped_cue, read_cue
from storyboards.importers.documents.lines import LETTER, Line
from storyboards.importers.documents.measures import OMITTED, Measures
from storyboards.importers.documents.page_breaks import across_pages
from storyboards.importers.documents.unindented import read_unindented
from storyboards.importers.elements import Document, Element, Kind, excerpt
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading, split_number, transition_before

_ACT = re.compile(r"(?:END (?:OF )?)?(?:ACT [A-Z\d]{1,6}|TEASER|COLD OPEN(?:ING)?)[.:]?")
_CAMERA = re.compile(r"\b(?:ON|ANGLE|SHOT|P\.?O\.?V|CLOSE[ -]?UP|INSERT)\b")
_ITEM = re.compile(r"(?:--?|[–—•]|[A-Z]\)|\d\d?\)) ")
_BROKEN_WORD = re.compile(r"(?:\w-|[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])$")
_SENTENCE_END = tuple('.!?…:"”)。！？」»')
_SPEECH = (Kind.CUE, Kind.PARENTHETICAL, Kind.DIALOGUE)


def read_lines(lines: list[Line], document: Document) -> None:
    lines = _with_whole_cues(across_pages(lines))
    measures = Measures(lines)
    if measures.is_indented and any(measures.slug(line) is Kind.HEADING for line in lines):
        _Reader(lines, measures, document).read()
    else:
        read_unindented([replace(line, kind=measures.slug(line)) for line in lines], document)


class _Reader:
    def __init__(self, lines: list[Line], measures: Measures, document: Document) -> None:
        self.lines = lines
        self.page = measures
        self.numbered_shots: list[Line] = []
        self.document = document
        self.kind: Kind | None = None
        self.parts: list[str] = []

    def read(self) -> None:
        lines = self.lines
        for above, line, below in zip([lines[0], *lines], lines, [*lines[1:], None], strict=False):
            self._read(above, line, below)
        self._close()
        if shots := self.numbered_shots:
            more = f" So were {len(shots) - 1:,} more such lines." if shots[1:] else ""
            self._warn(
                shots[0],
                f"{excerpt(shots[0].text)} has a number but no INT. or EXT., and was read as a shot.{more}",
            )

    def _read(self, above: Line, line: Line, below: Line | None) -> None:
        text = line.text
        tight = line.apart is False
        answering = self.kind in (Kind.CUE, Kind.PARENTHETICAL)
        if _ACT.fullmatch(text) and not (answering or tight or (below and below.apart is False)):
            self._open(Kind.TRANSITION, line)
        elif self.kind is Kind.HEADING and tight and _continues_heading(above, line):
            self.parts.append(f" {text}")
        elif (slug := self.page.slug(line)) and not (
            tight and not line.number and self._runs_on(above, line)
        ):
            self._slug(slug, line)
        elif below and line.kind and self._is_cue(line, below):
            self._open(Kind.CUE, line)
        elif line.kind in (Kind.ACTION, Kind.CUE, Kind.TRANSITION) and not (tight and line.kind is self.kind):
            self._open(line.kind, line)
        elif is_transition(text) and not answering and not (tight and self.kind is Kind.DIALOGUE):
            self._open(Kind.TRANSITION, line)
        elif below and self._is_cue(line, below):
            self._open(Kind.CUE, line)
        elif self.kind in _SPEECH and self._is_spoken(above, line):
            self._speech(above, line)
        elif self.kind is Kind.ACTION and (tight or (line.apart is None and _is_unfinished(above, line))):
            self.parts.append(_joint(above, text) if self._runs_on(above, line) else f"\n{text}")
        elif text.isupper() and line.left > self.page.margin + 38 * LETTER and line.kind is None:
            self._open(Kind.TRANSITION, line)
        else:
            self._open(Kind.ACTION, line)

    def _slug(self, kind: Kind, line: Line) -> None:
        self._open(kind, line)
        if line.kind or is_heading(line.text) or OMITTED.fullmatch(line.text):
            return
        if kind is Kind.HEADING:
            reason = "it has a scene number" if line.number else "it is bold, as the headings are"
            self._warn(line, f"{excerpt(line.text)} was read as a scene heading, since {reason}.")
        elif not is_shot_line(line.text):
            self.numbered_shots.append(line)

    def _is_cue(self, line: Line, below: Line) -> bool:
        if line.kind in (Kind.ACTION, Kind.DIALOGUE) and self.kind is not Kind.CUE:
            # A speaker's name, typed in the wrong style.
            return (
                below.kind in _SPEECH[1:]
                and is_cue(line.text)
                and read_cue(line.text).name in self.page.names
            )
        if line.kind or not self.page.is_set_in(line) or self.kind is Kind.CUE or self.page.slug(below):
            return False
        if line.text.count(")") > line.text.count("("):
            return False
        in_column = self.page.in_cue_column(line)
        if (
            line.apart is False
            and not in_column
            and (self.page.cue_column or self.kind is Kind.PARENTHETICAL)
        ):
            return False
        if not (self.page.is_set_in(below) or self.page.flush_speech or below.kind in _SPEECH):
            return False
        if (
            in_column
            and below.apart is not True
            and self.page.in_speech_column(below)
            and below.left < line.left
        ):
            # The two indents leave no doubt, whatever the name looks like, short of a camera direction.
            name = read_cue(line.text).name
            is_shot = is_shot_line(name) and _CAMERA.search(name)
            return len(line.text) <= 60 and any(map(str.isalnum, name)) and not is_shot
        if not is_cue(line.text) or is_transition(below.text):
            return False
        if below.text.isupper() and not below.text.startswith("("):
            # Centred titles are in capitals too.
            return below.apart is not True and (
                self.page.in_speech_column(below) or self.page.speech_column is None
            )
        return not (
            self.page.in_speech_column(line) and self.page.cue_column and not in_column and below.apart
        )

    def _is_spoken(self, above: Line, line: Line) -> bool:
        if line.kind:
            return line.kind in _SPEECH
        if self.kind is not Kind.DIALOGUE:
            return self.kind is Kind.CUE or self.page.is_set_in(line) or self.page.flush_speech
        if line.apart is False:
            return self.page.is_set_in(line) or self.page.flush_speech
        in_column = self.page.in_speech_column(line) or abs(line.left - above.left) < LETTER / 2
        return self.page.is_set_in(line) and (in_column or line.text.startswith("("))

    def _speech(self, above: Line, line: Line) -> None:
        text = line.text
        if self.kind is Kind.PARENTHETICAL and ")" not in above.text and not self.page.in_speech_column(line):
            self.parts.append(_joint(above, text))
        elif line.kind is Kind.PARENTHETICAL or self._opens_parenthetical(line):
            self._open(Kind.PARENTHETICAL, line)
        elif self.kind is Kind.DIALOGUE:
            self.parts.append(_joint(above, text))
        else:
            self._open(Kind.DIALOGUE, line)

    def _opens_parenthetical(self, line: Line) -> bool:
        text = line.text
        if not text.startswith(("(", "（")):
            return False
        return text.endswith((")", "）")) or (")" not in text and not self.page.in_speech_column(line))

    def _runs_on(self, above: Line, line: Line) -> bool:
        """Whether the line is there only because the one above was full."""
        is_item = _ITEM.match(line.text) and self.parts and _ITEM.match(self.parts[0])
        return self.kind is Kind.ACTION and above.full and not is_item

    def _open(self, kind: Kind, line: Line) -> None:
        self._close()
        self.document.elements.append(Element(kind, "", line.index, line.number))
        self.kind, self.parts = kind, [line.text]

    def _close(self) -> None:
        if not self.parts:
            return
        element = self.document.elements[-1]
        element.text = "".join(self.parts)
        if element.kind is Kind.HEADING:
            element.transition = transition_before(element.text)
            element.text, number = split_number(element.text)
            element.number = element.number or number

    def _warn(self, line: Line, message: str) -> None:
        self.document.warnings.append(Notice(line.index, message))


def _with_whole_cues(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if kept and line.apart is False and is_wrapped_cue(kept[-1].text, line.text):
            kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {line.text}")
        else:
            kept.append(line)
    return kept


def _continues_heading(above: Line, line: Line) -> bool:
    wrapped = above.full or above.text.endswith(("-", "–", "/", ","))
    return wrapped and line.text.upper() == line.text and not (line.number or is_heading(line.text))


def _is_unfinished(above: Line, line: Line) -> bool:
    return above.full and (line.text[0].islower() or not above.text.endswith((*_SENTENCE_END, "--")))


def _joint(above: Line, text: str) -> str:
    return text if _BROKEN_WORD.search(above.text) else f" {text}"
