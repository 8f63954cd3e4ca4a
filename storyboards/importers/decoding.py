"""Bytes into text: in the encoding that the user names, or else in the one that chardet finds."""

import codecs
import re
from collections.abc import Iterable

import chardet

from media_jobs.common.errors import Invalid
from storyboards.importers.elements import excerpt
from storyboards.importers.screenplay import Notice

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
#: Each codec, with the name that users know it by.
CODE_PAGES = {
    **{f"cp{number}": f"Windows-{number}" for number in range(1250, 1258)},
    "mac_roman": "Mac Roman",
    "cp932": "Shift-JIS",
    "gb18030": "GBK",
    "cp949": "Windows-949",
    "cp950": "Big5",
}
#: An XML file may declare one of these too. Plain text is seldom in one, so they would spoil its guess.
DECLARABLE = (*(f"iso8859-{n}" for n in range(1, 17) if n not in (11, 12)), "cp1258", "koi8-r", "koi8-u")
LINE_END = re.compile("\r\r\n|\r\n|[\r\v\x85\u2028\u2029]")

_CODECS = {name.lower(): codec for codec, name in CODE_PAGES.items()}
#: What declares Latin-1 often has Windows' quotes and dashes, where Latin-1 has only control codes.
_FROM_CHARDET = {"mac-roman": "mac_roman", "big5hkscs": "cp950", "iso8859-1": "cp1252"}
#: Python counts these as text encodings, but no file is saved in one, and some take quadratic time.
_NOT_FOR_FILES = {"charmap", "idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
#: What a byte that fits no letter becomes, and a byte-order mark that was read backwards.
_MISREAD = re.compile("[\ufffd\ufffe]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")


def detect(data: bytes, among: Iterable[str], default: str) -> tuple[str, bool]:
    """The likeliest codec, and whether an XML declaration names it."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)
    # chardet names none for what it takes to be binary, such as a script that starts with "BMX" or "OTTO".
    codec = found["encoding"] or default
    return _FROM_CHARDET.get(codec, codec), found["mime_type"] == "text/xml"


def decode_guessing(data: bytes) -> tuple[str, list[Notice]]:
    """The text, with a notice at the first line that a wrong guess would spoil."""
    others = DECLARABLE if data.lstrip().startswith(b"<?xml") else ()
    codec, declared = detect(data, (*UNICODE, *CODE_PAGES, *others), "utf-8")
    text = data.decode(codec, "replace")
    if not (doubtful := (_MISREAD if declared or codec in UNICODE else _NOT_ASCII).search(text)):
        return text, []
    message = (
        f"The file's encoding had to be guessed, and it was read as {CODE_PAGES.get(codec, codec.upper())}. "
        "If letters look wrong, name the right one with the encoding option, or save the file as UTF-8."
    )
    return text, [Notice(_last_line(text[: doubtful.start()]), message)]


def decode_as(data: bytes, encoding: str) -> str:
    codec = _codec_named(encoding)
    try:
        return data.decode(codec, "surrogatepass")
    except UnicodeDecodeError as error:
        line = _last_line(error.object[: error.start].decode(codec, "replace"))
        raise Invalid(
            f"The file can't be read as {encoding}: byte 0x{error.object[error.start]:02X} on line {line} "
            "doesn't fit. Name another encoding, or retype that line and save the file as UTF-8."
        ) from error


def _codec_named(encoding: str) -> str:
    try:
        codec = codecs.lookup(_CODECS.get(encoding.lower(), encoding)).name
        "".encode(codec)  # Refuses a codec that isn't for text, such as zlib.
    except (LookupError, ValueError):
        codec = None
    if codec is None or codec in _NOT_FOR_FILES:
        raise Invalid(
            f"{excerpt(encoding)} is not a text encoding. Use a name such as UTF-8 or Windows-1252."
        )
    return codec


def _last_line(text: str) -> int:
    return LINE_END.sub("\n", text).count("\n") + 1
