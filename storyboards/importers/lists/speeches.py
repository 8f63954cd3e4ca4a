"""The speeches and sounds in a cell."""

import re
from dataclasses import dataclass, field, replace

from storyboards.importers.cues import is_cue, read_cue
from storyboards.importers.documents.audio_video import NARRATOR, OFF_SCREEN, SOUND
from storyboards.importers.screenplay import Speech

_NAMED = re.compile(r"([^:：\n()]{0,60}?) ?(?:\(([^\n]{1,200}?)\))? ?(?::(?: |$|(?=[\"“]))|：)(.*)")
_QUOTED = re.compile(r"[\"“«„]([^\"“”«»]*)[\"”“»]")
_HEARD = re.compile(
    r"\b(?:music|sounds?|sfx|ambien\w+|score|silence|mos|room tone|noises?|foley|nat|sync)\b", re.I
)
_NARRATOR = Speech("NARRATOR", "", "V.O.")


@dataclass
class Heard:
    speeches: list[Speech] = field(default_factory=list)
    sounds: list[str] = field(default_factory=list)
    #: Text under Audio that might be either, with what it was taken for.
    guesses: list[tuple[str, str]] = field(default_factory=list)

    def add(self, cell: str, column: str, *, verbatim: bool = False) -> None:
        """`column` is "dialogue", "voice_over" or "audio". `verbatim` keeps an export's names and quotes."""
        lines, open_speech, first = cell.split("\n"), False, len(self.speeches)
        for at, line in enumerate(map(str.strip, lines)):
            bare, named = line.strip("()[] "), _NAMED.fullmatch(line)
            is_cue_of_sound = (sound := SOUND.match(bare)) and (sound[0].isupper() or named or bare != line)
            if not verbatim and (
                is_cue_of_sound or (column == "audio" and _bracketed(line) and not open_speech)
            ):
                self.sounds.append(bare)
                open_speech = False
            elif named and (_is_name(named[1], verbatim=verbatim) or (named[2] and not named[1])):
                speech = Speech(named[1].strip(), named[3].strip(), named[2] or "")
                self.speeches.append(speech if verbatim else _tidied(speech, column))
                open_speech = True
            elif not verbatim and at + 1 < len(lines) and line.isupper() and is_cue(line):
                cue = read_cue(line)
                self.speeches.append(_tidied(Speech(cue.name, "", cue.manner), column))
                open_speech = True
            elif open_speech:
                last = self.speeches[-1]
                self.speeches[-1] = replace(last, line=f"{last.line}\n{line}".lstrip())
            elif line:
                open_speech = self._nameless(line, column, verbatim=verbatim)
        self.speeches[first:] = [replace(each, line=each.line.strip()) for each in self.speeches[first:]]

    def _nameless(self, line: str, column: str, *, verbatim: bool) -> bool:
        if column == "audio" and not _QUOTED.fullmatch(line):
            is_spoken = line.endswith((*".!?…。！？",)) and not _HEARD.search(line)
            self.guesses.append((line, "a narrator's line" if is_spoken else "sound"))
            if not is_spoken:
                self.sounds.append(line)
                return False
        speaker = Speech("", "") if column == "dialogue" else _NARRATOR
        self.speeches.append(replace(speaker, line=line if verbatim else _unquoted(line)))
        return True


def _is_name(text: str, *, verbatim: bool) -> bool:
    if not any(map(str.isalpha, text)) or re.search(r"[!?,\"“]", text):
        return False
    words = text.split()
    return text.isupper() or (
        len(words) <= (4 if verbatim else 3) and not any(map(str.islower, (words[0], words[-1])))
    )


def _tidied(speech: Speech, column: str) -> Speech:
    name, manner = speech.character.upper(), speech.manner
    if NARRATOR.fullmatch(name):
        name, manner = _NARRATOR.character, _NARRATOR.manner
    elif suffixed := re.fullmatch(r"(.+) V[./]?O\.?", name):
        name, manner = suffixed[1], _NARRATOR.manner
    if column == "voice_over" or OFF_SCREEN.fullmatch(name):
        manner = manner or _NARRATOR.manner
    return Speech(name, _unquoted(speech.line), manner)


def _unquoted(line: str) -> str:
    return found[1].strip() if (found := _QUOTED.fullmatch(line)) else line


def _bracketed(line: str) -> bool:
    return line.startswith(("(", "[")) and line.endswith((")", "]"))
