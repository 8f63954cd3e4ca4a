"""The thread that keeps a running job's lease alive, and the `Control` that a back end is given."""

import logging
import threading
import time
from collections.abc import Callable
from types import TracebackType
from typing import Self
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from media_jobs.backends.base import BackendError, Canceled, Interrupted, Released
from media_jobs.common.text import printable
from media_jobs.execution import claims
from media_jobs.execution.prompts import PromptRecord
from media_jobs.models import Job, Status, Take
from media_jobs.pool import driving

log = logging.getLogger(__name__)

#: How long interrupted work has to stop of its own accord.
HEED_SECONDS = 1
#: Work that has made no progress for this long is shown as silent.
SILENT_SECONDS = 10


class Run:
    """One attempt in progress. While it is entered, its lease is renewed and a cancel is noticed."""

    def __init__(self, claim: claims.Claim) -> None:
        self.claim = claim
        self.job = claim.job
        self.job_id = claim.job.pk
        self.attempt = claim.number
        self.warnings: list[str] = list(claim.job.warnings)  # Some were known when it was queued.
        #: Called on the heartbeat's thread if the work doesn't heed an interruption.
        self.force: Callable[[], None] = lambda: None
        #: Why its finished result can't land yet. The heartbeat shows this on the job.
        self.held_because = ""
        #: For a job on a server of the pool. The ComfyUI back end keeps it up to date.
        self.watch = PromptRecord(claim, driving.current) if driving.current else None
        self._progress = 0.0
        self._started_at = self._progressed_at = time.monotonic()
        self._finished = False
        self._interruption: Interrupted | None = None
        self._over = threading.Event()
        self._left = threading.Event()
        self._thread = threading.Thread(target=self._beat_until_over, name="heartbeat", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._over.set()
        self._left.set()
        self._thread.join(timeout=5)
        if isinstance(error, Exception) and error is not self._interruption:
            self.check()  # Work that was forced to stop fails in some way of its own.

    def check(self) -> None:
        if self._interruption:
            raise self._interruption

    def progress(self, fraction: float) -> None:
        fraction = round(min(1.0, max(0.0, fraction)), 3)
        if fraction != self._progress:
            self._progress, self._progressed_at = fraction, time.monotonic()
        self.check()

    def finish(self) -> None:
        """The result is made and paid for. From here on the timeout doesn't apply."""
        self._finished, self._progress = True, 1.0

    def sleep(self, seconds: float) -> None:
        self._over.wait(seconds)
        self.check()

    def warn(self, message: str) -> None:
        message = driving.current.words(message) if driving.current else printable(message)
        if message not in self.warnings:
            self.warnings.append(message)

    def picture(self, slot: UUID) -> bytes | None:
        take_id = self.claim.sources.get(str(slot))
        if take_id is None:
            return None
        take = Take.objects.filter(pk=take_id).first()
        if take is None:
            raise BackendError("An image that it is made from has been purged.", permanent=True)
        try:
            with take.file.open("rb") as file:
                return bytes(file.read())
        except Exception as error:
            log.exception("Could not read %s", take.file.name)
            raise BackendError("An image that it is made from could not be read from storage.") from error

    def _beat_until_over(self) -> None:
        failing = False
        try:
            while not self._over.wait(settings.SHOTLOCK_HEARTBEAT_SECONDS):
                try:
                    self._beat()
                    failing = False
                except DatabaseError as error:
                    # Render on: unless another worker starts on the job meanwhile, nothing is lost.
                    if not failing:
                        extra = {"job": self.job_id}
                        log.warning(
                            "Could not renew the lease on job %s: %s", self.job_id, error, extra=extra
                        )
                    failing = True
                    connection.close()
            if not self._left.wait(HEED_SECONDS):
                self.force()
        finally:
            connection.close()

    def _beat(self) -> None:
        now, limit = time.monotonic(), settings.SHOTLOCK_TIMEOUT_SECONDS
        if self.watch and self.watch.is_waiting:  # Behind another prompt, which takes none of its time.
            self._started_at = self._progressed_at = now
        if not self._finished and now - self._started_at > limit:
            claims.fail(self.claim, f"It was stopped after running for {limit:g} seconds.", permanent=True)
        quiet = now - self._progressed_at
        silent_for = quiet if quiet > SILENT_SECONDS and not self._finished else None
        if claims.renew(
            self.claim, progress=self._progress, silent_for=silent_for, held_because=self.held_because
        ):
            return
        unwanted = Job.objects.filter(pk=self.job_id, status__in=(Status.CANCELED, Status.FAILED)).exists()
        if unwanted or not claims.resume(self.claim):
            self._interruption = Canceled() if unwanted else Released()
            self._over.set()
