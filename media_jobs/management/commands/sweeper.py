import signal
import threading
from typing import Any

from django.core.management.base import BaseCommand

from media_jobs.sweeper.recovery import keep_sweeping, lanes


class Command(BaseCommand):
    help = "Run the sweeper, which recovers jobs from dead workers and lost messages."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        stopping = threading.Event()
        for signum in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signum, lambda *_: stopping.set())
        for name, steps in lanes().items():
            # Any step may be cut short, so one that hangs needn't hold up the exit.
            threading.Thread(target=keep_sweeping, args=(steps,), name=name, daemon=True).start()
        stopping.wait()
