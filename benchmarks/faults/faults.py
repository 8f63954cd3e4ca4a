"""The things that go wrong. Each fault returns once it is over, and leaves its part running again."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks.faults import traps
from benchmarks.faults.cluster import LEASE_SECONDS, Cluster
from benchmarks.faults.equipment import DISK_IS_FULL, STORAGE_IS_BROKEN
from benchmarks.faults.outside import GPUServer
from pipeline.processes.supervisor import Child

#: It may return a remark on how it went.
Fault = Callable[[Cluster, random.Random], str | None]

MISSED = " (missed)"
#: Longer than a worker repeats a transaction for, and than a stored file may wait to land.
LONG_SECONDS = 5 * LEASE_SECONDS


def kill_a_worker(cluster: Cluster, chance: random.Random) -> None:
    worker, _ = _busy_worker(cluster, chance)
    _kill(cluster, worker)


def kill_a_pool_process(cluster: Cluster, chance: random.Random) -> str | None:
    """As the kernel does when memory runs out. The worker has to replace it."""
    _, processes = _busy_worker(cluster, chance)
    _strike(cluster, processes, signal.SIGKILL)
    return None if processes else MISSED


def stop_a_worker(cluster: Cluster, chance: random.Random) -> None:
    """SIGTERM, to the worker alone as Docker sends it, or to its pool too as systemd does."""
    worker, _ = _busy_worker(cluster, chance)
    cluster.note_if_dead(worker)
    _note_struck(cluster, _family(worker))
    _signal(_family(worker)[: chance.choice([1, None])], signal.SIGTERM)
    traps.wait_for(lambda: worker.process.poll() is not None)
    _note_struck(cluster, _family(worker))
    worker.kill()
    worker.start()


def pause_a_worker(cluster: Cluster, chance: random.Random) -> None:
    worker, _ = _busy_worker(cluster, chance)
    _strike(cluster, _family(worker), signal.SIGSTOP)
    _resume_past_the_lease(worker)


def pause_a_worker_holding_a_lock(cluster: Cluster, chance: random.Random) -> str | None:
    worker, _ = _busy_worker(cluster, chance)
    return _pause_holding_a_lock(cluster, worker)


def kill_a_gpu_worker(cluster: Cluster, chance: random.Random) -> None:
    """Its server renders on, and the next worker has to adopt the prompt."""
    _kill(cluster, cluster.gpu_workers[cluster.outside.gpus.index(_busy_gpu(cluster, chance))])


def restart_a_gpu_server(cluster: Cluster, chance: random.Random) -> None:
    _busy_gpu(cluster, chance).restart()


def kill_a_gpu_server(cluster: Cluster, chance: random.Random) -> None:
    """It stays down for so long that its jobs may go to another."""
    server = _busy_gpu(cluster, chance)
    server.kill()
    time.sleep(chance.uniform(2, LONG_SECONDS))
    server.start()


def hang_a_gpu_server(cluster: Cluster, chance: random.Random) -> None:
    """All of it, or only its GPU, while it still answers."""
    server = _busy_gpu(cluster, chance)
    chance.choice([server.hang, server.hold])()
    time.sleep(chance.uniform(2, LONG_SECONDS))
    server.resume()


def upset_the_paid_generator(cluster: Cluster, chance: random.Random) -> None:
    generator = cluster.outside.paid
    calls = len(generator.bill)
    traps.wait_for(lambda: len(generator.bill) > calls)
    generator.trouble = chance.choice(["busy", "hanging up", "failing"])
    time.sleep(chance.uniform(2, 4))
    generator.trouble = ""


def upset_the_webhook_receiver(cluster: Cluster, chance: random.Random) -> None:
    """It answers 500, then too late, and then is gone."""
    receiver = cluster.outside.receiver
    for receiver.trouble in ("failing", "slow"):
        time.sleep(chance.uniform(1, 2))
    receiver.trouble = ""
    receiver.stop()
    time.sleep(chance.uniform(1, 2))
    receiver.start()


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


def stop_postgres_for_long(cluster: Cluster, chance: random.Random) -> None:
    _busy_worker(cluster, chance)
    cluster.stack.postgres.stop()
    time.sleep(LONG_SECONDS)
    cluster.stack.postgres.start()


def fill_the_disk_of_postgres(cluster: Cluster, chance: random.Random) -> None:
    _busy_worker(cluster, chance)
    with traps.full_database(cluster):
        time.sleep(chance.uniform(1, 2) * LEASE_SECONDS)


def kill_postgres(cluster: Cluster, chance: random.Random) -> None:
    cluster.stack.postgres.kill()
    cluster.stack.postgres.start()


def fail_commits_of_new_jobs(cluster: Cluster, chance: random.Random) -> None:
    with traps.failing_commits(cluster):
        time.sleep(chance.uniform(1, 2))


def break_storage(cluster: Cluster, chance: random.Random) -> None:
    with _storage(cluster, STORAGE_IS_BROKEN):
        time.sleep(chance.uniform(1, 3))


def fill_the_disk_of_storage(cluster: Cluster, chance: random.Random) -> None:
    _busy_worker(cluster, chance)
    with _storage(cluster, DISK_IS_FULL):
        time.sleep(chance.uniform(LEASE_SECONDS, LONG_SECONDS))


#: By the part that they break. Faults overlap, but never two in one part.
FAULTS: dict[str, list[Fault]] = {
    "workers": [
        kill_a_worker,
        kill_a_pool_process,
        stop_a_worker,
        pause_a_worker,
        pause_a_worker_holding_a_lock,
    ],
    "GPUs": [kill_a_gpu_worker, restart_a_gpu_server, kill_a_gpu_server, hang_a_gpu_server],
    "paid": [upset_the_paid_generator],
    "receiver": [upset_the_webhook_receiver],
    "web": [kill_a_web_server, pause_a_web_server_holding_a_lock],
    "sweeper": [kill_the_sweeper],
    "redis": [flush_redis, freeze_redis, kill_redis],
    "postgres": [
        restart_postgres,
        stop_postgres_for_long,
        fill_the_disk_of_postgres,
        kill_postgres,
        fail_commits_of_new_jobs,
    ],
    "storage": [break_storage, fill_the_disk_of_storage],
}
#: By name: the part, and the fault.
KINDS = {fault.__name__.replace("_", "-"): (part, fault) for part in FAULTS for fault in FAULTS[part]}


def deal(seed: int, count: int, kinds: Collection[str]) -> list[str]:
    """Every kind comes once before any comes again."""
    chance, deck = random.Random(seed), sorted(set(kinds))
    return [kind for _ in range(0, count, len(deck)) for kind in chance.sample(deck, len(deck))][:count]


class Injector:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.injected: Counter[str] = Counter()
        self._parts = {part: threading.Lock() for part in FAULTS}

    def inject(self, kind: str, seed: str) -> None:
        part, fault = KINDS[kind]
        with self._parts[part]:
            start = time.time()
            remark = fault(self.cluster, random.Random(seed)) or ""
            self.injected[kind + remark] += 1
            if part == "postgres":
                self.cluster.outages.append((start, time.time()))


@contextmanager
def _storage(cluster: Cluster, state: str) -> Iterator[None]:
    (cluster.home / state).touch()
    yield
    (cluster.home / state).unlink()


def _busy_gpu(cluster: Cluster, chance: random.Random) -> GPUServer:
    servers = chance.sample(cluster.outside.gpus, len(cluster.outside.gpus))
    return traps.wait_for(lambda: next((server for server in servers if server.running), None)) or servers[0]


def _busy_worker(cluster: Cluster, chance: random.Random) -> tuple[Child, list[psutil.Process]]:
    """A worker in mid-render, and the pool process that is at it."""
    workers = chance.sample(cluster.workers, len(cluster.workers))

    def find() -> tuple[Child, list[psutil.Process]] | None:
        pids = traps.rendering_processes(cluster)
        return next(((w, [p]) for w in workers for p in _family(w) if p.pid in pids), None)

    return traps.wait_for(find) or (workers[0], [])


def _kill(cluster: Cluster, child: Child) -> None:
    cluster.note_if_dead(child)
    _note_struck(cluster, _family(child))
    child.kill()
    child.start()


def _pause_holding_a_lock(cluster: Cluster, child: Child) -> str | None:
    with traps.held_with_a_slot_locked(cluster, child) as caught:
        _strike(cluster, _family(child), signal.SIGSTOP)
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


def _strike(cluster: Cluster, processes: list[psutil.Process], number: int) -> None:
    _note_struck(cluster, processes)
    _signal(processes, number)


def _note_struck(cluster: Cluster, processes: list[psutil.Process]) -> None:
    cluster.strikes += [(process.pid, time.time()) for process in processes]


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
