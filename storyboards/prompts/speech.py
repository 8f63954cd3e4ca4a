"""What a shot asks to have read aloud: the words of each line, and whose voice says them."""

import re
from collections.abc import Iterable, Mapping

from media_jobs.backends.orders import Dialogue, Line
from storyboards.models import Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief

_ASIDE = re.compile(r" ?[(（][^()（）]*[)）]([,.;:!?]?)")
#: How deep parentheticals may nest.
_DEPTH = 4


def spoken(text: str) -> str:
    """The text without its parentheticals. Blank if no word is left, as of "(nods)" or "..."."""
    for _ in range(_DEPTH):
        text = _ASIDE.sub(lambda aside: aside[1] or " ", text)
    text = " ".join(text.split())
    return text if any(map(str.isalnum, text)) else ""


def speakers(dialogue: Iterable[Mapping[str, str]]) -> list[str]:
    """The name before each line that has words to say. It is blank for a line that names nobody."""
    return [spoken(speech.get("character", "")) for speech in dialogue if spoken(speech["line"])]


def has_words(dialogue: Iterable[Mapping[str, str]]) -> bool:
    return any(spoken(speech["line"]) for speech in dialogue)


def shot_speech(shot: Shot, bible: Bible) -> Brief:
    """A line with nothing to say keeps its place, so that a take's `lines` match the shot's dialogue."""

    def line(speech: Mapping[str, str]) -> Line:
        if not (text := spoken(speech["line"])):
            return Line(text="")
        voice = bible.voices.of(spoken(speech.get("character", "")))
        return Line(text=text, voice=voice.name, voice_number=None if voice.name else voice.number)

    return _brief([line(speech) for speech in shot.dialogue])


def shot_words(shot: Shot, bible: Bible) -> Brief:
    """For a person's own reading, which no character's voice went into."""
    return _brief([Line(text=text) for speech in shot.dialogue if (text := spoken(speech["line"]))])


def _brief(lines: list[Line]) -> Brief:
    text = "\n".join(line.text for line in lines if line.text)
    return Brief(prompt=text, layout=Dialogue(lines=tuple(lines)), aspect=0)
