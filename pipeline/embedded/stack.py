"""Both servers of one home, and how commands share them."""

import fcntl
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pipeline import environment as env
from pipeline.embedded.disk import lack_of_room
from pipeline.embedded.errors import ServerError
from pipeline.embedded.locks import is_held, locked
from pipeline.embedded.postgres import Postgres
from pipeline.embedded.redis import Redis
from pipeline.embedded.server import Server

FOLDER = "servers"
#: libpq would let these send a connection elsewhere, whatever the URL says.
REDIRECTS = ("PGHOSTADDR", "PGSERVICE")


class Stack:
    """As a context manager, a private stack for tests and benchmarks, whose servers they may abuse:

    with Stack(home) as stack:
        subprocess.run(command, env=os.environ | stack.environment())
        stack.redis.kill()
        stack.redis.start()
    """

    def __init__(self, home: Path, *, durable: bool = True) -> None:
        self.home = home
        self.folder = home / FOLDER
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise ServerError(f"Can't use {home} as SHOTLOCK_HOME: {error.strerror}.") from error
        self.postgres = Postgres(self.folder, durable=durable)
        self.redis = Redis(self.folder)
        self.servers: list[Server] = [self.postgres, self.redis]

    def __enter__(self) -> "Stack":
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def environment(self) -> dict[str, str]:
        return {"SHOTLOCK_HOME": str(self.home)} | {server.variable: server.url for server in self.servers}

    def start(self) -> None:
        for server in self.servers:
            server.start()

    def close(self) -> None:
        for server in self.servers:
            server.stop()
            server.remove_socket_folder()

    def turn(self) -> AbstractContextManager[object]:
        """Commands that share the stack hold this while they start, stop or count its users."""
        return locked(self.folder / "turn.lock")


@contextmanager
def shared_servers() -> Iterator[Callable[[], None]]:
    """Fill in DATABASE_URL and REDIS_URL where unset, and give a function that starts those servers.

    Every command holds a shared lock on one file. The last to let go of it stops the servers.
    """
    unset = {kind.variable for kind in (Postgres, Redis) if not env.text(kind.variable)}
    if not unset:
        yield lambda: None
        return
    if Postgres.variable in unset:
        for name in REDIRECTS:
            os.environ.pop(name, None)
    stack = Stack(env.home())
    servers = [server for server in stack.servers if server.variable in unset]
    users = stack.folder / "users.lock"
    pid = os.getpid()

    def start() -> None:
        with stack.turn():
            for server in servers:
                server.start()

    with users.open("a") as membership:
        try:
            with stack.turn():
                for server in servers:
                    _stop_if_lost(server, in_use=is_held(users))
                fcntl.flock(membership, fcntl.LOCK_SH)
                os.environ.update({server.variable: server.url for server in servers})
            yield start
        finally:
            if os.getpid() == pid and stack.folder.exists():  # A forked child passes through here too.
                with stack.turn(), _uninterrupted():
                    fcntl.flock(membership, fcntl.LOCK_UN)
                    if not is_held(users):
                        stack.close()


def revive_servers() -> list[Server]:
    """Start again those embedded servers that this process uses and that have died. Say which they were."""
    if not os.access(env.home() / FOLDER, os.W_OK):
        return []
    stack = Stack(env.home())
    with stack.turn():
        dead = [s for s in stack.servers if s.is_at(env.text(s.variable)) and not s.running]
        for server in dead:
            server.start()
    return dead


def full_disk() -> str:
    """A sentence if this process uses the embedded database and its disk is full, or else blank."""
    postgres = Postgres(env.home() / FOLDER)
    full = lack_of_room(postgres.data)
    return full if full and postgres.is_at(env.text(postgres.variable)) else ""


def _stop_if_lost(server: Server, *, in_use: bool) -> None:
    """A server that a killed command left behind may have had its socket cleaned out of /tmp."""
    if server.running and not server.has_socket_folder:
        if in_use:
            raise ServerError(
                f"Another command runs the embedded {server.name} server of this home, on a socket that "
                "this one can't reach. It may have another user or another /tmp. Stop it, and try again."
            )
        server.stop()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A second Ctrl-C must not leave a server behind."""
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    before = [signal.signal(number, signal.SIG_IGN) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
