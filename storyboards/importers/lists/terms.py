"""The words and abbreviations of a list's size, angle, movement, lens and transition cells."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from storyboards import limits
from storyboards.importers.directions import FADE_IN, transitions_in
from storyboards.importers.elements import Element, Kind
from storyboards.importers.headings.words import TIMES

_CLOSE = r"close(?: ?ups?)?"
#: The first that fits wins. One that starts with ~ is only the nearest that the board has.
_SIZES = {
    "extreme-close": rf"[ex]cu|bcu|vcu|(?:extreme|very|big) {_CLOSE}|tr[eè]s gros plan|tgp|primer[ií]simo"
    r"(?: primer)? plano|ppp|大特写",
    "over-the-shoulder": r"ots|oss|o s|over (?:the )?shoulder|amorce|过肩",
    "pov": r"pov|point of view|subjective|subjectif|subjetiv[oa]|主观",
    "two-shot": r"(?:two|2) ?shot|2 ?s",
    "insert": r"insert|ins|(?:plano )?detalle|detail|деталь",
    "~insert": r"cut ?away|cut in|macro|(?:pack|product) ?shot",
    "extreme-wide": r"[exv][wl]s|(?:extreme|very|extra|ultra) (?:wide|long)|plan g[eé]n[eé]ral"
    r"|gran plano general"
    r"|weit|дальний|大?远景",
    "~close": rf"mcu|med(?:ium)? {_CLOSE}|mid {_CLOSE}|choker|plan rapproch[eé]|nah(?:aufnahme)?|近景",
    "~medium": r"m[wlf]s|(?:med(?:ium)?|mid) (?:wide|long|full)|cowboy|american|plan am[eé]ricain"
    r"|plano americano|halbtotale?",
    "medium": r"ms|med(?:ium)?|mid|plan moyen|plano m[eé]dio|halbnah|средний|中景",
    "close": rf"cu|c u|{_CLOSE}|tight|gros plan|gp|primeiro plano|primer plano|pp"
    rf"|gross(?:aufnahme)?|крупный|特写",
    "wide": r"ws|ls|wide(?! angle lens| lens)|long(?! lens| take)|plan d ensemble|plan large|plano general"
    r"|plano geral|totale|общий|全景",
    "~wide": r"fs|full(?: body)?|master|group|(?:three|3) ?shot",
    "~extreme-wide": r"est|establishing|aerial",
}
_ANGLES = {
    "overhead": r"overhead|bird s? ?eye|birds ?eye|top ?down|top|aerial|cenital|vogelperspektive",
    "ground": r"ground|floor|worm s? ?eye|worms ?eye|froschperspektive",
    "dutch": r"dutch(?: tilt)?|canted|oblique",
    "low": r"low|la|contre plong[eé]e|contrapicado|untersicht|仰[视拍]",
    "high": r"high|ha|plong[eé]e|picado|aufsicht|俯[视拍]",
    "eye-level": r"eye ?(?:level|line)|eye|el|level|normal|neutral|straight(?: on)?|normalsicht|平[视拍]",
}
_TRACK = r"(?:track(?:ing|s)?|doll(?:y|ies)|truck(?:ing)?|slid(?:er?|ing)|crab)"
_CRANE = r"(?:cranes?|jib|boom|ped(?:estal)?)"
_LEFT, _RIGHT = (
    r"(?:(?:r|right) (?:to )?|to (?:the )?)?(?:l|left)",
    r"(?:(?:l|left) (?:to )?|to (?:the )?)?(?:r|right)",
)
_MOVEMENTS = {
    "pan-left": rf"pan(?:s|ning)? {_LEFT}(?! (?:to )?r)",
    "pan-right": rf"pan(?:s|ning)? {_RIGHT}",
    "tilt-up": r"(?:tilt|pan)s? up",
    "tilt-down": r"(?:tilt|pan)s? down",
    "push-in": rf"push(?:es|ing)?(?: in)?(?! out)|{_TRACK} (?:in|forwards?)|travelling avant|推",
    "pull-out": rf"pull(?:s|ing)?(?: out| back| away)?(?! focus)(?<!focus pull)|{_TRACK} (?:out"
    rf"|back(?:wards?)?)"
    r"|travelling arri[eè]re|拉",
    "zoom-in": r"zoom(?:s|ing)? in",
    "zoom-out": r"zoom(?:s|ing)? (?:out|back)",
    "track-left": rf"{_TRACK} {_LEFT}(?! (?:to )?r)",
    "track-right": rf"{_TRACK} {_RIGHT}",
    "crane-up": rf"{_CRANE} up",
    "crane-down": rf"{_CRANE} down",
    "pan": r"pan(?:s|ning)?|panoramique|schwenk|paneo|摇",
    "tracking": r"track(?:ing|s)?|follow(?:ing|s)?|travell?ing|跟|移",
    "handheld": r"hand ?held|hh|handkamera|手持",
    "~tracking": r"dolly|truck|slider|steadi ?cam|gimbal",
    # The board's blank.
    "": r"static|still|fixed?|lock(?:ed)?(?: off| down)?|stationary|tripod|sticks|no movement"
    r"|statisch|fij[oa]|固定",
}
_FILLER = re.compile(r"\b(?:shots?|angle|view|level|camera|lens|on|of|an?|the|план)\b")
_FULL_WIDTH = re.compile(r"[\uff01-\uff5e]")
_LENS = re.compile(r"\b\d{1,4}(?: \d{1,4})? ?mm\b")
_TIME_OF_DAY = re.compile(rf"{TIMES}|D|N", re.I)
_FRAMES = re.compile(r"\((\d{1,5}) ?f\)")
_CUT = re.compile(r"(?:hard |straight )?cut(?: to)?\W*", re.I)
_SHORT_TRANSITIONS = {"fade": "fade-out", "diss": "dissolve", "x-fade": "dissolve", "xfade": "dissolve"}


def _compiled(patterns: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(rf"\b(?:{pattern})\b") for name, pattern in patterns.items()}


_TERMS = {"size": _compiled(_SIZES), "angle": _compiled(_ANGLES), "movement": _compiled(_MOVEMENTS)}


@dataclass(frozen=True)
class Camera:
    #: By field, each value that the cell gives.
    found: dict[str, str] = field(default_factory=dict)
    #: Whether those say all that the cell does.
    exact: bool = True

    @property
    def size(self) -> str:
        return self.found.get("size", "")


@lru_cache(maxsize=1024)
def read_camera(cell: str, column: str) -> Camera:
    """Crews put an angle under Size and a size under Angle, so each is looked for in any of them."""
    cell = unicodedata.normalize("NFKC", cell) if _FULL_WIDTH.search(cell) else cell
    if column == "lens":
        lens = f"{cell}mm" if re.fullmatch(r"\d{1,4}", cell) else cell
        return Camera({"lens": lens}) if len(lens) <= limits.LENS_LENGTH else Camera(exact=False)
    found, exact = {}, len(cell) <= 200
    if focal := re.search(r"\b\d{1,4}(?:[-–]\d{1,4})? ?mm\b", cell[:200], re.I):
        found["lens"] = focal[0].lower().replace(" ", "")
    undotted = re.sub(r"\b([^\W\d])\.(?=[^\W\d]\b)", r"\1", cell[:200].casefold())
    text = _LENS.sub(" ", " ".join(re.findall(r"[^\W_]+", undotted)))
    for name in sorted(_TERMS, key=lambda name: name != column):
        for value, pattern in _TERMS[name].items():
            if pattern.search(text):
                found[name], text = value.lstrip("~"), pattern.sub(" ", text, count=1)
                exact = exact and not value.startswith("~")
                break
    return Camera(found, exact and not _FILLER.sub("", text).strip())


def read_direction(cell: str) -> str:
    words = re.findall(r"[a-z]+", cell.lower())
    last = words[-1] if 0 < len(words) <= 3 else ""
    return {"l": "left", "r": "right", "left": "left", "right": "right", "neutral": "neutral"}.get(last, "")


@dataclass
class Transitions:
    fades_in: bool = False
    ending: str = ""
    fade_in_frames: int | None = None
    frames: int | None = None


def read_transitions(cell: str) -> Transitions | None:
    """Such as "Fade in (24 f) · Smash cut". None if it names none."""
    result = Transitions()
    for part in filter(None, map(str.strip, re.split(r"[·,;/\n]", cell))):
        named = transitions_in([Element(Kind.TRANSITION, part, 0)])
        kind = named[0] if named else _SHORT_TRANSITIONS.get(part.lower().rstrip("."), "")
        if not kind and not _CUT.fullmatch(part):
            return None
        frames = min(int(stated[1]), limits.SHOT_FRAMES) or None if (stated := _FRAMES.search(part)) else None
        if kind == FADE_IN:
            result.fades_in, result.fade_in_frames = True, frames
        else:
            result.ending, result.frames = kind, frames
    return result


def is_time_of_day(cell: str) -> bool:
    return bool(_TIME_OF_DAY.fullmatch(cell))
