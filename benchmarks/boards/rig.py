"""A checkout's `serve`, and what requests cost its web processes and its PostgreSQL."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.boards.scripts import screenplay
from benchmarks.processes import run_shotlock, wait_until
from benchmarks.web_memory import peak_megabytes
from tests.e2e.studio import Studio, serving

INSIDE = Path(__file__).with_name("inside.py")
WEB_PROCESSES = 2
#: On a busy machine, matching a large draft can outlast the usual limit on a silent transaction.
ENV = {"SHOTLOCK_WEB_PROCESSES": WEB_PROCESSES, "SHOTLOCK_STALL_SECONDS": 1800}


class Cost(NamedTuple):
    #: CPU seconds.
    python: float
    postgres: float
    #: The larger of the web processes' peaks.
    megabytes: float
    #: For how many seconds by the clock a lock was held, where that is measured.
    held: float | None = None

    @property
    def seconds(self) -> float:
        return self.python + self.postgres

    def __str__(self) -> str:
        text = f"{self.seconds:.2f} s ({self.python:.2f} + {self.postgres:.2f}), {self.megabytes:.0f} MB"
        return text if self.held is None else f"{text}, held for {self.held:.1f} s"


class Rig:
    def __init__(self, home: Path, studio: Studio) -> None:
        self.home, self.server, self.admin = home, studio.server, studio.admin
        self.admin.http.timeout = 1800
        self.postgres = psutil.Process(int(next(home.rglob("postmaster.pid")).read_text().split()[0]))

    def add_board(self, shots: int) -> dict[str, Any]:
        """An issue in a series of its own. Each shot has a frame."""
        series = self.admin.post("series/", name="Film")["id"]
        issue: dict[str, Any] = self.admin.post("issues/", series=series, title="Film")
        self.admin.upload(f"issues/{issue['id']}/script/", "film.fountain", screenplay(shots))
        self._call_inside("give_frames", issue["id"])
        return issue

    def cost_under_lock(self, issue_id: str, draft: bytes) -> Cost:
        """Of the part of a draft for which it holds the issue's lock."""
        (path := self.home / "draft.fountain").write_bytes(draft)
        printed = self._call_inside("time_draft", issue_id, str(path)).split()
        held, python, postgres, kilobytes = map(float, printed[-4:])
        return Cost(python, postgres, kilobytes * 1024 / 1e6, held)

    def _call_inside(self, function: str, *args: str) -> str:
        code = f"import runpy; runpy.run_path({str(INSIDE)!r})[{function!r}](*{args!r})"
        done = run_shotlock("shell", "-c", code, home=self.home, env=ENV, timeout=1800)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def restart_web(self) -> None:
        """New processes, so that no peak is an earlier request's. They have loaded their routes."""
        old = self._web_processes()
        for process in old:
            process.terminate()  # Gunicorn starts another.
        wait_until(lambda: len(set(self._web_processes()).difference(old)) == WEB_PROCESSES, pause=0.2)
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(self.admin.get, ["series/"] * 64))

    def cost_of(self, requests: Callable[[], object]) -> Cost:
        web = self._web_processes()
        before = _cpu_seconds(web), self._postgres_seconds()
        requests()
        spent = _cpu_seconds(web) - before[0], self._postgres_seconds() - before[1]
        return Cost(*spent, max(map(peak_megabytes, web)))

    def _postgres_seconds(self) -> float:
        """With those of its processes that have ended, such as a parallel query's."""
        ended = self.postgres.cpu_times()
        return _cpu_seconds(self.postgres.children()) + ended.children_user + ended.children_system

    def _web_processes(self) -> list[psutil.Process]:
        web = self.running("pipeline.processes.web")
        return [process for process in web if process.parent() in web]

    def running(self, argument: str) -> list[psutil.Process]:
        found = []
        for process in self.server.descendants():
            with suppress(psutil.NoSuchProcess):
                found += [process] if argument in process.cmdline() else []
        return found


@contextmanager
def rig_of(checkout: Path) -> Iterator[Rig]:
    with (
        chdir(checkout),  # `python -m` looks here first.
        tempfile.TemporaryDirectory() as home,
        serving(Path(home), ENV, ("--workers", "0")) as studio,
    ):
        rig = Rig(Path(home), studio)
        [sweeper] = rig.running("sweeper")
        sweeper.suspend()  # Its queries would count as the requests'.
        try:
            yield rig
        finally:
            sweeper.resume()


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total
