"""Keeps child processes running for as long as their parent, and no longer."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from media_jobs.common.errors import ShotlockError
from pipeline.embedded import ServerError, full_disk, revive_servers

logger = logging.getLogger(__name__)

PACKAGES = Path(__file__).resolve().parents[2]
#: Waits for a pipe to close, which happens however the parent ends, and then kills its own process group.
WATCHDOG = ["/bin/sh", "-c", "trap '' INT TERM HUP; read -r _; kill -s KILL 0"]
#: A child that has lived this long did start, and a later death is not held against it.
SETTLED_SECONDS = 20
MAX_FAILED_STARTS = 5
#: The pause between tries at an embedded server that won't start.
REVIVE_SECONDS = 2


@dataclass
class Child:
    """`python -m MODULE ARGS`, in a process group of its own, so that Ctrl-C reaches only the parent."""

    name: str
    args: Sequence[str]
    module: str = "pipeline"
    descriptors: Sequence[int] = ()
    env: dict[str, str] = field(default_factory=dict)
    failed_starts: int = field(default=0, init=False)

    def start(self) -> None:
        # With -P, a folder named `storyboards` in the working directory can't pass for our package.
        path = os.pathsep.join(filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")]))
        self.started_at = time.monotonic()
        self.watchdog = subprocess.Popen(WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", self.module, *self.args],
            env=os.environ | self.env | {"PYTHONPATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # Only banners go there, and ours may be a JSON document.
            pass_fds=self.descriptors,
            process_group=self.watchdog.pid,
        )

    def kill(self) -> None:
        """The child, and whatever it has started."""
        self.watchdog.communicate()
        self.process.wait()


class Supervisor:
    """A context manager. Call `tend` now and then.

    On the way out, children get `grace` seconds to finish. A job cut short after that is taken up
    again when its lease runs out. With `patient`, a child that keeps dying is restarted for ever.
    """

    def __init__(self, children: Sequence[Child], *, grace: float, patient: bool = False) -> None:
        self.children = children
        self.grace = grace
        self.patient = patient
        self._revive_at = 0.0
        self._stuck = False
        self._full_disk = ""

    def __enter__(self) -> "Supervisor":
        for child in self.children:
            child.start()
        return self

    def __exit__(self, *exception: object) -> None:
        deadline = time.monotonic() + self.grace
        try:
            for child in self.children:
                child.process.terminate()
            for child in self.children:
                with suppress(subprocess.TimeoutExpired):
                    child.process.wait(max(0, deadline - time.monotonic()))
        finally:  # A second Ctrl-C ends the wait.
            for child in self.children:
                child.kill()

    def tend(self) -> None:
        """Restart the children and the embedded servers that have died."""
        self._watch_disk()
        if time.monotonic() >= self._revive_at:
            self._revive()
        for child in self.children:
            if child.process.poll() is not None:
                self._restart(child)

    def _watch_disk(self) -> None:
        full = full_disk()
        if full and not self._full_disk:
            logger.error("%s Free some space, and Shotlock carries on by itself.", full)
        elif self._full_disk and not full:
            logger.warning("The database's disk has room again.")
        self._full_disk = full

    def _revive(self) -> None:
        """Giving up would take the workers along, and any finished results that they hold."""
        try:
            revived = revive_servers()
        except (ServerError, OSError) as error:
            if not self._stuck:
                logger.error("%s\nTrying again every %d seconds.", error, REVIVE_SECONDS)
            self._stuck, self._revive_at = True, time.monotonic() + REVIVE_SECONDS
            return
        self._stuck = False
        for server in revived:
            logger.warning("The embedded %s server had stopped, and was started again.", server.name)

    def _restart(self, child: Child) -> None:
        age = time.monotonic() - child.started_at
        if age < min(2**child.failed_starts - 1, SETTLED_SECONDS / 2):
            return
        child.failed_starts = child.failed_starts + 1 if age < SETTLED_SECONDS else 0
        if child.failed_starts >= MAX_FAILED_STARTS and not self.patient:
            raise ShotlockError(f"The {child.name} keeps stopping. Its own messages above give the cause.")
        logger.warning(
            "The %s stopped with status %s. Starting it again.", child.name, child.process.returncode
        )
        child.kill()
        child.start()
