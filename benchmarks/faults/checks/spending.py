"""Invariant 9: a budget holds, and the ledger agrees with the paid generator's own bill."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.work.setting_up import PRICE

OVERSPENT = "spending past a budget"
UNRECORDED = "errors in the ledger"


def check_budgets(evidence: Evidence) -> Iterator[Violation]:
    """Against the highest budget so far, since lowering one takes back nothing that is spent."""
    budgets = [change for change in evidence.changes if change.kind == "budget" and change.after]

    def budget_of(series: str, at: float) -> Decimal:
        amounts = (change.after["amount"] for change in budgets if change.key == series and change.at < at)
        return Decimal(str(max(amounts)))

    billed: Counter[str] = Counter()
    for call in evidence.bill:
        if job := evidence.jobs.get(call.job):  # The check of starts reports any other.
            billed[job.series] += 1
            if (total := billed[job.series] * PRICE) > (budget := budget_of(job.series, call.at)):
                yield Violation(
                    OVERSPENT, f"job {job.id} brought the bill to {total}, of a budget of {budget}"
                )


def check_ledger(evidence: Evidence) -> Iterator[Violation]:
    attempts = {(attempt.job, attempt.number): attempt for attempt in evidence.attempts}
    for job, claim in evidence.starts:
        if (attempt := attempts.get((job, claim))) and attempt.charge is None:
            yield Violation(UNRECORDED, f"claim {claim} of job {job} has no row")

    charged_at: defaultdict[str, list[float]] = defaultdict(list)
    for change in evidence.changes:
        if change.kind == "charge" and change.after.get("cost"):
            charged_at[change.key].append(change.at)
    for call in evidence.bill:
        attempt = attempts.get((call.job, call.claim))
        if not (attempt and any(at < call.at for at in charged_at[attempt.charge])):
            yield Violation(UNRECORDED, f"job {call.job} was billed before its cost was in the ledger")

    calls = Counter((call.job, call.claim) for call in evidence.bill)
    for key, attempt in attempts.items():
        if evidence.jobs[attempt.job].queue == "openai":
            bill, cost = calls[key] * PRICE, attempt.cost or 0
            if cost < bill or (cost > bill and attempt.billing != "unknown"):
                yield Violation(
                    UNRECORDED, f"job {attempt.job} was billed {bill}, and has {cost} {attempt.billing}"
                )
