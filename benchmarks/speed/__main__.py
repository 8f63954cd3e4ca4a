import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.processes import drop_own_settings
from pipeline.embedded import Stack

MEASUREMENTS = {
    "enqueue_rate": "enqueues",
    "enqueue_time": "enqueues",
    "batch_time": "enqueues",
    "drain_rate": "workers",
    "busy_share": "workers",
    "restart_time": "workers",
    "placement_time": "placing",
    "sweep_time": "sweeping",
}
BESIDE_A_RELEASE = ("drain_rate", "sweep_time")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description="Takes about six minutes. drain_rate needs procrastinate.",
    )
    parser.add_argument("--only", choices=MEASUREMENTS, action="append", help="May be repeated.")
    parser.add_argument(
        "--release", type=Path, help=f"A checkout of the first release, for {' and '.join(BESIDE_A_RELEASE)}."
    )
    arguments = parser.parse_args()

    drop_own_settings()
    with tempfile.TemporaryDirectory(prefix="shotlock-speed-") as home, Stack(Path(home)) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="benchmarks.speed.settings")
        django.setup()
        call_command("migrate", run_syncdb=True, verbosity=0)
        from benchmarks.speed.rig import clear_queues

        print("| Figure | Shotlock | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
        for name in arguments.only or MEASUREMENTS:
            measure = getattr(import_module(f"benchmarks.speed.{MEASUREMENTS[name]}"), name)
            for figure in measure(arguments.release) if name in BESIDE_A_RELEASE else measure():
                cells = (figure.name, figure.ours, figure.baseline, figure.result, figure.target)
                print(f"| {' | '.join(cells)} | {'yes' if figure.met else 'no'} |", flush=True)
            clear_queues()


if __name__ == "__main__":
    main()
