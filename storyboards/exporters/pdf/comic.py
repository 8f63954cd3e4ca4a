"""A comic book: one picture to a page, with bookmarks. A letterhead goes in a strip under each."""

import string
from dataclasses import replace
from pathlib import Path

from PIL import Image

from media_jobs.imaging import fonts, typeset
from storyboards.exporters.monitor import Monitor, tracked
from storyboards.exporters.options import PAPERS, ExportOptions
from storyboards.exporters.pdf.document import Box, Document, writing_pdf
from storyboards.exporters.pdf.letterhead import STALE, STATES, draw_logo, load_logo, names, write_in_turn
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pictures import blank_leaf, reading_pictures
from storyboards.exporters.snapshot import Book, Leaf, Letterhead, Media

#: The height of an American comic book, in points.
_TRIM_HEIGHT = 10.25 * 72
#: Office printers can't reach the edge.
_MARGIN = 18
_STRIP = 26


def write(book: Book, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    with (
        writing_pdf(path, title=book.title, author=book.author) as pdf,
        reading_pictures(monitor) as pictures,
    ):
        chapter = ""
        strip = _Strip(pdf, book, monitor) if book.letterhead != Letterhead() else None
        for leaf in tracked(book.leaves, monitor):
            picture = pictures.first_of(leaf.pictures, leaf.full_name) or blank_leaf(leaf)
            size, box = _page(picture.image, options.paper, _STRIP if strip else 0)
            pdf.add_page(format=size)
            if leaf.chapter and leaf.chapter != chapter:
                pdf.bookmark(leaf.chapter)
            chapter = leaf.chapter
            pdf.bookmark(leaf.name, level=1 if chapter else 0)
            pdf.picture(picture.image, box, dpi=400, quality=92)
            if strip:
                strip.draw(leaf, picture.source, replace(box, y=box.bottom, height=_STRIP))


class _Strip:
    def __init__(self, pdf: Document, book: Book, monitor: Monitor) -> None:
        self._pdf, self._logo = pdf, load_logo(book.letterhead, monitor)
        self._names = [book.title, *names(book.letterhead)]
        text = " · ".join(self._names)
        self._lettering = Lettering(pdf, regular=text, bold=f"{string.printable}·")
        if advice := fonts.advice(typeset.clean(text), bitmaps=True):
            monitor.warn(advice)

    def draw(self, leaf: Leaf, shown: Media | None, box: Box) -> None:
        left, right, baseline = box.x + 10, box.right - 10, box.y + 16
        if self._logo:
            draw_logo(self._pdf, self._logo, Box(right - 60, box.y + 5, 60, 16), along=1)
            right -= 68
        facts = [leaf.name]
        if shown and shown.review:
            facts += [STATES[shown.review], *[STALE] * shown.is_stale]
        room, write = right - left, self._lettering.write
        write_in_turn(self._lettering, self._names, left, baseline, Style(8, grey=60), 0.55 * room)
        write(" · ".join(facts), right, baseline, Style(8, bold=True), align="right", room=0.43 * room)


def _page(image: Image.Image, paper: str, strip: float) -> tuple[tuple[float, float], Box]:
    if paper:
        width, height = PAPERS[paper]
        return (width, height), Box(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN - strip)
    width = _TRIM_HEIGHT * min(max(image.width / image.height, 0.1), 10)
    return (width, _TRIM_HEIGHT + strip), Box(0, 0, width, _TRIM_HEIGHT)
