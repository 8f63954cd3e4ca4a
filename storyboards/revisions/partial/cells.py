"""The three-way merge of a row's cells. To a script's drafts, what it writes is an artist's edit.

An exported row brings its own base, in its revision. For any other, the base is in the record's `listed`:

stated    each field as the last list had it
guessed   each field that the reader filled in when the record was made, and no list has stated since
returned  for each field, a hash of the last exported cell that was taken in, so that it counts only once
wrote     for each field, a hash of the last exported cell that was written, and of who imported it
summary   a hash of the description that the reader gave a scene, from its rows
part_of   on a scene in which a long list runs on, the id of its first
slate     a shot's label in the last list, within its scene
number    a scene's number in the last list
heading   a scene's `pairing.heading_key` in the last list
"""

from collections.abc import Iterator, Mapping
from typing import Any

from storyboards.importers.lists.damage import is_converted, lost_letters, same_number
from storyboards.importers.lists.revision import digest, digests_in, essence
from storyboards.importers.screenplay import Notice, Row
from storyboards.revisions.board import Entry
from storyboards.revisions.merging import last_written
from storyboards.revisions.wording import as_text

_NAMES = {"slugline": "heading", "duration_frames": "length"}
#: The transitions that have a length.
_TIMED = ("dissolve", "fade-out")


class Cells:
    def __init__(self, *, usual_frames: int, lossy: bool, actor: str) -> None:
        #: The length of a transition that has none of its own.
        self.usual_frames = usual_frames
        self.lossy, self.actor = lossy, actor
        self.warnings: list[Notice] = []

    def merge(self, entry: Entry, values: Mapping[str, Any], row: Row, *, borrowed: str = "") -> bool:
        """Returns whether the row says anything new. `borrowed` is what a blank description shows."""
        values = {name: values[name] for name in (*row.stated, *row.blank) if name in values}
        if row.revision and row.id == str(entry.id):
            return any(list(self._returned(entry, values, row, borrowed)))
        return any(list(self._listed(entry, values, row, borrowed)))

    def is_damage(self, name: str, mine: str, theirs: str, row: Row) -> bool:
        """Whether a cell differs from the board's only by what a spreadsheet does to one. If so, it warns."""
        if same_number(mine, theirs):
            return True
        if is_converted(mine, theirs):
            cause = f"The spreadsheet seems to have turned “{mine}” into “{theirs}”"
        elif self.lossy and lost_letters(mine, theirs, only=True):
            cause = "Letters were lost, as the file was not saved as CSV UTF-8 or XLSX"
        else:
            return False
        self.warnings.append(row.notice(f"{cause}. The board's {_NAMES.get(name, name)} was kept."))
        return True

    def _returned(self, entry: Entry, values: Mapping[str, Any], row: Row, borrowed: str) -> Iterator[bool]:
        base, returned = digests_in(row.revision), dict(entry.listed.get("returned", {}))
        before = {name: self._shown(entry, name) for name in row.edited if name in values}
        for name, mine in before.items():
            theirs = cell_text(name, values[name])
            seen = digest(f"{row.revision} {theirs}")
            if theirs == mine or returned.get(name) == seen or self.is_damage(name, mine, theirs, row):
                continue
            shown = (mine, borrowed) if name == "description" and not mine else (mine,)
            whole = not (self.lossy and lost_letters(mine, theirs))
            untouched, wrote = base[name] in map(digest, shown), entry.listed.get("wrote", {})
            # Colleagues may each edit a copy of one export, so only one's own earlier import gives way.
            own = wrote.get(name) == digest(f"{row.revision} {self.actor} {mine}")
            if own and whole and not untouched:
                what = _NAMES.get(name, name.replace("_", " "))
                self.warnings.append(
                    row.notice(f"It replaces the {what} from your last import of this export.")
                )
            if taken := whole and (untouched or own):
                entry.listed["wrote"] = wrote | {name: digest(f"{row.revision} {self.actor} {theirs}")}
            _take(entry, name, values[name], untouched=taken)
            entry.listed["returned"] = returned = returned | {name: seen}
            yield True

    def _listed(self, entry: Entry, values: Mapping[str, Any], row: Row, borrowed: str) -> Iterator[bool]:
        stated, guessed = dict(entry.listed.get("stated", {})), dict(entry.listed.get("guessed", {}))
        for name, value in values.items():
            if name in row.blank and name not in stated:
                continue
            mine, theirs = self._shown(entry, name), cell_text(name, value)
            may_be_spoilt = mine != theirs and (row.id == str(entry.id) or same_number(mine, theirs))
            if may_be_spoilt and self.is_damage(name, mine, theirs, row):
                continue
            scripted = last_written(entry, name) if name in entry.script else None
            base = cell_text(name, stated.get(name, guessed.pop(name, scripted)))
            if theirs == mine or (name == "description" and not mine and theirs == essence(borrowed)):
                if name in stated and entry.conflicts.get(name) == stated[name]:
                    entry.conflicts.pop(name, None)
            elif name not in stated or base != theirs:
                estimated = name == "duration_frames" and entry.timed_by != "person"
                _take(entry, name, value, untouched=estimated or cell_text(name, entry.values[name]) == base)
                yield True
            if name == "duration_frames" and theirs == mine and name not in stated:
                entry.timed_by = "person"
            stated[name] = value
            entry.listed |= {"stated": stated, "guessed": guessed}

    def _shown(self, entry: Entry, name: str) -> str:
        """The board's value, as an export has it."""
        value = entry.values[name]
        if name == "transition_frames":
            value = (value or self.usual_frames) if entry.values["transition"] in _TIMED else None
        return cell_text(name, value)


def remember(entry: Entry, row: Row | None) -> None:
    """Note a new record's values as the base of the next merge."""
    stated = row.stated if row else ()
    if "duration_frames" in stated:
        entry.timed_by = "person"
    entry.listed["stated"] = {name: value for name, value in entry.values.items() if name in stated}
    entry.listed["guessed"] = {name: v for name, v in entry.values.items() if v and name not in stated}


def keep_heading(scene: Entry, listed: str) -> None:
    """A list's "Mill" is short for a script's "INT. MILL - DAY", and no reason to change it."""
    stated = scene.listed.get("stated", {})
    if scene.values["slugline"] and "slugline" not in stated | scene.listed.get("guessed", {}):
        scene.listed["stated"] = stated | {"slugline": listed}


def cell_text(name: str, value: Any) -> str:
    return essence(", ".join(value or ()) if name == "characters" else as_text(value))


def _take(entry: Entry, name: str, value: Any, *, untouched: bool) -> None:
    if untouched:
        entry.values[name] = value
        if name == "duration_frames":
            entry.timed_by = "person"
        entry.conflicts.pop(name, None)
    else:
        entry.conflicts[name] = value
