"""The things that go wrong. Each fault returns once it is over, and leaves its part running again."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import psutil

from benchmarks.faults import traps
from benchmarks.faults.cluster import LEASE_SECONDS, Cluster
from benchmarks.faults.equipment import STORAGE_IS_BROKEN
from pipeline.processes.supervisor import Child

#: It may return a remark on how it went.
Fault = Callable[[Cluster, random.Random], str | None]

MISSED = " (missed)"


def kill_a_worker(cluster: Cluster, chance: random.Random) -> None:
    worker, _ = _busy_worker(cluster, chance)
    _kill(cluster, worker)


def kill_a_pool_process(cluster: Cluster, chance: random.Random) -> str | None:
    """As the kernel does when memory runs out. The worker has to replace it."""
    _, processes = _busy_worker(cluster, chance)
    _signal(processes, signal.SIGKILL)
    return None if processes else MISSED


def stop_a_worker(cluster: Cluster, chance: random.Random) -> None:
    """SIGTERM, to the worker alone as Docker sends it, or to its pool too as systemd does."""
    worker, _ = _busy_worker(cluster, chance)
    cluster.note_if_dead(worker)
    _signal(_family(worker)[: chance.choice([1, None])], signal.SIGTERM)
    traps.wait_for(lambda: worker.process.poll() is not None)
    worker.kill()
    worker.start()


def pause_a_worker(cluster: Cluster, chance: random.Random) -> None:
    worker, _ = _busy_worker(cluster, chance)
    _signal(_family(worker), signal.SIGSTOP)
    _resume_past_the_lease(worker)


def pause_a_worker_holding_a_lock(cluster: Cluster, chance: random.Random) -> str | None:
    worker, _ = _busy_worker(cluster, chance)
    return _pause_holding_a_lock(cluster, worker)


def kill_a_web_server(cluster: Cluster, chance: random.Random) -> None:
    server = chance.choice(cluster.webs)
    with traps.held_with_a_slot_locked(cluster, server):
        _kill(cluster, server)


def pause_a_web_server_holding_a_lock(cluster: Cluster, chance: random.Random) -> str | None:
    return _pause_holding_a_lock(cluster, chance.choice(cluster.webs))


def kill_the_sweeper(cluster: Cluster, chance: random.Random) -> None:
    _kill(cluster, cluster.sweeper)


def flush_redis(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.redis.flush()


def freeze_redis(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.redis.freeze()
    time.sleep(chance.uniform(1, 4))
    cluster.stack.redis.thaw()


def kill_redis(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.redis.kill()
    time.sleep(chance.uniform(0, 3))
    cluster.stack.redis.start()


def restart_postgres(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.postgres.stop()
    time.sleep(chance.uniform(0, LEASE_SECONDS + 1))
    cluster.stack.postgres.start()


def kill_postgres(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.postgres.kill()
    cluster.stack.postgres.start()


def fail_commits_of_new_jobs(cluster: Cluster, chance: random.Random) -> None:
    with traps.failing_commits(cluster):
        time.sleep(chance.uniform(1, 2))


def break_storage(cluster: Cluster, chance: random.Random) -> None:
    (cluster.home / STORAGE_IS_BROKEN).touch()
    time.sleep(chance.uniform(1, 3))
    (cluster.home / STORAGE_IS_BROKEN).unlink()


#: By the part that they break. Faults overlap, but never two in one part.
FAULTS: dict[str, list[Fault]] = {
    "workers": [
        kill_a_worker,
        kill_a_pool_process,
        stop_a_worker,
        pause_a_worker,
        pause_a_worker_holding_a_lock,
    ],
    "web": [kill_a_web_server, pause_a_web_server_holding_a_lock],
    "sweeper": [kill_the_sweeper],
    "redis": [flush_redis, freeze_redis, kill_redis],
    "postgres": [restart_postgres, kill_postgres, fail_commits_of_new_jobs],
    "storage": [break_storage],
}


class Injector:
    def __init__(self, cluster: Cluster, *, seed: int, count: int) -> None:
        """Every fault comes once before any comes again."""
        self.cluster, self.seed = cluster, seed
        self.injected: Counter[str] = Counter()
        self._parts = {part: threading.Lock() for part in FAULTS}
        chance, deck = random.Random(seed), [(part, fault) for part in FAULTS for fault in FAULTS[part]]
        self.plan = [card for _ in range(0, count, len(deck)) for card in chance.sample(deck, len(deck))]
        del self.plan[count:]
        traps.set_traps(cluster)

    def inject(self, index: int) -> None:
        part, fault = self.plan[index]
        with self._parts[part]:
            remark = fault(self.cluster, random.Random(f"{self.seed} {index}")) or ""
            self.injected[fault.__name__.replace("_", " ") + remark] += 1


def _busy_worker(cluster: Cluster, chance: random.Random) -> tuple[Child, list[psutil.Process]]:
    """A worker in mid-render, and the pool process that is at it."""
    workers = chance.sample(cluster.workers, len(cluster.workers))

    def find() -> tuple[Child, list[psutil.Process]] | None:
        pids = traps.rendering_processes(cluster)
        return next(((w, [p]) for w in workers for p in _family(w) if p.pid in pids), None)

    return traps.wait_for(find) or (workers[0], [])


def _kill(cluster: Cluster, child: Child) -> None:
    cluster.note_if_dead(child)
    child.kill()
    child.start()


def _pause_holding_a_lock(cluster: Cluster, child: Child) -> str | None:
    with traps.held_with_a_slot_locked(cluster, child) as caught:
        _signal(_family(child), signal.SIGSTOP)
    _resume_past_the_lease(child)
    return None if caught else MISSED


def _resume_past_the_lease(child: Child) -> None:
    time.sleep(LEASE_SECONDS + 2)
    _signal(_family(child), signal.SIGCONT)


def _family(child: Child) -> list[psutil.Process]:
    """The process itself comes first."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(child.process.pid)
        return [process, *process.children()]
    return []


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
