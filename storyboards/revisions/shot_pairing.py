"""Pair the beats of one scene of a draft with the shots that the scene has."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from storyboards.revisions.board import Board, Entry, last_and_cut
from storyboards.revisions.gaps import align, fill_gaps
from storyboards.revisions.matching import match
from storyboards.revisions.similarity import Likeness, Passage
from storyboards.revisions.typography import folded

#: The score at which a beat's words outweigh its position: a third of its text, or less with neighbours.
_CLEARLY = 0.6
#: What being in the same gap is worth, in hundredths of a text.
_IN_PLACE = 20


class ShotPairer:
    """Pairs what is clearly the same at once. `finish` pairs the rest, once other scenes have had theirs."""

    def __init__(
        self, board: Board, scene: Entry, scripted: Collection[Entry], beats: Sequence[Mapping[str, Any]]
    ) -> None:
        self.board = board
        self.last, cut = last_and_cut(scripted)
        by_hand = [board.shots[key] for key in board.shot_order[scene.id] if not board.shots[key].origin]
        self.shots = self.last + by_hand + cut
        # Being in the scene's last draft does for a shot what a heading does for a scene.
        self.old = [
            Passage("shot" if shot.in_last_draft else "", shot_text(shot.script or shot.values))
            for shot in self.shots
        ]
        self.new = [Passage("shot", shot_text(beat)) for beat in beats]
        self.pairs = match(self.old, self.new, in_order=len(self.last), enough=_CLEARLY)

    @property
    def paired(self) -> dict[int, Entry]:
        """By the index of their beats."""
        return {new: self.shots[old] for new, old in self.pairs.items()}

    @property
    def dropped(self) -> list[Entry]:
        kept = set(self.pairs.values())
        return [shot for old, shot in enumerate(self.last) if old not in kept]

    def finish(self, *, shots: Collection[Entry], beats: Collection[int]) -> None:
        """`shots` are those of `dropped` that are still to be had, and `beats` those that still need one."""
        free = {shot.id for shot in shots}
        olds = [old for old, shot in enumerate(self.last) if shot.id in free]
        gone = set(range(len(self.last))).difference(olds, self.pairs.values())
        served: dict[int, int | None] = dict.fromkeys(set(range(len(self.new))).difference(beats))
        self.pairs = fill_gaps(self.pairs, olds, beats, in_order=len(self.last), filler=self._fill)
        fixed = served | self.pairs
        if len(fixed) < len(self.new):
            self.pairs = match(self.old, self.new, in_order=len(self.last), fixed=fixed, withheld=gone)

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.old, self.new)

    def _fill(self, olds: Sequence[int], news: Sequence[int]) -> dict[int, int]:
        likeness = self._likeness
        alike = {pair: round(100 * likeness.of_texts(*pair)) for pair in likeness.candidates(olds, news)}
        # In a tie, a beat goes to a shot that is on the board, where it will be seen.
        in_place = {old: _IN_PLACE + self.board.lists(self.shots[old]) for old in olds}
        return align(olds, news, lambda old, new: in_place[old] + alike.get((old, new), 0))


def shot_text(shot: Mapping[str, Any]) -> str:
    return f"{folded(shot['description'])}\n{folded(shot['dialogue'])}"
