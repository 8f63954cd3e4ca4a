"""The writer for each format."""

from importlib import import_module
from pathlib import Path

from storyboards.exporters.cautions import warn_about
from storyboards.exporters.monitor import Monitor
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.remarks import CommentList
from storyboards.exporters.snapshot import Board, Book, Changes

#: Modules with a `write` like the one below. They are loaded on first use, since each brings a large library.
_WRITERS = {
    Format.PDF: "pdf.storyboard",
    Format.MP4: "animatic",
    Format.OTIO: "timeline",
    Format.EDL: "timeline",
    Format.XML: "timeline",
    Format.CSV: "shot_list",
    Format.COMIC_PDF: "pdf.comic",
    Format.COMMENTS_CSV: "comment_list",
    Format.CBZ: "cbz",
    Format.COMPARISON_PDF: "pdf.comparison",
    Format.SRT: "subtitles",
}


def write(
    snapshot: Board | Book | Changes | CommentList, path: Path, options: ExportOptions, monitor: Monitor
) -> None:
    """Write the file into an empty folder, which a timeline's media will share."""
    import_module(f"storyboards.exporters.{_WRITERS[options.format]}").write(snapshot, path, options, monitor)
    if isinstance(snapshot, Board | Book) and options.format != Format.SRT:
        warn_about(snapshot, monitor)
