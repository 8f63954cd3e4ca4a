"""Drawings that come as many files: a folder, a ZIP, or a Storyboarder project in either.

What these functions give reads its pictures later, so the files must stay open until it has been imported.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

from media_jobs.common.errors import Invalid
from storyboards.importers.drawings.archives import is_plain_zip, zip_bundle
from storyboards.importers.drawings.bundles import Bundle
from storyboards.importers.drawings.folders import file_bundle, folder_bundle, loose_bundle
from storyboards.importers.drawings.loose import is_picture, read_pictures
from storyboards.importers.drawings.sheets import Drawings
from storyboards.importers.drawings.storyboarder import SUFFIX, is_project, read_project

__all__ = ["Drawings", "drawings_at", "drawings_in"]


def drawings_at(path: Path, *, encoding: str = "") -> Drawings | None:
    """Read a folder, a ZIP, a picture or a .storyboarder file. None for any other file."""
    try:
        if path.is_dir():
            return _read(folder_bundle(path))
        if path.suffix.lower() == SUFFIX and path.is_file():
            return _read(folder_bundle(path.parent, only={path.name, "images"}))
        if not path.is_file():
            return None
        with path.open("rb") as file:
            if is_picture(file, path.name):
                return _read(file_bundle(path))
            if not is_plain_zip(file, path.name):
                return None
        return _read(zip_bundle(path, path.name, encoding=encoding))
    except OSError as error:
        raise Invalid(f"Can't read {error.filename or path}: {error.strerror}.") from error


def drawings_in(files: Sequence[tuple[str, IO[bytes]]], *, encoding: str = "") -> Drawings | None:
    """Read a ZIP, or pictures, each given with its name. None for any other single file."""
    if len(files) != 1:
        return _read(loose_bundle(files))
    [(name, file)] = files
    if is_picture(file, name):
        return _read(loose_bundle(files))
    if name.lower().endswith(SUFFIX):
        raise Invalid("A .storyboarder file holds no pictures. Give its whole folder, or a ZIP of that.")
    return _read(zip_bundle(file, name, encoding=encoding)) if is_plain_zip(file, name) else None


def _read(bundle: Bundle) -> Drawings:
    return read_project(bundle) if is_project(bundle) else read_pictures(bundle)
