"""The files in `images/` and `videos/`. A record can name anything, so no name is trusted."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.filestore.inspection import FileInfo, inspect

EXTENSIONS = {Medium.IMAGE: "png", Medium.VIDEO: "mp4"}
#: A larger video is known by its header alone, so that none is ever held in memory.
_INSPECTED_BYTES = 32 * 2**20
_SIDECAR_BYTES = 2**20


class Media:
    def __init__(self, data: Path) -> None:
        # The folders themselves may be links, to a larger disk.
        self.folders = {medium: Path(os.path.realpath(data / f"{medium}s")) for medium in Medium}
        self._used: set[str] = set()

    def find(self, medium: Medium, name: str) -> Path | None:
        """None if there is no such file. Raises `Invalid` for a name or a link that leads elsewhere."""
        folder = self.folders[medium]
        path = Path(os.path.realpath(folder / name))
        if "/" in name or "\\" in name or path.parent != folder:
            raise Invalid(f"{name!r} points outside {medium}s/, so it was not read.")
        return path if os.path.isfile(path) else None  # noqa: PTH113 - Path's raises on a name that is too long

    def has(self, medium: Medium, name: str) -> bool:
        try:
            return self.find(medium, name) is not None
        except Invalid:
            return False

    def sidecar(self, job_id: str) -> dict[str, Any]:
        """What PortOS noted beside an image, which outlives the job's row."""
        try:
            path = self.find(Medium.IMAGE, f"{job_id}.metadata.json")
            noted = json.loads(path.read_bytes()) if path and path.stat().st_size < _SIDECAR_BYTES else {}
        except (Invalid, OSError, ValueError, RecursionError):
            return {}
        return noted if isinstance(noted, dict) else {}

    def mark_used(self, name: str) -> None:
        self._used.add(name)

    def unused(self) -> Iterator[str]:
        for medium, folder in self.folders.items():
            for path in folder.glob("[!.]*"):
                if path.suffix not in (".json", ".tmp") and path.name not in self._used and path.is_file():
                    yield f"{medium}s/{path.name}"


def describe(path: Path, medium: Medium) -> tuple[FileInfo, str]:
    """What the file is, and a warning if there is one. Raises `Invalid` if it can't be a take.

    A video that won't play here is still brought along, as it may play elsewhere.
    """
    size = path.stat().st_size
    if medium == Medium.IMAGE:
        with path.open("rb") as file:
            return inspect(file, medium), ""
    with path.open("rb") as file:
        header = file.read(8)
    if header[4:] != b"ftyp" and not header.startswith(b"\x1a\x45\xdf\xa3"):
        raise Invalid("The file is not an MP4 or WebM video.")
    extension = "mp4" if header[4:] == b"ftyp" else "webm"
    bare = FileInfo(extension, f"video/{extension}")
    try:
        return inspect(path.read_bytes(), medium) if size <= _INSPECTED_BYTES else bare, ""
    except Invalid as error:
        return bare, error.message
