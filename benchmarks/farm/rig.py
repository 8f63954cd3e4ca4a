"""An installation run by the real commands, and used only through its API."""

import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from benchmarks.processes import Background, own_home, poll, run_shotlock
from tests.e2e.studio import Studio, serving
from tests.generators.comfyui_simulated import SimulatedComfyUI, noisy_png

Job = dict[str, Any]

MODELS = INK, PAINT = "ink.safetensors", "paint.safetensors"
PICTURE_SIZE, PICTURE_BYTES = (1360, 768), 1_400_000
PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    #: The best that any scheduler could do.
    bound: str = ""
    target: str = ""
    met: bool = False


@dataclass(frozen=True)
class Checkout:
    """A copy of Shotlock to measure."""

    path: Path

    @cached_property
    def has_pool(self) -> bool:
        """The first release has none."""
        return "--comfyui" in run_shotlock("worker", "--help", cwd=self.path).stdout


class Farm:
    def __init__(self, checkout: Checkout, home: Path, studio: Studio, env: Mapping[str, object]) -> None:
        self.checkout, self.home, self.env = checkout, home, env
        self.admin, self.server = studio.admin, studio.server
        self.workers: list[Background] = []

    def start_worker(self, *args: object, env: Mapping[str, object] | None = None) -> Background:
        log = self.home / f"worker-{len(self.workers)}.log"
        self.workers.append(
            Background(["worker", *args], {**own_home(self.home), **self.env, **(env or {})}, log)
        )
        return self.workers[-1]

    def start_worker_beside(self, url: str) -> Background:
        """With no pool, the nearest thing is a worker that has been told of this server alone."""
        if self.checkout.has_pool:
            return self.start_worker("--comfyui", url, "--name", f"gpu-{url.rpartition(':')[2]}")
        return self.start_worker("--queue", "comfyui", env={"SHOTLOCK_COMFYUI_URL": url})

    def wait_for_workers(self, servers: int = 0) -> None:
        for worker in self.workers:
            worker.wait_for_log("Worker ready", timeout=PATIENCE_SECONDS)

        def have_joined() -> bool:
            return [row["state"] for row in self.admin.get("servers/")["results"]] == ["ready"] * servers

        if servers and self.checkout.has_pool:
            assert poll(have_joined, 120, 0.5), self.admin.get("servers/")

    def wait_until_started(self) -> None:
        """The other workers of `serve` say nothing once they are up, and until then they take the cores."""
        calm = 0

        def is_calm() -> bool:
            nonlocal calm
            with suppress(psutil.NoSuchProcess):
                busy = any(child.status() == psutil.STATUS_RUNNING for child in self.server.descendants())
                calm = 0 if busy else calm + 1
            return calm >= 3

        poll(is_calm, 120, 0.2)

    def add_issue(self, shots: int) -> dict[str, Any]:
        """In a series of its own."""
        issue = self.admin.post(
            "issues/", series=self.admin.post("series/", name="Bench")["id"], title="Bench"
        )
        script = "".join(f"INT. ROOM {n} - DAY\n\nLamp {n} goes out.\n\n" for n in range(shots))
        self.admin.upload(f"issues/{issue['id']}/script/", "bench.fountain", script.encode())
        return dict(issue)

    def render(self, issue: Mapping[str, Any], **options: object) -> None:
        self.admin.post(f"issues/{issue['id']}/render/", **options)

    def jobs(self, query: str = "limit=1000") -> list[Job]:
        return list(self.admin.get(f"jobs/?{query}")["results"])

    def finished_jobs(self) -> list[Job]:
        """All jobs, once none is live or patience has run out. Asking seldom leaves the cores to the farm."""
        poll(lambda: not self.jobs("status=queued,running&limit=1"), PATIENCE_SECONDS, 1)
        return self.jobs()

    def drain(self, *batches: tuple[int, str]) -> tuple[float, list[Job]]:
        """Each batch is so many shots on a model. The time is from the first request to the last landing."""
        issues = [(self.add_issue(shots), model) for shots, model in batches]
        start = time.time()
        for issue, model in issues:
            self.render(issue, model=model)
        jobs = self.finished_jobs()
        ends = [job["finished_at"] for job in jobs]
        return (
            max(map(datetime.fromisoformat, ends)).timestamp() if all(ends) else time.time()
        ) - start, jobs


@contextmanager
def installation(checkout: Checkout, env: Mapping[str, object], *options: str) -> Iterator[Farm]:
    """`serve` with those options, in a new home."""
    env = {**env, "PYTHONPATH": checkout.path}
    with (
        chdir(checkout.path),  # `python -m` looks here first.
        tempfile.TemporaryDirectory(prefix="shotlock-farm-") as home,
        serving(Path(home), env, options) as studio,
    ):
        farm = Farm(checkout, Path(home), studio, env)
        try:
            yield farm
        finally:
            for worker in farm.workers:
                worker.kill()


@contextmanager
def comfyui_farm(
    checkout: Checkout, urls: Sequence[str], *, beside: bool = False, **env: object
) -> Iterator[Farm]:
    """The servers are listed in one variable, or with `beside` each has a worker of its own."""
    beside = beside or (len(urls) > 1 and not checkout.has_pool)
    env["SHOTLOCK_IMAGE_BACKEND"] = "comfyui"
    if not (beside and checkout.has_pool):
        env["SHOTLOCK_COMFYUI_URL"] = urls[0] if beside else ",".join(urls)
    with installation(checkout, env, *(["--workers", "0"] if beside else [])) as farm:
        for url in urls if beside else ():
            farm.start_worker_beside(url)
        farm.wait_for_workers(len(urls))
        farm.wait_until_started()
        yield farm


@contextmanager
def simulated_farm(
    checkout: Checkout, models: Sequence[Sequence[str]], *, beside: bool = False, **timing: float
) -> Iterator[tuple[Farm, list[SimulatedComfyUI]]]:
    """A server for each list of models."""
    noisy_png(*PICTURE_SIZE, PICTURE_BYTES)  # Made now, it takes no server's time.
    with ExitStack() as stack:
        servers = [
            stack.enter_context(SimulatedComfyUI(names, picture_bytes=PICTURE_BYTES, **timing))
            for names in models
        ]
        with comfyui_farm(checkout, [server.url for server in servers], beside=beside) as farm:
            yield farm, servers


def completed(jobs: Sequence[Job]) -> int:
    return sum(job["status"] == "completed" for job in jobs)


def shortfall(jobs: Sequence[Job]) -> str:
    """A note for a figure that means little, because some of its work was never done."""
    missing = len(jobs) - completed(jobs)
    return f", but {missing} of {len(jobs)} did not land" if missing else ""
