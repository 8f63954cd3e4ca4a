"""Gather a scene's paragraphs into beats: something to see, or someone's turn to speak."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from storyboards import limits
from storyboards.importers.camera import is_shot_line, is_transition
from storyboards.importers.cues import Cue, is_unseen, read_cue
from storyboards.importers.directions import FADE_IN, transitions_in
from storyboards.importers.elements import Element, Kind, within
from storyboards.importers.screenplay import Speech

_LIST_ITEM = re.compile(r"(?:--?|[–—•]|[A-Z]\)|\d\d?\)) ")


@dataclass(kw_only=True)
class _Edges:
    """The transitions on either side of a beat."""

    fades_in: bool = False
    transition: str = ""


@dataclass
class Action(_Edges):
    text: str
    #: The camera direction with which the text opens, if any.
    direction: str = ""


@dataclass
class Spoken(_Edges):
    unseen: bool
    #: More than one where the delivery changes on the way.
    speeches: list[Speech] = field(default_factory=list)


Beat = Action | Spoken


def beats_of(elements: list[Element]) -> list[Beat]:
    beats: list[Beat] = []
    cue: Cue | None = None
    turn: Spoken | None = None
    manner = ""
    #: Whether the last beat is only a lead-in, such as "UNDER THE TABLE", to the action after it.
    leads_in = False
    #: The places of the beats that follow a FADE IN.
    fading_in = []
    for element in elements:
        text = element.text.replace("\n", " ")
        stated = transitions_in([element])
        if FADE_IN in stated:
            fading_in.append(len(beats))
        if element.kind is Kind.CUE and (cue := read_cue(text)).name:
            within(text, limits.LINE_LENGTH, "the character's name", element.line)
            turn, manner = None, ""
        elif cue and cue.name and element.kind is Kind.PARENTHETICAL:
            manner = text.strip("()（） ")
        elif cue and cue.name and element.kind is Kind.DIALOGUE:
            if turn is None:
                beats.append(turn := Spoken(is_unseen(cue)))
            manner = ", ".join(filter(None, (cue.manner, manner)))
            if turn.speeches and manner == cue.manner:
                # Final Draft makes a paragraph of each line of a speech.
                earlier = turn.speeches.pop()
                text, manner = f"{earlier.line} {text}", earlier.manner
            within(manner, limits.LINE_LENGTH, "the parenthetical", element.line)
            within(text, limits.TEXT_LENGTH, "the speech", element.line)
            turn.speeches.append(Speech(cue.name, text, manner))
            manner, leads_in = "", False
        elif element.kind is not Kind.TRANSITION:
            cue = None
            for action in _actions(element):
                last = beats[-1] if beats else None
                if isinstance(last, Action) and not action.direction and (leads_in or _runs_on(last, action)):
                    joint = ": " if last.text[-1].isalnum() and not action.text[0].islower() else " "
                    last.text = within(
                        last.text + joint + action.text, limits.TEXT_LENGTH, "the action", element.line
                    )
                    leads_in = False
                else:
                    beats.append(action)
                    leads_in = element.kind is Kind.SHOT or _is_lead_in(action.text)
        for transition in stated:
            if beats and transition != FADE_IN:
                beats[-1].transition = transition
    for place in fading_in:
        if place < len(beats):
            beats[place].fades_in = True
    return beats


def _actions(element: Element) -> Iterator[Action]:
    """A paragraph is one beat, unless its lines are a list or hold camera directions."""
    groups: list[list[str]] = []
    for line in element.text.split("\n"):
        item = _LIST_ITEM.match(line)
        if not line or is_transition(line):
            continue
        if not groups or item or is_shot_line(line):
            groups.append([line[item.end() :] if item else line])
        else:
            groups[-1].append(line)
    for first, *rest in groups:
        directed = element.kind is Kind.SHOT or is_shot_line(first)
        joint = ": " if directed and rest and first.isupper() and first[-1].isalnum() else " "
        yield Action((first + joint + " ".join(rest)).strip(), first if directed else "")


def _is_lead_in(text: str) -> bool:
    return len(text) <= 60 and (text.endswith(":") or (text.isupper() and not text.endswith("!")))


def _runs_on(last: Action, action: Action) -> bool:
    """Whether a sentence was broken over two paragraphs for effect."""
    return (
        last.text.endswith(("...", "…", ",")) and action.text.startswith(("...", "…")) and not last.direction
    )
