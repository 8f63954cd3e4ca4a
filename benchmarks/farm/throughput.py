"""How busy the GPUs are kept, by the simulated servers' own records."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.farm.bounds import least_seconds
from benchmarks.farm.rig import INK, MODELS, PAINT, Checkout, Figure, shortfall, simulated_farm
from benchmarks.processes import poll

RENDER_SECONDS, LOAD_SECONDS = 1, 4
TIMING = {"render_seconds": RENDER_SECONDS, "load_seconds": LOAD_SECONDS}


def one_server(checkout: Checkout) -> Iterator[Figure]:
    """From the start of the first render to the end of the last."""
    with simulated_farm(checkout, [[INK]], **TIMING) as (farm, (server,)):
        _, jobs = farm.drain((60, INK))
    renders = [spell for spell in server.spells if spell.kind == "render"]
    share = server.busy_seconds("render") / (renders[-1].end - renders[0].start)
    name = "One server, 60 renders of 1 s: the GPU is busy"
    yield Figure(
        name, f"{share:.1%}{shortfall(jobs)}", "100%", "99% or more", share >= 0.99 and not shortfall(jobs)
    )


def two_series(checkout: Checkout) -> Iterator[Figure]:
    yield _two_batches(checkout, "One server, two series of 24 on two models", [MODELS], 24)


def three_servers(checkout: Checkout) -> Iterator[Figure]:
    name = "Three servers, two series of 60 on two models"
    yield _two_batches(checkout, f"{name}; one server lacks one", [MODELS, MODELS, [INK]], 60)
    yield _two_batches(checkout, f"{name}; only one server has both", [[INK], MODELS, [PAINT]], 60)


def _two_batches(checkout: Checkout, name: str, models: Sequence[Sequence[str]], shots: int) -> Figure:
    with simulated_farm(checkout, models, **TIMING) as (farm, servers):
        seconds, jobs = farm.drain((shots, INK), (shots, PAINT))
    bound = least_seconds(models, dict.fromkeys(MODELS, shots * RENDER_SECONDS), LOAD_SECONDS)
    loads = sum(len(server.loads) for server in servers)
    value = f"{seconds:.1f} s ({seconds / bound:.2f}×), {loads} loads{shortfall(jobs)}"
    return Figure(
        name, value, f"{bound:.1f} s", "1.15× or less", seconds <= 1.15 * bound and not shortfall(jobs)
    )


def endless_work(checkout: Checkout) -> Iterator[Figure]:
    """Over whole turns: from the start of the first load to the start of the last."""
    with simulated_farm(checkout, [MODELS], **TIMING) as (farm, (server,)):
        for issue, model in [(farm.add_issue(250), model) for model in MODELS]:
            farm.render(issue, model=model)
        time.sleep(60)
        poll(lambda: len(server.loads) > 3, 150, 0.5)
        loads = [spell.start for spell in server.spells if spell.kind == "load"]
    start, end = loads[0], loads[-1] if loads[1:] else time.monotonic()
    share = server.busy_seconds("load", until=end) / (end - start)
    name = "One server, endless work on two models"
    yield Figure(f"{name}: time spent loading", f"{share:.1%}", "", "10% or less", share <= 0.1)
    done = Counter(s.model for s in server.spells if s.kind == "render" and s.finished and s.start < end)
    value = f"{done[INK]} and {done[PAINT]} in {end - start:.0f} s"
    yield Figure("The same: each series' renders", value, "", "Both advance", all(done[m] for m in MODELS))


def eight_servers(checkout: Checkout) -> Iterator[Figure]:
    """Against one server that never idles, which no real run can beat. Loads take no time on either side."""
    shots, each = 96, 5
    with simulated_farm(checkout, [[INK]] * 8, render_seconds=each, load_seconds=0) as (farm, _):
        seconds, jobs = farm.drain((shots, INK))
    gain = shots * each / seconds
    yield Figure(
        f"Eight servers, {shots} renders of {each} s: speed against one",
        f"{gain:.2f}× ({seconds:.1f} s){shortfall(jobs)}",
        f"8× ({shots * each / 8:.0f} s)",
        "7.5× or more",
        gain >= 7.5 and not shortfall(jobs),
    )
