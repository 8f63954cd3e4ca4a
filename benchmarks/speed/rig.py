"""What the measurements share. Import it after Django is set up."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.db import connection
from django.db.models import Q

from benchmarks import processes
from benchmarks.processes import Background
from media_jobs.scheduling.slots import end_live_jobs
from storyboards.accounts.users import ensure_user
from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
from storyboards.models import Issue
from storyboards.revisions.scripts import import_as_new_series

PATIENCE_SECONDS = 180
wait_until = partial(processes.wait_until, timeout=PATIENCE_SECONDS, pause=0.05)


@dataclass(frozen=True)
class Figure:
    name: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool


def make_issue(scenes: int, *, shots: int = 1) -> Issue:
    """With a cast of twenty and fifty places, owned by someone who is not an admin."""
    ensure_user(username="admin")

    def scene(number: int) -> ScriptScene:
        cast = (f"PERSON {number % 20}",)
        action = f"Person {number % 20} crosses the room, stops at the window and looks down at the street."
        return ScriptScene(
            None, f"INT. ROOM {number % 50} - DAY", action, cast, (ScriptShot(action, "wide", cast),) * shots
        )

    screenplay = Screenplay("Benchmark", tuple(map(scene, range(scenes))))
    issue = import_as_new_series(screenplay=screenplay, title="", owner=ensure_user(username="artist"))
    issue.series.characters.update(description="Tall, grey-haired, in a long green coat.")
    analyze()
    return issue


def analyze() -> None:
    """What autovacuum would do within a minute."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def clear_queues() -> None:
    end_live_jobs(Q())
    with current_app.connection_for_write() as broker:
        for queue in ("bare", *settings.SHOTLOCK_BACKENDS):
            broker.default_channel.queue_purge(queue)


@contextmanager
def running(*args: str, ready: str = "") -> Iterator[Background]:
    """Run `python -m ARGS` in a process group of its own, and wait until it prints `ready`."""
    log = Path(settings.SHOTLOCK_HOME) / f"process-{time.monotonic_ns()}.log"
    program = Background(args, {}, log, program=[sys.executable, "-m"])
    try:
        program.wait_for_log(ready, timeout=PATIENCE_SECONDS)
        yield program
    finally:
        program.kill()
