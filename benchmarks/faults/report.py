"""A run's counts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from benchmarks.faults.checker import PROMISES
from benchmarks.faults.run import Result

EXAMPLES = 3


def summarise(result: Result) -> dict[str, Any]:
    operations, evidence, violations = result.history.operations, result.evidence, result.verdict.violations
    details = {promise: [v.detail for v in violations if v.promise == promise] for promise in PROMISES}
    return {
        "seconds": round(result.seconds),
        "operations": _tally(operation.kind for operation in operations),
        "answers": _tally(operation.outcome for operation in operations),
        "faults": _tally(result.faults.elements()),
        "jobs": _tally(job.status for job in evidence.jobs.values()),
        "attempts": _tally(attempt.outcome or "unfinished" for attempt in evidence.attempts),
        "takes": _tally("rendered" if take.job else "uploaded" for take in evidence.takes),
        "values checked": result.verdict.values_checked,
        "violations": {promise: len(found) for promise, found in details.items()},
        "examples": [detail for found in details.values() for detail in found[:EXAMPLES]],
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = []
    for name, value in summary.items():
        if isinstance(value, dict):
            lines.append(f"{name:<48}{sum(value.values()):>9,}")
            lines += [f"  {part:<46}{count:>9,}" for part, count in value.items()]
        elif isinstance(value, list):
            lines += value
        else:
            lines.append(f"{name:<48}{value:>9,}")
    return "\n".join(lines)


def _tally(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())
