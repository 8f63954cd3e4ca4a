"""One of three machines breaks down in mid-batch. Each server has a worker beside it."""

import time
from collections import Counter
from collections.abc import Callable, Iterator

from benchmarks.farm.rig import INK, PATIENCE_SECONDS, Checkout, Farm, Figure, simulated_farm
from benchmarks.processes import wait_until
from tests.generators.comfyui_simulated import SimulatedComfyUI

SERVERS, SHOTS, RENDER_SECONDS = 3, 72, 2
HANG_SECONDS, RESTART_SECONDS = 30, 5

#: Breaks the first machine, and returns the ids of the prompts that were lost with it.
Breakdown = Callable[[Farm, SimulatedComfyUI], set[str]]


def server_killed(checkout: Checkout) -> Iterator[Figure]:
    def kill(farm: Farm, server: SimulatedComfyUI) -> set[str]:
        server.kill()
        fetched = "".join(request.query["filename"] for request in server.sent("GET", "/view"))
        return {prompt_id for prompt_id in server.runs if prompt_id not in fetched}

    return _measure(checkout, "A server is killed for good", kill)


def server_hung(checkout: Checkout) -> Iterator[Figure]:
    def hang(farm: Farm, server: SimulatedComfyUI) -> set[str]:
        server.hang()
        time.sleep(HANG_SECONDS)
        server.resume()
        return set()

    return _measure(checkout, f"A server hangs for {HANG_SECONDS} s", hang)


def worker_killed(checkout: Checkout) -> Iterator[Figure]:
    def kill(farm: Farm, server: SimulatedComfyUI) -> set[str]:
        farm.workers[0].kill()
        time.sleep(RESTART_SECONDS)
        farm.start_worker_beside(server.url)
        return set()

    return _measure(checkout, f"A worker is killed, and started {RESTART_SECONDS} s later", kill)


def _measure(checkout: Checkout, name: str, breakdown: Breakdown) -> Iterator[Figure]:
    with simulated_farm(checkout, [[INK]] * SERVERS, beside=True, render_seconds=RENDER_SECONDS) as (
        farm,
        servers,
    ):
        victim, *others = servers
        issue = farm.add_issue(SHOTS)
        start = time.monotonic()
        farm.render(issue, model=INK)
        wait_until(lambda: len(victim.runs) > 3, PATIENCE_SECONDS, pause=0.1)
        time.sleep(RENDER_SECONDS / 2)
        broke_at = time.monotonic()
        lost = breakdown(farm, victim)
        jobs = farm.finished_jobs()
        seconds = time.monotonic() - start
        takes = [farm.admin.get(f"slots/{job['slot']}/takes/")["results"] for job in jobs]

    landed = sum(
        [take["job"] for take in found] == [job["id"]] for job, found in zip(jobs, takes, strict=True)
    )
    yield Figure(
        f"{name}: jobs that land once", f"{landed}, in {seconds:.0f} s", "", f"All {SHOTS}", landed == SHOTS
    )

    runs = Counter(prompt_id for server in servers for prompt_id in server.runs)
    repeats = sum(count - (prompt_id in lost) > 1 for prompt_id, count in runs.items())
    yield Figure("The same: prompts that survived, yet ran twice", str(repeats), "0", "0", not repeats)

    # Until the backlog runs dry: each server may then hold two of the last prompts.
    starts = sorted(spell.start for server in servers for spell in server.spells if spell.kind == "render")
    dry_at = starts[-2 * SERVERS]
    share = min(server.busy_seconds(since=broke_at, until=dry_at) for server in others) / (dry_at - broke_at)
    yield Figure(
        "The same: the idlest other server is busy", f"{share:.1%}", "100%", "95% or more", share >= 0.95
    )
