"""The work of a render job: hand the order to its back end, check the result, and land it."""

import os
from contextlib import suppress

import msgspec
import psutil
from django.db import connection

from media_jobs.backends import get_backend
from media_jobs.backends.base import Backend, BackendError
from media_jobs.backends.orders import Order
from media_jobs.execution.candidates import results_of
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.takes import Result, deliver_all
from media_jobs.spending.metering import Meter


def render(run: Run) -> None:
    job = run.job
    order = msgspec.convert(job.payload, Order)
    backend = get_backend(job.queue)
    # Asked again, because a worker may be configured differently from the web server.
    if refusal := backend.refusal(order):
        raise BackendError(f"The worker's {job.queue} back end can't do this: {refusal}.", permanent=True)
    with Meter(job, run.attempt) as meter:
        _make_and_deliver(backend, order, run, meter)


def _make_and_deliver(backend: Backend, order: Order, run: Run, meter: Meter) -> None:
    earlier = _children()
    run.force = lambda: _kill(_children() - earlier)
    results: list[Result] = []
    try:
        for result in results_of(backend, order, run, meter):
            results.append(result)  # A shutdown keeps those made so far.
    except BaseException as error:
        run.force()
        if results and isinstance(error, SystemExit):
            connection.close()  # The signal may have arrived in the middle of a query.
            run.warn(f"Only {len(results)} of {order.count} candidates were made. The worker was shut down.")
            deliver_all(run, results)
        raise
    deliver_all(run, results)


def _children() -> set[psutil.Process]:
    """The programs that this process has started. Listing them is slow, and there are seldom any."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    except AttributeError:  # macOS, before Python 3.13.
        pass
    return set(psutil.Process().children())


def _kill(programs: set[psutil.Process]) -> None:
    """End what an interrupted or failed back end left running, and all that those have started."""
    for program in list(programs):
        with suppress(psutil.Error):
            programs.update(program.children(recursive=True))
    for program in programs:
        with suppress(psutil.Error):
            program.kill()
    psutil.wait_procs(programs, timeout=1)
