import logging
import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from media_jobs.recovery import sweep

log = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the sweeper, which recovers jobs from dead workers and lost messages."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        stopping = threading.Event()
        for signum in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signum, lambda *_: stopping.set())
        while not stopping.is_set():
            if mended := sweep():
                log.info("Swept: %s", mended)
            stopping.wait(settings.SHOTLOCK_SWEEP_SECONDS)
