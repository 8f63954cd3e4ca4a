"""Adds up the counts of a run's parts."""

import argparse
import json
import sys
from pathlib import Path

from benchmarks.faults import report


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.faults.total",
        description="Add up a fault run. Exits with 1 if a promise is broken or a part is missing.",
    )
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="What a part printed with --json."
    )
    parts = []
    for path in parser.parse_args().files:
        try:
            parts.append(json.loads(path.read_bytes()))
        except (OSError, ValueError) as error:
            parser.error(f"{path} holds no counts. Did its part finish? {error}")
    try:
        total = report.add_up(parts)
    except ValueError as error:
        parser.error(str(error))
    print(report.as_text(total))
    if missing := sorted(set(range(1, total["plan"]["parts"] + 1)) - set(total["parts"])):
        print(f"Parts still to run: {', '.join(map(str, missing))}", file=sys.stderr)
    return 1 if missing or any(total["violations"].values()) else 0


if __name__ == "__main__":
    sys.exit(main())
