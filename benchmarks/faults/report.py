"""A run's counts. Those of its parts add up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from benchmarks.faults.checks.results import lost_leases
from benchmarks.faults.checks.verdict import PROMISES
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.run import Result

EXAMPLES = 3


def summarise(result: Result) -> dict[str, Any]:
    operations, evidence, violations = result.history.operations, result.evidence, result.verdict.violations
    details = {promise: [v.detail for v in violations if v.promise == promise] for promise in PROMISES}
    plan = asdict(result.plan)
    return {
        "parts": [plan.pop("part")],
        "plan": plan,
        "seconds": round(result.seconds),
        "operations": _tally(operation.kind for operation in operations),
        "acknowledged": _tally(operation.kind for operation in operations if operation.acknowledged),
        "answers": _tally(operation.outcome for operation in operations),
        "faults": _tally(result.faults.elements()),
        "jobs": _tally(job.status for job in evidence.jobs.values()),
        "attempts": _tally(attempt.outcome or "unfinished" for attempt in evidence.attempts),
        "leases that ran out": _tally(lost_leases(evidence)),
        "takes": _tally(_origin(take, evidence) for take in evidence.takes),
        "calls billed": len(evidence.bill),
        "paid calls in the ledger": _tally(
            attempt.billing
            for attempt in evidence.attempts
            if attempt.cost and evidence.jobs[attempt.job].queue == "openai"
        ),
        "requests over budget": sum(operation.status == 402 for operation in operations),
        "prompts adopted": sum(attempt.adopted for attempt in evidence.attempts),
        "webhook messages": len(evidence.messages),
        "changes checked": len(evidence.changes),
        "values checked": result.verdict.values_checked,
        "violations": {promise: len(found) for promise, found in details.items()},
        "examples": [detail for found in details.values() for detail in found[:EXAMPLES]],
    }


def add_up(parts: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Raises ValueError unless they are different parts of one run."""
    total = deepcopy(parts[0])
    for part in parts[1:]:
        if part["plan"] != total["plan"]:
            raise ValueError("These are parts of different runs.")
        if repeated := set(part["parts"]) & set(total["parts"]):
            raise ValueError(f"Part {min(repeated)} is given twice.")
        for name in part.keys() - {"plan"}:
            if isinstance(part[name], dict):
                total[name] |= {key: total[name].get(key, 0) + count for key, count in part[name].items()}
            else:
                total[name] += part[name]
    return total


def as_text(summary: dict[str, Any]) -> str:
    lines = [f"parts {', '.join(map(str, sorted(summary['parts'])))} of {summary['plan']['parts']}"]
    for name, value in summary.items():
        if name in ("parts", "plan"):
            continue
        if isinstance(value, dict):
            lines.append(f"{name:<48}{sum(value.values()):>9,}")
            lines += [f"  {part:<46}{count:>9,}" for part, count in value.items()]
        elif isinstance(value, list):
            lines += value
        else:
            lines.append(f"{name:<48}{value:>9,}")
    return "\n".join(lines)


def _origin(take: Any, evidence: Evidence) -> str:
    if take.job:
        return "spoken" if take.file.endswith(".wav") else f"rendered by {evidence.jobs[take.job].queue}"
    return "copied" if take.copy_of else "uploaded"


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())
