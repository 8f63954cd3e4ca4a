"""Two real ComfyUI servers share a batch, and a job is canceled on each. The workflow needs no model."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.farm.rig import PATIENCE_SECONDS, Checkout, Farm, Figure, comfyui_farm, completed
from benchmarks.processes import wait_until
from tests.generators.comfyui_workflows import Onlooker, node, save, still

SHOTS = 10


def real_servers(checkout: Checkout, urls: Sequence[str]) -> Iterator[Figure]:
    onlookers = [Onlooker(url) for url in urls]
    # Noise from the job's seed, or a server would answer every job after the first from its cache.
    graph = still(blurs=8) | {"noise": node("ImageAddNoise", "$seed", image=["0", 0], seed=0, strength=0.5)}
    graph["1"]["inputs"]["image"] = ["noise", 0]
    with (
        tempfile.TemporaryDirectory() as folder,
        comfyui_farm(checkout, urls, SHOTLOCK_COMFYUI_TEXT_TO_IMAGE=save(Path(folder), graph)) as farm,
    ):
        farm.render(farm.add_issue(SHOTS))
        cancels = [_cancel_on(farm, onlooker) for onlooker in onlookers]
        jobs = farm.finished_jobs()

    landed = [job["id"] for job in jobs if job["status"] == "completed"]
    shares = [sum(bool(onlooker.record(job_id)) for job_id in landed) for onlooker in onlookers]
    wanted = SHOTS - len(urls)
    yield Figure(
        f"Real servers share {SHOTS} renders: those that land, by server",
        " and ".join(map(str, shares)),
        target=f"The {wanted} not canceled, some on each",
        met=all(shares) and sum(shares) == completed(jobs) == wanted,
    )
    stops = [
        f"{seconds:.1f} s" if onlooker.ending(job_id) == "execution_interrupted" else "never"
        for onlooker, (job_id, seconds) in zip(onlookers, cancels, strict=True)
    ]
    name = "The same: a cancel on each interrupts its prompt in"
    yield Figure(name, " and ".join(stops), target="Each is interrupted", met="never" not in stops)


def _cancel_on(farm: Farm, onlooker: Onlooker) -> tuple[str, float]:
    """Cancels the next job that starts there. Returns its id, and how long its prompt took to stop."""
    earlier = set(wait_until(lambda: onlooker.queue("running"), PATIENCE_SECONDS, pause=0.1))
    (job_id,) = wait_until(lambda: set(onlooker.queue("running")) - earlier, PATIENCE_SECONDS, pause=0.1)
    start = time.monotonic()
    farm.admin.post(f"jobs/{job_id}/cancel/")
    wait_until(lambda: job_id not in onlooker.queue("running"), PATIENCE_SECONDS, pause=0.05)
    return job_id, time.monotonic() - start
