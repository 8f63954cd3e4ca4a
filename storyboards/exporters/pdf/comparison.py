"""What changed between two versions, with the earlier at the left and the later at the right."""

import string
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from uuid import UUID

from django.utils import timezone
from PIL import Image

from media_jobs.imaging import fonts, typeset
from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.options import PAPERS, ExportOptions
from storyboards.exporters.pdf.comparison_rows import Pair, Row, Section, all_text, sections_of
from storyboards.exporters.pdf.document import Box, Document, writing_pdf
from storyboards.exporters.pdf.layout import is_rtl
from storyboards.exporters.pdf.letterhead import day, draw_logo, load_logo
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pdf.marked_text import MarkedLine, draw_marked, marked_lines
from storyboards.exporters.pictures import first_frame
from storyboards.exporters.snapshot import Changes
from storyboards.revisions.wording import Mark

_MARGIN, _GUTTER, _NAMES = 36, 14, 62
_PICTURE_HEIGHT = 150
_TEXT, _QUIET = Style(8.5), Style(7.5, grey=95)
_LINE = 11.5
_KEY = "Removed words are struck through, and added words are underlined."


def write(changes: Changes, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    sections, letterhead = sections_of(changes.comparison), changes.letterhead
    sides = (letterhead.version, changes.later or f"The board on {day(timezone.localdate())}")
    names = [string.printable, "·", changes.title, changes.series, letterhead.client, *sides]
    text = " ".join([*names, *all_text(sections)])
    with writing_pdf(path, title=f"{changes.title}: changes since {sides[0]}", author=changes.author) as pdf:
        lettering = Lettering(pdf, regular=text, bold=text)
        printer = _Printer(pdf, lettering, changes, sides, PAPERS[options.paper or "a4"])
        printer.opening(sections, load_logo(letterhead, monitor))
        for section, row in tracked([(each, row) for each in sections for row in each.rows], monitor):
            printer.row(row, heading=section.title if row is section.rows[0] else "")
    warn_of(monitor, "The take's file is missing or damaged", list(printer.unreadable))
    if advice := fonts.advice(typeset.clean(text), bitmaps=True):
        monitor.warn(advice)


class _Printer:
    """Sets rows down the page, and turns it as needed."""

    def __init__(
        self,
        pdf: Document,
        lettering: Lettering,
        changes: Changes,
        sides: tuple[str, str],
        paper: tuple[float, float],
    ) -> None:
        self.pdf, self.lettering, self.changes, self.sides, self.paper = pdf, lettering, changes, sides, paper
        self.right = paper[0] - _MARGIN
        self.column = (self.right - _MARGIN - _NAMES - _GUTTER) / 2
        self.lefts = (_MARGIN + _NAMES, self.right - self.column)
        self.y = 0.0
        self.unreadable: dict[str, None] = {}

    def opening(self, sections: Sequence[Section], logo: Image.Image | None) -> None:
        self._new_page()
        changes = self.changes
        if logo:
            draw_logo(self.pdf, logo, Box(self.right - 115, _MARGIN, 115, 48), along=1)
        client = changes.letterhead.client
        blocks = [
            (
                "CHANGES" if changes.series == changes.title else f"{changes.series} · CHANGES",
                Style(9, grey=100),
            ),
            (changes.title, Style(20, bold=True)),
            (f"From: {self.sides[0]}", Style(11)),
            (f"To: {self.sides[1]}", Style(11)),
            (client and f"For {client}", Style(11, grey=60)),
            (
                " · ".join(section.title for section in sections) or "Nothing has changed.",
                Style(9, bold=True),
            ),
            (_KEY if sections else "", _QUIET),
        ]
        for text, style in blocks:
            room = self.right - _MARGIN - (130 if logo and self.y < _MARGIN + 55 else 0)
            for line in self.lettering.wrap(text, style, room):
                self.y += 1.3 * style.size
                self.lettering.write(line, _MARGIN, self.y, style, rtl=is_rtl(text))
            self.y += 4 if text else 0
        if sections:
            self.y += 10
            self._column_heads()

    def row(self, row: Row, *, heading: str) -> None:
        texts = [(pair.name, self._lines(pair)) for pair in row.texts]
        height = min(_PICTURE_HEIGHT, self.column / self.changes.aspect)
        # A row stays on one page, unless it would take up much of one.
        needed = 24 + len(row.pictures) * (height + 6) + sum(len(lines) * _LINE + 3 for _, lines in texts)
        self._make_room(min(needed, self.paper[1] / 2) + (28 if heading else 0))
        if heading:
            self.y += 12
            self.pdf.bookmark(heading, y=self.y)
            self.pdf.set_fill_color(45)
            self.pdf.rect(_MARGIN, self.y, self.right - _MARGIN, 16, "F")
            self.lettering.write(heading, _MARGIN + 5, self.y + 11.2, Style(9, bold=True, grey=255))
            self.y += 16
        else:
            self.pdf.rule(_MARGIN, self.right, self.y + 2)
        self.y += 20 if row.title else 4
        self.lettering.write(row.title, _MARGIN, self.y - 5, Style(10, bold=True), room=self.right - _MARGIN)
        for name, *takes in row.pictures:
            self._make_room(height)
            self._name(name)
            for left, take in zip(self.lefts, takes, strict=True):
                self._picture(take, Box(left, self.y, height * self.changes.aspect, height), row.title)
            self.y += height + 6
        for name, lines in texts:
            for index, both in enumerate(lines):
                self._make_room(_LINE)
                self._name("" if index else name)
                for left, line in zip(self.lefts, both, strict=True):
                    if line:
                        draw_marked(self.pdf, self.lettering, line, left, self.column, self.y + 8.5, _TEXT)
                self.y += _LINE
            self.y += 3

    def _lines(self, pair: Pair) -> list[tuple[MarkedLine | None, ...]]:
        sides = ((pair.before, Mark.REMOVED), (pair.after, Mark.ADDED))
        return list(zip_longest(*(marked_lines(self.lettering, *side, _TEXT, self.column) for side in sides)))

    def _picture(self, take: UUID | None, box: Box, title: str) -> None:
        if take is None:
            return
        if image := first_frame(self.changes.files[take]):
            fitted = box.fit(image.width / image.height)
            self.pdf.picture(
                image, Box(box.x, fitted.y, fitted.width, fitted.height), dpi=200, quality=82, framed=True
            )
        else:
            self.unreadable[title] = None
            self.pdf.frame(box)

    def _name(self, name: str) -> None:
        self.lettering.write(name, _MARGIN, self.y + 8.5, _QUIET, room=_NAMES - 6)

    def _make_room(self, height: float) -> None:
        if self.y + height > self.paper[1] - _MARGIN - 10:
            self._new_page()
            self._column_heads()

    def _new_page(self) -> None:
        self.pdf.add_page(format=self.paper)
        self.y, foot, title = _MARGIN, self.paper[1] - _MARGIN + 8, self.changes.title
        self.lettering.write(title, _MARGIN, foot, _QUIET, room=self.right - _MARGIN - 60, rtl=is_rtl(title))
        self.lettering.write(f"Page {self.pdf.page}", self.right, foot, _QUIET, align="right")

    def _column_heads(self) -> None:
        for left, name in zip(self.lefts, self.sides, strict=True):
            self.lettering.write(
                name, left, self.y + 8, Style(9, bold=True), room=self.column, rtl=is_rtl(name)
            )
        self.y += 12
