"""Invariant 7, for takes: an uploaded, picked or approved one stays until someone asks to replace it."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.faults.checks.reviews import text_of
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.journal import Change, Row
from benchmarks.faults.work.history import History, Operation

REPLACED = "choices replaced unasked"

CHOOSING = ("pick", "upload")
#: These hand takes from one piece to another.
CUTTING = ("split", "merge", "restore")


def check_choices(history: History, evidence: Evidence) -> Iterator[Violation]:
    replay, operations = _Replay(), history.by_number()
    for change in evidence.changes:
        if problem := replay.apply(change, operations.get(change.operation)):
            yield Violation(REPLACED, problem)


class _Replay:
    """Goes through the journal, and works out for itself which takes are chosen or approved."""

    def __init__(self) -> None:
        self.rows: dict[str, Row] = {}
        self.chosen: set[str] = set()
        #: By slot and take: the texts that it is approved with.
        self.approvals: defaultdict[tuple[str, str], list[object]] = defaultdict(list)
        #: By slot: the take that its latest job may not replace, with the reason.
        self.barred: dict[str, tuple[str, str]] = {}

    def apply(self, change: Change, operation: Operation | None) -> str | None:
        row = self.rows[change.key] = change.after
        match change.kind:
            case "job" if not change.before:
                self._note_request(row["slot_id"], operation)
            case "review":
                self._note_verdict(row, operation)
            case "slot" if change.before:
                return self._note_slot(change, operation)
        return None

    def _note_request(self, slot: str, request: Operation | None) -> None:
        self.barred.pop(slot, None)
        if request is None or request.kind != "batch":
            return
        if self._is_approved(slot):
            self._bar(slot, f"was approved before {request}")
        elif slot in self.chosen and request.asked["only"] == "needed":
            self._bar(slot, f"was chosen before {request}")

    def _note_verdict(self, review: Row, operation: Operation | None) -> None:
        slot, take = review["slot_id"], review["take_id"]
        if review["verdict"] != "approved":
            self.approvals[slot, take].clear()
            return
        self.approvals[slot, take].append(text_of(review["seen"]))
        if take == self.rows[slot]["take_id"] and self._is_approved(slot):
            self._bar(slot, f"was approved by {operation}, after the render was asked for")

    def _note_slot(self, change: Change, operation: Operation | None) -> str | None:
        slot, was, kind = change.key, change.before["take_id"], operation.kind if operation else ""
        if kind in CHOOSING:
            self.chosen.add(slot)
            self._bar(slot, f"was chosen by {operation}, after the render was asked for")
            return None
        if not change.alters("take_id"):
            return None
        was_chosen, (kept, reason) = slot in self.chosen, self.barred.pop(slot, (None, ""))
        self.chosen.discard(slot)
        if operation is None:
            return f"a render replaced take {was}, which {reason}" if was and was == kept else None
        if kind not in CUTTING or (kind == "merge" and was_chosen and slot == operation.target.slot):
            return f"{operation} replaced take {was}"
        if change.after["chosen"]:
            self.chosen.add(slot)
        return None

    def _bar(self, slot: str, reason: str) -> None:
        self.barred[slot] = (self.rows[slot]["take_id"], reason)

    def _is_approved(self, slot: str) -> bool:
        row = self.rows[slot]
        return text_of(self.rows[row["target_key"]]) in self.approvals[slot, row["take_id"]]
