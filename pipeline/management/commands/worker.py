import os
import secrets
import signal
import socket
import sys
import threading
import warnings
from contextlib import suppress
from typing import Any

import psutil
from celery import signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from media_jobs.common.errors import Invalid
from media_jobs.scheduling.queues import PRIVATE, worker_queues
from pipeline.celery import app
from pipeline.management.arguments import whole_number
from pipeline.processes.readiness import split_queues


class Command(BaseCommand):
    help = "Run one Celery worker in the foreground. Ctrl-C or SIGTERM lets running jobs finish first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=whole_number(1, 64),
            default=1,
            metavar="N",
            help="Jobs at once. Default: 1.",
        )
        parser.add_argument(
            "--queue",
            action="append",
            dest="queues",
            metavar="NAME",
            help="Serve only this queue; may be repeated. "
            f"Default: whichever of {', '.join(worker_queues())} are set up here.",
        )
        parser.add_argument(
            "--grace",
            type=whole_number(1, 86_400),
            metavar="SECONDS",
            help="Once told to stop, hand back the jobs that outlast this. Default: let them finish.",
        )

    def handle(
        self, *, concurrency: int, queues: list[str] | None, grace: int | None, verbosity: int, **options: Any
    ) -> None:
        shared = [name for name in queues or () if not name.startswith(PRIVATE)]
        if unknown := [name for name in shared if name not in worker_queues()]:
            raise Invalid(
                f"There is no queue named {unknown[0]!r}. The queues are {', '.join(worker_queues())}."
            )
        served, left = split_queues(queues or worker_queues())
        for queue, problem in left.items() if verbosity or queues else ():
            self.stderr.write(f"Leaving the {queue} queue to other workers: {problem}.", str)

        on_hangup = signal.getsignal(signal.SIGHUP)

        def ready(sender: Any, **details: Any) -> None:
            signal.signal(signal.SIGHUP, on_hangup)  # Celery would re-execute us, without our servers.
            # About late acks, which we don't use. Celery overrides a filter that is set any earlier.
            warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
            if verbosity:  # Said from the event loop, which by then listens for revocations too.
                message = f"Worker ready for {', '.join(served)}."
                sender.timer.call_after(0.05, self.stderr.write, (message, str))

        signals.worker_ready.connect(ready, weak=False)
        if grace:
            signals.worker_shutting_down.connect(lambda **details: _hand_back_jobs_in(grace), weak=False)
        # Django has set up logging. Any receiver here keeps Celery from doing it again.
        signals.setup_logging.connect(lambda **details: None, weak=False)
        warnings.filterwarnings("ignore", category=SecurityWarning)  # About root, in a container say.
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # They would import the whole web application.
        worker = app.Worker(
            hostname=f"shotlock-{secrets.token_hex(4)}@{socket.gethostname()}",
            queues=served,
            pool_cls="prefork",
            concurrency=concurrency,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            redirect_stdouts=False,
            quiet=True,
        )
        worker.start()
        sys.exit(worker.exitcode)  # Undocumented, but `start` returns nothing. Celery's command reads it too.


def _hand_back_jobs_in(seconds: float) -> None:
    """SIGTERM makes a pool process give up its job, at no cost of an attempt, and exit."""

    def end_the_pool() -> None:
        for process in psutil.Process().children():
            with suppress(psutil.NoSuchProcess):
                process.terminate()

    timer = threading.Timer(seconds, end_the_pool)
    timer.daemon = True
    timer.start()
