"""Merging a draft into shots that were split or merged. See `passages`.

For the length of the merge each shared passage is on the board as a shot of its own, just as the last draft
had it, so it is matched, moved and rewritten like any other. What happened to it is then passed on to the
shots that hold it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from uuid import UUID

from storyboards.revisions.board import Board, Entry
from storyboards.revisions.lines import pair_speeches
from storyboards.revisions.merging import last_written
from storyboards.revisions.sharing import Sharing
from storyboards.revisions.typography import folded, same


class Recuts:
    def __init__(self, board: Board) -> None:
        """Puts the passages on the board."""
        self.board = board
        self.groups = [
            Sharing(shots, self._stand_ins(shots)) for shots in _groups(board) if not _made_whole(shots)
        ]
        self._known = set(board.shots)
        self._scenes = {key: each.scene for group in self.groups for key, each in group.passages.items()}

    def finish(self) -> Counter[UUID | None]:
        """Take them off again. Returns how many of each scene's new shots turned out to be none."""
        board, absorbed = self.board, Counter[UUID | None]()
        for group in self.groups:
            for entry in self._broken_off(group):
                group.passages[str(entry.id)] = entry
                absorbed[entry.scene] += 1
            self._follow(group)
            group.pass_on()
            for entry in group.passages.values():
                if entry.scene and board.lists(entry):
                    board.shot_order[entry.scene].remove(entry.id)
                del board.shots[entry.id]
        return absorbed

    def _stand_ins(self, shots: list[Entry]) -> dict[str, Entry]:
        """Each goes ahead of the shots that open with it, which then travel with it."""
        board, entries = self.board, {}
        scripts = {key: script for shot in shots for key, script in shot.passages.items()}
        for key in sorted(scripts, key=lambda key: -scripts[key]["index"]):
            holders = [shot for shot in shots if key in shot.passages]
            listed = [shot for shot in holders if board.lists(shot)]
            opening = [shot for shot in listed if shot.origin is shot.passages[key]]
            anchor = opening[0] if opening else (listed or holders)[-1]
            entry = Entry(dict(anchor.values), UUID(key), script=deepcopy(scripts[key]), scene=anchor.scene)
            entry.values = {name: deepcopy(last_written(entry, name)) for name in anchor.values}
            entry.omitted, entry.worked_on = not listed and any(shot.omitted for shot in holders), True
            if listed and anchor.scene:
                order = board.shot_order[anchor.scene]
                order.insert(order.index(anchor.id) + (not opening), entry.id)
            entries[key] = board.shots[entry.id] = entry
        return entries

    def _broken_off(self, group: Sharing) -> list[Entry]:
        """New shots with lines that the group holds. A longer speech, say, is broken down on its own."""
        places = {_place(entry) for entry in group.passages.values() if entry.in_last_draft}
        added = {_place(entry): entry for key, entry in self.board.shots.items() if key not in self._known}
        beside: list[Entry] = []
        for scene, index in places:
            for step in (-1, 1):
                at = index + step
                while entry := added.pop((scene, at), None):
                    beside.append(entry)
                    at += step
        entries = sorted([*beside, *(e for e in group.passages.values() if e.in_last_draft)], key=_place)
        theirs = [(entry, speech) for entry in entries for speech in entry.values["dialogue"]]
        base = group.former_dialogue
        holding = {
            theirs[new][0].id
            for new, old in pair_speeches(base, [speech for _, speech in theirs]).items()
            if folded(base[old].get("character", "")) == folded(theirs[new][1]["character"])
        }
        return [entry for entry in beside if entry.id in holding]

    def _follow(self, group: Sharing) -> None:
        """Bring along the shots of a passage that has gone to another scene, or is back in the script."""
        board = self.board
        for key, was_in in self._scenes.items():
            if not ((entry := group.passages.get(key)) and entry.scene and board.lists(entry)):
                continue
            for shot in reversed([shot for shot in group.shots if shot.origin is shot.passages.get(key)]):
                goes = shot.scene == was_in != entry.scene and board.lists(shot)
                if goes and was_in:
                    board.shot_order[was_in].remove(shot.id)
                if goes or (shot.omitted and entry.in_last_draft):
                    order = board.shot_order[entry.scene]
                    order.insert(order.index(entry.id) + 1, shot.id)
                    shot.scene, shot.omitted = entry.scene, False


def _groups(board: Board) -> Iterator[list[Entry]]:
    """The shots that share passages, directly or through others. Each group is in the board's order."""
    holders = defaultdict(list)
    for shot in board.shots.values():
        for key in shot.passages:
            holders[key].append(shot)
    places = {pk: at for at, pk in enumerate(pk for scene in board.order for pk in board.shot_order[scene])}
    while holders:
        shots, keys = {}, [next(iter(holders))]
        while keys:
            for shot in holders.pop(keys.pop(), ()):
                shots[shot.id] = shot
                keys += shot.passages
        yield sorted(shots.values(), key=lambda shot: places.get(shot.id, len(places)))


def _made_whole(shots: list[Entry]) -> bool:
    """A shot that has all of one passage and nothing else, as after an undo, is an ordinary one again."""
    shot = shots[0]
    if len(shots) > 1 or len(shot.passages) > 1:
        return False
    if not all(same(shot.values[name], shot.origin[name]) for name in ("description", "dialogue")):
        return False
    shot.script, shot.passages = dict(shot.origin), {}
    return True


def _place(entry: Entry) -> tuple[str, int]:
    return entry.script["scene"], entry.script["index"]
