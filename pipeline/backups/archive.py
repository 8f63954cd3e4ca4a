"""The backup file: a tar of a manifest, the tables, the media, and last a digest of all those.

Every release must go on reading every earlier FORMAT. A change of schema doesn't need a new one.
"""

import gzip
import hashlib
import io
import lzma
import re
import tarfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import msgspec

from media_jobs.common.errors import Invalid

FORMAT = 1
MANIFEST = "shotlock-backup.json"
TABLES = "tables/"
MEDIA = "media/"
DIGEST = "sha256"
BLOCK = 256 * 1024

_MANIFEST_BYTES = 1024 * 1024
_PART = r"(?!\.\.?(?:/|\Z))[^/\\\x00-\x1f\ud800-\udfff]+"
_SAFE_NAME = re.compile(f"(?:{TABLES}|{MEDIA}){_PART}(?:/{_PART})*")


class Damaged(Invalid):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The backup is damaged or cut short: {cause}. Nothing was restored.")


class Stamp(msgspec.Struct):
    """What the manifest of every format holds."""

    format: int
    version: str


class Manifest(Stamp):
    made_at: str
    #: The app and the name of each migration that had been applied.
    migrations: list[tuple[str, str]]
    #: Each table's columns, in the order of its rows' values.
    tables: dict[str, list[str]]


@dataclass
class Summary:
    made_at: str
    rows: int = 0
    files: int = 0
    bytes: int = 0

    def __str__(self) -> str:
        return f"Rows: {self.rows:,}. Files: {self.files:,}, of {self.bytes / 2**20:,.1f} MB."


class Member(io.RawIOBase):
    """A file on its way into or out of the archive. What is read of it goes into the archive's digest."""

    def __init__(self, name: str, size: int, source: IO[bytes], digest: "hashlib._Hash") -> None:
        self.name, self.size = name, size
        self._source, self._digest = source, digest
        digest.update(f"{name}\0{size}\0".encode())

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1, /) -> bytes:
        with _noticing_damage():
            data = self._source.read(size)
        self._digest.update(data)
        return data


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._tar = tarfile.TarFile(fileobj=file, mode="w", copybufsize=BLOCK)
        self._digest = hashlib.sha256()

    def begin(self, manifest: Manifest) -> None:
        data = msgspec.json.encode(manifest)
        self._add(MANIFEST, len(data), io.BytesIO(data))

    def add(self, name: str, size: int, content: IO[bytes]) -> None:
        if not _SAFE_NAME.fullmatch(name):
            raise Invalid(f"{name!r} has a name that no restore would accept.")
        self._add(name, size, content)

    def finish(self) -> None:
        digest = self._digest.hexdigest().encode()
        self._add(DIGEST, len(digest), io.BytesIO(digest))
        self._tar.close()

    def _add(self, name: str, size: int, content: IO[bytes]) -> None:
        header = tarfile.TarInfo(name)
        header.size, header.mode, header.mtime = size, 0o600, int(time.time())
        self._tar.addfile(header, Member(name, size, content, self._digest))
        _forget_headers(self._tar)


class Reader:
    """Reads from the start of the file, which may have been compressed with gzip, bzip2 or xz since."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._digest = hashlib.sha256()
        try:
            self._tar = tarfile.open(fileobj=file)  # noqa: SIM115
            first = self._next()
        except (tarfile.TarError, EOFError, zlib.error, Damaged):
            first = None
        if first is None or first.name != MANIFEST:
            raise Invalid("This file is not a Shotlock backup, or its start is damaged.")
        self.manifest = _parse(first.read(_MANIFEST_BYTES))

    def members(self) -> Iterator[Member]:
        """The tables and the media. Only by ending without an error does it vouch for them."""
        while True:
            expected = self._digest.hexdigest().encode()
            if (member := self._next()) is None:
                raise Damaged("its end is missing")
            if member.name == DIGEST:
                if member.read(BLOCK) != expected:
                    raise Damaged("its checksum is wrong")
                return
            if not _SAFE_NAME.fullmatch(member.name):
                raise Invalid(f"The backup holds an unsafe name, {member.name!r}. Nothing was restored.")
            yield member
            while member.read(BLOCK):
                pass

    def _next(self) -> Member | None:
        with _noticing_damage():
            if (header := self._tar.next()) is None:
                return None
            _forget_headers(self._tar)
            content = self._tar.extractfile(header) if header.isreg() and not header.issparse() else None
        if content is None:
            raise Invalid(f"The backup holds {header.name!r}, which is no plain file. Nothing was restored.")
        return Member(header.name.encode(errors="replace").decode(), header.size, content, self._digest)


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MANIFEST)) == MANIFEST.encode()


def too_new(version: str) -> Invalid:
    return Invalid(f"A newer Shotlock ({version}) made this backup. Upgrade this one, then restore it.")


def _parse(data: bytes) -> Manifest:
    try:
        if (stamp := msgspec.json.decode(data, type=Stamp)).format > FORMAT:
            raise too_new(stamp.version)
        return msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged("its manifest can't be read") from error


def _forget_headers(tar: Any) -> None:
    """tarfile keeps every one, so memory would grow with the number of takes."""
    tar.members.clear()


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise Damaged(error) from error
