"""Dialogue that is written on the line of its speaker's name."""

import re

from storyboards.importers.cues import is_cue
from storyboards.importers.elements import Kind, guessed
from storyboards.importers.headings.divisions import division
from storyboards.importers.layouts.speakers import Inline, inline_speakers, read_inline
from storyboards.importers.markup import Line
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

_DELIVERY = re.compile(r"([(（][^()（）]{1,100}[)）]) ?(.+)")
_CAST_LIST = re.compile(r"(?:出场|登場)?人物[:：].*")
_DIRECTION = re.compile(r"\[|(?:Re-e|E)nter |Exit\b|Exeunt\b")
_ENDED = tuple('.!?…"”)。！？」»।؟')


def split_inline_speeches(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    """In a script whose speeches mostly have cues, "ADA: tall, forty." is an introduction, and stays."""
    names = inline_speakers([line.text for block in blocks for line in block])
    if not names:
        return blocks
    cued = [bool(block[1:]) and is_cue(block[0].text) and not _speech(block[1], names) for block in blocks]
    cued = [cue and not is_heading(block[0].text) for block, cue in zip(blocks, cued, strict=True)]
    loose = [line for block, cue in zip(blocks, cued, strict=True) if not cue for line in block]
    spoken = [(line.number, line.text) for line in loose if _speech(line, names)]
    if len(spoken) <= sum(
        line.text.isupper() and is_cue(line.text) for block in blocks for line in block[:-1]
    ):
        return blocks
    warnings += guessed(spoken, "was read as a speech. Start such a line with ! to keep it as action.")
    casts = [(line.number, line.text) for line in loose if _CAST_LIST.fullmatch(line.text)]
    warnings += guessed(casts, "lists the cast, and was left out.")
    found: list[list[Line]] = []
    for block, cue in zip(blocks, cued, strict=True):
        found += [block] if cue else _split(block, names)
    return found


def _speech(line: Line, names: set[str]) -> Inline | None:
    speech = None if line.kind else read_inline(line.text)
    return speech if speech and speech.name in names else None


def _split(block: list[Line], names: set[str]) -> list[list[Line]]:
    found: list[list[Line]] = [[]]
    unfinished = verse = False
    for index, line in enumerate(block):
        speech = _speech(line, names)
        # Under "Scene 2", "Elsinore. A platform." is the setting.
        if speech and not (speech.stopped and index and division(block[index - 1].text)):
            found.append(_cued(line, speech))
            unfinished, verse = True, speech.stopped
        elif division(line.text):
            found += [[line], []]
            unfinished = False
        elif _CAST_LIST.fullmatch(line.text):
            continue
        elif line.text.startswith(("△", "▲")):
            found += [[line._replace(text=line.text[1:].strip(), kind=Kind.ACTION)], []]
            unfinished = False
        elif unfinished and not _wraps(found[-1][-1], line, verse=verse):
            found.append([line])
            unfinished = False
        elif unfinished:
            found[-1].append(line._replace(kind=Kind.DIALOGUE))
        else:
            found[-1].append(line)
    return [lines for lines in found if lines]


def _wraps(previous: Line, line: Line, *, verse: bool) -> bool:
    if not line.text or is_heading(line.text):
        return False
    if verse:
        return not _DIRECTION.match(line.text)
    unfinished = len(previous.text) > 25 and not previous.text.endswith(_ENDED)
    return unfinished or line.text[0].islower() or line.indent > previous.indent


def _cued(line: Line, speech: Inline) -> list[Line]:
    parts = [(Kind.CUE, speech.name + speech.manner), (Kind.DIALOGUE, speech.text)]
    if delivery := _DELIVERY.fullmatch(speech.text):
        parts[1:] = [(Kind.PARENTHETICAL, delivery[1]), (Kind.DIALOGUE, delivery[2])]
    return [line._replace(text=text, kind=kind) for kind, text in parts]
