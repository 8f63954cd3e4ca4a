"""Three-way merges between the last draft, the board and the new draft: of fields, and of order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from storyboards.revisions.board import STATED, Entry
from storyboards.revisions.typography import same

K = TypeVar("K")

#: What the writer wrote. Fields that are neither these nor `STATED` are the importer's guesses from these.
WRITTEN = ("slugline", "description", "dialogue")


def merge_text(entry: Entry, draft: Mapping[str, Any]) -> bool:
    """Take in the writer's changes, and flag those that meet an artist's. Returns whether there were any."""
    changed = False
    for name in (name for name in WRITTEN if name in draft):
        mine, theirs = entry.values[name], draft[name]
        base = entry.script.get(name, type(theirs)())
        if name in entry.conflicts and same(mine, theirs):
            del entry.conflicts[name]
        if same(base, theirs):
            entry.script.setdefault(name, theirs)
            continue
        entry.script[name] = theirs
        changed = True
        if same(mine, base):
            entry.values[name] = theirs
            entry.conflicts.pop(name, None)
        elif not same(mine, theirs):
            entry.conflicts[name] = theirs
    return changed


def merge_stated(entry: Entry, draft: Mapping[str, Any], *, rewritten: bool) -> bool:
    """As `merge_text`, for a shot's camera, sound and transitions.

    A shot that was imported before these were read has no record of them, so nothing shows that the writer
    changed one. Unless its text is `rewritten`, they are noted and withheld: writing them would stale takes.
    """
    changed = False
    for name, blank in STATED.items():
        mine, theirs, base = entry.values.get(name, blank), draft.get(name, blank), last_written(entry, name)
        withheld = set(entry.script.pop("withheld", ()))
        if mine == theirs:
            entry.conflicts.pop(name, None)
        if name not in entry.script and not rewritten and theirs != blank:
            withheld.add(name)
        elif theirs != entry.script.get(name, blank) or (rewritten and name in withheld):
            withheld.discard(name)
            changed = True
            if mine == base:
                entry.values[name] = theirs
                entry.conflicts.pop(name, None)
            elif theirs not in (mine, base):
                entry.conflicts[name] = theirs
        entry.script |= {name: theirs} | ({"withheld": sorted(withheld)} if withheld else {})
    return changed


def last_written(entry: Entry, name: str) -> Any:
    """What a field would hold if only drafts had written it."""
    if name not in STATED:
        return entry.script.get(name, entry.values[name])
    return STATED[name] if name in entry.script.get("withheld", ()) else entry.script.get(name, STATED[name])


def merge_guesses(entry: Entry, draft: Mapping[str, Any]) -> None:
    """Renew the size, length and cast after a rewrite. An artist's choice beats a guess, with no flag."""
    for name in (name for name in draft if name not in WRITTEN and name not in STATED):
        mine, theirs, base = entry.values[name], draft[name], entry.script.get(name)
        entry.script[name] = theirs
        if name == "duration_frames" and entry.timed_by != "estimate":
            continue
        if isinstance(theirs, list):
            base = base or []
            kept = [person for person in mine if person in theirs or person not in base]
            entry.values[name] = kept + [person for person in theirs if person not in {*base, *mine}]
        elif mine == base or (base is None and not mine):
            entry.values[name] = theirs


def is_artists_work(entry: Entry) -> bool:
    """Whether someone has made it, edited it, or given it a picture of their own choosing."""
    if entry.worked_on or not entry.script or entry.script.get("adopted"):
        return True
    # A fit is nobody's work, and nor is the older estimate that undoing one brings back.
    names = entry.values.keys() - (() if entry.timed_by == "person" else {"duration_frames"})
    return any(_differs(name, entry.values[name], last_written(entry, name)) for name in names)


def _differs(name: str, mine: Any, scripted: Any) -> bool:
    if name in WRITTEN:
        return not same(mine, scripted)
    # `merge_guesses` keeps a cast in the board's order.
    return set(mine) != set(scripted) if isinstance(mine, list) else bool(mine != scripted)


def moved(places: Mapping[K, int]) -> set[K]:
    """The fewest whose moves explain the new order. `places` gives the old indexes, in the new order."""
    ends: list[K] = []
    follows: dict[K, K | None] = {}
    for key, place in places.items():
        length = bisect_left(ends, place, key=places.__getitem__)
        follows[key] = ends[length - 1] if length else None
        ends[length : length + 1] = [key]
    result = set(places)
    steady = ends[-1] if ends else None
    while steady is not None:
        result.remove(steady)
        steady = follows[steady]
    return result


def merge_order(
    board: Sequence[UUID], draft: Sequence[UUID], *, placed: Collection[UUID], removed: Collection[UUID]
) -> list[UUID]:
    """The board's order, with each of `placed` put behind what it follows in the draft.

    What the draft doesn't know travels with the entry before it, so an artist's insert stays in context.
    """
    known, listed = set(draft), set(board)
    leaders: list[UUID | None] = [None]
    groups: defaultdict[UUID | None, list[UUID]] = defaultdict(list)
    for key in board:
        if key in known:
            leaders.append(key)
        elif key not in removed:
            groups[leaders[-1]].append(key)

    behind: defaultdict[UUID | None, list[UUID]] = defaultdict(list)
    anchor = None
    for key in draft:
        if key in placed:
            behind[anchor].append(key)
        elif key in listed:
            anchor = key

    order: list[UUID] = []
    for leader in leaders:
        if leader not in placed:
            for head in (leader, *behind[leader]):
                order += [head, *groups[head]] if head else groups[head]
    return order
