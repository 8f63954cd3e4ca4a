"""What a screenplay states of a shot's lens, angle, movement, sound and transitions. Nothing is guessed.

Prose is full of pans and pushes, so a term counts only in capitals, or when "we" or the camera does it.
"""

import re
from collections.abc import Iterable, Mapping

from storyboards.importers.camera import is_transition
from storyboards.importers.elements import Element, Kind

#: It belongs to the shot after it. Every other transition ends the shot before it.
FADE_IN = "fade-in"

_TRANSITIONS = {
    FADE_IN: r"(?:FADE|IRIS) (?:IN|UP)\b|FADE FROM|AUFBLENDE|ИЗ ЗАТЕМНЕНИЯ|フェードイン|淡入",
    "dissolve": r"(?:DISSOLVE|CROSS[ -]?FADE|MIX)(?! TO BLACK)\b|FADE TO ?:|ENCHA[IÎ]N[EÉ]|FUNDIDO A ?:",
    "fade-out": r"(?:FADE|IRIS) OUT|(?:FADE|DISSOLVE) TO BLACK|AU NOIR|FUNDIDO A NEGRO|ABBLENDE|ЗАТЕМНЕНИЕ"
    r"|フェードアウト|淡出",
    "cut-to-black": r"(?:CUT|SMASH) TO BLACK|BLACKOUT",
    "smash-cut": r"\bSMASH\b",
    "match-cut": r"\bMATCH\b",
    "jump-cut": r"\bJUMP\b",
    "wipe": r"\bWIPE\b",
}
_ANGLES = {
    "overhead": r"OVERHEAD (?:SHOT|ANGLE|VIEW)|^OVERHEAD ?[-–—:]|^AERIAL\b|AERIAL (?:SHOT|VIEW)"
    r"|BIRD['’]S[ -]EYE",
    "ground": r"WORM['’]S[ -]EYE|GROUND[ -]LEVEL (?:SHOT|ANGLE)",
    "dutch": r"(?:DUTCH|CANTED) (?:ANGLE|TILT)",
    "high": r"HIGH[ -]ANGLE",
    "low": r"LOW[ -]ANGLE",
    "eye-level": r"EYE[ -]LEVEL (?:SHOT|ANGLE)",
}
#: A verb, and the way that it goes.
_MOVEMENTS = {
    "pan-left": ("PAN", r"(?:TO THE )?LEFT"),
    "pan-right": ("PAN", r"(?:TO THE )?RIGHT"),
    "tilt-up": ("TILT|PAN", "UP"),
    "tilt-down": ("TILT|PAN", "DOWN"),
    "push-in": ("PUSH|DOLLY|DOLLIE|TRACK", "IN"),
    "pull-out": ("PULL|DOLLY|DOLLIE|TRACK", "OUT|BACK"),
    "zoom-in": ("ZOOM", "IN"),
    "zoom-out": ("ZOOM", "OUT|BACK"),
    "track-left": ("TRACK|DOLLY|DOLLIE", "LEFT"),
    "track-right": ("TRACK|DOLLY|DOLLIE", "RIGHT"),
    "crane-up": ("CRANE|BOOM", "UP"),
    "crane-down": ("CRANE|BOOM", "DOWN"),
    "pan": ("PAN", "TO|ACROSS|OVER|ALONG"),
    "tracking": ("TRACK", "WITH|SHOT"),
}
_ADVERB = r"(?:(?:SLOW|QUICK|FAST|WHIP|GRADUAL|SMOOTH)(?:LY)? )?"
_OPENING = r"(?:^|(?<=[.:!?,] )|(?<=[-–—] ))"
_LENS = re.compile(r"\b(\d{1,4}) ?MM LENS\b|\b(LONG|TELEPHOTO|WIDE[ -]ANGLE|FISH[ -]?EYE|MACRO) LENS\b")
_SOUND = re.compile(rf"{_OPENING}(?:SFX|SOUND|SOUND EFFECTS?|MUSIC|MUSIC CUE) ?: *([^.!?]+[.!?]*)")


def _movement(verb: str, way: str) -> str:
    """In capitals it must open a sentence, or "A truck PULLS OUT" would move the camera."""
    doing = rf"{_ADVERB}(?:{verb})(?:E?S|N?ING)? {_ADVERB}(?:{way})\b"
    return rf"{_OPENING}{doing}|(?i:\b(?:we|camera) (?:then |begins? to )?{doing})"


def _compiled(patterns: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in patterns.items()}


_TRANSITION_PATTERNS, _ANGLE_PATTERNS = _compiled(_TRANSITIONS), _compiled(_ANGLES)
_MOVEMENT_PATTERNS = _compiled(
    {name: _movement(*parts) for name, parts in _MOVEMENTS.items()} | {"handheld": rf"{_OPENING}HAND-?HELD\b"}
)
#: Most action has none of these, and is passed over in one search.
_MAY_MOVE = re.compile(r"\b(?:pan|tilt|push|pull|doll|track|zoom|crane|boom|hand-?held)", re.IGNORECASE)


def transitions_in(elements: Iterable[Element]) -> list[str]:
    """In order. A plain CUT TO: is none. One that is centred, or in a paragraph, was read as action."""
    lines = (
        line
        for element in elements
        if element.kind in (Kind.TRANSITION, Kind.ACTION, Kind.SHOT)
        for line in element.text.split("\n")
        if element.kind is Kind.TRANSITION or is_transition(line)
    )
    return list(filter(None, (_first(_TRANSITION_PATTERNS, line[:80].upper()) for line in lines)))


def stated_angle(action: str) -> str:
    return _first(_ANGLE_PATTERNS, action)


def stated_movement(action: str) -> str:
    return _first(_MOVEMENT_PATTERNS, action) if _MAY_MOVE.search(action) else ""


def stated_lens(action: str) -> str:
    if not (match := _LENS.search(action)):
        return ""
    return f"{match[1]}mm" if match[1] else match[2].capitalize()


def stated_sound(action: str) -> str:
    return " ".join(cue.strip() for cue in _SOUND.findall(action))


def without_sound(action: str) -> str:
    return _SOUND.sub("", action)


def opening_direction(sentence: str, *, angles: bool) -> str:
    """The movement, or with `angles` the angle, that a sentence starts with."""
    patterns = [*(_MOVEMENT_PATTERNS.values() if _MAY_MOVE.search(sentence) else ())]
    patterns += _ANGLE_PATTERNS.values() if angles else ()
    start = 4 if sentence.lower().startswith("the camera ") else 0
    found = (pattern.match(sentence, start) for pattern in patterns)
    return next((sentence[: match.end()] for match in found if match), "")


def _first(patterns: Mapping[str, re.Pattern[str]], text: str) -> str:
    return next((name for name, pattern in patterns.items() if pattern.search(text)), "")
