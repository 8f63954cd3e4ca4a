"""People's text, made fit for a file name or for one line of another program's format."""

import re
import unicodedata

from media_jobs.imaging.typeset import clean

_STEM_BYTES = 150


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
