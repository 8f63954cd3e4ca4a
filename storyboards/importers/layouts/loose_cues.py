"""Cues that only the rest of the script shows to be cues, or not to be."""

import re
from collections import Counter
from itertools import pairwise

from storyboards.importers.camera import is_shot_line, is_transition
from storyboards.importers.cues import is_cue, is_unseen, read_cue
from storyboards.importers.elements import Kind, guessed
from storyboards.importers.layouts.speakers import sounds_spoken
from storyboards.importers.markup import Line
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading

_NOT_SAID = re.compile(r"[!>@]|\.\w")
_PUNCTUATION = re.compile(r"[.,!?:…。，、！？：।؟،۔「△▲]")
#: Parted cues are a habit of the script where there is one to this many ordinary ones.
_HABIT = 4


def join_parted_cues(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    """Close the blank line between a name and its speech. In tidy Fountain, such a name is a shot."""
    cues = Counter(read_cue(block[0].text).name for block in blocks if block[1:] and _is_name(block[0]))
    parted = {
        index: read_cue(block[0].text)
        for index, (block, below) in enumerate(pairwise(blocks))
        if not block[1:] and _is_name(block[0]) and _may_be_said(below)
    }
    turns = Counter(cue.name for cue in parted.values())
    known = {name for name in turns if name in cues or turns[name] > 1}
    habit = bool(known) and _HABIT * sum(turns[name] for name in known) >= cues.total()
    found: list[list[Line]] = []
    guesses: list[tuple[int, str]] = []
    waiting = False
    for index, block in enumerate(blocks):
        if waiting and _may_be_said(block):
            found[-1] += block
            waiting = _is_delivery(block[-1])
            continue
        found.append(list(block))
        waiting = False
        if cue := parted.get(index):
            below = blocks[index + 1][0]
            marked = bool(cue.manner) and is_unseen(cue)
            spoken = sounds_spoken(below.text) or _is_delivery(below)
            evident = cue.name in known and (cue.name in cues or len(known) > 1 or spoken)
            if waiting := marked or (habit and (evident or spoken)):
                guesses.append((block[0].number, block[0].text))
    reading = "was read as a speaker, though a blank line follows. Start it with ! to keep it as action."
    warnings += guessed(guesses, reading)
    return found


def settle_caseless_cues(blocks: list[list[Line]], warnings: list[Notice]) -> list[list[Line]]:
    """With no capitals to go by, a long name is known by coming back, and action by naming a speaker."""
    openers = [
        (block, read_cue(block[0].text).name) for block in blocks if block[1:] and _is_caseless(block[0])
    ]
    turns = Counter(name for _, name in openers)
    speakers: list[tuple[int, str]] = []
    actions: list[tuple[int, str]] = []
    for block, name in openers:
        line = block[0]
        first, _, more = name.partition(" ")
        if not is_cue(line.text) and (turns[name] > 1 or _is_delivery(block[1])):
            block[0] = line._replace(kind=Kind.CUE)
            speakers.append((line.number, line.text))
        elif is_cue(line.text) and more and turns[name] == 1 and turns[first] and not more.isdigit():
            block[0] = line._replace(kind=Kind.ACTION)
            actions.append((line.number, line.text))
    warnings += guessed(speakers, "was read as a speaker. Start it with ! to keep it as action.")
    warnings += guessed(actions, "was read as action. Start it with @ to make it a speaker.")
    return blocks


def _is_name(line: Line) -> bool:
    return not line.kind and is_cue(line.text) and not is_heading(line.text) and not line.text.startswith(".")


def _is_delivery(line: Line) -> bool:
    return line.text.startswith(("(", "（")) and line.text.endswith((")", "）"))


def _may_be_said(block: list[Line]) -> bool:
    text = block[0].text
    if block[0].kind or text[:1].islower() or _NOT_SAID.match(text):
        return False
    return not (is_cue(text) or is_heading(text) or is_transition(text) or is_shot_line(text))


def _is_caseless(line: Line) -> bool:
    if line.kind or len(line.text) > 100 or line.text.startswith("@"):
        return False
    name = read_cue(line.text).name
    if name != name.lower() or len(name) > 40 or len(name.split()) > 5 or _PUNCTUATION.search(name):
        return False
    return name[:1].isalpha() and not is_heading(line.text) and not is_transition(line.text)
