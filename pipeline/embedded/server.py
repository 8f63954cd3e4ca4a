"""What PostgreSQL and Redis have in common: one process tree on a private unix socket."""

import os
import shutil
import signal
import stat
import subprocess
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil

from pipeline.embedded.account import Account
from pipeline.embedded.disk import lack_of_room
from pipeline.embedded.errors import ServerError
from pipeline.embedded.locks import is_held, locked

START_SECONDS = 120  # Recovery after a crash can take a while.
STOP_SECONDS = 30
POLL_SECONDS = 0.02


class Server(ABC):
    """A handle on a server that any process may have started. Callers take turns: see `Stack`.

    The server inherits a lock on a file in its home, and is running for as long as that is held.
    Unlike a process id, this stays true after a crash, after a reboot and in a copy of the home.
    """

    name: str
    variable: str
    stop_signal: signal.Signals

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / f"{self.name}.log"
        self._lock = folder / f"{self.name}.lock"
        self._socket_note = folder / f"{self.name}.socket-folder"

    @property
    @abstractmethod
    def url(self) -> str:
        """Known before the server starts, and the same after a restart."""

    @property
    @abstractmethod
    def pid_file(self) -> Path: ...

    @abstractmethod
    def answers(self) -> bool: ...

    @abstractmethod
    def _launch(self) -> None:
        """Prepare the data, and call `_spawn`."""

    @cached_property
    def account(self) -> Account:
        return Account.current()

    @property
    def running(self) -> bool:
        return is_held(self._lock, exclusively=True)

    @property
    def pid(self) -> int | None:
        with suppress(OSError, ValueError, IndexError):
            if self.running and (pid := int(self.pid_file.read_bytes().split()[0])) > 0:
                return pid
        return None

    @property
    def has_socket_folder(self) -> bool:
        return self._noted_socket_folder() is not None

    def is_at(self, url: str) -> bool:
        return self.has_socket_folder and url == self.url

    def start(self) -> None:
        """Return once the server answers, whoever started it."""
        launched = False
        deadline = time.monotonic() + START_SECONDS
        while not (self.running and self.answers()):
            if not self.running:
                if launched:
                    raise ServerError(f"The embedded {self.name} server didn't start.\n{self._last_words()}")
                self.pid_file.unlink(missing_ok=True)
                self._launch()
                launched = True
            elif time.monotonic() > deadline:
                raise ServerError(
                    f"The embedded {self.name} server (process {self.pid}) doesn't answer in "
                    f"{self.socket_folder}.\n{self._last_words()}"
                )
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        if not self._end(self.stop_signal):
            self.kill()

    def kill(self) -> None:
        """As in a crash."""
        self._end(signal.SIGKILL)

    def restart(self) -> None:
        self.stop()
        self.start()

    def freeze(self) -> None:
        """Leave connections open and answer none, as a hung server does."""
        self._signal(signal.SIGSTOP, everyone=True)

    def thaw(self) -> None:
        self._signal(signal.SIGCONT, everyone=True)

    @property
    def socket_folder(self) -> Path:
        """Outside the home, as a socket's path must be short; under a random name, so none can squat it."""
        if folder := self._noted_socket_folder():
            return folder
        folder = Path(
            tempfile.mkdtemp(prefix="shotlock-", dir="/tmp" if os.access("/tmp", os.W_OK) else None)
        )
        self.account.take(folder)
        self._socket_note.write_text(f"{self._identity()} {folder}")
        return folder

    def remove_socket_folder(self) -> None:
        if folder := self._noted_socket_folder():
            shutil.rmtree(folder, ignore_errors=True)
        self._socket_note.unlink(missing_ok=True)

    def _noted_socket_folder(self) -> Path | None:
        """Not if the note came with a copied home, or someone else has made that folder since a reboot."""
        with suppress(OSError, ValueError):
            identity, name = self._socket_note.read_text().split(" ", 1)
            found = Path(name).lstat()
            ours = found.st_uid in {self.account.uid, self.folder.stat().st_uid}
            if identity == self._identity() and ours and found.st_mode == stat.S_IFDIR | 0o700:
                return Path(name)
        return None

    def _identity(self) -> str:
        found = self.folder.stat()
        return f"{found.st_dev}:{found.st_ino}"

    def _spawn(self, command: Sequence[str | Path], *descriptors: int) -> None:
        with suppress(FileNotFoundError):  # It says why the server ended, which may have been a crash.
            self.log.replace(self.log.with_suffix(".log.1"))
        with locked(self._lock) as lock, self.log.open("w") as log:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno(), *descriptors],
                start_new_session=True,  # Ctrl-C in one terminal must not stop what other commands use.
                **self.account.process_options(),
            )
        threading.Thread(target=process.wait, daemon=True).start()

    def _signal(self, number: int, *, everyone: bool = False) -> None:
        if pid := self.pid:
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(pid).children() if everyone else []
                for each in [pid, *(child.pid for child in children)]:
                    with suppress(ProcessLookupError):
                        os.kill(each, number)

    def _end(self, number: int) -> bool:
        deadline = time.monotonic() + STOP_SECONDS
        while self.running and not self.pid and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)  # It has only just been launched.
        pid = self.pid
        self.thaw()
        self._signal(number, everyone=number == signal.SIGKILL)
        while self.running and self.pid in {pid, None}:  # Another id: `serve` has revived it already.
            if time.monotonic() > deadline:
                return False
            time.sleep(POLL_SECONDS)
        return True

    def _last_words(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-5:]
        return "\n".join([lack_of_room(self.folder), f"From {self.log}:", *lines]).lstrip()
