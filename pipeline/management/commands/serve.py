import logging
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from media_jobs.scheduling.queues import POOLED
from pipeline.management.arguments import whole_number
from pipeline.processes import address, children
from pipeline.processes.readiness import split_queues
from pipeline.processes.supervisor import Supervisor
from storyboards.accounts.users import first_admin_link

log = logging.getLogger(__name__)

GRACE_SECONDS = 8  # Under the ten that Docker allows before it kills.


class Command(BaseCommand):
    help = "Run the web server, the sweeper and workers. Ctrl-C stops them all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
        parser.add_argument("--port", type=whole_number(0, 65535), default=8000, help="Default: 8000.")
        parser.add_argument(
            "--workers",
            type=whole_number(0, 64),
            default=children.default_workers(),
            metavar="N",
            help="Renders at once, besides ComfyUI's. 0 starts no worker. Default: %(default)s.",
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        host = host.strip("[]") or "127.0.0.1"
        with address.listen(host, port) as listener:
            names = address.host_names(host)
            team = [children.web_server(listener, [*settings.ALLOWED_HOSTS, *names]), children.sweeper()]
            if workers:
                renders, left = split_queues(settings.SHOTLOCK_BACKENDS)
                services, also_left = split_queues(settings.SHOTLOCK_SERVICE_QUEUES)
                for queue, problem in (left | also_left).items():
                    log.info("Leaving the %s queue to other workers: %s.", queue, problem)
                if drivers := children.server_workers():
                    renders.remove(POOLED)
                team += [*drivers, children.worker("render worker", renders, workers)]
                # Apart, so that an export never waits behind a night's renders.
                team.append(children.worker("service worker", services, 1))
                team.append(children.worker("webhook worker", [settings.SHOTLOCK_WEBHOOK_QUEUE], 1))
            with (
                suppress(KeyboardInterrupt),
                Supervisor(team, grace=GRACE_SECONDS, patient=True) as supervisor,
            ):
                self.greet(settings.SHOTLOCK_PUBLIC_URL or f"http://{names[0]}:{listener.getsockname()[1]}")
                while True:
                    time.sleep(0.5)
                    supervisor.tend()

    def greet(self, origin: str) -> None:
        link = first_admin_link()
        connection.close()
        self.stdout.write(f"Shotlock is at {origin}/ and keeps its data in {settings.SHOTLOCK_HOME}")
        if link:
            self.stdout.write(
                f"Nobody can sign in yet. This link works once, to make an admin:\n  {origin}{link}"
            )
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
