"""Holds the clients' history against the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.faults.checks import choices, events, overreach, renders, results, reviews, spending
from benchmarks.faults.checks.writes import LOST, Ledger, check_revisions
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.work.history import History
from benchmarks.faults.work.story import Target

DEADLOCKS = "deadlocks"
CRASHES = "crashes and hung requests"
IDLE = "workers that stopped consuming"
AUDIT = "findings of `audit`"
PROMISES = (
    LOST,
    renders.MISPLACED,
    renders.UNWANTED,
    renders.ORPHANS,
    renders.STUCK,
    renders.FILES,
    choices.REPLACED,
    overreach.OVERREACH,
    results.WASTED,
    spending.OVERSPENT,
    spending.UNRECORDED,
    events.UNLOGGED,
    events.UNDELIVERED,
    reviews.ASTRAY,
    reviews.UNSEEN,
    DEADLOCKS,
    CRASHES,
    IDLE,
    AUDIT,
)


@dataclass(frozen=True)
class Verdict:
    violations: list[Violation]
    values_checked: int


def check(targets: Sequence[Target], history: History, evidence: Evidence) -> Verdict:
    ledger = Ledger(targets, history, evidence)
    violations = [
        *ledger.violations(),
        *check_revisions(history, evidence),
        *renders.check_requests(history, evidence),
        *renders.check_takes(targets, evidence),
        *renders.check_whereabouts(history, evidence),
        *renders.check_endings(history, evidence),
        *renders.check_starts(evidence),
        *renders.check_files(evidence),
        *choices.check_choices(history, evidence),
        *overreach.check_changes(history, evidence),
        *results.check_results(evidence),
        *spending.check_budgets(evidence),
        *spending.check_ledger(evidence),
        *events.check_events(history, evidence),
        *events.check_messages(evidence),
        *reviews.check_comments(history, evidence),
        *reviews.check_verdicts(history, evidence),
        *_check_health(history, evidence),
    ]
    return Verdict(violations, ledger.reads)


def _check_health(history: History, evidence: Evidence) -> Iterator[Violation]:
    for line in evidence.log.splitlines():
        if "deadlock detected" in line:
            yield Violation(DEADLOCKS, line)
        elif line.endswith(" crashed") or "The sweeper failed" in line:
            yield Violation(CRASHES, line)
    for operation in history.operations:
        if operation.timed_out or operation.status == 500:
            yield Violation(CRASHES, f"{operation} got {operation.status or 'no answer'}")
    for death in evidence.deaths:
        yield Violation(CRASHES, death)
    for finding in evidence.audit:
        yield Violation(AUDIT, f"{finding['id']}: {finding['message']}")
