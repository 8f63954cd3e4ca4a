"""A `Control` for driving a back end without the job runner."""

import threading
from uuid import uuid4

from media_jobs.backends.base import Canceled, Released


class FakeControl:
    """Records what the back end reports. `cancel` and `release` may be called from another thread."""

    def __init__(self, *, job_id=None, attempt=1, pictures=None, on_progress=None):
        self.job_id = job_id or uuid4()
        self.attempt = attempt
        self.pictures = pictures or {}
        self.on_progress = on_progress
        self.fractions = []
        self.warnings = []
        self._reason = None
        self._over = threading.Event()

    def cancel(self):
        self._end(Canceled)

    def release(self):
        self._end(Released)

    def _end(self, reason):
        self._reason = reason
        self._over.set()

    def check(self):
        if self._over.is_set():
            raise self._reason

    def progress(self, fraction):
        self.fractions.append(fraction)
        if self.on_progress:
            self.on_progress(self)
        self.check()

    def sleep(self, seconds):
        self._over.wait(seconds)
        self.check()

    def warn(self, message):
        self.warnings.append(message)

    def picture(self, slot):
        return self.pictures.get(slot)
