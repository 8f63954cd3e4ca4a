"""From a file on disk to clean text, or to a refusal that says what the file is."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.code_pages import guess_code_page
from storyboards.importers.screenplay import Notice

_ADVICE = "Export the script as Fountain, Final Draft (.fdx) or plain text."
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive, such as a Word, Pages, Fade In or Highland document",
    b"\xd0\xcf\x11\xe0": "an old Word document",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,100}encoding=[\"']((?:windows-|iso-8859-)\d{1,4})[\"']", re.I)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WELL_FORMED = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")
# Normalising sorts each run of accents in quadratic time, so long runs are looked at first.
_LONG_SYMBOL_RUN = re.compile(r"[^\w\s\x00-\xff]{200,}")


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a script. No more than the limit is ever read."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.SCRIPT_BYTES + 1)
    except OSError as error:
        raise Invalid(f"Can't read {path}: {error.strerror}.") from error
    _check_size(len(data))
    return data


def decode(data: bytes | str) -> tuple[str, list[Notice]]:
    """The text of a script, cleaned, with a notice where its encoding had to be guessed."""
    _check_size(len(data))
    text, notices = (data, []) if isinstance(data, str) else _decode(data)
    text = clean(text)
    if not text.strip():
        raise Invalid("The script is empty.")
    return text, notices


def clean(text: str) -> str:
    """NFC text with plain spaces and line ends, and nothing that a database would refuse."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    for run in _LONG_SYMBOL_RUN.finditer(text):
        if sum(map(bool, map(unicodedata.combining, run[0]))) > 200:
            raise Invalid("The script has hundreds of accents piled on one letter, so it isn't text.")
    return unicodedata.normalize("NFC", text)


def _check_size(size: int) -> None:
    if size > limits.SCRIPT_BYTES:
        raise Invalid(f"The script is larger than the limit of {limits.SCRIPT_BYTES // 2**20} MB.")


def _decode(data: bytes) -> tuple[str, list[Notice]]:
    start = data[:1024].removeprefix(codecs.BOM_UTF8).lstrip()
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise Invalid(f"This file is {kind}, which can't be read. {_ADVICE}")

    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8", "surrogatepass" if encoding else "surrogateescape")
    except UnicodeDecodeError as error:
        raise Invalid(f"The file is damaged, or isn't text: {error.reason}. {_ADVICE}") from error
    sample = text[:65536].rstrip("\0")
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 50):
        raise Invalid(f"This is a binary file, not a script. {_ADVICE}")
    if encoding or not (stray := _STRAY_BYTE.search(text)):
        return text, []

    line = len(_LINE_END.sub("\n", text[: stray.start()]).split("\n"))
    sample = text[max(0, stray.start() - 65536) : stray.start() + 65536]
    if data.startswith(codecs.BOM_UTF8) or (
        len(_WELL_FORMED.findall(sample)) >= 2 * len(_STRAY_BYTE.findall(sample))
    ):
        western = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
        message = "The file is UTF-8, but some of its text isn't. That text was read as Windows-1252."
        return text.translate(western), [Notice(line, message)]
    if declared := _DECLARED.match(data):
        try:
            return data.decode(declared[1].decode()), []
        except (LookupError, UnicodeDecodeError):
            pass  # The declaration is wrong, so guess as for any other file.
    page = guess_code_page(data)
    message = f"The file isn't UTF-8, and was read as {page.name}. If letters look wrong, save it as UTF-8."
    return data.decode(page.codec, "replace"), [Notice(line, message)]


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero halves of its spaces and line ends, in any language.
    sample = data[:65536].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(3 * min(even, odd), len(sample) // 50, 2):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
