"""Keeps the record of an attempt's prompt on a server of the pool."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Exists, QuerySet

from media_jobs.backends.comfyui.watch import Spent, Watch
from media_jobs.common.clock import ago
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.execution.claims import Claim
from media_jobs.models import Attempt, Priority, Server
from media_jobs.pool import health, timings
from media_jobs.pool.driving import Driven
from media_jobs.pool.stops import close_unstarted

#: How often a prompt's follower asks whether its server has been set aside.
LOOK_SECONDS = 2


class PromptRecord(Watch):
    """A database that is away never ends a render: what could not be written goes with the next write."""

    def __init__(self, claim: Claim, driven: Driven) -> None:
        self.claim, self.driven = claim, driven
        self.urgent = claim.job.priority == Priority.SINGLE
        #: Whether the attempt got as far as the server's queue, and what happened there.
        self.reached = self.is_gone = self.is_forgotten = self.servers_fault = False
        #: By `time.monotonic`.
        self.started_at: float | None = None
        self._adopted = self._cold = self._ended = False
        self._unwritten: dict[str, Any] = {}
        self._looked_at = time.monotonic()

    @property
    def is_waiting(self) -> bool:
        return self.reached and self.started_at is None

    @property
    def row(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(job=self.claim.job.pk, number=self.claim.number)

    @property
    def open_here(self) -> QuerySet[Attempt]:
        """This attempt, and the earlier ones whose prompt this server may have."""
        mine = Attempt.objects.filter(job=self.claim.job.pk, number__lte=self.claim.number)
        return mine.filter(server=self.driven.id, prompt_open=True)

    def preparing(self) -> None:
        if self.claim.number > 1:  # Whatever an earlier attempt left has failed, or is gone.
            self.open_here.update(prompt_open=False)
        self.reached, self.started_at, self._ended = True, None, False

    def sending(self) -> None:
        self.row.update(prompt_open=True)  # This write can't be left for later: a cancel goes by it.

    def adopted(self) -> None:
        self.row.update(prompt_open=True, adopted=True)
        self.reached = self._adopted = True

    def started(self, model: str, seconds_ago: float = 0) -> None:
        if self.started_at is not None:
            return
        self.started_at = time.monotonic() - seconds_ago
        began: Any = ago(seconds_ago)
        with _surviving_an_outage():
            if self._adopted:
                earlier = self.open_here.exclude(gpu_started_at=None).values_list("gpu_started_at", flat=True)
                began = earlier.order_by("number").first() or began
            else:
                server = Server.objects.filter(pk=self.driven.id)
                self._cold = bool(server.exclude(model=model).update(model=model))
        self.write(gpu_started_at=began)

    def ended(self, spent: Spent, *, succeeded: bool) -> None:
        self._ended = True
        if spent.seconds is None:
            spent = Spent(self._seconds_so_far(), spent.before_sampling)
        seconds, load = spent.seconds, None
        with _surviving_an_outage():
            if self._adopted and self.open_here.exclude(gpu_seconds=None).exists():
                seconds = 0  # The earlier attempt saw it end too.
            elif succeeded and not self._adopted:
                load = timings.learn(self.driven.id, self.claim.job.needs, spent, cold=self._cold)
        self.write(gpu_seconds=seconds, load_seconds=load)

    def stopping(self) -> None:
        if self.started_at is not None and not self._ended and not self._adopted:
            self.write(gpu_seconds=self._seconds_so_far())

    def never_ran(self) -> None:
        self.is_gone = True
        with _surviving_an_outage():
            close_unstarted(self.open_here)

    def forgotten(self) -> None:
        self.is_gone = self.is_forgotten = self.servers_fault = True

    def lost_touch(self) -> None:
        self.servers_fault = True

    def reason_to_leave(self, *, running: bool) -> str:
        if time.monotonic() - self._looked_at < min(LOOK_SECONDS, settings.SHOTLOCK_SERVER_GONE_SECONDS):
            return ""
        self._looked_at = time.monotonic()
        stuck = Server.objects.filter(pk=self.driven.id, fault=Server.Fault.STUCK)
        if running:  # A prompt that has stuck on two servers is more likely just slow.
            elsewhere = Attempt.objects.filter(job=self.claim.job.pk, failed_on_server=True)
            stuck = stuck.filter(health.has_been_gone(), ~Exists(elsewhere))
        with _surviving_an_outage():
            reason = stuck.values_list("reason", flat=True).first()
            if reason and health.has_stand_in(self.claim.job.needs, {self.driven.id}):
                return reason
        return ""

    def write(self, **fields: Any) -> None:
        self._unwritten |= fields
        with _surviving_an_outage():
            if self._unwritten:
                self.row.update(**self._unwritten)
            self._unwritten = {}

    def _seconds_so_far(self) -> float:
        return time.monotonic() - (self.started_at or time.monotonic())


@contextmanager
def _surviving_an_outage() -> Iterator[None]:
    try:
        yield
    except PASSING_ERRORS:
        connection.close()
