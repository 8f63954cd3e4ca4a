"""Each request changes only what it names. For drafts and timelines that is the rest of invariant 7."""

from collections import Counter
from collections.abc import Iterable, Iterator

from benchmarks.faults.checks.choices import CUTTING
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.journal import Change, Row, Transaction, transactions
from benchmarks.faults.work.history import History, Operation, Outcome

OVERREACH = "changes that nobody asked for"

TEXT = ("description", "duration_frames", "dialogue")
PLACE = ("scene_id", "position", "deleted_at")


def check_changes(history: History, evidence: Evidence) -> Iterator[Violation]:
    operations = history.by_number()
    for transaction in transactions(evidence.changes):
        operation = operations.get(transaction.operation)
        if operation and operation.outcome == Outcome.REFUSED:
            yield Violation(OVERREACH, f"{operation} was refused, yet changed {transaction.changes[0]}")
        for change in transaction.of("scene", "shot"):
            for column in filter(change.alters, (*TEXT, *PLACE)):
                if not (operation and _may_change(operation, change, column)):
                    yield Violation(OVERREACH, f"{operation or 'a worker'} changed the {column} of {change}")
        if operation and _is_a_cut(operation, transaction):
            yield from _check_cut(operation, list(transaction.of("shot")))


def _may_change(operation: Operation, change: Change, column: str) -> bool:
    asked = operation.asked
    match operation.kind:
        case "edit":
            return change.key == operation.target.id and column in asked
        case "import":  # Each draft changes a line, and cuts or brings back scenes.
            is_estimate = column == "duration_frames" and change.before["timed_by"] == "estimate"
            return is_estimate or column in ("dialogue", "position", "deleted_at")
        case "timeline" if column == "position":
            return bool(asked["reordered"] and change.after.get("scene_id") == operation.target.id)
        case "timeline":
            return (change.key, column) == (asked["shot"], "duration_frames")
        case "split" | "merge" | "restore" if operation.target.recut and operation.target.kind == "shots":
            return change.after.get("scene_id") == operation.target.home
        case "move":
            return column == "position" or (column, change.key) == ("scene_id", operation.target.id)
        case "delete" | "restore":
            return column in ("position", "deleted_at")
    return False


def _is_a_cut(operation: Operation, transaction: Transaction) -> bool:
    """Only a restore that undoes a merge changes a length."""
    retimed = any(change.alters("duration_frames") for change in transaction.of("shot"))
    return operation.kind in CUTTING and retimed


def _check_cut(operation: Operation, changes: list[Change]) -> Iterator[Violation]:
    before, after = _live(c.before for c in changes), _live(c.after for c in changes)
    if sum(row["duration_frames"] for row in before) != sum(row["duration_frames"] for row in after):
        yield Violation(OVERREACH, f"{operation} changed its scene's length")
    if _lines(before) != _lines(after):
        yield Violation(OVERREACH, f"{operation} lost or doubled a line")
    left = " ".join(row["description"] for row in after)
    if operation.kind != "restore" and any(row["description"] not in left for row in before):
        yield Violation(OVERREACH, f"{operation} lost a description")


def _live(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row and not row["deleted_at"]]


def _lines(rows: Iterable[Row]) -> Counter[str]:
    return Counter(speech["line"] for row in rows for speech in row["dialogue"])
