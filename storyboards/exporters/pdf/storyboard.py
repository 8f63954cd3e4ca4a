"""The storyboard that a crew prints. Its own marks are all greys, so it survives a photocopier."""

import string
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from PIL import Image

from media_jobs.imaging import fonts, typeset
from storyboards.exporters.monitor import Monitor, tracked
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.pdf.arrows import draw_move
from storyboards.exporters.pdf.document import Box, Document, writing_pdf
from storyboards.exporters.pdf.grid import MARGIN, Grid
from storyboards.exporters.pdf.layout import BAND_PADDING, Entry, Layout, Line, directions_of, is_rtl
from storyboards.exporters.pdf.letterhead import draw_logo, draw_state, load_logo, names, write_in_turn
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pdf.prints import prints
from storyboards.exporters.pdf.title_page import draw_title_page, today
from storyboards.exporters.pictures import PLACEHOLDER_MARK, reading_pictures
from storyboards.exporters.snapshot import Board, BoardShot
from storyboards.exporters.timecode import timecode

_OUR_OWN = f"{string.ascii_letters}{string.digits}{string.punctuation} "
_QUIET = 95


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    if board.letterhead.client:
        board = _without_notes(board)
    grid = Grid(options.grid, options.paper, board.aspect)
    regular, bold = _all_text(board)
    with (
        writing_pdf(path, title=board.title, author=board.author) as pdf,
        reading_pictures(monitor) as pictures,
    ):
        lettering = Lettering(pdf, regular=f"{regular}·…", bold=f"{bold}·…")
        pdf.add_page(format=grid.page)
        pdf.bookmark(board.title)
        logo = load_logo(board.letterhead, monitor)
        draw_title_page(pdf, lettering, board, logo)
        layout = Layout(grid, lettering)
        for scene in board.scenes:
            monitor.check()
            layout.add(scene)
        wanted = [
            (entry.shot, grid.cell(index, entry.picture_scale).picture)
            for index, entry in enumerate(layout.entries)
            if not entry.continues
        ]
        with closing(prints(wanted, pictures)) as jpegs:
            printer = _Printer(pdf, lettering, grid, layout, board, jpegs, logo)
            for start in tracked(range(0, len(layout.entries), grid.per_page), monitor):
                printer.page(start)
    if advice := fonts.advice(typeset.clean(regular + bold), bitmaps=True):
        monitor.warn(advice)


def _without_notes(board: Board) -> Board:
    """Crew notes are not for a client."""
    scenes = (replace(s, shots=tuple(replace(shot, notes="") for shot in s.shots)) for s in board.scenes)
    return replace(board, scenes=tuple(scenes))


def _all_text(board: Board) -> tuple[str, str]:
    """What will be set in the regular weight, and in the bold."""
    speeches = [speech for shot in board.shots for speech in shot.dialogue]
    regular = [board.series, board.title, board.author, *map(str, speeches)]
    regular += [f"{scene.label} {scene.summary}" for scene in board.scenes]
    regular += [shot.action for shot in board.shots]
    regular += [text for shot in board.shots for _, text in directions_of(shot)]
    bold = [board.title, *(speech.cue for speech in speeches), *(shot.label for shot in board.shots)]
    bold += [f"{scene.label} {scene.slugline}" for scene in board.scenes]
    regular += names(board.letterhead)
    bold += [board.letterhead.version]
    return " ".join([_OUR_OWN, *regular]), " ".join([_OUR_OWN, *bold])


