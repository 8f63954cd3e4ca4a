"""The two generations that keep records in files: one file for all, and a folder for each."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import ijson

from media_jobs.common.errors import Invalid
from pipeline.portos.reader.records import Found, Unreadable, document, parse

_FOLDERS = {"series": "pipeline-series", "universes": "universes", "issues": "pipeline-issues"}
#: Each file, and the key of its list.
_FILES = {
    "series": {"pipeline-series.json": "series"},
    "universes": {"universe-builder.json": "universes", "world-builder.json": "worlds"},
    "issues": {"pipeline-issues.json": "issues"},
}
_JOBS = "media-jobs.json"
#: ijson's C back end fails on some lone surrogates, and turns others into question marks.
_STREAMING = ijson.get_backend("python")


class Folder:
    """PortOS's `data` folder. It holds the jobs and the media, wherever the records are."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise Invalid(f"{path} is not a folder. Name PortOS's data folder.")
        self.path = path / "data" if (path / "data").is_dir() and not _has_records(path) else path

    def check_holds_records(self) -> None:
        for name in _FOLDERS.values():
            if (self.path / f"{name}.migrated.json").exists():
                raise Invalid(
                    f"{name}.migrated.json says that this install has moved its records to PostgreSQL. "
                    "Name that database with --database."
                )
        if self.count("series") == self.count("issues") == 0:
            raise Invalid(
                f"There are no series or issues in {self.path}. If it is PortOS's data folder, "
                "the install keeps them in PostgreSQL: name that database with --database."
            )

    def count(self, collection: str) -> int | None:
        return None if self._single_files(collection) else len(self._record_files(collection))

    def read(self, collection: str) -> Iterator[Found]:
        """An upgrade that was cut off leaves both generations. The newer one comes first."""
        for path in self._record_files(collection):
            where = str(path.relative_to(self.path))
            try:
                yield parse(path.read_bytes(), where, filed_as=path.parent.name)
            except OSError as error:
                yield Unreadable(where, f"{error.strerror}.")
        for path, key in self._single_files(collection).items():
            yield from _stream(path, key)

    def read_jobs(self) -> Iterator[Found]:
        if (path := self.path / _JOBS).exists():
            yield from _stream(path, "jobs")

    def _record_files(self, collection: str) -> list[Path]:
        parent = self.path / _FOLDERS[collection]
        folders = sorted(parent.iterdir()) if parent.is_dir() else []
        return [folder / "index.json" for folder in folders if _holds_a_record(folder)]

    def _single_files(self, collection: str) -> dict[Path, str]:
        files = {self.path / name: key for name, key in _FILES[collection].items()}
        return {path: key for path, key in files.items() if path.is_file()}


def _holds_a_record(folder: Path) -> bool:
    try:
        return folder.suffix != ".tmp" and (folder / "index.json").is_file()
    except OSError:  # Reading it will say why.
        return True


def _has_records(path: Path) -> bool:
    names = (_JOBS, *_FOLDERS.values(), *(name for files in _FILES.values() for name in files))
    return any((path / name).exists() for name in names)


def _stream(path: Path, key: str) -> Iterator[Found]:
    """The entries of one list in a file of any size."""
    number = 0
    try:
        with path.open("rb") as file:
            for data in _STREAMING.items(_as_utf8(file), f"{key}.item", use_float=True):
                number += 1
                if data is not None:
                    yield document(data, f"{path.name}, entry {number}")
            if not number and (key, "start_array", None) not in _STREAMING.parse(_as_utf8(file)):
                yield Unreadable(path.name, f'It has no list called "{key}".')
    except OSError as error:
        yield Unreadable(path.name, f"{error.strerror}.")
    except UnicodeDecodeError:
        yield Unreadable(path.name, f"It is not UTF-8 {_after(number)}. Save it as UTF-8.")
    except (ijson.JSONError, ValueError) as error:
        yield Unreadable(path.name, f"It is not valid JSON {_after(number)}: {error!s:.200}.")


def _after(number: int) -> str:
    return f"after entry {number:,}, so the rest can't be read" if number else "before its first entry ends"


def _as_utf8(file: IO[bytes]) -> Any:
    """From the start, with no byte order mark. Windows tools save JSON with one, or as UTF-16."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return file if encoding == "utf-8" else codecs.EncodedFile(file, "utf-8", encoding)
