"""From a file on disk to clean text, or to a refusal that says what the file is."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.decoding import LINE_END, decode_as, decode_guessing
from storyboards.importers.screenplay import Notice

_ADVICE = (
    "Save a screenplay as Fountain, Final Draft (.fdx), PDF, Word (.docx) or plain text, "
    "a shot list as CSV or Excel (.xlsx), and a comic script as Word or plain text."
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive, such as a Pages, Numbers, Fade In or Highland document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Word document",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# Normalising sorts each run of accents in quadratic time, so long runs are looked at first.
_LONG_SYMBOL_RUN = re.compile(r"[^\w\s\x00-\xff]{200,}")


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a script. No more than the limit is ever read."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.SCRIPT_BYTES + 1)
    except OSError as error:
        raise Invalid(f"Can't read {path}: {error.strerror}.") from error
    check_size(len(data))
    return data


def decode(data: bytes | str, *, encoding: str = "") -> tuple[str, list[Notice]]:
    """The text of a script, cleaned, with a notice where no `encoding` is given and one is guessed."""
    check_size(len(data))
    text, notices = (data, []) if isinstance(data, str) else _decode(data, encoding)
    text = clean(text)
    if not text.strip():
        raise Invalid("The script is empty.")
    return text, notices


def clean(text: str) -> str:
    """NFC text with plain spaces and line ends, and nothing that a database would refuse."""
    text = plain(text)
    for run in _LONG_SYMBOL_RUN.finditer(text):
        if sum(map(bool, map(unicodedata.combining, run[0]))) > 200:
            raise Invalid("The script has hundreds of accents piled on one letter, so it isn't text.")
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """With plain spaces and line ends, and without invisible characters."""
    return _SPACE.sub(" ", _INVISIBLE.sub("", LINE_END.sub("\n", text)))


def check_size(size: int) -> None:
    if size > limits.SCRIPT_BYTES:
        raise Invalid(f"The script is larger than the limit of {limits.SCRIPT_BYTES // 2**20} MB.")


def _decode(data: bytes, encoding: str) -> tuple[str, list[Notice]]:
    start = data[:1024].removeprefix(codecs.BOM_UTF8).lstrip()
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise Invalid(f"This file is {kind}, which can't be read. {_ADVICE}")

    text, notices = (decode_as(data, encoding), []) if encoding else decode_guessing(data)
    sample = text[:65536].rstrip("\0")
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 50):
        if encoding:
            raise Invalid(f"Read as {encoding}, this is a binary file, not a script. Name another encoding.")
        raise Invalid(f"This is a binary file, not a script. {_ADVICE}")
    return text, notices
