"""Runs in a checkout of the first release, with its names and on servers of its own.

It does what each line of its input names, and prints the figure.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command
from django.db.models import Q

from pipeline.embedded import Stack

Steps = dict[str, Callable[[], float | None]]


@contextmanager
def draining(jobs: int) -> Iterator[Steps]:
    from benchmarks.speed import rig, workers
    from media_jobs.models import LIVE, Job, Status
    from storyboards.services.batches import Only, render_batch

    issue = rig.make_issue(jobs)
    with rig.running("pipeline", "sweeper"), workers.worker("instant", 2) as worker:

        def drain() -> float:
            seconds = workers._drain(
                worker,
                fill=lambda: render_batch(issue_id=issue.pk, only=Only.ALL),
                empty=lambda: not Job.objects.filter(status=Status.QUEUED).exists(),
            )
            rig.wait_until(lambda: not Job.objects.filter(status__in=LIVE).exists())
            return jobs / seconds

        yield {"drain": drain, "add-history": workers._add_history}


@contextmanager
def sweeping(jobs: int, superseded: int, rounds: int) -> Iterator[Steps]:
    from benchmarks.speed.rig import analyze
    from media_jobs.recovery import lanes, sweep
    from media_jobs.republishing import GRACE
    from media_jobs.slots import end_live_jobs
    from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
    from storyboards.services.batches import Only, render_batch
    from storyboards.services.scripts import import_as_new_series

    scene = ScriptScene(None, "INT. ROOM - DAY", "", (), (ScriptShot("A door opens.", "wide", ()),) * 10)
    issue = import_as_new_series(screenplay=Screenplay("Benchmark", (scene,) * (jobs // 10)), title="")
    job_ids = render_batch(issue_id=issue.pk, only=Only.ALL).job_ids

    def median_seconds() -> float:
        analyze()
        time.sleep(GRACE)
        times = []
        for _ in range(rounds):
            start = time.perf_counter()
            sweep(lanes()["jobs"])
            times.append(time.perf_counter() - start)
        return median(times)

    yield {"sweep": median_seconds, "supersede": lambda: end_live_jobs(Q(pk__in=job_ids[:superseded]))}


def main() -> None:
    scenario, *sizes = sys.argv[1:]
    with tempfile.TemporaryDirectory(prefix="shotlock-speed-") as home, Stack(Path(home)) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="benchmarks.speed.settings")
        django.setup()
        call_command("migrate", run_syncdb=True, verbosity=0)
        with {"draining": draining, "sweeping": sweeping}[scenario](*map(int, sizes)) as steps:
            print(0, flush=True)
            for line in sys.stdin:
                print(steps[line.strip()]() or 0, flush=True)


if __name__ == "__main__":
    main()
