"""The lines of one comic panel: its description, captions, balloons and sound effects."""

import re
from dataclasses import dataclass, field

from storyboards import limits
from storyboards.importers.camera import is_shot_line, stated_size
from storyboards.importers.comic_script import ScriptPanel
from storyboards.importers.cues import is_cue
from storyboards.importers.elements import check_entries, within
from storyboards.importers.layouts.speakers import Inline, is_production_note
from storyboards.importers.screenplay import Speech

_LABEL = re.compile(
    r"(?:[-*] |\d{1,3}[.)]? )?\**(?:(?P<description>description)|(?P<dialogue>dialog(?:ue)?)"
    r"|(?P<caption>caption|(?-i:CAP|CAPT)|légende|récitatif|cartela|didascalia|legenda|recordatório|旁白)"
    r"|(?P<sfx>sfx|(?-i:FX)|sound effect|onomatop[eé]\w{1,2}|音效|効果音))s?"
    r"(?: ?\d{1,3})?(?: ?\([^()]{0,60}\))?"
    r"\** ?(?:[:：](?:\*\*)? ?(?P<text>.*)|$)",
    re.I,
)
_BULLET = re.compile(r"(?:[-*•–—]|\d{1,3}[.)]) ")
_BALLOON_NUMBER = re.compile(r"^\d{1,3}[.)]? ?(?=[^\W\d]{2})(?!ST |ND |RD |TH )")
_SPEECH = re.compile(
    r"([^:：\"“(（][^:：(（]{0,59}(?:[(（][^()（）]{0,200}[)）] ?){0,3})[:：](?:\*\*)? ?(.*)"
)
_MANNER = re.compile(r"[(（]([^()（）]*)[)）]")
_NOTHING = re.compile(r"\(none\)\.?", re.I)
_QUOTES = ('""', "“”", "„“", "«»", "「」")


@dataclass
class _Balloon:
    speaker: str
    manner: str
    lines: list[str] = field(default_factory=list)


class PanelReader:
    def __init__(self, line: int, note: str = "", *, bare: bool) -> None:
        self.line = line
        self.note = note
        self.bare = bare
        self.texts: dict[str, list[str]] = {"description": [], "caption": [], "sfx": []}
        self.balloons: list[_Balloon] = []
        self.field = "description"
        #: Whether the field was opened by a label or a name that is still waiting for its text.
        self.waiting = False

    def blank_line(self) -> None:
        if self.bare and not self.waiting:
            self.field = "description"

    def add(self, text: str, following: str) -> bool:
        """Take a line, or answer False if it has no place here."""
        if label := _LABEL.fullmatch(text):
            self.field = next(name for name in (*self.texts, "dialogue") if label[name])
            text = label["text"] or ""
            if not text:
                self.waiting = True
                return True
        elif (
            self.bare
            and not (self.waiting and self.field != "description")
            and self._names_speaker(text, following)
        ):
            return True
        self.waiting = False
        if _NOTHING.fullmatch(_unlisted(text)):
            return True
        if self.field == "dialogue":
            return self._speak(text)
        self.texts[self.field].append(text)
        return True

    def guess_speech(self, speech: Inline) -> bool:
        """Take "Ann: Hello.", whose name has neither capitals nor quotes to show that it is one."""
        if not self.bare or self.waiting or speech.name == speech.name.upper() or speech.text[0] in '"“':
            return False
        self._open(speech.name.upper() + speech.manner, speech.text)
        self.field = "dialogue"
        return True

    def finish(self) -> ScriptPanel | None:
        """The panel, or None if nothing is in it."""
        texts = {
            name: within("\n".join(lines), limits.TEXT_LENGTH, f"the panel's {name}", self.line)
            for name, lines in self.texts.items()
        }
        dialogue = tuple(
            Speech(balloon.speaker, within(line, limits.TEXT_LENGTH, "a speech", self.line), balloon.manner)
            for balloon in self.balloons
            if (line := _unquoted(" ".join(balloon.lines)))
        )
        check_entries(dialogue, limits.SPEECHES_PER_LIST, "the panel", "speeches", self.line)
        if not dialogue and not any(texts.values()):
            return None
        description = texts["description"]
        directed = is_shot_line(description) or re.match(r"(?i)(?:extreme |medium |wide )", description)
        size = stated_size(self.note.replace("extreme-", "extreme ")) or (
            stated_size(description) if directed else ""
        )
        return ScriptPanel(description, texts["caption"], dialogue, texts["sfx"], size)

    def _names_speaker(self, text: str, following: str) -> bool:
        """In the bare form, a speaker stands alone above the speech, or before it with a colon."""
        text = _BALLOON_NUMBER.sub("", _unlisted(text)).replace("**", "")
        inline = _SPEECH.fullmatch(text)
        if inline and inline[2] and _is_speaker(inline[1], quoted=inline[2][0] in '"“'):
            self._open(inline[1], inline[2])
        elif following and _is_speaker(text) and not _LABEL.fullmatch(following):
            self._open(text.rstrip(":："), "")
        else:
            return False
        self.field = "dialogue"
        return True

    def _speak(self, text: str) -> bool:
        last = self.balloons[-1] if self.balloons else None
        if last and not last.lines and (manner := _MANNER.fullmatch(text)):
            last.manner = within(manner[1], limits.LINE_LENGTH, "a speech's manner", self.line)
            self.waiting = True
            return True
        listed = bool(_BULLET.match(text))
        if last and not listed and (not last.lines or _in_quotes(last.lines)):
            last.lines.append(text)
            return True
        speech = _SPEECH.fullmatch(_unlisted(text))
        if speech and (listed or not (self.bare and last)) and _name(speech[1]):
            self._open(speech[1], speech[2])
            return True
        if last and not listed and (self.bare or not last.lines[-1].endswith(('"', "”"))):
            last.lines.append(text)
            return True
        return False

    def _open(self, cue: str, line: str) -> None:
        self.balloons.append(_Balloon(_name(cue), ", ".join(_MANNER.findall(cue)), [line] if line else []))
        self.waiting = not line


def _is_speaker(cue: str, *, quoted: bool = False) -> bool:
    name = _name(cue)
    if is_production_note(name):
        return False
    return 0 < len(name) <= 29 and (is_cue(cue.strip("* ")) or (quoted and name.istitle()))


def _name(cue: str) -> str:
    return " ".join(_MANNER.sub(" ", cue).replace("*", "").split())


def _unlisted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _in_quotes(lines: list[str]) -> bool:
    return lines[0].startswith(('"', "“")) and not re.search('["”]', lines[-1][1:])


def _unquoted(text: str) -> str:
    for opening, closing in map(tuple, _QUOTES):
        if len(text) > 1 and text[0] == opening and text[-1] == closing:
            return text[1:-1].strip()
    return text
