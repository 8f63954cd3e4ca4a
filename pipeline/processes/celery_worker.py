"""Runs a Celery worker in this process."""

import os
import secrets
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

import psutil
from celery import signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from django.conf import settings
from django.db import connection

from media_jobs.backends import get_backend
from media_jobs.backends.base import BackendError
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.comfyui.client import Client
from media_jobs.pool import driving, policy
from media_jobs.pool.joining import join
from media_jobs.pool.steward import Steward
from media_jobs.scheduling.queues import POOLED, server_queue
from pipeline.celery import app


def drive_server(*, name: str, queue: str, grace: int | None, announce: Callable[[str], None]) -> NoReturn:
    """Be the worker of the one ComfyUI server in the settings. `queue` is the pool's, or a board's own."""
    backend = get_backend(POOLED)
    assert isinstance(backend, ComfyUIBackend)
    server = join(backend.endpoint.url, name)
    connection.close()
    driving.current = driving.Driven(server.pk, server.name, backend, shared=queue == POOLED)
    with suppress(BackendError):  # A process's first call is slow. Made before the fork, it is made once.
        Client(backend.endpoint, timeout=1).require_version()
    steward = Steward(driving.current)
    signals.worker_ready.connect(lambda **details: steward.start(), weak=False)
    signals.worker_shutting_down.connect(lambda **details: setattr(steward, "leaving", True), weak=False)
    queues = [server_queue(server.pk, queue), *([POOLED] if queue == POOLED else [])]
    # One more process than prompts, for a single request that goes ahead of the waiting one.
    run_worker(queues, policy.DEPTH + 1, grace=grace, ready=lambda: announce(f"{POOLED} on {server.name}"))


def use_comfyui_at(url: str) -> None:
    """For this process, in place of SHOTLOCK_COMFYUI_URL."""
    settings.SHOTLOCK_BACKENDS[POOLED]["OPTIONS"]["url"] = url
    get_backend.cache_clear()


def run_worker(
    queues: Sequence[str], concurrency: int, *, grace: int | None, ready: Callable[[], None]
) -> NoReturn:
    on_hangup = signal.getsignal(signal.SIGHUP)

    def on_ready(sender: Any, **details: Any) -> None:
        signal.signal(signal.SIGHUP, on_hangup)  # Celery would re-execute us, without our servers.
        # About late acks, which we don't use. Celery overrides a filter that is set any earlier.
        warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
        # From the event loop, which by then listens for revocations too.
        sender.timer.call_after(0.05, ready)

    signals.worker_ready.connect(on_ready, weak=False)
    if grace:
        signals.worker_shutting_down.connect(lambda **details: _hand_back_jobs_in(grace), weak=False)
    # Django has set up logging. Any receiver here keeps Celery from doing it again.
    signals.setup_logging.connect(lambda **details: None, weak=False)
    warnings.filterwarnings("ignore", category=SecurityWarning)  # About root, in a container say.
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They would import the whole web application.
    worker = app.Worker(
        hostname=f"shotlock-{secrets.token_hex(4)}@{socket.gethostname()}",
        queues=list(queues),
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
