"""An issue or a season as a comic PDF, made while the client waits."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.http import FileResponse
from rest_framework.request import Request

from media_jobs.common.errors import Conflict
from pipeline.portos.routes.views.base import PortosView
from storyboards.exporters import capture, formats
from storyboards.exporters.monitor import Unwatched
from storyboards.exporters.names import file_stem
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.snapshot import Book, Leaf
from storyboards.models import Issue, Season, Side

#: As in PortOS, any other `size` is US Letter.
_PAPERS = {"a4": "a4", "tabloid": "tabloid"}
WARNINGS = "Shotlock-Warnings"
#: Proxies refuse an answer whose headers pass a few kilobytes.
_WARNING_BYTES = 2000


class ComicPdf(PortosView):
    def get(self, request: Request, **path: str) -> FileResponse:
        empty = Conflict("No page or cover has been rendered yet.", code="PIPELINE_COMIC_PDF_NO_PAGES")
        book = _read(self.issue(), empty)
        sides = {"cover": Side.FRONT, "backCover": Side.BACK}
        skipped = [side for name, side in sides.items() if request.query_params.get(name) == "skip"]
        book = replace(book, leaves=tuple(leaf for leaf in book.leaves if leaf.side not in skipped))
        if not any(leaf.pictures for leaf in book.leaves):
            raise empty
        return _send(book, request)


class VolumePdf(PortosView):
    def get(self, request: Request, **path: str) -> FileResponse:
        bare = Conflict("Render the season's front cover first.", code="PIPELINE_VOLUME_PDF_NO_COVER")
        book = _read(self.season(), bare)
        if not _is_rendered_front(book.leaves[0]):
            raise bare
        if not any(leaf.pictures for leaf in book.leaves if leaf.chapter):
            message = "None of the season's issues has a rendered page yet."
            raise Conflict(message, code="PIPELINE_VOLUME_PDF_NO_RENDERED_ISSUES")
        return _send(book, request)


def _is_rendered_front(leaf: Leaf) -> bool:
    return leaf.side == Side.FRONT and not leaf.chapter and bool(leaf.pictures)


def _read(subject: Issue | Season, if_empty: Conflict) -> Book:
    try:
        with capture.one_moment():
            return capture.read_book(type(subject), subject.pk)
    except capture.NothingToExport:
        raise if_empty from None


def _send(book: Book, request: Request) -> FileResponse:
    options = ExportOptions(
        Format.COMIC_PDF, paper=_PAPERS.get(request.query_params.get("size", ""), "letter")
    )
    monitor = Unwatched()
    with TemporaryDirectory(prefix="shotlock-export-") as folder:
        path = Path(folder, "book.pdf")
        formats.write(book, path, options, monitor)
        file = path.open("rb")  # It outlives its folder, until the response closes it.
    response = FileResponse(
        file, as_attachment=True, filename=f"{file_stem(f'{book.series} - {book.title}')}.pdf"
    )
    if monitor.warnings:
        response[WARNINGS] = _header(monitor.warnings)
    return response


def _header(warnings: list[str]) -> str:
    """Those that fit, percent-encoded and with commas between, and then `+N` if there are N more."""
    listed: list[str] = []
    for text in (quote(warning, safe=" :") for warning in warnings):
        if len(", ".join([*listed, text])) <= _WARNING_BYTES:
            listed.append(text)
    more = len(warnings) - len(listed)
    return ", ".join([*listed, f"+{more}"] if more else listed)
