"""How well workers are kept busy."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from statistics import median

from django.conf import settings
from django.db import connection

from benchmarks.processes import Background
from benchmarks.speed.bare import worker as bare
from benchmarks.speed.release import released
from benchmarks.speed.rig import Figure, analyze, make_issue, running, wait_until
from media_jobs.common.database import fetch
from media_jobs.models import LIVE, Attempt, Job, Status, Take
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions

JOBS = 1000
ROUNDS = 3
HISTORY = 100_000


def worker(queue: str, concurrency: int = 1) -> AbstractContextManager[Background]:
    return running(
        "pipeline", "worker", "--queue", queue, "--concurrency", str(concurrency), ready="Worker ready"
    )


def bare_worker(concurrency: int = 1) -> AbstractContextManager[Background]:
    options = ("--queues", "bare", "--concurrency", str(concurrency), "--without-mingle", "--without-gossip")
    return running("celery", "--app", bare.__name__, "worker", *options, ready="[queues]")


def drain_rate(release: Path | None = None) -> Iterator[Figure]:
    issue = make_issue(JOBS)
    with (
        running("pipeline", "sweeper"),
        worker("instant", 2) as ours,
        _procrastinate() as (defer, theirs),
        released(release, "draining", JOBS) if release else nullcontext() as in_release,
    ):

        def drain_ours() -> float:
            return JOBS / _drain(
                [ours],
                fill=lambda: render_batch(issue_id=issue.pk, only=Only.ALL),
                empty=lambda: not Job.objects.filter(status=Status.QUEUED).exists(),
            )

        def drain_theirs() -> float:
            waiting = "SELECT id FROM procrastinate_jobs WHERE status = 'todo' LIMIT 1"
            return JOBS / _drain(theirs, fill=defer, empty=lambda: not fetch(waiting, []))

        def measure(name: str) -> Iterator[Figure]:
            drains = {name: drain_ours}
            if in_release:
                drains[f"{name}, in the first release"] = partial(in_release, "drain")
            rounds = [[drain() for drain in (*drains.values(), drain_theirs)] for _ in range(ROUNDS)]
            *rates, baseline = map(median, zip(*rounds, strict=True))
            for title, rate in zip(drains, rates, strict=True):
                ratio = rate / baseline
                yield Figure(
                    title, f"{rate:.0f}", f"{baseline:.0f}", f"{ratio:.2f}×", "0.6× or more", ratio >= 0.6
                )

        yield from measure("Jobs drained a second")
        wait_until(lambda: not Job.objects.filter(status__in=LIVE).exists())
        assert Take.objects.filter(slot__issue_key=issue.pk).count() == ROUNDS * JOBS
        _add_history()
        if in_release:
            in_release("add-history")
        yield from measure(f"The same, with {HISTORY:,} finished jobs stored")


@contextmanager
def _procrastinate() -> Iterator[tuple[Callable[[], object], list[Background]]]:
    """What queues its tasks, and two processes that each run one at a time, as our worker's do."""
    from benchmarks.speed.bare import procrastinating

    start = partial(running, procrastinating.__name__, ready="Worker ready")
    with procrastinating.app.open() as app:
        app.schema_manager.apply_schema()
        with start() as first, start() as second:
            yield lambda: procrastinating.nothing.batch_defer(*[{}] * JOBS), [first, second]


def _drain(programs: list[Background], *, fill: Callable[[], object], empty: Callable[[], bool]) -> float:
    """Seconds that workers take over a queue which was filled while they stood still."""
    time.sleep(0.5)
    for program in programs:
        program.signal_group(signal.SIGSTOP)
    fill()
    started = time.perf_counter()
    for program in programs:
        program.signal_group(signal.SIGCONT)
    wait_until(empty, pause=0.1)
    return time.perf_counter() - started


def _add_history() -> None:
    """Copy completed jobs, with their attempts and takes."""
    new_job = "md5({}::text || n)::uuid"
    fresh = {
        Job: {"id": new_job.format("id")},
        Attempt: {
            "id": "nextval(pg_get_serial_sequence('media_jobs_attempt', 'id'))",
            "job_id": new_job.format("job_id"),
        },
        Take: {"id": "gen_random_uuid()", "job_id": new_job.format("job_id"), "file": "file || n"},
    }
    originals = list(Job.objects.filter(status=Status.COMPLETED).values_list("pk", flat=True)[:JOBS])
    with connection.cursor() as cursor:
        for model, values in fresh.items():
            table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
            job = "id" if model is Job else "job_id"
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)})"
                f" SELECT {', '.join(values.get(column, column) for column in columns)}"
                f" FROM {table}, generate_series(1, %s) n WHERE {job} = ANY(%s)",
                [HISTORY // JOBS, originals],
            )
    analyze()


def busy_share() -> Iterator[Figure]:
    issue = make_issue(9)
    with running("pipeline", "sweeper"), worker("five"):
        render_batch(issue_id=issue.pk, only=Only.ALL, options=RenderOptions(backend="five"))
        wait_until(lambda: len(_starts("five")) == 9, pause=1)
    first, *_, last = _starts("five")
    share = 8 * 5 / (last - first)
    yield Figure(
        "Share of time spent rendering, on 5 s renders",
        f"{share:.1%}",
        "100%",
        "",
        "99% or more",
        share >= 0.99,
    )


def restart_time() -> Iterator[Figure]:
    issue = make_issue(1)
    with running("pipeline", "sweeper"):
        ours = _time_to_restart(
            "endless",
            lambda: worker("endless"),
            lambda: render_batch(issue_id=issue.pk, only=Only.ALL, options=RenderOptions(backend="endless")),
        )
    log = str(_log("bare"))
    baseline = _time_to_restart(
        "bare", bare_worker, lambda: bare.app.send_task("note_and_wait", [log], queue="bare")
    )
    yield Figure(
        "A killed worker's job starts again",
        f"{ours:.0f} s",
        f"{baseline:.0f} s",
        "",
        "within 30 s",
        ours <= 30,
    )


def _time_to_restart(
    name: str, start_worker: Callable[[], AbstractContextManager[Background]], enqueue: Callable[[], object]
) -> float:
    with start_worker() as doomed:
        enqueue()
        wait_until(lambda: _starts(name))
        with start_worker():
            doomed.signal_group(signal.SIGKILL)
            killed = time.time()
            wait_until(lambda: len(_starts(name)) > 1, timeout=300, pause=0.5)
    return _starts(name)[1] - killed


def _log(name: str) -> Path:
    return Path(settings.SHOTLOCK_HOME) / f"{name}.log"


def _starts(name: str) -> list[float]:
    return list(map(float, _log(name).read_text().split())) if _log(name).exists() else []
