"""Has a checkout of the first release take turns with this one. `inside` is the other end."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import environment

INSIDE = Path(__file__).with_name("inside.py")


@contextmanager
def released(checkout: Path, scenario: str, *sizes: int) -> Iterator[Callable[[str], float]]:
    """Set the scenario up. What it gives does one of its steps, and returns the figure."""
    with subprocess.Popen(
        [sys.executable, "-P", INSIDE, scenario, *map(str, sizes)],
        cwd=checkout,
        env=environment({"PYTHONPATH": checkout.resolve()}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def answer() -> float:
            return float(process.stdout.readline() or sys.exit(f"The release in {checkout} has stopped."))

        def do(step: str) -> float:
            print(step, file=process.stdin, flush=True)
            return answer()

        answer()  # It is ready.
        yield do
