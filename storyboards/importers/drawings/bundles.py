"""The files of a folder or an archive, by name.

A name is only ever a key of `Bundle.files`. It is never joined to a path on disk, so none can lead outside.
"""

import hashlib
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO

from media_jobs.common.errors import Invalid
from media_jobs.common.text import printable
from storyboards import limits
from storyboards.importers.elements import excerpt
from storyboards.importers.files import clean
from storyboards.importers.screenplay import Notice, capped

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

#: What macOS and Windows put in folders unasked. Nobody misses them, so they get no warning.
_LITTER = {"__macosx", ".ds_store", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_IN_MEMORY = 8 * 2**20


@dataclass
class Member:
    path: PurePosixPath
    size: int
    opener: Opener

    def read(self, most: int) -> bytes:
        with self._stream() as stream:
            return stream.read(most)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        with self._stream() as stream:
            while block := stream.read(2**20):
                digest.update(block)
        return digest.hexdigest()[:32]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """A copy, since each step back in an archive's member would unpack it again."""
        with SpooledTemporaryFile(_IN_MEMORY) as copy:
            with self._stream() as stream:
                shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy

    @contextmanager
    def _stream(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except OSError as error:
            raise Invalid(f"Can't read {self.path}: {error.strerror}.") from error
        except _DAMAGE as error:
            raise Invalid(f"Can't unpack {self.path}: the ZIP is damaged.") from error


@dataclass
class Bundle:
    #: Of the folder or archive. Blank for files that came on their own.
    name: str
    files: dict[PurePosixPath, Member] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    _count: int = 0
    _size: int = 0

    def admits(self, name: str) -> bool:
        """Count a file or folder, and say whether to look at it. A hidden one is left out, with a warning."""
        self._count += 1
        check_count(self._count)
        parts = name.split("/")
        if name.startswith("/") or ".." in parts or parts[0][1:] == ":":
            raise Invalid(f"The name {excerpt(tidy(name))} leads outside the folder, so nothing was read.")
        if len(name) > limits.LINE_LENGTH:
            raise Invalid(
                f"The name {excerpt(tidy(name))} is longer than the limit of {limits.LINE_LENGTH} characters."
            )
        if any(part.lower() in _LITTER or part.startswith("._") for part in parts):
            return False
        if any(part.startswith(".") and part != "." for part in parts):
            self.warn(name, "It is hidden, and was left out.")
            return False
        return True

    def add(self, name: str, size: int, opener: Opener) -> None:
        self._size += size
        if self._size > limits.DRAWINGS_BYTES:
            most = limits.DRAWINGS_BYTES / 2**30
            raise Invalid(
                f"Unpacked, the files are larger than the limit of {most:g} GB. Import them in parts."
            )
        path = PurePosixPath(tidy(name))
        if path in self.files:
            raise Invalid(f"Two files are called {path}. Rename one.")
        self.files[path] = Member(path, size, opener)

    def unwrap(self) -> None:
        """Step into the folder that holds everything, if there is one, and take its name."""
        while len(tops := {path.parts[:-1][:1] for path in self.files}) == 1 and (top := tops.pop()):
            self.name = top[0]
            for member in self.files.values():
                member.path = member.path.relative_to(self.name)
            self.files = {member.path: member for member in self.files.values()}

    def warn(self, name: object, message: str, *, kind: str = "file") -> None:
        self.notices.append(Notice(len(self.notices) + 1, message, f"{kind} {tidy(str(name))}"))

    @property
    def warnings(self) -> tuple[Notice, ...]:
        return tuple(Notice(n.line, n.message, n.place or "other files") for n in capped(self.notices))


def check_count(files: int) -> None:
    if files > limits.DRAWINGS_FILES:
        raise Invalid(f"There are more than the limit of {limits.DRAWINGS_FILES:,} files and folders.")


def tidy(name: str) -> str:
    """On one line, and in NFC, as macOS stores an accent apart from its letter."""
    return clean(printable(name)).replace("\n", " ").replace("\t", " ")
