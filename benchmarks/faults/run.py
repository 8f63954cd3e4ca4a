"""One run, from the set-up to the verdict."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import httpx
from tqdm import tqdm

from benchmarks.faults import checker
from benchmarks.faults.clients import Client, set_up_issue
from benchmarks.faults.cluster import POOL_SIZE, Cluster, running
from benchmarks.faults.equipment import ENDLESS
from benchmarks.faults.evidence import Evidence, Violation, gather
from benchmarks.faults.faults import Injector
from benchmarks.faults.history import History
from benchmarks.faults.story import Target
from benchmarks.processes import poll

ISSUES = 2
FAULTS_AT_ONCE = 2
#: How long the jobs and files may take to settle after the last fault.
SETTLE_SECONDS = 60

_UNSETTLED = """
    SELECT FROM media_jobs_job WHERE status IN ('queued', 'running')
    UNION ALL SELECT FROM media_jobs_loosefile
"""


@dataclass(frozen=True)
class Plan:
    seed: int
    operations: int
    faults: int
    clients: int
    workers: int
    without: str | None


@dataclass(frozen=True)
class Result:
    seconds: float
    history: History
    faults: Counter[str]
    evidence: Evidence
    verdict: checker.Verdict


def run(plan: Plan, home: Path) -> Result:
    with running(home, workers=plan.workers, without=plan.without or "") as cluster, ExitStack() as cleanup:
        servers = [cleanup.enter_context(cluster.http(port)) for port in cluster.ports]
        targets = [target for number in range(ISSUES) for target in set_up_issue(servers[0], number)]
        history, injector = History(), Injector(cluster, seed=plan.seed, count=plan.faults)
        clients = [Client(f"{plan.seed} {n}", servers, history, targets) for n in range(plan.clients)]
        start = time.monotonic()
        _work(plan, clients, history, injector)
        seconds = time.monotonic() - start
        _wait(lambda: not cluster.sql(_UNSETTLED))
        for child in cluster.children:
            cluster.note_if_dead(child)
        evidence = gather(cluster)
        verdict = checker.check(targets, history, evidence)
        verdict.violations.extend(_fill_every_worker(cluster, servers[0], targets[0]))
    return Result(seconds, history, injector.injected, evidence, verdict)


def _work(plan: Plan, clients: Sequence[Client], history: History, injector: Injector) -> None:
    """Faults are spread evenly over the operations. The clients go on until the last one is over."""
    over = threading.Event()

    def work(client: Client) -> None:
        while not over.is_set():
            client.act()

    def inject(index: int) -> None:
        while len(history.answered) < plan.operations * (index + 1) / (plan.faults + 1):
            if over.wait(0.05):
                return
        injector.inject(index)

    with (
        ThreadPoolExecutor(len(clients)) as people,
        ThreadPoolExecutor(FAULTS_AT_ONCE) as mishaps,
        tqdm(total=plan.operations, unit=" operations", disable=None) as progress,
    ):
        working = [people.submit(work, client) for client in clients]
        faults = [mishaps.submit(inject, index) for index in range(plan.faults)]
        try:
            while True:
                done = [future.result() for future in (*working, *faults) if future.done()]  # May raise.
                if len(done) == plan.faults and len(history.answered) >= plan.operations:
                    return
                progress.update(len(history.answered) - progress.n)
                time.sleep(0.1)
        finally:
            over.set()
            mishaps.shutdown(cancel_futures=True)


def _fill_every_worker(cluster: Cluster, http: httpx.Client, target: Target) -> Iterator[Violation]:
    """One deaf worker would hide behind the others, so each pool process has to take an endless render."""
    places = len(cluster.workers) * POOL_SIZE
    jobs = []
    for _ in range(places):
        body = {"slugline": "EXT. YARD - DAY", "description": "Nothing happens."}
        scene = http.post(f"issues/{target.issue}/scenes/", json=body).raise_for_status().json()["id"]
        job = http.post(f"scenes/{scene}/still/", json={"prompt": ENDLESS}).raise_for_status().json()
        jobs.append(job["id"])
    waiting = "SELECT FROM media_jobs_job WHERE id::text = ANY(%s) AND status <> 'running'"
    if not _wait(lambda: not cluster.sql(waiting, jobs)):
        idle = len(cluster.sql(waiting, jobs))
        yield Violation(checker.IDLE, f"{idle} of {places} pool processes took no job")


def _wait(condition: Callable[[], bool]) -> bool:
    return poll(condition, SETTLE_SECONDS, pause=0.25)
