"""The embedded PostgreSQL. Its cluster lies in the home, and moves with it."""

import locale
import shutil
import signal
import subprocess
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from psycopg import pq
from psycopg.conninfo import make_conninfo

from pipeline.embedded import binaries
from pipeline.embedded.account import Account
from pipeline.embedded.errors import ServerError
from pipeline.embedded.locks import locked
from pipeline.embedded.server import Server

USER = DATABASE = "shotlock"
PORT = 5432  # Only names the socket file. Spelled out, so that PGPORT can't change it.


class Postgres(Server):
    name = "postgres"
    variable = "DATABASE_URL"
    stop_signal = signal.SIGINT  # The "fast" shutdown, which doesn't wait for clients.

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        super().__init__(folder)
        self.data = folder / "postgres"
        self.durable = durable

    @cached_property
    def account(self) -> Account:
        return Account.unprivileged(self.data)

    @property
    def url(self) -> str:
        return self.url_of(DATABASE)

    def url_of(self, database: str) -> str:
        return f"postgres://{USER}@{quote(str(self.socket_folder), safe='')}:{PORT}/{database}"

    @property
    def pid_file(self) -> Path:
        return self.data / "postmaster.pid"

    def answers(self) -> bool:
        address = make_conninfo(self.url_of("postgres"), hostaddr="", connect_timeout=2)
        return pq.PGconn.ping(address.encode()) == pq.Ping.OK

    def _launch(self) -> None:
        programs = binaries.postgres_folder(self.account, self._major())
        if not self.data.exists():
            self._create_cluster(programs)
        self.account.take(self.data)
        (self.socket_folder / f".s.PGSQL.{PORT}.lock").unlink(missing_ok=True)
        options = {
            "listen_addresses": "",
            "port": PORT,
            "unix_socket_directories": self.socket_folder,
            "unix_socket_permissions": "0700",
            "max_connections": 200,
            "jit": "off",
            "fsync": "on" if self.durable else "off",
        }
        with self.account.reach(self.data) as (data, descriptor):
            flags = [f"--{name}={value}" for name, value in options.items()]
            self._spawn([programs / "postgres", "-D", data, *flags], descriptor)

    def _major(self) -> int | None:
        if not self.data.exists():
            return None
        try:
            return int((self.data / "PG_VERSION").read_text())
        except (FileNotFoundError, ValueError) as error:
            raise ServerError(
                f"{self.data} is not a PostgreSQL cluster. Restore it or move it away."
            ) from error

    def _create_cluster(self, programs: Path) -> None:
        """Under another name until it is whole, so that an interrupted first start leaves no half."""
        draft = self.folder / "postgres.draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        self.account.take(draft)
        # The socket's folder admits only its owner, which is all the authentication there is.
        options = [f"--username={USER}", "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8"]
        options += ["--locale=C", f"--lc-ctype={_unicode_locale()}", *([] if self.durable else ["--no-sync"])]
        self._set_up(draft, [programs / "initdb"], options)
        self._set_up(draft, [programs / "postgres", "--single"], ["postgres"], f"CREATE DATABASE {DATABASE}")
        draft.rename(self.data)

    def _set_up(self, draft: Path, program: list[str | Path], options: list[str], sql: str = "") -> None:
        with locked(self._lock) as lock, self.account.reach(draft) as (data, descriptor):
            result = subprocess.run(
                [*program, "-D", data, *options],
                input=sql.encode(),
                capture_output=True,
                pass_fds=[descriptor, lock.fileno()],
                **self.account.process_options(),
            )
        if result.returncode:
            cause = result.stderr.decode(errors="replace").strip()
            raise ServerError(f"Couldn't create a database in {self.folder}:\n{cause}")


def _unicode_locale() -> str:
    """One in which searches fold `Ë` to `ë`. Sorting stays bytewise, so no system upgrade spoils an index."""
    before = locale.setlocale(locale.LC_CTYPE)
    try:
        for name in ("C.UTF-8", "en_US.UTF-8"):
            with suppress(locale.Error):
                locale.setlocale(locale.LC_CTYPE, name)
                return name
        return "C"
    finally:
        locale.setlocale(locale.LC_CTYPE, before)
