"""A comic book: one picture to a page, with bookmarks."""

from pathlib import Path

from PIL import Image

from storyboards.exporters.monitor import Monitor, tracked
from storyboards.exporters.options import PAPERS, ExportOptions
from storyboards.exporters.pdf.document import Box, writing_pdf
from storyboards.exporters.pictures import blank_leaf, reading_pictures
from storyboards.exporters.snapshot import Book

#: The height of an American comic book, in points.
_TRIM_HEIGHT = 10.25 * 72
#: Office printers can't reach the edge.
_MARGIN = 18


def write(book: Book, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    with (
        writing_pdf(path, title=book.title, author=book.author) as pdf,
        reading_pictures(monitor) as pictures,
    ):
        chapter = ""
        for leaf in tracked(book.leaves, monitor):
            image = (pictures.first_of(leaf.pictures, leaf.full_name) or blank_leaf(leaf)).image
            size, box = _page(image, options.paper)
            pdf.add_page(format=size)
            if leaf.chapter and leaf.chapter != chapter:
                pdf.bookmark(leaf.chapter)
            chapter = leaf.chapter
            pdf.bookmark(leaf.name, level=1 if chapter else 0)
            pdf.picture(image, box, dpi=400, quality=92)


def _page(image: Image.Image, paper: str) -> tuple[tuple[float, float], Box]:
    if paper:
        width, height = PAPERS[paper]
        return (width, height), Box(_MARGIN, _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
    width = _TRIM_HEIGHT * min(max(image.width / image.height, 0.1), 10)
    return (width, _TRIM_HEIGHT), Box(0, 0, width, _TRIM_HEIGHT)
