"""The Revision cell of an exported row: a short hash of each of the row's other cells.

Against the file, it tells which cells were edited. Against the board, it tells which a colleague has changed
since. So nothing is stored for an export, and a version's list comes back as the board's does.
"""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Mapping

from storyboards.importers.files import plain

#: In the order of their hashes. Files that are out there depend on it, so add only at the end.
FIELDS = (
    *("scene", "slugline", "label", "size", "direction", "characters", "description", "dialogue"),
    *("duration_frames", "seconds", "lens", "angle", "movement", "fade_in_frames", "transition"),
    *("transition_frames", "sound", "notes"),
)
_WIDTH = 5
#: The letter in front keeps a spreadsheet from taking it for a number.
_REVISION = re.compile(rf"r((?:[a-z2-7]{{{_WIDTH}}}){{{len(FIELDS)},}})")
#: A spreadsheet skips blanks to find the sign, and in East Asia takes the full-width signs too.
FORMULA = re.compile(r"[\t\r]|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")
_GUARD = re.compile(rf"^'(?={FORMULA.pattern}|\n)")


def revision_of(cells: Mapping[str, str]) -> str:
    return "r" + "".join(digest(cells[name]) for name in FIELDS)


def digests_in(revision: str) -> dict[str, str]:
    """By field. Empty if it is no revision."""
    if not (found := _REVISION.fullmatch(revision)):
        return {}
    return {name: found[1][at * _WIDTH : (at + 1) * _WIDTH] for at, name in enumerate(FIELDS)}


def digest(text: str) -> str:
    return base64.b32encode(hashlib.sha256(essence(text).encode()).digest())[:_WIDTH].decode().lower()


def essence(text: str) -> str:
    """What is left of a text however a spreadsheet saves it."""
    lines = (" ".join(line.split()) for line in unguarded(plain(text).strip()).split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines).strip())


def unguarded(text: str) -> str:
    """Without the apostrophe that an export puts before what would be a formula."""
    return _GUARD.sub("", text)
