"""A ZIP as a `Bundle`. Nothing is unpacked to disk under a name of its own."""

import re
import stat
import struct
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from media_jobs.common.errors import Invalid
from storyboards.importers.decoding import decode_as, detect
from storyboards.importers.drawings.bundles import Bundle, check_count, tidy

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
#: Opens each entry of a ZIP's directory.
_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _UTF8 = 0x1, 0x800
_DAMAGE = (BadZipFile, NotImplementedError, OSError, ValueError, OverflowError, struct.error)
#: Many programs save a document as a ZIP, with a picture of its first page. Each has one of these in it.
_DOCUMENT = re.compile(
    r"\[Content_Types\]\.xml|mimetype|(?:document|index)\.xml|Index/Document\.iwa|Document\.archive|"
    r"[^/]+\.textbundle/.*"
)
#: macOS writes names in UTF-8 without saying so, and Windows in the DOS code page of its language.
_NAME_ENCODINGS = ("ascii", "utf-8", "cp850", "cp852", "cp866", "cp932", "gb18030", "cp949", "cp950")


def is_plain_zip(file: IO[bytes], name: str) -> bool:
    """As opposed to a Word document, a spreadsheet and the like. A damaged one goes by its name."""
    try:
        file.seek(0)
        if file.read(4) not in _SIGNATURES:
            return False
        _check_directory(file)
        return not any(map(_DOCUMENT.fullmatch, ZipFile(file).namelist()))
    except _DAMAGE:
        return name.lower().endswith(".zip")
    finally:
        file.seek(0)


def zip_bundle(file: IO[bytes] | Path, name: str, *, encoding: str = "") -> Bundle:
    """For one that `is_plain_zip`. `encoding` is that of the names in it."""
    try:
        archive = ZipFile(file)
    except _DAMAGE as error:
        raise Invalid("The zip archive is damaged or cut short.") from error
    bundle = Bundle(tidy(PurePath(name).stem))
    entries = archive.infolist()
    for entry, path in zip(entries, _names(entries, encoding, bundle), strict=True):
        if path.endswith("/") or not bundle.admits(path):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            bundle.warn(path, "It is a link, and was left out.")
        elif entry.flag_bits & _ENCRYPTED:
            raise Invalid("The zip archive has a password. Make it again without one.")
        elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # The other methods unpack a whole block at once, whatever size the entry declares.
            raise Invalid("The zip archive uses an unusual compression. Make it again with Deflate.")
        else:
            bundle.add(path, entry.file_size, partial(archive.open, entry))
    bundle.unwrap()
    return bundle


def _check_directory(file: IO[bytes]) -> None:
    """`ZipFile` builds every entry before any can be counted, whatever count the archive states."""
    count = 0
    while block := file.read(2**20):
        count += block.count(_ENTRY)
        check_count(count)


def _names(entries: Sequence[ZipInfo], encoding: str, bundle: Bundle) -> list[str]:
    """`ZipFile` has read each name that isn't marked as UTF-8 in code page 437."""
    raw = {entry: entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & _UTF8}
    doubtful = [entry for entry, name in raw.items() if not name.isascii()]
    if encoding or not doubtful:
        names = {entry: decode_as(raw[entry], encoding) for entry in doubtful}
    else:
        codec, _ = detect(b"\n".join(raw[entry] for entry in doubtful), _NAME_ENCODINGS, "cp850")
        names = {entry: raw[entry].decode(codec, "replace") for entry in doubtful}
        if codec != "utf-8":
            bundle.warn(
                names[doubtful[0]],
                f"The names' encoding had to be guessed, and they were read as {codec.upper()}. "
                "If letters look wrong, name the right one with the encoding option.",
            )
    # Some versions of PowerShell write backslashes.
    return [names.get(entry, entry.filename).replace("\\", "/") for entry in entries]
