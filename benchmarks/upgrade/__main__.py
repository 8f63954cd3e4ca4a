import argparse
import sys
from pathlib import Path

from benchmarks.processes import drop_own_settings
from benchmarks.upgrade.trial import STOPS, upgrade
from tests.operations.pgbouncer import PROGRAM


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.upgrade",
        description="Stops the first release in mid-batch, and starts this checkout on its home.",
    )
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", required=True)
    parser.add_argument("--stop", choices=STOPS, help="By default, each in turn.")
    parser.add_argument("--pgbouncer", action="store_true", help="Put this checkout behind one.")
    options = parser.parse_args()
    if not (options.release / "pipeline").is_dir():
        parser.error(f"{options.release} is not a checkout of Shotlock.")
    if options.pgbouncer and not PROGRAM:
        parser.error("pgbouncer is not installed.")

    drop_own_settings()
    stops = [options.stop] if options.stop else STOPS
    columns = [upgrade(options.release.resolve(), stop, pooled=options.pgbouncer) for stop in stops]
    print(f"| | {' | '.join(stops)} |\n|---|{'---|' * len(stops)}")
    for row in zip(*columns, strict=True):
        cells = (f"{count.value}" if count.kept else f"**Broken:** {count.value}" for count in row)
        print(f"| {row[0].name} | {' | '.join(cells)} |")
    sys.exit(not all(count.kept for column in columns for count in column))


if __name__ == "__main__":
    main()
