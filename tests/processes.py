"""Runs the `shotlock` command as a real process."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
SHOTLOCK = [sys.executable, "-m", "pipeline"]


def wait_until(condition, timeout=60, describe=None):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, (
            f"Still waiting after {timeout} s. {describe() if describe else ''}"
        )
        time.sleep(0.02)
    return result


def is_alive(process):
    """For a `psutil.Process`. An orphan may stay a zombie where nothing reaps it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def environment(overrides=None):
    """This process's environment with changes. None unsets a variable."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), **(overrides or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


def own_home(home):
    """The changes that make a command run servers of its own in that home, as a new user's does."""
    return {
        "SHOTLOCK_HOME": home,
        "DATABASE_URL": None,
        "REDIS_URL": None,
        "DJANGO_SETTINGS_MODULE": None,
    }


def run_shotlock(*args, home=None, env=None, **options):
    """Run a command to its end. With `home` it is on its own there; see also the `shotlock` fixture."""
    return subprocess.run(
        [*SHOTLOCK, *map(str, args)],
        env=environment({**(own_home(home) if home else {}), **(env or {})}),
        capture_output=True,
        text=True,
        timeout=150,
        **options,
    )


class Background:
    """A command that keeps running, in a process group of its own. `process` is its Popen."""

    def __init__(self, args, env, log_path):
        self.log_path = log_path
        with log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*SHOTLOCK, *map(str, args)],
                env=environment(env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def log(self):
        """Standard output and standard error so far."""
        return self.log_path.read_text(errors="replace")

    def wait_for_log(self, text, count=1, timeout=60):
        def seen():
            ended = self.process.poll() is not None
            found = self.log.count(text) >= count
            assert found or not ended, f"The command ended without saying {text!r}:\n{self.log}"
            return found

        wait_until(seen, timeout, lambda: f"No {text!r} in:\n{self.log}")

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def signal_group(self, number):
        """Signal the command and its pool processes, as a terminal does."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.signal_group(signal.SIGKILL)
        self.process.wait()
