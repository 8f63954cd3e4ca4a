"""People's text, made fit for a file name or for one line of another program's format."""

import hashlib
import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import groupby
from urllib.parse import quote
from uuid import UUID

from media_jobs.imaging.typeset import clean

_STEM_BYTES = 150
_LIST_BYTES = 40
_SHORT_BYTES = 70


def one_line(text: str) -> str:
    """Without line ends, or anything else that XML forbids."""
    return re.sub("[\ufffe\uffff]", "", clean(text)).strip()


def to_ascii(text: str) -> str:
    """Accents are dropped, and each stretch of any other script becomes a question mark."""
    letters = (
        char for char in unicodedata.normalize("NFKD", one_line(text)) if not unicodedata.combining(char)
    )
    return re.sub(r"[^ -~]+", "?", "".join(letters))


def ascii_stem(text: str) -> str:
    """Safe in any file system, URL and edit list. It may be empty."""
    return "-".join(re.findall("[A-Za-z0-9]+", to_ascii(text)))[:60]


def file_stem(title: str) -> str:
    """The title in its own script, less what Windows or macOS won't have in a name."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\u202a-\u202e\u2066-\u2069]', " ", one_line(title)).split())
    return stem.encode()[:_STEM_BYTES].decode(errors="ignore").strip(". ") or "Untitled"


def short_stem(name: str) -> str:
    """One of up to three in a file's name. A long one ends in a code, so that two that begin alike differ."""
    stem = file_stem(name).encode()
    if len(stem) <= _SHORT_BYTES:
        return stem.decode()
    return f"{stem[: _SHORT_BYTES - 7].decode(errors='ignore')} {hashlib.sha256(stem).hexdigest()[:6]}"


def scene_list(labels: Mapping[UUID, str], chosen: Collection[UUID]) -> str:
    """Such as "scenes 1-3, 5". A list that won't do in a file's name becomes a count and a code."""
    runs = [[labels[pk] for pk in run] for is_in, run in groupby(labels, chosen.__contains__) if is_in]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)
    noun = "scenes" if len(chosen) > 1 else "scene"
    if listed == file_stem(listed) and len(listed.encode()) <= _LIST_BYTES:
        return f"{noun} {listed}"
    return f"{len(chosen)} {noun}, {hashlib.sha256(str(sorted(chosen)).encode()).hexdigest()[:6]}"


def file_url(folder: str, path: str) -> str:
    """A URL for a file in a POSIX or Windows folder, as editing programs write one."""
    if not folder.startswith("/"):
        folder = folder.replace("\\", "/")
    escaped = quote(f"{folder.rstrip('/')}/{path}", errors="surrogateescape")
    return f"file:{escaped}" if escaped.startswith("//") else f"file://localhost/{escaped.lstrip('/')}"
