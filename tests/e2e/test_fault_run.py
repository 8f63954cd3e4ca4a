"""The fault run in short, and how its parts add up."""

import json
import subprocess
import sys
from collections import Counter
from unittest.mock import patch

import pytest

from benchmarks.faults.faults import KINDS, deal
from benchmarks.faults.guards import GUARDS
from benchmarks.faults.report import add_up
from benchmarks.faults.run import Plan
from tests.processes import ROOT, environment

#: One for each part. Those that last long are left to the full run.
QUICK = [
    "kill-a-worker",
    "restart-a-gpu-server",
    "upset-the-paid-generator",
    "upset-the-webhook-receiver",
    "pause-a-web-server-holding-a-lock",
    "kill-the-sweeper",
    "kill-redis",
    "kill-postgres",
    "break-storage",
]


@pytest.mark.timeout(900)
@pytest.mark.slow
def test_a_short_run_through_a_fault_in_every_part_breaks_no_promise():
    options = f"--operations=400 --faults={len(QUICK)} --clients=6 --workers=1 --gpus=1 --json".split()
    result = subprocess.run(
        [sys.executable, "-m", "benchmarks.faults", *options, "--kinds", *QUICK],
        cwd=ROOT,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    counts = json.loads(result.stdout)
    assert (len(counts["faults"]), sum(counts["violations"].values())) == (len(QUICK), 0)
    assert min(counts["jobs"]["completed"], counts["webhook messages"], counts["changes checked"]) > 0


@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_is_still_where_the_run_looks_for_it(guard):
    try:
        GUARDS[guard]()  # It raises if a name that it replaces has gone.
    finally:
        patch.stopall()


def test_the_parts_share_out_every_operation_and_fault():
    plans = [Plan(1, 1000, 200, 1, 1, 1, list(KINDS), [], [], part, 7) for part in range(1, 8)]
    assert sum(len(plan.share_of(1000)) for plan in plans) == 1000
    assert [index for plan in plans for index in plan.share_of(200)] == list(range(200))
    dealt = Counter(deal(1, 200, KINDS))
    assert (dealt.total(), min(dealt[kind] for kind in KINDS)) == (200, 200 // len(KINDS))


def part(number, seed=1, **faults):
    return {"parts": [number], "plan": {"seed": seed}, "seconds": 5, "faults": faults, "examples": [number]}


def test_the_counts_of_parts_add_up():
    total = add_up([part(1, kill=1, hang=0), part(2, kill=2, flush=1)])
    assert total == part(1, kill=3, hang=0, flush=1) | {"parts": [1, 2], "seconds": 10, "examples": [1, 2]}


@pytest.mark.parametrize(("other", "cause"), [(part(1), "given twice"), (part(2, seed=2), "different runs")])
def test_only_different_parts_of_one_run_are_added(other, cause):
    with pytest.raises(ValueError, match=cause):
        add_up([part(1), other])
