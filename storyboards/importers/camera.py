"""What a screenplay says about the camera: shot lines, transitions and sizes."""

import re

_TRANSITION = re.compile(
    r"[^a-z]{0,30} TO ?:|(?:FADE|IRIS) (?:IN|OUT|UP)[.:]?|(?:CUT|FADE|DISSOLVE|SMASH) TO (?:BLACK|WHITE)[.:]?"
    r"|(?:(?:SMASH|MATCH|JUMP|HARD|TIME) CUT|DISSOLVE|CROSSFADE|BLACKOUT|INTERCUT WITH|CUT TO)[.:]?"
    r"|THE END\.?|END OF [A-Z ]{1,20}\.?|END(?: FLASHBACK| MONTAGE)?\.?|FIN\.?|ENDE|КОНЕЦ"
    r"|FONDU [^a-z]{1,20}|(?:CORTE|FUNDIDO) A[^a-z]{0,12}|(?:AUF|AB)BLENDE[.:]?|(?:ИЗ )?ЗАТЕМНЕНИ[ЕЯ][.:]?"
    r"|TRANSI(?:TION|CIÓN|ÇÃO|ZIONE):|CORTA PARA:?|STACCO[.:]?"
    r"|フェード(?:イン|アウト)[：:。]?|淡[入出][：:。]?"
    r"|(?i:fade (?:in:|out\.)|(?:smash |match )?(?:cut|dissolve|fade) to:)"
)
_SHOT_LINE = re.compile(
    r"(?:(?:EXTREME|VERY|MEDIUM|MED\.|NEW|ANOTHER|REVERSE|HIGH|LOW|WIDE) )?"
    r"(?:(?:CLOSE|CLOSER|TIGHT|TIGHTER|WIDE|WIDER|ANGLE|PUSH IN|ZOOM IN) ON\b|CLOSE[ -]?UP\b|ANGLE\b)"
    r"|(?:EXTREME )?(?:CLOSE|WIDE|LONG|MEDIUM|MED\.|FULL|TWO|AERIAL|TRACKING|CRANE|ESTABLISHING|OVERHEAD)"
    r"[ -]SHOT\b|(?:INSERT|ECU|CU|OTS|OVER[ -]THE[ -]SHOULDER|BACK TO SCENE|GROS PLAN|КРУПНО)\b"
    r"|(?:EXTREME )?(?:CLOSE|WIDE|WIDER|AERIAL)(?: ?[-–—:]|$)|(?:[^a-z]{1,40} )?P\.?O\.?V\b"
    r"|(?i:(?:extreme )?(?:close|angle|tight|wide) on\b|close[ -]?up(?: on| of|:)|insert ?[-–—:])"
)
_STATED_SIZES = {
    "extreme-close": r"EXTREME CLOSE|\bECU\b|VERY (?:CLOSE|TIGHT)",
    "insert": r"^INSERT\b",
    "pov": r"\bP\.?O\.?V\b|POINT OF VIEW",
    "over-the-shoulder": r"\bOTS\b|\bOVER[ -]\S{1,30}[ -]SHOULDER",
    "two-shot": r"\bTWO[ -]SHOT",
    "extreme-wide": r"(?:EXTREME|VERY) (?:WIDE|LONG)|AERIAL|ESTABLISHING|BIRD['’]S[ -]EYE",
    "medium": r"^MED(?:IUM|\.)",
    "close": r"^(?:CLOSE|TIGHT|CU\b|PUSH IN|ZOOM IN|GROS PLAN|КРУПНО)",
    "wide": r"^(?:WIDE|LONG\b|FULL\b|SPLASH|CRANE|OVERHEAD|HIGH ANGLE)",
}
_STATED = {size: re.compile(pattern, re.I) for size, pattern in _STATED_SIZES.items()}
_VAST = re.compile(r"\b(?:horizon|skyline|from above|far below|for miles|landscape|valley|vast)\b", re.I)
_CROWD = re.compile(r"\b(?:crowds?|everyone|audience|dozens|hundreds|in the distance|pull back)\b", re.I)
_FACE = re.compile(
    r"\b(?:eyes?|face|lips|tears?|smiles?|grins?|frowns?|nods?|blinks?|winces?|whispers?|stares?)\b", re.I
)
_DETAIL = re.compile(
    r"\b(?:hands?|fingers?|reads|note|letter|photo(?:graph)?|screen|clock|key|ring|sign|label)\b", re.I
)


def is_transition(text: str) -> bool:
    return len(text) < 40 and bool(_TRANSITION.fullmatch(text))


def is_shot_line(text: str) -> bool:
    """Whether the text opens with a camera direction, such as CLOSE ON or INSERT."""
    return bool(_SHOT_LINE.match(text))


def stated_size(direction: str) -> str:
    """The size that a camera direction asks for, or blank."""
    return next((size for size, pattern in _STATED.items() if pattern.search(direction[:60])), "")


def likely_size(action: str, *, people: int, opens_scene: bool) -> str:
    """The size that an artist would try first for a beat with no camera direction."""
    brief = len(action.split()) <= 20
    if not people and _VAST.search(action):
        return "extreme-wide"
    if opens_scene or people > 2 or _CROWD.search(action):
        return "wide"
    if people == 2:
        return "two-shot"
    if people == 1:
        return "close" if brief and _FACE.search(action) else "medium"
    if not brief:
        return "wide"
    return "insert" if _DETAIL.search(action) else "medium"
