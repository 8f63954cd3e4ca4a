"""Invariant 10: each change in the journal has its event, which says who made it. Webhooks pass events on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.faults.checks.overreach import TEXT
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.journal import Change, transactions
from benchmarks.faults.work.history import History
from benchmarks.faults.work.setting_up import SUBSCRIBED

UNLOGGED = "events missing or misattributed"
UNDELIVERED = "webhook messages missing or wrong"

_CREATED = {
    "job": ("job.queued",),
    "take": ("take.landed", "take.uploaded", "take.copied"),
    "review": ("take.approved", "take.sent_back"),
}
_MERGES = ("shot.merged", "shot.unmerged")
_MAKE_ROOM = ("created", "moved", "deleted", "restored")


def check_events(history: History, evidence: Evidence) -> Iterator[Violation]:
    operations, logged = history.by_number(), defaultdict(list)
    for event in evidence.events:
        logged[event.transaction].append(event)
    for transaction in transactions(evidence.changes):
        operation, events = operations.get(transaction.operation), logged[transaction.id]
        who = operation or "a worker"
        for change in transaction.changes:
            for what in _unlogged(change, events):
                yield Violation(UNLOGGED, f"{who} left no event for the {what} of {change}")
        for event in events:
            if event.actor != (operation.user if operation else ""):
                yield Violation(UNLOGGED, f"{event.action}, by {who}, is put down to {event.actor!r}")


def check_messages(evidence: Evidence) -> Iterator[Violation]:
    """Each event arrives at least once, always under the same id, and nothing else does."""
    owed = {(event.id, event.action) for event in evidence.events if event.action in SUBSCRIBED}
    ids = defaultdict(set)
    for message in evidence.messages:
        ids[message.event, message.action].add(message.id)
        if not message.is_signed:
            yield Violation(UNDELIVERED, f"message {message.id} has a wrong signature")
    for key in sorted(owed | ids.keys()):
        if len(ids[key]) != (key in owed):
            yield Violation(UNDELIVERED, f"event {key[0]}, {key[1]}, arrived under {len(ids[key])} ids")


def _unlogged(change: Change, events: Sequence[Any]) -> Iterator[str]:
    kind, row = change.kind, change.after

    def has(*actions: str, of: str | None = change.key) -> bool:
        return any(event.action in actions and of in (None, event.target) for event in events)

    match kind:
        case "charge":  # The ledger is a record of its own.
            pass
        case "budget":
            yield from () if has("budget.set") else ["amount"]
        case "slot":
            shown = any(event.after.get("current", "") == row["take_id"] for event in events)
            if change.alters("take_id") and not (shown or has(*_MERGES, of=None)):
                yield "current take"
        case _ if not row:
            yield "removal"
        case _ if not change.before:
            target = row["take_id"] if kind == "review" else change.key
            yield from () if has(*_CREATED.get(kind, (f"{kind}.created",)), of=target) else ["creation"]
        case "job" if row["status"] not in ("queued", "running") and not has(f"job.{row['status']}"):
            yield "end"
        case "take" if not has("take.moved"):
            yield "move"
        case "comment" if not has(*_MERGES, of=None):
            yield "move"
        case "review" | "version":  # Neither is ever edited.
            yield "edit"
        case "scene" | "shot":
            edits = (e.after for e in events if (e.action, e.target) == (f"{kind}.edited", change.key))
            told = {name: value for edit in edits for name, value in edit.items()}
            yield from (name for name in TEXT if change.alters(name) and told.get(name) != row[name])
            verb = "deleted" if row["deleted_at"] else "restored"
            if bool(change.before["deleted_at"]) != bool(row["deleted_at"]) and not has(f"{kind}.{verb}"):
                yield "deletion"
            if change.alters("scene_id") and not has("shot.moved"):
                yield "move"
            if change.alters("position") and not has(*(f"{kind}.{verb}" for verb in _MAKE_ROOM), of=None):
                yield "position"
