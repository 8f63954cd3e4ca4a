"""Passes the writer's changes to some passages on to the shots that share them."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any
from uuid import UUID

from storyboards.revisions.board import CUT, STATED, Entry
from storyboards.revisions.lines import Line, Speech, Written, merge_lines
from storyboards.revisions.merging import WRITTEN, merge_guesses
from storyboards.revisions.passages import run_together
from storyboards.revisions.typography import same

#: The keys of each shot's passages, in the script's order.
Held = dict[UUID, list[str]]
#: Whoever cut the shots has decided these.
_DECIDED = ("size", "duration_frames")


class Sharing:
    def __init__(self, shots: list[Entry], passages: dict[str, Entry]) -> None:
        """Notes the passages as they are before the merge."""
        self.shots, self.passages = shots, passages
        self._former = deepcopy(passages)

    @property
    def former_dialogue(self) -> list[Speech]:
        return [speech for key in _in_order(self._former) for speech in self._former[key].values["dialogue"]]

    def pass_on(self) -> None:
        former, passages = self._former, self.passages
        before = {shot.id: [key for key in _in_order(former) if key in shot.passages] for shot in self.shots}
        cut = {key for key, entry in passages.items() if not entry.in_last_draft}
        # A shot that has lost all its passages keeps its text, and is flagged as any artist's work is.
        spared = {pk for pk, keys in before.items() if cut.issuperset(keys)}
        just_cut = {key for key in cut if former[key].in_last_draft}
        lines = self._pass_on_dialogue(before, just_cut, spared)
        after = {
            pk: keys if pk in spared else self._held(keys, lines[pk], just_cut) for pk, keys in before.items()
        }
        for key in passages.keys() - cut - {key for keys in after.values() for key in keys}:
            heir = next((pk for pk, keys in before.items() if key in keys), self.shots[-1].id)
            after[heir] = [each for each in _in_order(passages) if each in (*after[heir], key)]

        views = {s.id: (_view(s, before, former), _view(s, after, passages)) for s in self.shots}
        self._pass_on_descriptions(views)
        for shot in self.shots:
            _pass_on_the_rest(shot, *views[shot.id])
            if shot.id not in spared:
                shot.conflicts.pop(CUT, None)
            elif just_cut.intersection(before[shot.id]) and not shot.omitted:
                shot.conflicts[CUT] = True
            shot.passages = {key: passages[key].script for key in after[shot.id]}

    def _pass_on_dialogue(self, before: Held, cut: set[str], spared: set[UUID]) -> dict[UUID, list[Line]]:
        """Where a change meets an artist's, the conflict is the dialogue as the writer would have it."""
        keys = [key for key in _in_order(self.passages) if key not in cut]
        theirs = [Written(speech, key) for key in keys for speech in self.passages[key].values["dialogue"]]
        holders = {key: [pk for pk, held in before.items() if key in held] or list(before) for key in keys}

        def merged(shots: Mapping[UUID, Sequence[Speech]], *, overrule: bool) -> dict[UUID, list[Line]]:
            return merge_lines(
                shots, self.former_dialogue, theirs, holders=holders, spared=spared, overrule=overrule
            )

        mine = merged({shot.id: shot.values["dialogue"] for shot in self.shots}, overrule=False)
        offered = {shot.id: shot.conflicts.pop("dialogue", shot.values["dialogue"]) for shot in self.shots}
        writers = merged(offered, overrule=True)
        for shot in self.shots:
            shot.values["dialogue"], other = (
                [line.speech for line in each[shot.id]] for each in (mine, writers)
            )
            if not same(shot.values["dialogue"], other):
                shot.conflicts["dialogue"] = other
        return mine

    def _held(self, keys: list[str], lines: list[Line], cut: set[str]) -> list[str]:
        """The link follows the text: a shot whose lines have gone to other passages holds those."""
        spoken = {line.passage for line in lines if line.passage}
        silent = {key for key in keys if not self._former[key].values["dialogue"]}
        held = set(keys) if spoken <= set(keys) else spoken | silent
        return [key for key in _in_order(self.passages) if key in held - cut]

    def _pass_on_descriptions(self, views: Mapping[UUID, tuple[dict[str, Any], dict[str, Any]]]) -> None:
        """A piece that an artist has described anew is not flagged, if another took the same change."""
        taken, refused = set(), []
        for shot in self.shots:
            mine, (base, theirs) = (
                shot.values["description"],
                (view["description"] for view in views[shot.id]),
            )
            if same(base, theirs):
                continue
            if same(mine, base) or same(mine, theirs) or (base and base in mine):
                shot.values["description"] = (
                    mine.replace(base, theirs, 1) if base and base in mine else theirs
                )
                shot.conflicts.pop("description", None)
                taken.add((base, theirs))
            else:
                refused.append((shot, base, theirs))
        for shot, base, theirs in refused:
            if (base, theirs) not in taken:
                shot.conflicts["description"] = theirs


def _in_order(passages: Mapping[str, Entry]) -> list[str]:
    return sorted(passages, key=lambda key: (passages[key].script["scene"], passages[key].script["index"]))


def _view(shot: Entry, held: Held, passages: Mapping[str, Entry]) -> dict[str, Any]:
    """What the script alone would give the shot, had it been split and merged in the same way."""
    keys = held[shot.id]
    view: dict[str, Any] = {}
    for name in shot.values.keys() - {"dialogue", *_DECIDED}:
        values = [passages[key].values[name] for key in keys]
        if name in ("description", "sound"):
            view[name] = run_together(values)
        elif name == "cutaway":
            view[name] = all(values)
        elif isinstance(values[0], list):
            view[name] = list(dict.fromkeys(each for value in values for each in value))
        else:
            view[name] = next(filter(None, values), values[0])
    for name, end in (("fade_in_frames", 0), ("transition", -1)):
        is_at_that_end = [pk for pk, others in held.items() if keys[end] in others][end] == shot.id
        view[name] = passages[keys[end]].values[name] if is_at_that_end else STATED[name]
    return view


def _pass_on_the_rest(shot: Entry, base: dict[str, Any], theirs: dict[str, Any]) -> None:
    changed = [name for name in theirs if name not in WRITTEN and theirs[name] != base[name]]
    for name in (name for name in changed if name in STATED):
        if shot.values[name] in (base[name], theirs[name]):
            shot.values[name] = theirs[name]
            shot.conflicts.pop(name, None)
        else:
            shot.conflicts[name] = theirs[name]
    merge_guesses(Entry(shot.values, script=base), {name: theirs[name] for name in changed})
