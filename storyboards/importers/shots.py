"""Break a scene down into shots.

Each choice depends on the beat and its near neighbours, never on a count from the top of the scene, so
that a rewrite of one passage leaves the other shots, and their takes, as they were.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from storyboards import limits
from storyboards.importers.beats import Action, Beat, Spoken
from storyboards.importers.camera import likely_size, stated_size
from storyboards.importers.cast import Cast
from storyboards.importers.directions import stated_angle, stated_lens, stated_movement, stated_sound
from storyboards.importers.poses import is_reaction
from storyboards.importers.presence import Presence
from storyboards.importers.screenplay import ScriptShot, Speech

_WORD = re.compile("[\u3040-\u30ff\u3400-\u9fff]{1,2}|\\w+(?:['’]\\w+)?")
_PAUSE = re.compile(r"(?:(?:a|another|long|a long) )?(?:beat|pause|silence)[.…]*|then[.…:,]*", re.I)
_LONE_SPEAKER = re.compile(r"(.{1,60}?) (?:speaks|talks to .{1,60})\.")
#: A speech of this many words has a shot to itself, and one of twice as many is a close-up.
_LONG_SPEECH = 20
_SPEECHES_PER_SHOT = 4
_SPOKEN_WORDS_PER_SECOND = 2.7
_ACTION_WORDS_PER_SECOND = 6
_LONGEST_SECONDS = 600.0


@dataclass
class _Draft:
    action: list[str] = field(default_factory=list)
    size: str = ""
    #: Whose speeches it may hold. That decides where shots are cut, which no release may change.
    people: list[str] = field(default_factory=list)
    #: Who is seen, and who can't be because the view is theirs.
    shown: list[str] = field(default_factory=list)
    viewers: set[str] = field(default_factory=set)
    pose: str = ""
    dialogue: list[Speech] = field(default_factory=list)
    #: Whom a lone speaker is talking to.
    listener: str = ""
    #: How many more speeches from people in the picture it can hold.
    room: int = 2
    fades_in: bool = False
    transition: str = ""


def break_down(beats: Iterable[Beat], cast: Cast, *, setting: str) -> list[ScriptShot]:
    """At least one shot. `setting` describes the picture where the script gives nothing else to show."""
    drafts: list[_Draft] = []
    recent: list[str] = []
    beats = list(beats)
    presence = Presence(beats, cast, setting)
    for beat in beats:
        if isinstance(beat, Action):
            seen = cast.shown_in(beat.text, recent)
            _add_action(drafts, beat, seen, presence)
        else:
            seen = [] if beat.unseen else cast.speakers(beat.speeches[0].character)
            _add_speech(drafts, beat, seen, presence)
        drafts[-1].fades_in |= beat.fades_in
        drafts[-1].transition = beat.transition or drafts[-1].transition
        recent = list(dict.fromkeys(seen + recent))[:8]
    return [
        _directed(_finish(draft, setting, first=not index), draft)
        for index, draft in enumerate(drafts or [_Draft()])
    ]


def fit(shots: list[ScriptShot]) -> list[ScriptShot]:
    """The same story in no more shots than a scene may have, by joining neighbours."""
    count = min(len(shots), limits.SHOTS_PER_SCENE)
    groups = [shots[len(shots) * n // count : len(shots) * (n + 1) // count] for n in range(count)]
    return [
        ScriptShot(
            description=" ".join(shot.description for shot in group),
            size=group[0].size,
            characters=tuple(dict.fromkeys(name for shot in group for name in shot.characters)),
            dialogue=tuple(speech for shot in group for speech in shot.dialogue),
            seconds=min(sum(shot.seconds for shot in group), _LONGEST_SECONDS),
            fades_in=group[0].fades_in,
            transition=group[-1].transition,
        )
        for group in groups
    ]


def _add_action(drafts: list[_Draft], beat: Action, seen: list[str], presence: Presence) -> None:
    if drafts and _PAUSE.fullmatch(beat.text):
        # The camera holds through a pause.
        if drafts[-1].action:
            drafts[-1].action.append(beat.text)
        return
    size = stated_size(beat.direction)
    if size == "pov":
        # We look through this person's eyes, and so can't see them.
        seen = [name for name in seen if not beat.direction.upper().startswith(name)]
    if drafts and not drafts[-1].action and not drafts[-1].people:
        # A voice that opens the scene plays over its first picture.
        drafts[-1].action, drafts[-1].size, drafts[-1].people = [beat.text], size, seen
    else:
        drafts.append(_Draft([beat.text], size, seen))
    drafts[-1].viewers, drafts[-1].shown = presence.viewers(beat.text), presence.act(beat.text)
    if is_reaction(beat.text):
        drafts[-1].pose = presence.poses.of({name: _in_prose(name) for name in drafts[-1].shown})


def _add_speech(drafts: list[_Draft], beat: Spoken, seen: list[str], presence: Presence) -> None:
    words = sum(_count(speech.line) for speech in beat.speeches)
    last = drafts[-1] if drafts else None
    if last is None:
        stays = False
    elif not seen:
        stays = len(last.dialogue) < 2 * _SPEECHES_PER_SHOT
    elif last.action:
        in_picture = set(seen) <= set(last.people)
        stays = in_picture and last.room > 0 and (words < _LONG_SPEECH or not last.dialogue)
    else:
        stays = last.room > 0 and words < _LONG_SPEECH
    if last is None or not stays:
        listener = next((name for name in presence.recent if name not in seen), "")
        last = _Draft(listener=listener, room=_SPEECHES_PER_SHOT)
        drafts.append(last)
    last.dialogue += beat.speeches
    last.people += [name for name in seen if name not in last.people]
    if seen:
        last.room = 0 if words >= _LONG_SPEECH else last.room - 1
    last.shown += [name for name in seen if name not in {*last.shown, *last.viewers}]
    presence.saw(seen)
    if not last.action:
        last.pose = presence.poses.of({name: _in_prose(name) for name in _in_frame(last)})


def _in_frame(draft: _Draft) -> list[str]:
    """A lone speaker with a fair amount to say is seen over the listener's shoulder."""
    spoken = sum(_count(speech.line) for speech in draft.dialogue)
    alone = len(draft.shown) == 1 and not draft.action
    if alone and draft.listener and _LONG_SPEECH // 2 <= spoken < 2 * _LONG_SPEECH:
        return [*draft.shown, draft.listener]
    return draft.shown


