import time
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from media_jobs.common.errors import Invalid
from media_jobs.scheduling.queues import POOLED, PRIVATE, worker_queues
from pipeline.management.arguments import whole_number
from pipeline.processes import children
from pipeline.processes.celery_worker import drive_server, run_worker, use_comfyui_at
from pipeline.processes.readiness import split_queues
from pipeline.processes.supervisor import Child, Supervisor

#: With no --grace, running jobs may take as long as they like.
FOREVER = 365 * 86_400


class Command(BaseCommand):
    help = "Run a Celery worker in the foreground. Ctrl-C or SIGTERM lets running jobs finish first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=whole_number(1, 64),
            default=1,
            metavar="N",
            help="Jobs at once, besides those on ComfyUI servers. Default: 1.",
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
        parser.add_argument(
            "--comfyui",
            metavar="URL",
            help="Drive this ComfyUI server, which only this machine need reach, and no other queue "
            "unless --queue names one. Default: those in SHOTLOCK_COMFYUI_URL.",
        )
        parser.add_argument(
            "--name", default="", help="What to call that server. Default: server-1, and so on."
        )

    def handle(
        self, *, concurrency: int, queues: list[str] | None, grace: int | None, verbosity: int, **options: Any
    ) -> None:
        name = options.get("name", "")
        if (url := options.get("comfyui")) is not None:
            use_comfyui_at(url)
            queues = list(dict.fromkeys([POOLED, *(queues or ())]))
        shared = [queue for queue in queues or () if not queue.startswith(PRIVATE)]
        if unknown := [queue for queue in shared if queue not in worker_queues()]:
            raise Invalid(
                f"There is no queue named {unknown[0]!r}. The queues are {', '.join(worker_queues())}."
            )
        served, left = split_queues(queues or worker_queues())
        for queue, problem in left.items() if verbosity or queues else ():
            self.stderr.write(f"Leaving the {queue} queue to other workers: {problem}.", str)

        def announce(work: str) -> None:
            if verbosity:
                self.stderr.write(f"Worker ready for {work}.", str)

        pooled = next((queue for queue in served if queue.rpartition(".")[2] == POOLED), POOLED)
        urls = children.comfyui_urls() if pooled in served else []
        if name and len(urls) != 1:
            raise Invalid("--name is for one ComfyUI server. Give its address with --comfyui.")
        if not urls:
            run_worker(served, concurrency, grace=grace, ready=lambda: announce(", ".join(served)))
        if len(urls) == len(served) == 1:
            drive_server(name=name, queue=pooled, grace=grace, announce=announce)
        # Each server gets a worker of its own, so that no other work takes the place of its next prompt.
        passed = [f"--verbosity={verbosity}", *([f"--grace={grace}"] if grace else [])]
        team = children.server_workers(pooled, [*passed, *([f"--name={name}"] if name else [])])
        if others := [f"--queue={queue}" for queue in served if queue != pooled]:
            team.append(Child("worker", ["worker", *passed, f"--concurrency={concurrency}", *others]))
        _supervise(team, grace)


def _supervise(team: list[Child], grace: int | None) -> None:
    connection.close()
    with suppress(KeyboardInterrupt), Supervisor(team, grace=grace + 3 if grace else FOREVER) as supervisor:
        while True:
            time.sleep(0.5)
            supervisor.tend()
