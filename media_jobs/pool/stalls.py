"""Notices a server that answers, but whose queue has stopped moving."""

import time

from django.conf import settings
from django.db.models import Q

from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.history import Entry
from media_jobs.models import LIVE, Job, Server
from media_jobs.pool import health
from media_jobs.pool.driving import Driven

Fault = Server.Fault

#: Silence is normal for this many times the usual render, and this many times the usual load.
RENDERS, LOADS = 5, 3
#: Someone else's prompt, or a kind that has not been timed, gets this many times the shortest wait.
UNTIMED = 20


class StallWatch:
    def __init__(self, driven: Driven) -> None:
        self._driven = driven
        #: The prompt at the head of the queue, and its job's progress.
        self._head: str | None = None
        self._progress = 0.0
        self._since = time.monotonic()

    def look(self, server: Server, client: Client) -> None:
        head = client.head()
        ours = Job.objects.filter(server=server, status__in=LIVE)
        jobs = {str(pk): rest for pk, *rest in ours.values_list("pk", "progress", "needs", "payload__count")}
        progress, needs, count = jobs.get(head or "", (0.0, "", None))
        moved = head is None or head != self._head or progress > self._progress
        if moved and server.fault == Fault.STUCK:
            self._recover(server, client, head)
        if moved or not jobs or server.fault in (Fault.UNREACHABLE, Fault.NO_WORKER):
            self._since = time.monotonic()
        self._head, self._progress = head, progress
        if (silence := time.monotonic() - self._since) > _patience(server, needs, count or 1):
            reason = f"{self._driven.name} has made no progress for {silence:.0f} seconds."
            health.set_aside(server.pk, Fault.STUCK, reason, only_if=~Q(fault=Fault.STUCK))

    def _recover(self, server: Server, client: Client, head: str | None) -> None:
        """If it was only slow, it is ready. If its prompt had to be stopped, one job tries it first."""
        ended = client.find(self._head) if self._head and head != self._head else None
        if isinstance(ended, Entry) and ended.failure:
            health.set_aside(server.pk, Fault.REFUSING, server.reason, only_if=Q(fault=Fault.STUCK))
        else:
            health.bring_back(server.pk, Fault.STUCK)


def _patience(server: Server, needs: str, pictures: int) -> float:
    shortest: float = settings.SHOTLOCK_SERVER_STUCK_SECONDS
    if not (timing := server.timings.get(needs)):
        return UNTIMED * shortest
    return float(max(shortest, RENDERS * pictures * timing["render"] + LOADS * timing.get("load", 0)))
