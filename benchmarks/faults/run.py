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

from benchmarks.faults.checks.verdict import IDLE, Verdict, check
from benchmarks.faults.cluster import POOL_SIZE, Cluster, running
from benchmarks.faults.equipment import ENDLESS
from benchmarks.faults.evidence import Evidence, Violation, gather
from benchmarks.faults.faults import Injector, deal
from benchmarks.faults.traps import set_traps
from benchmarks.faults.work.clients import Client
from benchmarks.faults.work.history import History
from benchmarks.faults.work.setting_up import SUBSCRIBED, set_up_issue, set_up_studio
from benchmarks.faults.work.story import Target
from benchmarks.faults.work.weights import favouring
from benchmarks.processes import poll, wait_until

ISSUES = 2
FAULTS_AT_ONCE = 3
#: After the last fault, how long the jobs, files and messages may go without settling any further.
SETTLE_SECONDS = 60

_UNSETTLED = """
    SELECT FROM media_jobs_job WHERE status IN ('queued', 'running')
    UNION ALL SELECT FROM media_jobs_loosefile
    UNION ALL SELECT FROM media_jobs_event AS event WHERE action = ANY(%s) AND NOT EXISTS (
        SELECT FROM media_jobs_delivery WHERE event_key = event.id AND status <> 'pending'
    )
"""
_READY_SERVERS = "SELECT FROM media_jobs_server WHERE fault = ''"


@dataclass(frozen=True)
class Plan:
    seed: int
    operations: int
    faults: int
    clients: int
    workers: int
    gpus: int
    kinds: Sequence[str]
    favour: Sequence[str]
    without: Sequence[str]
    #: It runs the `part`-th of so many, counted from 1.
    part: int = 1
    parts: int = 1

    def share_of(self, total: int) -> range:
        """This part's stretch of the whole run's operations, or of its faults."""
        return range(total * (self.part - 1) // self.parts, total * self.part // self.parts)


@dataclass(frozen=True)
class Result:
    plan: Plan
    seconds: float
    history: History
    faults: Counter[str]
    evidence: Evidence
    verdict: Verdict


def run(plan: Plan, home: Path) -> Result:
    sizes = {"clients": plan.clients, "workers": plan.workers, "gpus": plan.gpus}
    with (
        running(home, **sizes, without=" ".join(plan.without), prepare=set_traps) as cluster,
        ExitStack() as cleanup,
    ):
        servers = [cleanup.enter_context(cluster.http(port)) for port in cluster.ports]
        receiver = cluster.outside.receiver
        receiver.secret = set_up_studio(servers[0], receiver.url)
        targets = [target for number in range(ISSUES) for target in set_up_issue(servers[0], number)]
        wait_until(lambda: _are_all_ready(cluster), 2 * SETTLE_SECONDS, pause=0.25)
        history, injector = History(), Injector(cluster)
        clients = [
            Client(f"{plan.seed} {plan.part} {user.name}", user, servers, history, targets)
            for user in cluster.users
        ]
        start = time.monotonic()
        _work(plan, clients, history, injector)
        seconds = time.monotonic() - start
        _settle(cluster)
        for child in cluster.children:
            cluster.note_if_dead(child)
        evidence = gather(cluster)
        verdict = check(targets, history, evidence)
        verdict.violations.extend(_fill_every_worker(cluster, servers[0], targets[0]))
        if not _wait(lambda: _are_all_ready(cluster)):
            verdict.violations.append(Violation(IDLE, "a GPU server is still set aside"))
    return Result(plan, seconds, history, injector.injected, evidence, verdict)


def _work(plan: Plan, clients: Sequence[Client], history: History, injector: Injector) -> None:
    """Faults are spread evenly over the operations. The clients go on until the last one is over."""
    over, operations = threading.Event(), len(plan.share_of(plan.operations))
    kinds, own = deal(plan.seed, plan.faults, plan.kinds), plan.share_of(plan.faults)
    weights = favouring(plan.favour)

    def work(client: Client) -> None:
        while not over.is_set():
            client.act(weights)

    def inject(index: int) -> None:
        while len(history.answered) < operations * (index - own.start + 1) / (len(own) + 1):
            if over.wait(0.05):
                return
        injector.inject(kinds[index], f"{plan.seed} {index}")

    with (
        ThreadPoolExecutor(len(clients)) as people,
        ThreadPoolExecutor(FAULTS_AT_ONCE) as mishaps,
        tqdm(total=operations, unit=" operations", disable=None) as progress,
    ):
        working = [people.submit(work, client) for client in clients]
        faults = [mishaps.submit(inject, index) for index in own]
        try:
            while True:
                done = [future.result() for future in (*working, *faults) if future.done()]  # May raise.
                if len(done) == len(own) and len(history.answered) >= operations:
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
        yield Violation(IDLE, f"{idle} of {places} pool processes took no job")


def _settle(cluster: Cluster) -> None:
    """A slow machine gets more time, for as long as it makes progress."""

    def left() -> int:
        return len(cluster.sql(_UNSETTLED, list(SUBSCRIBED)))

    while (before := left()) and _wait(lambda: left() < before):
        pass


def _are_all_ready(cluster: Cluster) -> bool:
    return len(cluster.sql(_READY_SERVERS)) == len(cluster.gpu_workers)


def _wait(condition: Callable[[], bool]) -> bool:
    return poll(condition, SETTLE_SECONDS, pause=0.25)
