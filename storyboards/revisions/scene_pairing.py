"""Pair a draft's scenes with a board's."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from storyboards.importers.sluglines import place_name
from storyboards.revisions.board import Board, DraftScene, Entry, last_and_cut
from storyboards.revisions.gaps import align, fill_gaps
from storyboards.revisions.matching import match
from storyboards.revisions.shot_pairing import shot_text
from storyboards.revisions.similarity import Passage
from storyboards.revisions.typography import folded, words

#: A gap with more pairs to compare than this holds another script, not a rewritten sequence.
_WIDEST_GAP = 100_000
#: So does one in which no more than one scene in this many finds its place again.
_BY_CHANCE = 5


class _Scene:
    """A scene of either draft, as it is compared."""

    def __init__(
        self, fields: Mapping[str, Any], shots: Sequence[Mapping[str, Any]], number: str | None
    ) -> None:
        self.fields = fields
        text = "\n".join([folded(fields["description"]), *map(shot_text, shots)])
        self.passage = Passage(folded(fields["slugline"]), text, number)

    @cached_property
    def place(self) -> set[str]:
        return set(words(folded(place_name(self.fields["slugline"]))))

    @cached_property
    def cast(self) -> set[str]:
        return set(map(folded, self.fields.get("characters", ())))

    @property
    def is_stub(self) -> bool:
        """Whether it is only a heading, which the importer then gives as its text too."""
        return set(self.passage.text.split("\n")) <= {"", self.passage.heading}


def pair_scenes(
    board: Board,
    drafts: Sequence[DraftScene],
    shots_of: Mapping[UUID, list[Entry]],
    corrections: Mapping[int, UUID | None],
) -> dict[int, Entry]:
    """The board's scenes, by their index in the draft."""
    wanted = [*board.order, *(key for key in corrections.values() if key)]
    by_hand = [board.scenes[key] for key in dict.fromkeys(wanted) if not board.scenes[key].script]
    last, cut = last_and_cut(board.scenes.values())
    entries = last + by_hand + cut
    old = [_on_the_board(board, scene, shots_of.get(scene.id, ())) for scene in entries]
    new = [_Scene(draft.fields, draft.shots[draft.opening :], draft.number) for draft in drafts]
    indexes = {scene.id: index for index, scene in enumerate(entries)}
    # A board that no draft has touched has only its own order to go by.
    in_order = len(last or by_hand)

    pairs = match(
        [scene.passage for scene in old],
        [scene.passage for scene in new],
        in_order=in_order,
        fixed={index: indexes[key] if key else None for index, key in corrections.items()},
    )
    undecided = set(range(len(new))).difference(corrections)
    pairs = fill_gaps(
        pairs,
        range(in_order),
        undecided,
        in_order=in_order,
        filler=lambda olds, news: _rewritten(old, new, olds, news),
    )
    unpaired = set(range(len(last + by_hand))).difference(pairs.values())
    pairs |= _written_stubs(old, new, unpaired, undecided.difference(pairs))
    return {index: entries[old_index] for index, old_index in pairs.items()}


def _on_the_board(board: Board, scene: Entry, scripted: Collection[Entry]) -> _Scene:
    if scene.script:
        shots = [shot.script for shot in last_and_cut(scripted)[0]]
    else:
        shots = [board.shots[key].values for key in board.shot_order[scene.id]]
    # The script's opening goes to whichever scene is first, so it says nothing about that scene.
    own = shots[scene.script.get("opening", 0) :]
    return _Scene(scene.script or scene.values, own, scene.script.get("number"))


def _rewritten(
    old: Sequence[_Scene], new: Sequence[_Scene], olds: Sequence[int], news: Sequence[int]
) -> dict[int, int]:
    if len(olds) * len(news) > _WIDEST_GAP:
        return {}
    pairs = align(olds, news, lambda one, other: _kinship(old[one], new[other]))
    return pairs if len(pairs) * _BY_CHANCE > min(len(olds), len(news)) else {}


def _kinship(old: _Scene, new: _Scene) -> int:
    """Within a gap, the heading is enough. So is the cast with the place, under a longer name too."""
    same_cast = 2 * len(old.cast & new.cast) > len(old.cast | new.cast)
    if old.passage.heading and old.passage.heading == new.passage.heading:
        return 2 + same_cast
    same_place = bool(old.place and new.place) and (old.place <= new.place or new.place <= old.place)
    return int(same_place and (same_cast or old.is_stub))


def _written_stubs(
    old: Sequence[_Scene], new: Sequence[_Scene], olds: Collection[int], news: Collection[int]
) -> dict[int, int]:
    """A stub has nothing but its heading, so it goes to the one new scene with that heading, anywhere."""
    sides: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for index in olds:
        sides[old[index].passage.heading][0].append(index)
    for index in news:
        sides[new[index].passage.heading][1].append(index)
    return {
        others[0]: ones[0]
        for ones, others in sides.values()
        if len(ones) == len(others) == 1 and old[ones[0]].is_stub
    }
