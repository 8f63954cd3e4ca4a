"""The things that go wrong. Each fault returns once it is over, and leaves its part running again."""

import random
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import psutil
import psycopg

from benchmarks.faults.cluster import LEASE_SECONDS, Cluster
from benchmarks.faults.equipment import STORAGE_IS_BROKEN
from pipeline.processes.supervisor import Child

Fault = Callable[[Cluster, random.Random], None]

PAUSE_SECONDS = LEASE_SECONDS + 2


def kill_a_worker(cluster: Cluster, chance: random.Random) -> None:
    _kill(chance.choice(cluster.workers))


def kill_a_pool_process(cluster: Cluster, chance: random.Random) -> None:
    """As the kernel does when memory runs out. The worker has to replace it."""
    while not (pool := [process for worker in cluster.workers for process in _family(worker)[1:]]):
        time.sleep(0.1)
    _signal([chance.choice(pool)], signal.SIGKILL)


def stop_a_worker(cluster: Cluster, chance: random.Random) -> None:
    """SIGTERM, to the worker alone as Docker sends it, or to its pool too as systemd does."""
    worker = chance.choice(cluster.workers)
    _signal(_family(worker)[: chance.choice([1, None])], signal.SIGTERM)
    deadline = time.monotonic() + 10
    while worker.process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.1)
    _kill(worker)


def pause_a_worker(cluster: Cluster, chance: random.Random) -> None:
    _pause(cluster, chance.choice(cluster.workers), in_a_transaction=False)


def pause_a_worker_in_a_transaction(cluster: Cluster, chance: random.Random) -> None:
    _pause(cluster, chance.choice(cluster.workers), in_a_transaction=True)


def kill_a_web_server(cluster: Cluster, chance: random.Random) -> None:
    _kill(chance.choice(cluster.webs))


def pause_a_web_server_in_a_transaction(cluster: Cluster, chance: random.Random) -> None:
    _pause(cluster, chance.choice(cluster.webs), in_a_transaction=True)


def kill_the_sweeper(cluster: Cluster, chance: random.Random) -> None:
    _kill(cluster.sweeper)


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
    """Their messages have left by then."""
    cluster.sql("UPDATE commits SET fail = true")
    time.sleep(chance.uniform(1, 2))
    cluster.sql("UPDATE commits SET fail = false")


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
        pause_a_worker_in_a_transaction,
    ],
    "web": [kill_a_web_server, pause_a_web_server_in_a_transaction],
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
        cluster.sql(_FAILING_COMMITS)

    def inject(self, index: int) -> None:
        part, fault = self.plan[index]
        with self._parts[part]:
            fault(self.cluster, random.Random(f"{self.seed} {index}"))
            self.injected[fault.__name__.replace("_", " ")] += 1


_FAILING_COMMITS = """
    CREATE TABLE commits AS SELECT false AS fail;
    CREATE FUNCTION fail_commit() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF (SELECT fail FROM commits) THEN RAISE disk_full; END IF;
        RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER fail_commit AFTER INSERT ON media_jobs_job
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail_commit();
"""
_HOLDING_LOCKS = """
    SELECT FROM pg_stat_activity
    WHERE application_name = %s AND state = 'idle in transaction' AND backend_xid IS NOT NULL
"""


def _kill(child: Child) -> None:
    child.kill()
    child.start()


def _pause(cluster: Cluster, child: Child, *, in_a_transaction: bool) -> None:
    """Past the lease. Catching a process while it holds a lock takes some tries."""
    deadline = time.monotonic() + (5 if in_a_transaction else 0)
    while True:
        family = _family(child)
        _signal(family, signal.SIGSTOP)
        with suppress(psycopg.OperationalError):
            if time.monotonic() > deadline or cluster.sql(_HOLDING_LOCKS, child.name):
                break
        _signal(family, signal.SIGCONT)
        time.sleep(0.02)
    time.sleep(PAUSE_SECONDS)
    _signal(family, signal.SIGCONT)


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
