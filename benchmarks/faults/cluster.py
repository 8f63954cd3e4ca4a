"""Two web servers, several workers and a sweeper, on a PostgreSQL and a Redis of their own."""

import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
import psycopg
from psycopg.rows import namedtuple_row

from benchmarks.processes import ROOT, SHOTLOCK, drop_own_settings
from pipeline.embedded import Stack
from pipeline.processes import children
from pipeline.processes.supervisor import Child

#: Shorter than the defaults, so that a run of minutes sees many recoveries.
LEASE_SECONDS = 3
TIMINGS = {
    "SHOTLOCK_LEASE_SECONDS": LEASE_SECONDS,
    "SHOTLOCK_STALL_SECONDS": LEASE_SECONDS,
    "SHOTLOCK_HEARTBEAT_SECONDS": 0.25,
    "SHOTLOCK_SWEEP_SECONDS": 0.5,
    "SHOTLOCK_BACKOFF_SECONDS": 1,
    "SHOTLOCK_LOOSE_FILE_SECONDS": 12,
}
POOL_SIZE = 2
#: Longer than any fault, so a request that runs out of it has hung.
REQUEST_SECONDS = 90


@dataclass
class Cluster:
    stack: Stack
    webs: list[Child]
    workers: list[Child]
    sweeper: Child
    ports: list[int]
    token: str
    #: The processes that ended though nothing had told them to.
    deaths: list[str] = field(default_factory=list)

    @property
    def children(self) -> list[Child]:
        return [*self.webs, *self.workers, self.sweeper]

    def note_if_dead(self, child: Child) -> None:
        if (status := child.process.poll()) is not None:
            self.deaths.append(f"{child.name} ended with status {status}")

    @property
    def home(self) -> Path:
        return self.stack.home

    def http(self, port: int) -> httpx.Client:
        return httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api/v1/",
            headers={"Authorization": f"Token {self.token}"},
            limits=httpx.Limits(max_keepalive_connections=0),  # So that no answer is lost to an idle socket.
            timeout=REQUEST_SECONDS,
            trust_env=False,
        )

    def connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(self.stack.postgres.url, autocommit=True, row_factory=namedtuple_row)

    def sql(self, query: str, *values: object) -> list[Any]:
        with self.connect() as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description is not None else []


@contextmanager
def running(home: Path, *, workers: int, without: str) -> Iterator[Cluster]:
    """Changes this process's environment, so that nothing that it starts can reach a real installation."""
    drop_own_settings()
    with ExitStack() as cleanup:
        stack = cleanup.enter_context(Stack(home))
        os.environ.update(
            stack.environment() | {name: str(value) for name, value in TIMINGS.items()},
            DJANGO_SETTINGS_MODULE="benchmarks.faults.settings",
            SHOTLOCK_WEB_PROCESSES="1",
            FAULT_RUN_WITHOUT=without,
        )
        listeners = [cleanup.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        cluster = Cluster(
            stack,
            webs=[children.web_server(listener, ["127.0.0.1"]) for listener in listeners],
            workers=[children.worker("worker", ["witness"], POOL_SIZE) for _ in range(workers)],
            sweeper=children.sweeper(),
            ports=[listener.getsockname()[1] for listener in listeners],
            token=shotlock("token", "everyone", "--admin").split()[-1],
        )
        for number, child in enumerate(cluster.children):
            child.name = child.env["PGAPPNAME"] = f"{child.name} {number}"
            child.start()
            cleanup.callback(child.kill)
        yield cluster


def shotlock(*args: str) -> str:
    return subprocess.run([*SHOTLOCK, *args], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False).stdout
