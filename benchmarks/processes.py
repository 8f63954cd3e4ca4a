"""Starts, awaits and measures real processes, for the benchmarks and the tests."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil

T = TypeVar("T")
Changes = Mapping[str, object]

ROOT = Path(__file__).resolve().parents[1]
SHOTLOCK = [sys.executable, "-m", "pipeline"]
#: These choose the server programs, or switch on optional tests. They point at no data.
KEPT = ("SHOTLOCK_SERVERS", "SHOTLOCK_TEST_")
DROPPED = ("SHOTLOCK_", "CELERY_", "PG", "DJANGO_SETTINGS_MODULE")

#: A process starts with its parent's peak memory as its own, so a small one goes in between.
_MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Usage(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    peak_bytes: float


def poll(find: Callable[[], T], timeout: float, pause: float) -> T:
    """Return what `find` gives once that is true, or else what it gave when the time ran out."""
    deadline = time.monotonic() + timeout
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(pause)
    return found


def wait_until(
    condition: Callable[[], T],
    timeout: float = 60,
    describe: Callable[[], str] | None = None,
    *,
    pause: float = 0.02,
) -> T:
    """Poll until the condition gives something true, and return that."""
    found = poll(condition, timeout, pause)
    assert found, f"Still waiting after {timeout} s. {describe() if describe else ''}"
    return found


def is_alive(process: psutil.Process) -> bool:
    """An orphan may stay a zombie where nothing reaps it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def drop_own_settings() -> None:
    """Change this process's environment, so that nothing that it starts can reach a real installation."""
    for name in list(os.environ):
        if name.startswith(DROPPED) and not name.startswith(KEPT):
            del os.environ[name]


def environment(overrides: Changes | None = None) -> dict[str, str]:
    """This process's environment with changes. None unsets a variable."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), **(overrides or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


def own_home(home: Path) -> dict[str, object]:
    """The changes that make a command run servers of its own in that home, as a new user's does."""
    return {
        "SHOTLOCK_HOME": home,
        "DATABASE_URL": None,
        "REDIS_URL": None,
        "DJANGO_SETTINGS_MODULE": None,
    }


def run_shotlock(
    *args: object, home: Path | None = None, env: Changes | None = None, **options: Any
) -> subprocess.CompletedProcess[str]:
    """Run a command to its end. With `home` it is on its own there; see also the `shotlock` fixture."""
    return subprocess.run(
        [*SHOTLOCK, *map(str, args)],
        env=environment({**(own_home(home) if home else {}), **(env or {})}),
        capture_output=True,
        text=True,
        **{"timeout": 150, **options},
    )


def measure_shotlock(*args: object, env: Changes | None = None) -> Usage:
    """Run a command to its end, and return its `Usage`. If it fails, exit with what it said."""
    command = [sys.executable, "-c", _MEASURE, *SHOTLOCK, *map(str, args)]
    start = time.monotonic()
    done = subprocess.run(command, env=environment(env), capture_output=True, text=True)
    seconds = time.monotonic() - start
    if done.returncode:
        sys.exit(done.stderr)
    output, _, usage = done.stdout.rstrip().rpartition("\n")
    return Usage(output, seconds, *map(float, usage.split()))


class Background:
    """A command that keeps running, in a process group of its own. `process` is its Popen."""

    def __init__(
        self,
        args: Sequence[object],
        env: Changes | None,
        log_path: Path,
        *,
        program: Sequence[str] = SHOTLOCK,
    ) -> None:
        self.log_path = log_path
        with log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*program, *map(str, args)],
                env=environment(env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def log(self) -> str:
        """Standard output and standard error so far."""
        return self.log_path.read_text(errors="replace")

    def wait_for_log(self, text: str, count: int = 1, timeout: float = 60) -> None:
        def seen() -> bool:
            ended = self.process.poll() is not None
            found = self.log.count(text) >= count
            assert found or not ended, f"The command ended without saying {text!r}:\n{self.log}"
            return found

        wait_until(seen, timeout, lambda: f"No {text!r} in:\n{self.log}")

    def descendants(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def signal_group(self, number: int) -> None:
        """Signal the command and its pool processes, as a terminal does."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def stop(self) -> int:
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self) -> None:
        self.signal_group(signal.SIGKILL)
        self.process.wait()
