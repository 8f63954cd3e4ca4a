"""What a script's lines show of its template: its margin, its indents, and how its headings look."""

import re
from itertools import pairwise

from storyboards.importers.camera import is_shot_line, is_transition
from storyboards.importers.cues import is_cue, read_cue
from storyboards.importers.documents.lines import LETTER, Line, commonest
from storyboards.importers.elements import Kind
from storyboards.importers.sluglines import is_heading, looks_like_heading

OMITTED = re.compile(r"\(?(?:SCENES? )?(?:OMIT(?:TED)?|DELETED)\b.{0,30}", re.I)


class Measures:
    def __init__(self, lines: list[Line]) -> None:
        headings = [line for line in lines if line.kind is Kind.HEADING or is_heading(line.text)]
        others = [line for line in lines if line.text.isupper() and not is_heading(line.text)]
        self.has_headings = bool(headings)
        self.numbered = _most([bool(line.number) for line in headings])
        #: Whether bold type sets headings apart from other lines in capitals.
        self.bold = _most([line.bold for line in headings]) and not _most([line.bold for line in others])
        #: The speakers that a style names.
        self.names = {read_cue(line.text).name for line in lines if line.kind is Kind.CUE}
        self.margin = _margin(lines, headings)

        pairs = [
            (cue, said)
            for cue, said in pairwise(lines)
            if not cue.kind and is_cue(cue.text) and not said.text.isupper() and not self.slug(cue)
        ]
        speeches = [(cue, said) for cue, said in pairs if self.is_set_in(cue)]
        flush = sum(not said.apart for _, said in pairs) - len(speeches)
        styled = sum(line.kind is Kind.CUE for line in lines)
        self.is_indented = len(speeches) + styled > max(flush / 2, 0)
        self.cue_column = _column([cue.left for cue, _ in speeches])
        self.speech_column = _column([said.left for _, said in speeches if not said.text.startswith("(")])
        #: In some scripts only the names are set in.
        self.flush_speech = _most([not self.is_set_in(said) for _, said in speeches])

    def is_set_in(self, line: Line) -> bool:
        return line.left > self.margin + 3 * LETTER

    def in_cue_column(self, line: Line) -> bool:
        return self.cue_column is not None and abs(line.left - self.cue_column) < LETTER

    def in_speech_column(self, line: Line) -> bool:
        return self.speech_column is not None and abs(line.left - self.speech_column) < LETTER

    def slug(self, line: Line) -> Kind | None:
        """Whether a line is a scene heading, or a shot with a number of its own."""
        text = line.text
        if line.kind is Kind.ACTION and is_heading(text, set_apart=False):
            return Kind.HEADING
        if line.kind:
            return line.kind if line.kind in (Kind.HEADING, Kind.SHOT) else None
        if is_heading(text, set_apart=line.apart is not False) or (line.number and OMITTED.fullmatch(text)):
            return Kind.HEADING
        if self.is_set_in(line) or not text.isupper() or is_transition(text):
            return None
        if line.number:
            mistyped = looks_like_heading(text) or is_heading(text.partition(" ")[2])
            is_scene = mistyped or not (self.has_headings or is_shot_line(text))
            return Kind.HEADING if is_scene else Kind.SHOT
        looks_the_part = self.bold and line.bold and line.apart is not False and not self.numbered
        if looks_the_part and not is_shot_line(text) and not text.endswith(("!", ":")):
            return Kind.HEADING
        return None


def _margin(lines: list[Line], headings: list[Line]) -> float:
    """Where action starts, which may be further in than headings do."""
    prose = [line for line in lines if line.full or len(line.text) > 45]
    found = [commonest(line.left for line in group) for group in (headings, prose)]
    leftmost = min((line.left for line in lines), default=0)
    under = commonest(below.left for line, below in pairwise(lines) if below.full and is_heading(line.text))
    return max(min((left for left in found if left is not None), default=leftmost), under or 0)


def _column(lefts: list[float]) -> float | None:
    """Where most of them start. Centred lines have no such place."""
    left = commonest(lefts)
    return left if left is not None and _most([abs(each - left) < LETTER for each in lefts]) else None


def _most(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