class _Printer:
    def __init__(
        self,
        pdf: Document,
        lettering: Lettering,
        grid: Grid,
        layout: Layout,
        board: Board,
        jpegs: Iterator[bytes | None],
        logo: Image.Image | None = None,
    ) -> None:
        self.pdf, self.lettering, self.grid = pdf, lettering, grid
        self.layout, self.board, self.jpegs, self.logo = layout, board, jpegs, logo

    def page(self, start: int) -> None:
        entries = self.layout.entries[start : start + self.grid.per_page]
        self.pdf.add_page(format=self.grid.page)
        self._margins(entries)
        # Each run of one scene's cells in a row goes under one band.
        runs = groupby(enumerate(entries), lambda pair: (pair[0] // self.grid.columns, pair[1].scene.id))
        for run in (list(run) for _, run in runs):
            self._band(run[0][1], run[0][0], run[-1][0])
            for index, entry in run:
                self._cell(entry, index)

    def _margins(self, entries: list[Entry]) -> None:
        area, write, small = self.grid.area, self.lettering.write, Style(7.5, grey=_QUIET)
        first, last = entries[0].scene, entries[-1].scene
        scenes = f"Scene {first.label}" if first is last else f"Scenes {first.label} to {last.label}"
        title = self.layout.band_text(self.board.title, 0.6 * area.width)
        write(title, area.x, MARGIN + 6, Style(9, bold=True), room=0.7 * area.width, rtl=is_rtl(title))
        write(scenes, area.right, MARGIN + 6, Style(9), align="right", room=0.28 * area.width)
        pages = 1 + -(-len(self.layout.entries) // self.grid.per_page)
        foot = self.pdf.h - MARGIN + 6
        notes = [*names(self.board.letterhead), today()]
        write_in_turn(self.lettering, notes, area.x, foot, small, area.width - 150)
        if self.logo:
            draw_logo(self.pdf, self.logo, Box(area.right - 144, foot - 10, 76, 15), along=1)
        write(f"Page {self.pdf.page} of {pages}", area.right, foot, small, align="right")

    def _band(self, entry: Entry, first: int, last: int) -> None:
        band = self.grid.cell(first).band
        width = self.grid.cell(last).band.right - band.x
        opens = entry.shot is entry.scene.shots[0] and not entry.continues
        if opens:
            self.pdf.bookmark(entry.scene.heading, y=band.y)
        self.pdf.set_fill_color(45 if opens else 232)
        self.pdf.rect(band.x, band.y, width, band.height, "F")
        size = self.layout.band_style.size
        self.lettering.write(
            self.layout.band_text(entry.scene.heading, width),
            band.x + BAND_PADDING,
            band.y + band.height / 2 + 0.36 * size,
            Style(size, bold=True, grey=255 if opens else _QUIET),
            room=width - 2 * BAND_PADDING,
        )

    def _cell(self, entry: Entry, index: int) -> None:
        cell = self.grid.cell(index, entry.picture_scale)
        box = cell.only_words if entry.continues else cell.words
        if not entry.continues:
            self._picture(entry.shot, cell.picture)
        self._label(entry, box)
        y = box.y + self.grid.line
        for line in entry.lines:
            y += line.height
            self._line(line, box, y - 0.3 * line.style.size)
        if entry.is_continued:
            more = Style(0.85 * self.grid.type_size, grey=_QUIET)
            self.lettering.write("(more)", box.right, y + more.size, more, align="right")

    def _line(self, line: Line, box: Box, baseline: float) -> None:
        along = line.indent
        for text, style in ((line.cue, replace(line.style, bold=True)), (line.text, line.style)):
            x = box.right - along if line.rtl else box.x + along
            self.lettering.write(
                text, x, baseline, style, align="right" if line.rtl else "left", rtl=line.rtl
            )
            along += self.lettering.width(text, style)

    def _label(self, entry: Entry, box: Box) -> None:
        """The label and the shot's size at the left, and its length at the right."""
        shot, size, write = entry.shot, self.grid.type_size, self.lettering.write
        baseline = box.y + self.grid.line - 0.42 * size
        strong, quiet = Style(1.15 * size, bold=True), Style(0.9 * size, grey=_QUIET)
        write(shot.label, box.x, baseline, strong, room=0.4 * box.width)
        x = box.x + min(self.lettering.width(shot.label, strong), 0.4 * box.width) + 0.7 * size
        self.pdf.rule(box.x, box.right, box.y + self.grid.line)
        if entry.continues:
            write("continued", x, baseline, quiet)
            return
        tenths = (20 * shot.frames / self.board.rate + 1) // 2  # A half goes up, as it does on the card.
        length = f"{tenths / 10:.1f} s · {shot.frames} f"
        timed = f"{timecode(shot.start, self.board.rate)} · {length}"
        if x + self.lettering.width(f"{shot.size}  {timed}", quiet) + size < box.right:
            length = timed
        # In a narrow cell, the two shrink together.
        wanted = self.lettering.width(shot.size, quiet) + self.lettering.width(length, quiet)
        quiet = Style(quiet.size * min(1, (box.right - x - size / 2) / wanted), grey=_QUIET)
        write(shot.size, x, baseline, quiet)
        write(length, box.right, baseline, quiet, align="right")

    def _picture(self, shot: BoardShot, box: Box) -> None:
        if jpeg := next(self.jpegs):
            shown = self.pdf.jpeg(jpeg, box, framed=True)
            draw_move(self.pdf, shot.movement, shown)
            if shot.picture and shot.picture.review:
                draw_state(self.pdf, self.lettering, shot.picture, shown, 0.8 * self.grid.type_size)
            return
        # Left white, for someone to draw in.
        self.pdf.frame(box)
        draw_move(self.pdf, shot.movement, box)
        mark = Style(self.grid.type_size, grey=130)
        middle = (box.x + box.width / 2, box.y + box.height / 2 + 0.36 * mark.size)
        self.lettering.write(PLACEHOLDER_MARK, *middle, mark, align="centre", room=0.9 * box.width)
