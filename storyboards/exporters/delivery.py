"""Hands over what a writer made, whole or not at all: in place on disk, or as one file to download."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from media_jobs.common.errors import Invalid
from media_jobs.filestore.storage import flush_to_disk
from storyboards.exporters.monitor import Monitor
from storyboards.exporters.options import Format

_CONTENT_TYPES = {
    "pdf": "application/pdf",
    "mp4": "video/mp4",
    "csv": "text/csv; charset=utf-8",
    "cbz": "application/vnd.comicbook+zip",
    "srt": "application/x-subrip; charset=utf-8",
    "zip": "application/zip",
}


@contextmanager
def placing(out: Path, format: Format) -> Iterator[Path]:
    """Gives a path to write to. If the block succeeds, that file becomes `out`, after the media beside it."""
    try:
        if os.path.lexists(out) and not _replaceable(out, format):
            raise Invalid(f"{out} exists, and is not a .{format.extension} file. Choose another name.")
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".shotlock-", suffix=".part", dir=out.parent) as staging:
            draft = Path(staging, out.name)
            yield draft
            _install(draft, out)
    except OSError as error:
        raise Invalid(f"Can't write {out}: {error.strerror or error}.") from error


def _replaceable(out: Path, format: Format) -> bool:
    return out.is_file() and (out.suffix.lower() == f".{format.extension}" or not out.stat().st_size)


def _install(draft: Path, out: Path) -> None:
    """Media is only ever added, since an earlier timeline may still be using what is there."""
    with ExitStack() as undo:
        for source in sorted(set(draft.parent.rglob("*")) - {draft}):
            target = out.parent / source.relative_to(draft.parent)
            if target.exists():
                continue
            if source.is_dir():
                target.mkdir()
                undo.callback(target.rmdir)
            else:
                source.rename(target)
                undo.callback(target.unlink)
        flush_to_disk(draft)
        draft.replace(out)
        undo.pop_all()


def download_type(format: Format) -> tuple[str, str]:
    """The extension and the content type of what `bundle` gives."""
    extension = "zip" if format.has_media else format.extension
    return extension, _CONTENT_TYPES[extension]


def bundle(path: Path, format: Format, monitor: Monitor) -> Path:
    """The file itself, or a ZIP of a timeline with its media."""
    if not format.has_media:
        return path
    media = sorted(path.parent.glob("*/*"))
    archive = path.with_suffix(".zip")
    with ZipFile(archive, "w") as files:
        files.write(path, path.name, ZIP_DEFLATED)
        for file in media:
            monitor.check()
            files.write(file, file.relative_to(path.parent))
            file.unlink()
    return archive
