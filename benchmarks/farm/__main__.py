import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.farm import breakdowns, budget, real, simulation, throughput
from benchmarks.farm.rig import Checkout, Figure
from benchmarks.processes import ROOT, drop_own_settings

SCENARIOS: dict[str, Callable[[Checkout], Iterator[Figure]]] = {
    "one-server": throughput.one_server,
    "two-series": throughput.two_series,
    "three-servers": throughput.three_servers,
    "endless-work": throughput.endless_work,
    "eight-servers": throughput.eight_servers,
    "simulation": simulation.large_farm,
    "server-killed": breakdowns.server_killed,
    "server-hung": breakdowns.server_hung,
    "worker-killed": breakdowns.worker_killed,
    "budget": budget.budget,
}
REAL = "real-servers"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.farm", description="A scenario takes about two minutes for each checkout."
    )
    names = ", ".join([*SCENARIOS, REAL])
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"Of {names}. By default, all.")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="Measure this copy of Shotlock too.")
    parser.add_argument("--comfyui", nargs=2, metavar="URL", help=f"Two idle ComfyUI servers, for {REAL}.")
    options = parser.parse_args()
    scenarios = SCENARIOS | (
        {REAL: partial(real.real_servers, urls=options.comfyui)} if options.comfyui else {}
    )
    for name in set(options.scenarios) - scenarios.keys():
        parser.error(f"{REAL} needs --comfyui." if name == REAL else f"There is no scenario called {name}.")
    if options.release and not (options.release / "pipeline").is_dir():
        parser.error(f"{options.release} is not a checkout of Shotlock.")

    drop_own_settings()
    ours, release = Checkout(ROOT), options.release and Checkout(options.release.resolve())
    print("| Figure | Shotlock | The release | Bound | Target | Met |\n|---|---|---|---|---|---|", flush=True)
    missed = False
    for name in options.scenarios or scenarios:
        figures = list(scenarios[name](ours))
        theirs = [figure.value for figure in scenarios[name](release)] if release else [""] * len(figures)
        for figure, other in zip(figures, theirs, strict=True):
            cells = (
                figure.name,
                figure.value,
                other,
                figure.bound,
                figure.target,
                "yes" if figure.met else "no",
            )
            print(f"| {' | '.join(cells)} |", flush=True)
            missed |= not figure.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
