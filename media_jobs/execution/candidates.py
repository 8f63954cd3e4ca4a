"""Gets all of an order's pictures from a back end, in as few calls as that allows."""

import io
import logging
from collections.abc import Iterator
from typing import Any, cast
from uuid import UUID, uuid5

import msgspec

from media_jobs.backends.base import Backend, BackendError, Control, Interrupted
from media_jobs.backends.orders import Order
from media_jobs.common.errors import Invalid, ShotlockError
from media_jobs.common.text import printable
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.takes import Result
from media_jobs.filestore.inspection import inspect
from media_jobs.models import Job
from media_jobs.spending.metering import Meter

log = logging.getLogger(__name__)


def call_id(job_id: UUID, place: int) -> UUID:
    """What a back end sees as the job's id. One that adopts runs by id would repeat the last picture."""
    return uuid5(job_id, str(place)) if place else job_id


def stop_calls(backend: Backend, job_id: UUID) -> None:
    """Stop whichever of the job's calls a dead worker left running."""
    count = Job.objects.filter(pk=job_id).values_list("payload__count", flat=True).first() or 1
    for place in range(count):
        backend.stop(call_id(job_id, place))


class _Call:
    """The `Control` of one call among several."""

    def __init__(self, run: Run, *, place: int, size: int, count: int) -> None:
        self._run, self._done, self._share = run, place / count, size / count
        self.job_id = call_id(run.job_id, place)

    def progress(self, fraction: float) -> None:
        self._run.progress(self._done + self._share * min(max(fraction, 0), 1))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._run, name)


def results_of(backend: Backend, order: Order, run: Run, meter: Meter) -> Iterator[Result]:
    """At least one. Once one is paid for, a failure only cuts the rest short, with a warning."""
    made, cause = 0, ""
    try:
        for result in _ask_for_all(backend, order, run, meter):
            if isinstance(result, str):
                cause = result
            else:
                made += 1
                yield result
    except Exception as error:
        if not made or isinstance(error, Interrupted):
            raise
        run.force()
        cause = str(error)
        if not isinstance(error, BackendError | ShotlockError):  # Its text may hold paths or keys.
            log.exception("Job %s crashed after %d candidates", run.job_id, made)
            cause = f"An unexpected {type(error).__name__} stopped it. The worker's log has the details."
    if not made:
        raise BackendError(cause)
    if made < order.count:
        run.warn(f"Only {made} of {order.count} candidates were made. {cause}")


def _ask_for_all(backend: Backend, order: Order, run: Run, meter: Meter) -> Iterator[Result | str]:
    """For each picture, the result, or why it is unusable."""
    singles, place = order.singles(), 0
    while place < order.count:
        run.check()
        size = min(backend.pictures_per_call, order.count - place)
        control = run if size == order.count else _Call(run, place=place, size=size, count=order.count)
        asked = msgspec.structs.replace(singles[place], count=size)
        rendered = meter.render(backend, asked, cast(Control, control))
        # A server may make fewer than it was asked for. The next call asks for the rest.
        for data in (rendered.data, *rendered.further)[:size]:
            recipe = {"prompt": order.prompt, "seed": singles[place].seed, "model": printable(rendered.model)}
            recipe["lines"] = [{"start": start, "end": end} for start, end in rendered.lines]
            place += 1
            try:
                info = inspect(data, order.medium)
            except Invalid as error:
                yield f"The {run.job.queue} back end's result is unusable. {error.message}"
            else:
                yield Result(io.BytesIO(data), info, {"backend": run.job.queue, **recipe})