def lone_speaker(description: str) -> str:
    """Who speaks, if this is the description that such a shot is given."""
    match = _LONE_SPEAKER.fullmatch(description)
    return match[1] if match else ""


def _finish(draft: _Draft, setting: str, *, first: bool) -> ScriptShot:
    action = " ".join(draft.action)
    people = _in_frame(draft)
    if action:
        description = action
        size = draft.size or likely_size(action, people=len(people), opens_scene=first)
    elif not people:
        description, size = setting, "wide"
    elif draft.shown[1:]:
        names = [_in_prose(name) for name in people]
        description = f"{', '.join(names[:-1])} and {names[-1]} talk."
        size = "wide" if people[2:] else "two-shot"
    elif people[1:]:
        description = f"{_in_prose(people[0])} talks to {_in_prose(draft.listener)}."
        size = "over-the-shoulder"
    else:
        description, size = f"{_in_prose(people[0])} speaks.", "medium" if first else "close"

    seconds = estimated_seconds(action, draft.dialogue)
    return ScriptShot(description, size, tuple(people), tuple(draft.dialogue), seconds, pose=draft.pose)


def estimated_seconds(action: str, dialogue: Sequence[Speech]) -> float:
    acting = min(1.5 + _count(action) / _ACTION_WORDS_PER_SECOND, 10)
    spoken = sum(_count(speech.line) for speech in dialogue)
    speaking = spoken / _SPOKEN_WORDS_PER_SECOND + 0.5 * len(dialogue)
    seconds = max(acting, speaking) + min(acting, speaking) / 3
    return min(max(round(seconds * 2) / 2, 2.0), _LONGEST_SECONDS)


def _directed(shot: ScriptShot, draft: _Draft) -> ScriptShot:
    action = " ".join(draft.action)
    return replace(
        shot,
        lens=stated_lens(action),
        angle=stated_angle(action),
        movement=stated_movement(action),
        sound=stated_sound(action),
        fades_in=draft.fades_in,
        transition=draft.transition,
    )


def _count(text: str) -> int:
    return len(_WORD.findall(text))


def _in_prose(name: str) -> str:
    return name.title().replace("'S", "'s")
