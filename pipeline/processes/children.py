"""The processes that `serve` and `board` start."""

import os
import socket
from collections.abc import Iterable, Sequence

from django.conf import settings

from media_jobs.backends import get_backend
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.scheduling.queues import POOLED
from pipeline.processes.supervisor import Child

#: How long a job has to finish at a stop. It is then handed back, before `serve` would kill its worker.
FINISH_SECONDS = 5
QUIET = (f"--grace={FINISH_SECONDS}", "--verbosity=0")


def default_workers() -> int:
    """Sketches use a core each. Any other back end has one GPU, or one bill, behind it."""
    return min(os.cpu_count() or 1, 4) if settings.SHOTLOCK_IMAGE_BACKEND == "sketch" else 1


def worker(name: str, queues: Iterable[str], concurrency: int) -> Child:
    options = [f"--concurrency={concurrency}", *QUIET]
    return Child(name, ["worker", *options, *(f"--queue={queue}" for queue in queues)])


def comfyui_urls() -> list[str]:
    """The servers that this machine is set up to drive, with any logins."""
    backend = get_backend(POOLED) if POOLED in settings.SHOTLOCK_BACKENDS else None
    return backend.urls if isinstance(backend, ComfyUIBackend) and not backend.setup_problem() else []


def server_workers(queue: str = POOLED, options: Sequence[str] = QUIET) -> list[Child]:
    """One for each ComfyUI server. An address may hold a login, so it stays off the command line."""
    return [
        Child(
            f"worker of ComfyUI server {number}",
            ["worker", *options, f"--queue={queue}"],
            env={"SHOTLOCK_COMFYUI_URL": url},
        )
        for number, url in enumerate(comfyui_urls(), 1)
    ]


def sweeper() -> Child:
    return Child("sweeper", ["sweeper", "--verbosity=0"])


def web_server(listener: socket.socket, allowed_hosts: Iterable[str]) -> Child:
    """The parent keeps the socket, so requests wait out a restart instead of being refused."""
    return Child(
        "web server",
        [str(listener.fileno())],
        module="pipeline.processes.web",
        descriptors=[listener.fileno()],
        # glibc would give each thread a heap of its own, and each would keep much of a decoded photograph.
        env={"SHOTLOCK_ALLOWED_HOSTS": ",".join(allowed_hosts), "MALLOC_ARENA_MAX": "1"},
    )
