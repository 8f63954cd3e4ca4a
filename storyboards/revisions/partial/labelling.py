"""Labels after a list: its own wherever they are free."""

from uuid import UUID

from storyboards.importers.lists.revision import digest, digests_in
from storyboards.importers.screenplay import Row, ScriptShot
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.labelling import relabel
from storyboards.revisions.partial.cells import Cells
from storyboards.revisions.partial.pairing import slate


class Labeller:
    def __init__(self, board: Board, cells: Cells) -> None:
        self.board, self.cells = board, cells
        self.numbers: dict[UUID, str] = {}
        self.wanted: dict[UUID, tuple[str, Row]] = {}

    def number(self, scene: Entry, number: str | None) -> None:
        """Only a number that is new to the list counts, so an artist's renumbering stands."""
        if not number:
            return
        if number.lstrip("0") != scene.listed.get("number", scene.label).lstrip("0"):
            self.numbers[scene.id] = number
            scene.label = scene.label or number
        if scene.listed:
            scene.listed["number"] = number

    def label(self, shot: Entry, theirs: ScriptShot, scene_label: str) -> None:
        row, label = theirs.row or Row(), theirs.label
        if not label:
            return
        if row.id == str(shot.id):
            if "label" not in row.edited or label == shot.label:
                return
            if digests_in(row.revision)["label"] != digest(shot.label):
                self._warn(row, f"Someone has relabelled this shot {shot.label} since, so it is not {label}.")
            elif not self.cells.is_damage("label", shot.label, label, row):
                self.wanted[shot.id] = label, row
            return
        assert shot.scene
        was = shot.listed.get("slate") or slate(shot.label, self.board.scenes[shot.scene].label)
        now = slate(label, scene_label)
        if label.upper() != shot.label.upper() and (was != now or not shot.label):
            self.wanted[shot.id] = label, row
        if shot.listed:
            shot.listed["slate"] = now

    def scene_cell(self, shot: Entry, row: Row) -> None:
        self._warn(
            row, f"Its Scene cell was edited, but a list moves no shot. Move {shot.label} on the board."
        )

    def finish(self) -> None:
        board = self.board
        live = [board.shots[shot] for key in board.order for shot in board.shot_order[key]]
        former = {shot.id: shot.label for shot in live if shot.id in self.wanted}
        for key in former:
            board.shots[key].label = ""
        # The scenes go first, since their shots' labels follow them. What else that gives out is provisional.
        unlabelled = [shot for shot in live if not shot.label]
        relabel(board, self.numbers)
        for shot in unlabelled:
            shot.label = ""

        taken = {shot.label for shot in live}
        for choices in ({key: self.wanted[key][0] for key in former}, former):
            for key, label in choices.items():
                if not board.shots[key].label and label not in taken:
                    board.shots[key].label = label
                    taken.add(label)
        relabel(board, {})
        for key in former:
            label, row = self.wanted[key]
            if (given := board.shots[key].label) != label:
                self._warn(row, f"Another shot is labelled {label}, so this one is {given}.")

    def _warn(self, row: Row, message: str) -> None:
        self.cells.warnings.append(row.notice(message))
