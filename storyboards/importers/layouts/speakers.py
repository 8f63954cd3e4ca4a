"""Telling "HANNE: Burnt again." from "NOTE: It is night.", in screenplays and comics alike."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from storyboards.importers.cues import is_cue
from storyboards.importers.sluglines import is_heading

_INLINE = re.compile(
    r"(?:[-–—•] )?(?P<name>[^\W\d_][^:：(（「\"“]{0,39}?)(?P<manner>(?: ?[(（][^()（）]{0,100}[)）]){0,3})"
    r"(?: ?: | ?：|:(?=[^\x00-\x7f])|(?=「.*」$))(?P<text>.+)"
)
_PRINTED_PLAY = re.compile(
    r"(?P<name>[A-Z][A-Z ]{2,30}|[A-Z][a-z]{2,12})(?P<manner>(?: \([^()]{0,100}\))?)\. (?P<text>.+)"
)
_PRODUCTION_NOTE = re.compile(
    r"(?:\w+['’]?S? )?NOTES?|NB|SETTING|LOCATION|LIGHTING|MOOD|TONE|STYLE|LAYOUT|BACKGROUND|FOREGROUND|"
    r"CAMERA|SHOT|ART|VISUALS?|COLOU?RS?|PALETTE|ACTION|TIME|PLACE|PROPS|DURATION",
    re.I,
)
_LABEL = re.compile(
    r"(?:PANEL|PAGE|SCENE|SHOT|ACT|STEP|DAY|PART|CAPTION|CAP|SFX)\b.*|[SV]?FX|SOUNDS?|MUSIC|AUDIO|VIDEO|SIGN|"
    r"(?:ON[ -])?(?:THE )?SCREEN(?: TEXT)?|TEXT|CARD|SUBTITLES?|HEADLINE|GRAPHIC|LOGO|WARNING|ERROR|AT RISE|"
    r"CAST|CHARACTERS|DESCRIPTION|DIALOG(?:UE)?|SYNOPSIS|LOGLINE|SUMMARY|GENRE|AUTHOR|DATE|FROM|TO|SUBJECT|"
    r"INSIDE|OUTSIDE|ABOVE|BELOW|LEFT|RIGHT|THEN|NOW|NEXT|MEANWHILE|SUDDENLY|FINALLY|REVEAL|FLASH(?:BACK)?|"
    r"TRANSITION|FADE IN|MRS|PERSONAJES|PERSONNAGES|LUGAR|LIEU|NOTA|MÚSICA|MUSIQUE|SONIDO|ТИТР|"
    r"(?:出场|登場)?人物|角色|[时時][间間]|地[点點]|[场場][景所]|字幕|[镜鏡][头頭]|画面|音[效乐]|道具|[备備][注註]|자막|장소|시간|등장인물",
    re.I,
)
_SPOKEN = re.compile(r"[?!？！؟]|^[\"“«「]|\b(?:I|[Mm][ey]|[Ww]e|[Yy]our?|Yes|No|Please|Thanks)\b")
_WORD = re.compile(r"[^\W\d_]+")


class Inline(NamedTuple):
    name: str
    #: With its brackets.
    manner: str
    text: str
    #: A full stop follows the name, as in a printed play.
    stopped: bool


def is_production_note(name: str) -> bool:
    return bool(_PRODUCTION_NOTE.fullmatch(name))


def sounds_spoken(text: str) -> bool:
    return bool(_SPOKEN.search(text))


def read_inline(line: str) -> Inline | None:
    """The parts of a line that has the form of a name and a speech."""
    found = _PRINTED_PLAY.fullmatch(line) or _INLINE.fullmatch(line)
    if not found or not (text := found["text"].strip()):
        return None
    name = found["name"].strip()
    if not (name == name.upper() or name.istitle()) or len(name.split()) > 3 or not is_cue(name.upper()):
        return None
    if _LABEL.fullmatch(name) or is_production_note(name) or is_heading(line, set_apart=False):
        return None
    if text.startswith("「") and text.endswith("」") and text.count("「") == 1:
        text = text[1:-1] or text
    return Inline(name, found["manner"], text, found.re is _PRINTED_PLAY)


def capitalised_words(lines: Sequence[str]) -> Counter[str]:
    """How often each word that could be a name occurs, by its upper case."""
    return Counter(word.upper() for line in lines for word in _WORD.findall(line) if word[0].isupper())


def inline_speakers(lines: Sequence[str], *, few: bool = False) -> set[str]:
    """The names that speak on these lines. With `few`, one line that sounds spoken is evidence enough."""
    speeches = [speech for speech in map(read_inline, lines) if speech]
    if not speeches:
        return set()
    turns = Counter(speech.name for speech in speeches)
    words = capitalised_words(lines)
    # "Silence. Nobody moves." has the form of "Ham. Who's there?", so a play must be full of those.
    abridged = Counter(speech.name for speech in speeches if speech.stopped and speech.name.istitle())
    is_play = sum(count for count in abridged.values() if count >= 5) > max(10, len(lines) // 6)
    names = set()
    for name, _, text, stopped in speeches:
        known = turns[name] > 1 or words[name.split()[-1].upper()] > 1
        if stopped:
            speaks = turns[name] > 1 and len(turns) > 1 and (name.isupper() or is_play)
        elif text[0].islower():
            speaks = name.isupper() and turns[name] > 1
        elif name.istitle() or text.isupper():
            speaks = known or (sounds_spoken(text) and not text.isupper() and (few or len(turns) > 1))
        else:
            speaks = known or len(turns) > 1 or sounds_spoken(text)
        if speaks:
            names.add(name)
    return names
