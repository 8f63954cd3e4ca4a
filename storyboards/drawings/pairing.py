"""Which scene each group of sheets is, and which shot each sheet.

An import leaves its traces in `Entry.imported`:

key       the group's or the sheet's, on what it made or took over
index     its place in a project
fields    its words and length, as the import last had them
home      on a shot, the id of its group's scene, wherever it has been moved since
pictures  on a shot, the digest of each picture that it was given, by the sheet's key
audio     on a shot, the digest of its sound
part_of   on a scene that was started as another was full, the id of that one
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from uuid import UUID

from media_jobs.common.errors import Invalid
from storyboards.importers.drawings.names import LabelIndex
from storyboards.importers.drawings.sheets import Drawings, Group, Sheet
from storyboards.revisions.board import Board, Entry
from storyboards.revisions.pairing import check_corrections
from storyboards.revisions.typography import folded, same

Warn = Callable[[Sheet, str], None]


@dataclass
class Pairing:
    """What one group already has on the board. Sheets go by their index in it."""

    group: Group
    scene: Entry | None = None
    #: Shots that an earlier import made from these sheets.
    made: dict[int, Entry] = field(default_factory=dict)
    #: Shots whose labels are in these sheets' names. They may be deleted.
    named: dict[int, Entry] = field(default_factory=dict)
    #: All that earlier imports of the group have made.
    pool: list[Entry] = field(default_factory=list)


class Pairer:
    def __init__(self, board: Board, drawings: Drawings, warn: Warn) -> None:
        self.board, self.drawings, self.warn = board, drawings, warn
        self.live = set(board.order)
        self.labels = LabelIndex(
            (board.shots[key].label, board.shots[key])
            for scene in board.order
            for key in board.shot_order[scene]
        )
        #: Of shots that have left the board. Those that drawings made are known by their set.
        self.former_labels = LabelIndex(
            (shot.label, shot)
            for shot in board.shots.values()
            if "home" not in shot.imported and not self._is_live(shot)
        )
        #: The scenes that no drawings have been imported into, by their headings.
        self.headed: defaultdict[str, list[Entry]] = defaultdict(list)
        for scene in (board.scenes[key] for key in board.order if not board.scenes[key].imported):
            self.headed[folded(scene.values["slugline"])].append(scene)
        self.pools: defaultdict[UUID, list[Entry]] = defaultdict(list)
        #: By a sheet's key in a project, and otherwise by its picture's digest.
        self.marked: defaultdict[str, list[Entry]] = defaultdict(list)
        for shot in board.shots.values():
            if home := shot.imported.get("home"):
                self.pools[UUID(home)].append(shot)
            for key, digest in shot.imported.get("pictures", {}).items():
                self.marked[key if drawings.is_project else digest].append(shot)

    def pair(self, corrections: Mapping[int, UUID | None]) -> list[Pairing]:
        """A correction names a group's scene, or None for a new one. Labels in its names then don't count."""
        check_corrections(corrections, self.board, len(self.drawings.groups))
        pairings = [Pairing(group) for group in self.drawings.groups]
        for index, key in corrections.items():
            if key and key not in self.live:
                raise Invalid(f"matches: the scene {key} is deleted. Restore it first.")
            pairings[index].scene = self.board.scenes[key] if key else None

        free = {key: self.board.scenes[key] for key in (*self.board.order, *self.board.scenes)}
        for key in filter(None, corrections.values()):
            del free[key]
        undecided = [pairing for index, pairing in enumerate(pairings) if index not in corrections]
        for find in (self._by_sheets, self._by_key, self._by_number, self._by_heading):
            for pairing in undecided:
                if not pairing.scene and (scene := find(pairing.group, free)):
                    pairing.scene = free.pop(scene.id)

        for index, pairing in enumerate(pairings):
            pairing.pool = self.pools[pairing.scene.id] if pairing.scene else []
            if self.drawings.is_project:
                _claim(pairing, _key, lambda shot: shot.imported["key"])
            else:
                self._pair_pictures(pairing, by_label=index not in corrections)
        return pairings

    def _by_sheets(self, group: Group, free: Mapping[UUID, Entry]) -> Entry | None:
        """The scene that was made from most of them, under whatever name. It may have been deleted."""
        votes = Counter(
            home
            for sheet in group.sheets
            for home in {
                UUID(shot.imported["home"]) for shot in self._holders(sheet) if "home" in shot.imported
            }
            if home in free
        )
        enough = 0 if self.drawings.is_project else len(group.sheets) / 2
        return max(
            (free[home] for home in sorted(votes) if votes[home] > enough),
            key=lambda scene: (scene.id in self.live, scene.imported["key"] == group.key, votes[scene.id]),
            default=None,
        )

    def _holders(self, sheet: Sheet) -> list[Entry]:
        """A picture that several shots have, such as a black frame, tells nothing without its name."""
        if self.drawings.is_project:
            return self.marked[sheet.key]
        shots = self.marked[_digest(sheet)]
        return [shot for shot in shots if _was_given(shot, sheet)] if shots[1:] else shots

    def _by_key(self, group: Group, free: Mapping[UUID, Entry]) -> Entry | None:
        return next((scene for scene in self._shown(free) if scene.imported.get("key") == group.key), None)

    def _by_number(self, group: Group, free: Mapping[UUID, Entry]) -> Entry | None:
        if self.drawings.is_project or not group.number:
            return None
        return next((scene for scene in self._shown(free) if scene.label.upper() == group.number), None)

    def _by_heading(self, group: Group, free: Mapping[UUID, Entry]) -> Entry | None:
        return max(
            (scene for scene in self.headed[folded(group.slugline)] if scene.id in free),
            key=lambda scene: (
                scene.label == group.number,
                same(scene.values["description"], group.description),
            ),
            default=None,
        )

    def _shown(self, free: Mapping[UUID, Entry]) -> Iterable[Entry]:
        return (scene for key, scene in free.items() if key in self.live)

    def _pair_pictures(self, pairing: Pairing, *, by_label: bool) -> None:
        """The surest sign first: the same file, the same picture renamed, the same name redrawn, a label."""
        sheets = pairing.group.sheets
        _claim(pairing, lambda s: (s.key, _digest(s)), lambda shot: (shot.imported["key"], _own_digest(shot)))
        labelled = {}
        for index, sheet in enumerate(sheets if by_label else ()):
            if index in pairing.made:
                continue
            given = [shot for shot in self.marked[_digest(sheet)] if _was_given(shot, sheet)]
            if given := [
                shot for shot in given if shot.imported.get("key") != sheet.key and self._is_live(shot)
            ]:
                pairing.named[index] = given[0]
            elif shot := self._by_label(sheet):
                labelled[index] = shot
        _claim(pairing, _digest, _own_digest, but=labelled)
        _claim(pairing, _key, lambda shot: shot.imported["key"])
        pairing.named |= {index: shot for index, shot in labelled.items() if index not in pairing.made}
        for index, sheet in enumerate(sheets if by_label else ()):
            if index not in pairing.made and index not in pairing.named:
                stem = PurePosixPath(sheet.key).stem
                if not self.labels.named_in(stem) and (former := self.former_labels.named_in(stem)):
                    pairing.named[index] = former[0][0]

    def _by_label(self, sheet: Sheet) -> Entry | None:
        first, *others = self.labels.named_in(PurePosixPath(sheet.key).stem) or [[]]
        if first[1:]:
            self.warn(sheet, f"Several shots are labelled {first[0].label}, so it goes to none of them.")
            return None
        if any(other != first for other in others):
            self.warn(sheet, f"Its name has several labels, and the first counts: {first[0].label}.")
        return next(iter(first), None)

    def _is_live(self, shot: Entry) -> bool:
        return shot.scene in self.live and self.board.lists(shot)


def _claim(
    pairing: Pairing,
    of_sheet: Callable[[Sheet], object],
    of_shot: Callable[[Entry], object],
    but: Iterable[int] = (),
) -> None:
    """Pair the sheets and shots that are still free, where one of each has the same sign."""
    taken, decided = {shot.id for shot in pairing.made.values()}, {*pairing.made, *pairing.named, *but}
    sides: defaultdict[object, tuple[list[int], list[Entry]]] = defaultdict(lambda: ([], []))
    for index, sheet in enumerate(pairing.group.sheets):
        if index not in decided:
            sides[of_sheet(sheet)][0].append(index)
    for shot in pairing.pool:
        if shot.id not in taken:
            sides[of_shot(shot)][1].append(shot)
    pairing.made |= {ones[0]: shots[0] for ones, shots in sides.values() if len(ones) == len(shots) == 1}


def _key(sheet: Sheet) -> str:
    return sheet.key


def _digest(sheet: Sheet) -> str:
    return sheet.picture.digest if sheet.picture else ""


def _own_digest(shot: Entry) -> str | None:
    digest: str | None = shot.imported.get("pictures", {}).get(shot.imported["key"])
    return digest


def _was_given(shot: Entry, sheet: Sheet) -> bool:
    return bool(shot.imported["pictures"].get(sheet.key) == _digest(sheet))
