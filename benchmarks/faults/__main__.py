import argparse
import json
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from benchmarks.faults import report
from benchmarks.faults.faults import KINDS
from benchmarks.faults.guards import GUARDS
from benchmarks.faults.run import Plan, run
from benchmarks.faults.work.weights import ACTIONS
from pipeline.management.arguments import whole_number


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.faults",
        description="Work on a private Shotlock while its parts fail. Exits with 1 if a promise is broken.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=int, default=1, help="Chooses the operations and the faults.")
    parser.add_argument("--operations", type=whole_number(1, 10**6), default=20_000, help="At least so many.")
    parser.add_argument("--faults", type=whole_number(0, 10**4), default=60, help="Spread over the run.")
    parser.add_argument("--clients", type=whole_number(1, 64), default=12, help="People at work at once.")
    parser.add_argument("--workers", type=whole_number(1, 16), default=3, help="Each runs two jobs at once.")
    parser.add_argument("--gpus", type=whole_number(1, 8), default=3, help="Simulated ComfyUI servers.")
    parser.add_argument(
        "--kinds", nargs="+", choices=KINDS, default=list(KINDS), metavar="FAULT", help="Inject only these."
    )
    parser.add_argument(
        "--favour",
        nargs="+",
        choices=ACTIONS,
        default=[],
        metavar="ACTION",
        help="Ten times as often, of: %(choices)s.",
    )
    parser.add_argument("--parts", type=whole_number(1, 1000), default=1, help="Share it among so many.")
    parser.add_argument("--part", type=whole_number(1, 1000), default=1, help="Run this one of them.")
    parser.add_argument(
        "--without",
        nargs="+",
        choices=GUARDS,
        default=[],
        metavar="GUARD",
        help="Remove these. The run should then fail.",
    )
    parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")
    options = vars(parser.parse_args())
    as_json = options.pop("json")
    if options["part"] > options["parts"]:
        parser.error("--part can't be more than --parts.")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped then too.
    plan, home = Plan(**options), Path(tempfile.mkdtemp(prefix="shotlock-faults-"))
    result = run(plan, home)
    summary = report.summarise(result)
    print(json.dumps(summary, indent=2) if as_json else report.as_text(summary))
    if result.verdict.violations and not plan.without:
        print(f"The log, the database and the files are kept in {home}", file=sys.stderr)
    else:
        shutil.rmtree(home)
    return 1 if result.verdict.violations else 0


if __name__ == "__main__":
    sys.exit(main())
