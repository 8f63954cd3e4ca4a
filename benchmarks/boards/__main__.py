"""What a large board costs: python -m benchmarks.boards [CASE ...] [--release CHECKOUT] [--scale 0.1]

Each checkout runs `serve` in a temporary home, and is used through its API. A figure is the CPU seconds of
the web processes plus PostgreSQL's, and a web process's peak memory. It reads `/proc`, so it needs Linux.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.boards.rig import Cost, Rig, rig_of
from benchmarks.boards.scripts import screenplay
from benchmarks.processes import ROOT, drop_own_settings

PAGES = 30
ROUNDS = 3
WATCHED_SHOTS, LARGE_SHOTS = 1000, 20_000

Figures = Iterator[tuple[str, Cost]]


def pages(rig: Rig, scale: float) -> Figures:
    """Every page asks for its news once, all at the same moment. Each figure is the median round's."""
    shots = round(WATCHED_SHOTS * scale)
    issue, admin = rig.add_board(shots), rig.admin
    feed, series = f"issues/{issue['id']}/changes/", f"series/{issue['series']}/"
    character = admin.get(f"{series}characters/")["results"][0]
    rig.restart_web()
    answers = [admin.get(f"{feed}?check=none")] * PAGES

    def poll() -> None:
        with ThreadPoolExecutor(PAGES) as pool:
            answers[:] = pool.map(admin.get, [f"{feed}?since={answer['cursor']}" for answer in answers])

    edits: dict[str, Callable[[str], object]] = {
        "idle": lambda text: None,
        "after an edit of the logline": lambda text: admin.patch(series, logline=text),
        "after an edit of one character": lambda text: admin.patch(
            f"characters/{character['id']}/", description=text
        ),
        "after an edit of the style": lambda text: admin.patch(series, style=text),
    }
    poll()
    for name, edit in edits.items():
        costs = []
        for number in range(ROUNDS):
            edit(f"Edit {number}")
            costs.append(rig.cost_of(poll))
        stale = answers[0]["stale"]
        _say(f"{name}: a page is told of {len(stale):,} takes, of which {sum(stale.values()):,} are stale")
        yield (
            f"{PAGES} pages on {shots:,} shots, {name}",
            sorted(costs, key=lambda cost: cost.seconds)[ROUNDS // 2],
        )


def large(rig: Rig, scale: float) -> Figures:
    """The board is read as a program reads it and as the page does. Then it gets a new draft."""
    shots = round(LARGE_SHOTS * scale)
    issue_id, admin = rig.add_board(shots)["id"], rig.admin
    path = f"issues/{issue_id}/"
    answer: dict[str, Any] = {}

    def measured(request: Callable[[], dict[str, Any]]) -> Cost:
        answer.clear()
        rig.restart_web()
        return rig.cost_of(lambda: answer.update(request()))

    def open_page() -> dict[str, Any]:
        cursor = admin.get(f"{path}changes/?check=none")["cursor"]
        return dict(admin.get(f"{path}changes/?check=all&since={cursor}"))

    yield f"Reading a board of {shots:,} shots", measured(lambda: admin.get(f"{path}scenes/"))
    frames = [shot["start_frame"] for scene in answer["results"] for shot in scene["shots"]]
    assert [bool(frame["take"]) and not frame["stale"] for frame in frames] == [True] * shots

    yield "The same through the feed, as a page opens", measured(open_page)
    assert list(answer["stale"].values()) == [False] * shots

    draft = screenplay(shots, revised=True)
    cost = measured(lambda: admin.upload(f"{path}script/", "film.fountain", draft))
    changed = sum(scene["shots"]["changed"] for scene in answer["scenes"]["changed"])
    yield f"A draft that changes {changed:,} of them, from upload to report", cost
    yield (
        "The draft that changes them back, while the board is locked",
        rig.cost_under_lock(issue_id, screenplay(shots)),
    )


CASES = {"pages": pages, "large": large}


def _say(text: str) -> None:
    print(f"  {text}", file=sys.stderr, flush=True)


def measure(checkout: Path, cases: list[str], scale: float) -> dict[str, Cost]:
    figures = {}
    with rig_of(checkout) as rig:
        for name, cost in (figure for case in cases for figure in CASES[case](rig, scale)):
            _say(f"{name}: {cost}")
            figures[name] = cost
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"Of {', '.join(CASES)}. By default, both.")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="Measure this copy of Shotlock too.")
    parser.add_argument("--scale", type=float, default=1, help="Multiplies the number of shots.")
    options = parser.parse_args()
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"There is no case called {unknown.pop()}.")
    if options.release and not (options.release / "pipeline").is_dir():
        parser.error(f"{options.release} is not a checkout of Shotlock.")
    drop_own_settings()
    cases = options.cases or list(CASES)
    ours = measure(ROOT, cases, options.scale)
    theirs = measure(options.release.resolve(), cases, options.scale) if options.release else {}
    print("| Work | Shotlock | The release | Faster |\n|---|---|---|---|")
    for name, cost in ours.items():
        other = theirs.get(name)
        print(
            f"| {name} | {cost} | {other or ''} | {f'{other.seconds / cost.seconds:.1f}×' if other else ''} |"
        )


if __name__ == "__main__":
    main()
