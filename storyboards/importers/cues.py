"""Character cues: the line that names who speaks next."""

import re
from functools import lru_cache
from typing import NamedTuple

from storyboards.importers.camera import is_shot_line, is_transition
from storyboards.importers.headings.divisions import division

#: One in capitals may lack its closing bracket.
_EXTENSION = re.compile(r"[(（]([^()（）]*(?=[)）])|[A-Z][A-Z.'’ ]*$)[)）]?")
_CONTINUED = re.compile(r"CONT(?:['’]?D|INUED|INUING)?\.?|SUITE|ПРОД\.?", re.I)
_UNSEEN = re.compile(
    r"\b(?:V\.? ?[O0]|O\.? ?[SCP]|OFF|VOICE|PRE-?LAP|FILTERED|(?:ON|OVER) (?:THE )?(?:PHONE|RADIO)|"
    r"NARRATOR|ЗК|ВПЗ|ЗА КАДРОМ|ГОЛОС|VOIX|VOZ)\b",
    re.I,
)
_LABEL = re.compile(
    r"(?:SUPER|TITLES?|TITLE (?:OVER|CARD)|CHYRON|(?:BEGIN )?MONTAGE|SERIES OF SHOTS|(?:MOMENTS )?LATER"
    r"|INTERCUT|FLASHBACK$|BACK (?:TO|ON|IN|AT|WITH)|(?:ON|IN|INSIDE|OUTSIDE|FROM) THE|CUT TO"
    r"|(?:REVERSE|PAN|TILT|PULL BACK|MOVE IN) (?:ON|TO)|(?:MOVING|REVERSE|GROUP|MASTER) SHOT)\b"
)
_NAME_PARTICLE = re.compile(r"\b(?:Ma?c|De|Di|La|Le)(?=[A-Z])|ß| (?:and|et|y|und|и) ")
_NOT_IN_A_NAME = re.compile(r"[!?…:;。！？、，：।؟،۔「]|^[△▲]|[가-힣] .*다$|\.\.|--|[–—]| - |,$|^[-~>\"“]")


class Cue(NamedTuple):
    #: Upper case, without extensions.
    name: str
    #: Extensions such as V.O., without CONT'D.
    manner: str


def is_cue(line: str) -> bool:
    """Whether a line with text directly under it names a speaker."""
    if line.startswith("@"):
        return bool(read_cue(line).name)
    return len(line) <= 100 and _is_name(line)


# Each pass over a script asks about the same lines.
@lru_cache(maxsize=8192)
def _is_name(line: str) -> bool:
    name = _NAME_PARTICLE.sub(" ", _bare(line))
    if len(name) > 50 or any(map(str.islower, name)) or not any(map(str.isalpha, name)):
        return False
    if _NOT_IN_A_NAME.search(name) or _LABEL.match(name) or is_shot_line(name) or is_transition(line):
        return False
    if division(line) or is_transition(_EXTENSION.sub("", line).strip()):
        return False
    if name.endswith(".") and not re.search(r"\b(?:\w|JR|SR|DR)\.$", name):
        return False
    # Where letters have no case, only its brevity tells a name from a sentence.
    return name.isupper() or (sum(map(str.isalnum, name)) <= 12 and len(name.split()) <= 2)


def is_wrapped_cue(line: str, below: str) -> bool:
    """Whether the extension after a name ends on the next line."""
    return is_closed_by(line, below) and below.isupper() and below.endswith(")") and is_cue(f"{line} {below}")


def is_closed_by(line: str, below: str) -> bool:
    """Whether a bracket opens on the one and closes on the other."""
    return line.count("(") > line.count(")") and ")" in below.partition("(")[0]


def read_cue(line: str) -> Cue:
    extensions = [" ".join(found.split()) for found in _EXTENSION.findall(line)]
    manner = ", ".join(text for text in extensions if text and not _CONTINUED.fullmatch(text))
    return Cue(_bare(line).upper().replace("’", "'"), manner)


def is_unseen(cue: Cue) -> bool:
    """Whether the speaker is heard and not seen."""
    return bool(_UNSEEN.search(cue.manner) or re.search(r"\b(?:VOICES?|NARRATOR)$", cue.name))


def _bare(line: str) -> str:
    return " ".join(_EXTENSION.sub(" ", line).split()).lstrip("@ ").rstrip("^:： ")
