"""Where scenes and shots go. One that is new or has moved goes before the next that stays, or else last."""

from collections.abc import Callable, Collection, Sequence
from uuid import UUID

from storyboards.drawings.pairing import Pairing
from storyboards.drawings.tally import Tally
from storyboards.importers.drawings.names import natural, slate_order
from storyboards.importers.drawings.sheets import Drawings
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.merging import moved


class Order:
    def __init__(self, board: Board, drawings: Drawings, tally: Tally) -> None:
        self.board, self.drawings, self.tally = board, drawings, tally
        #: Each scene that has been started as another was full, with that other.
        self._parts: list[tuple[UUID, UUID]] = []

    def shots(
        self, pairing: Pairing, scene: Entry, shots: Sequence[Entry], *, start_part: Callable[[], Entry]
    ) -> None:
        """`shots` are in the order of the group's sheets. The new ones are in no scene yet."""
        board = self.board
        new = {shot.id: shot for shot in shots if shot.scene is None}
        parts = (key for key in board.order if board.scenes[key].imported.get("part_of") == str(scene.id))
        homes, shifted = [scene.id, *parts], set()
        if self.drawings.is_project:
            sequence = [shot for shot in shots if shot.id in new or shot.scene in homes]
            shifted = self._take_out_moved(sequence)
        elif any(shot.label for shot in new.values()):
            listed = (board.shots[key] for key in board.shot_order[scene.id])
            sequence = sorted([*listed, *new.values()], key=lambda shot: slate_order(shot.label))
        else:
            listed = (shot for shot in pairing.pool if shot.scene in homes and board.lists(shot))
            sequence = sorted([*listed, *new.values()], key=lambda shot: natural(shot.imported["key"]))

        for shot, follower in _with_followers(sequence, shifted.union(new)):
            if not follower and len(board.shot_order[homes[-1]]) >= pairing.group.scene_size:
                part = start_part()
                part.imported["part_of"] = str(scene.id)
                self._parts.append((part.id, homes[-1]))
                homes.append(part.id)
            shot.scene = follower.scene if follower and follower.scene else homes[-1]
            _insert(board.shot_order[shot.scene], shot, follower)

    def scenes(self, scenes: Sequence[Entry]) -> None:
        order = self.board.order
        # One scene on its own says nothing of its place among the others.
        if self.drawings.is_project and self.drawings.groups[1:]:
            self._take_out_moved(scenes)
        for scene, follower in _with_followers(scenes, {scene.id for scene in scenes}.difference(order)):
            _insert(order, scene, follower)
        for part, full in self._parts:
            order.insert(order.index(full) + 1, part)

    def _take_out_moved(self, entries: Sequence[Entry]) -> set[UUID]:
        """Those that have been moved in the project leave their lists. `entries` is in its order."""
        shifted = moved({entry.id: entry.imported["index"] for entry in entries if "index" in entry.imported})
        for index, entry in enumerate(entries):
            entry.imported["index"] = index
            if entry.id in shifted:
                (self.board.shot_order[entry.scene] if entry.scene else self.board.order).remove(entry.id)
                self.tally.moved(entry)
        return shifted


def _with_followers(sequence: Sequence[Entry], placed: Collection[UUID]) -> list[tuple[Entry, Entry | None]]:
    """Those to be `placed`, each with the next in the sequence that stays where it is."""
    pairs: list[tuple[Entry, Entry | None]] = []
    follower = None
    for entry in reversed(sequence):
        if entry.id in placed:
            pairs.append((entry, follower))
        else:
            follower = entry
    return pairs[::-1]


def _insert(order: list[UUID], entry: Entry, follower: Entry | None) -> None:
    order.insert(order.index(follower.id) if follower else len(order), entry.id)
