"""The threads in a server's worker that look after that server. They wait for no other."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from media_jobs.backends.base import BackendError
from media_jobs.backends.comfyui.client import Client
from media_jobs.common.clock import ago
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.models import LIVE, Job, Server
from media_jobs.pool import health, joining
from media_jobs.pool.backlog import placed_needs, waiting_needs
from media_jobs.pool.driving import Driven
from media_jobs.pool.placement import place_jobs, take_back
from media_jobs.pool.policy import DEPTH
from media_jobs.pool.stalls import StallWatch
from media_jobs.pool.stops import stop_unwanted_prompts
from media_jobs.pool.survey import survey
from media_jobs.pool.upgrading import Leftovers

log = logging.getLogger(__name__)

Fault = Server.Fault

ROUND_SECONDS = 0.5
PROBE_SECONDS = 2
#: A live attempt stops its own prompt sooner.
STOPS_SECONDS = 1
#: How long a server has to answer. A busy one is given a second chance before it is set aside.
ANSWER_SECONDS = 5
#: What a server has is asked again after this long, and sooner if it lacked something.
SURVEY_SECONDS, SURVEY_AGAIN_SECONDS = 60, 5
#: A server that turned a job away is ready again if it answers, and no job has come to try it for this long.
UNTRIED_SECONDS = 10


class Steward:
    def __init__(self, driven: Driven) -> None:
        self.driven = driven
        self.client = Client(driven.backend.endpoint, timeout=ANSWER_SECONDS)
        self.leaving = False
        self._sharing = driven.shared
        self._stalls, self._leftovers = StallWatch(driven), Leftovers(driven)
        self._due: dict[str, float] = {}
        self._misses = 0

    def start(self) -> None:
        """Reports have a thread of their own, so that a hung server doesn't look like a dead worker."""
        for work, pause in (
            (self.report, min(1, settings.SHOTLOCK_LEASE_SECONDS / 4)),
            (self.tend, ROUND_SECONDS),
        ):
            threading.Thread(target=_repeat, args=(work, pause), name="steward", daemon=True).start()

    def report(self) -> None:
        if self.leaving and self._sharing:
            joining.leave(self.driven.id)
            take_back(Job.objects.filter(server=self.driven.id))
            self._sharing = False
        if not joining.report(self.driven.id, shared=self._sharing):
            joining.rejoin(self.driven.id, self.client.endpoint.url, self.driven.name)

    def tend(self) -> None:
        try:
            self._probe()
            if self._is_due("stops", STOPS_SECONDS):
                stop_unwanted_prompts(self.driven.id, self.client.endpoint)
            if self._is_due("leftovers", PROBE_SECONDS):
                self._leftovers.take_in()
            news = self._survey()
        except BackendError as error:
            self._miss(error)
            return
        self._misses = 0
        # The sweeper and each process that comes free do this too. An idle server has only its steward.
        if news and self._sharing:
            place_jobs()

    def _is_due(self, task: str, seconds: float) -> bool:
        if due := self._due.get(task, 0) <= time.monotonic():
            self._due[task] = time.monotonic() + seconds
        return due

    def _probe(self) -> None:
        if not self._is_due("probe", PROBE_SECONDS):
            return
        server = Server.objects.get(pk=self.driven.id)
        if self._is_due("version", SURVEY_SECONDS) or server.fault in (Fault.NO_WORKER, Fault.UNREACHABLE):
            self.client.require_version()
            Server.objects.filter(pk=server.pk).update(model_files=self.client.model_files())
        self._stalls.look(server, self.client)
        over = [Fault.NO_WORKER, Fault.UNREACHABLE]
        if Server.objects.filter(pk=server.pk, retry_at__lt=ago(UNTRIED_SECONDS)).exists():
            over.append(Fault.REFUSING)
        if server.fault in over:
            self._survey()  # So that it is never ready on what an earlier worker found.
            health.bring_back(server.pk, Fault(server.fault))
            log.info("The server %s is ready", server.name)

    def _survey(self) -> bool:
        """Look into each kind of order that waits. Say if one that it can run is waiting for it."""
        waiting = waiting_needs()
        # Another server's job may need a stand-in.
        kinds = placed_needs() | waiting if self._is_due("placed", PROBE_SECONDS) else waiting
        for needs, job_id in kinds.items():
            job = Job.objects.filter(pk=job_id).first() if self._is_due(needs, SURVEY_SECONDS) else None
            if job and survey(self.driven, job).missing:
                self._due[needs] = time.monotonic() + SURVEY_AGAIN_SECONDS
        if not waiting or Job.objects.filter(server=self.driven.id, status__in=LIVE).count() >= DEPTH:
            return False
        fits = Server.objects.values_list("fits", flat=True).get(pk=self.driven.id)
        for needs in waiting.keys() - fits.keys():
            self._due.pop(needs, None)
        return any(needs in fits and not fits[needs]["missing"] for needs in waiting)

    def _miss(self, error: BackendError) -> None:
        self._misses += 1
        self._due.clear()  # It may come back with other models.
        if self._misses >= 2:
            reason = self.driven.words(error)
            if self._misses == 2:
                log.warning("Setting the server %s aside: %s", self.driven.name, error)
            health.set_aside(self.driven.id, Fault.UNREACHABLE, reason)


def _repeat(work: Callable[[], None], pause: float) -> None:
    failing = False
    while True:
        try:
            work()
            failing = False
        except Exception as error:
            if not failing:
                log.warning(
                    "Could not look after the server: %s",
                    error,
                    exc_info=not isinstance(error, PASSING_ERRORS),
                )
            failing = True
            connection.close()
        time.sleep(pause)
