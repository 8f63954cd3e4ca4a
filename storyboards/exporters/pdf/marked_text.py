"""Sets one side of a compared text. Removed words are struck through, and added ones underlined."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from media_jobs.imaging.segments import directed_places
from media_jobs.imaging.typeset import clean
from storyboards.exporters.pdf.document import Document
from storyboards.exporters.pdf.layout import is_rtl
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.revisions.wording import Mark, Span


@dataclass(frozen=True)
class MarkedLine:
    text: str
    rtl: bool
    mark: Mark
    #: For each character, whether it has the mark.
    flags: tuple[bool, ...]


def marked_lines(
    lettering: Lettering, spans: Sequence[Span], mark: Mark, style: Style, width: float
) -> Iterator[MarkedLine]:
    """The earlier text for `Mark.REMOVED`, and the later for `Mark.ADDED`."""
    own = [span for span in spans if span.mark in (Mark.SAME, mark)]
    raw = [(char, span.mark == mark) for span in own for char in span.text]
    for is_break, paragraph in groupby(raw, lambda pair: pair[0] == "\n"):
        if is_break:
            continue
        runs = [(clean("".join(c for c, _ in run)), flag) for flag, run in groupby(paragraph, lambda p: p[1])]
        text = "".join(piece for piece, _ in runs)
        # Breaking lines drops spaces, so marks follow the other characters.
        ahead = iter([flag for piece, flag in runs for char in piece if char != " "])
        for line in lettering.wrap(text, style, width):
            flags = [char != " " and next(ahead, False) for char in line]
            for at in range(1, len(line) - 1):
                flags[at] = flags[at] or (line[at] == " " and flags[at - 1] and flags[at + 1])
            yield MarkedLine(line, is_rtl(text), mark, tuple(flags))


def draw_marked(
    pdf: Document, lettering: Lettering, line: MarkedLine, left: float, width: float, y: float, style: Style
) -> None:
    """`y` is the baseline."""
    x = left + width - lettering.width(line.text, style) if line.rtl else left
    stretches = list(_marked_stretches(lettering, line, style))
    pdf.set_fill_color(222)
    for start, end in stretches:
        pdf.rect(x + start, y - 0.9 * style.size, end - start, 1.2 * style.size, "F")
    lettering.write(line.text, x, y, style, rtl=line.rtl)
    level = y - 0.28 * style.size if line.mark == Mark.REMOVED else y + 0.24 * style.size
    pdf.set_draw_color(0)
    pdf.set_line_width(0.07 * style.size)
    for start, end in stretches:
        pdf.line(x + start, level, x + end, level)


def _marked_stretches(lettering: Lettering, line: MarkedLine, style: Style) -> Iterator[tuple[float, float]]:
    """From the line's left end. Words that are neighbours in a text need not be so on the page."""
    if not any(line.flags):
        return
    left = 0.0
    for places, backwards in directed_places(line.text, rtl=line.rtl):
        text = "".join(line.text[at] for at in places)
        width, done = lettering.width(text, style), 0
        for flag, run in groupby(line.flags[at] for at in places):
            first, done = done, done + len(list(run))
            if flag:
                start, end = (lettering.width(text[:count], style) for count in (first, done))
                yield (left + width - end, left + width - start) if backwards else (left + start, left + end)
        left += width
