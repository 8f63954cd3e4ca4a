"""Whether parsing is linear: python -m benchmarks.parsing [SCRIPT.fountain]

Times a script at one and ten times its length, and then files that are built to be slow, at 1 and 10 MB.
The figures are processor time, so other work on the machine disturbs them little.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay
from tests.shared import SHARED

HEADING = b"INT. ROOM - DAY\n\n"
HOSTILE = {
    "one line": b"a",
    "unclosed [[": b"[[ " + b"a " * 40 + b"\n\n",
    "unclosed /*": b"/* " + b"a " * 40 + b"\n",
    "unclosed *": b" *a" * 30_000 + b"\n",
    "brackets": b"(" * 90_000 + b"\n",
    "blank lines": b"\n",
}


def seconds(data: bytes, *, runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        with suppress(Invalid):
            read_screenplay(data)
        times.append(time.process_time() - start)
    return min(times)


def compare(name: str, small: float, large: float) -> None:
    print(f"{name:<24}{small:>7.2f} s{large:>7.2f} s{large / small:>8.1f}")


if __name__ == "__main__":
    script = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "scripts/big-fish.fountain"
    once = script.read_bytes()
    tenfold = b"\n\n".join([once] * 10)
    print(f"Scenes: {len(read_screenplay(once).scenes)} and {len(read_screenplay(tenfold).scenes)}")
    print(f"{'':<24}{'once':>9}{'tenfold':>9}{'ratio':>8}")
    compare(script.name, seconds(once, runs=5), seconds(tenfold, runs=3))
    for name, unit in HOSTILE.items():
        megabyte = unit * (10**6 // len(unit))
        compare(name, seconds(HEADING + megabyte), seconds(HEADING + megabyte * 10))
