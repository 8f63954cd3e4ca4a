"""How quick the board page is: python -m benchmarks.board_page SCRIPT

Renders the script's sketches on a server of its own, then opens the board in Chromium, each time with an
empty cache. It is usable once the first description can be typed in.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from tests.e2e.studio import Person, chromium, serving

ROUNDS = 7
IDLE_SECONDS = 20
FIRST_TEXT = "document.querySelector('.card textarea')"
THUMBNAILS = "performance.getEntriesByType('resource').filter(e => e.name.includes('/thumbnail/')).length"


def board(person: Person, script: Path) -> str:
    issue: str = person.post("issues/", series=person.post("series/", name="Film")["id"], title="Film")["id"]
    person.upload(f"issues/{issue}/script/", script.name, script.read_bytes())
    person.post(f"issues/{issue}/render/")
    while person.get(f"jobs/?issue={issue}&status=queued,running&limit=1")["results"]:
        time.sleep(1)
    return issue


def seconds_until_usable(page: Any, issue: str) -> float:
    page.goto(f"/issues/{issue}/", wait_until="commit")
    return (
        float(page.wait_for_function(f"() => {FIRST_TEXT}?.value && performance.now()").json_value()) / 1000
    )


def seconds_until_seen(page: Any, person: Person, shot: str, number: int) -> float:
    page.wait_for_timeout(21_000 if number == 0 else 230 * number)  # The first finds the page idle.
    started = time.perf_counter()
    person.patch(f"shots/{shot}/", description=f"Edit {number}")
    page.wait_for_function(f"() => {FIRST_TEXT}.value === 'Edit {number}'")
    return time.perf_counter() - started


def idle_share(page: Any, processes: list[psutil.Process]) -> float:
    """Of one core, with the page open or not."""
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    page.wait_for_timeout(IDLE_SECONDS * 1000)
    return (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / IDLE_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path)
    script = parser.parse_args().script
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as studio, chromium() as browser:
        person = studio.admin
        issue = board(person, script)
        shots = [
            shot["id"]
            for scene in person.get(f"issues/{issue}/scenes/")["results"]
            for shot in scene["shots"]
        ]

        loads = []
        for _ in range(ROUNDS):
            with person.context_in(browser) as context:
                loads.append(seconds_until_usable(context.new_page(), issue))
        print(f"Usable after {median(loads):.2f} s (median of {ROUNDS}; slowest {max(loads):.2f} s)")

        page = person.context_in(browser).new_page()
        seconds_until_usable(page, issue)
        delays = [seconds_until_seen(page, person, shots[0], number) for number in range(ROUNDS)]
        print(f"Thumbnails fetched: {page.evaluate(THUMBNAILS)} of {len(shots):,}")
        print(f"An edit shows after {median(delays):.2f} s (median; slowest {max(delays):.2f} s)")

        page.wait_for_timeout(21_000)
        processes = studio.server.descendants()
        watched = idle_share(page, processes)
        page.goto("about:blank")
        print(f"An idle page costs the server {watched - idle_share(page, processes):.1%} of a core")


if __name__ == "__main__":
    main()
