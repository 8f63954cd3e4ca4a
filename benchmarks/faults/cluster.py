"""Two web servers, workers and a sweeper, on a PostgreSQL and a Redis of their own."""

import os
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
import psycopg
from psycopg.rows import namedtuple_row

from benchmarks.faults.journal import SET_UP
from benchmarks.faults.outside import MODEL, WEBHOOK_TIMEOUT_SECONDS, Outside, serving
from benchmarks.faults.work.clients import User
from benchmarks.faults.work.history import HEADER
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
    "SHOTLOCK_SERVER_GONE_SECONDS": 5,
    "SHOTLOCK_SERVER_STUCK_SECONDS": 5,
    "SHOTLOCK_WEBHOOK_TIMEOUT_SECONDS": WEBHOOK_TIMEOUT_SECONDS,
}
GENERATORS = {
    "SHOTLOCK_COMFYUI_MODEL": MODEL,
    "SHOTLOCK_COMFYUI_MEGAPIXELS": 0.01,
    "SHOTLOCK_OPENAI_MODEL": "painter",
    "SHOTLOCK_OPENAI_SIZES": "128x72",
}
POOL_SIZE = 2
QUEUES = ("witness", "openai", "webhooks")
#: Longer than any fault, so a request that runs out of it has hung.
REQUEST_SECONDS = 90

_ISSUE_TOKENS = """
from storyboards.accounts.users import issue_token
print(*(issue_token(username=name, admin=True) for name in {names}))
"""


@dataclass
class Cluster:
    stack: Stack
    webs: list[Child]
    workers: list[Child]
    #: One beside each GPU server.
    gpu_workers: list[Child]
    sweeper: Child
    ports: list[int]
    users: list[User]
    outside: Outside
    #: The processes that ended though nothing had told them to.
    deaths: list[str] = field(default_factory=list)
    #: When a fault killed, stopped or paused each process, by its id.
    strikes: list[tuple[int, float]] = field(default_factory=list)
    #: When each fault of the database began and ended.
    outages: list[tuple[float, float]] = field(default_factory=list)

    @property
    def children(self) -> list[Child]:
        return [*self.webs, *self.workers, *self.gpu_workers, self.sweeper]

    def note_if_dead(self, child: Child) -> None:
        if (status := child.process.poll()) is not None:
            self.deaths.append(f"{child.name} ended with status {status}")

    @property
    def home(self) -> Path:
        return self.stack.home

    def http(self, port: int) -> httpx.Client:
        return httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api/v1/",
            headers={"Authorization": f"Token {self.users[0].token}", HEADER: str(SET_UP)},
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
def running(
    home: Path, *, clients: int, workers: int, gpus: int, without: str, prepare: Callable[[Cluster], None]
) -> Iterator[Cluster]:
    """Changes this process's environment, so that nothing that it starts can reach a real installation.

    It calls `prepare` once the tables are there, before any process starts.
    """
    drop_own_settings()
    with ExitStack() as cleanup:
        stack, outside = cleanup.enter_context(Stack(home)), cleanup.enter_context(serving(gpus=gpus))
        os.environ.update(
            stack.environment() | {name: str(value) for name, value in (TIMINGS | GENERATORS).items()},
            DJANGO_SETTINGS_MODULE="benchmarks.faults.settings",
            SHOTLOCK_WEB_PROCESSES="1",
            SHOTLOCK_OPENAI_URL=f"{outside.paid.url}/v1",
            FAULT_RUN_WITHOUT=without,
        )
        listeners = [cleanup.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        cluster = Cluster(
            stack,
            webs=[children.web_server(listener, ["127.0.0.1"]) for listener in listeners],
            workers=[children.worker("worker", QUEUES, POOL_SIZE) for _ in range(workers)],
            gpu_workers=[
                Child("GPU worker", ["worker", *children.QUIET, f"--comfyui={gpu.url}", f"--name={gpu.port}"])
                for gpu in outside.gpus
            ],
            sweeper=children.sweeper(),
            ports=[listener.getsockname()[1] for listener in listeners],
            users=_add_users(clients),
            outside=outside,
        )
        prepare(cluster)
        for number, child in enumerate(cluster.children):
            child.name = child.env["PGAPPNAME"] = f"{child.name} {number}"
            child.start()
            cleanup.callback(child.kill)
        yield cluster


def _add_users(count: int) -> list[User]:
    """In one process, which also makes the tables."""
    names = [f"client{number}" for number in range(count)]
    tokens = shotlock("shell", "--command", _ISSUE_TOKENS.format(names=names)).split()[-count:]
    return [User(name, token) for name, token in zip(names, tokens, strict=True)]


def shotlock(*args: str) -> str:
    return subprocess.run([*SHOTLOCK, *args], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False).stdout
