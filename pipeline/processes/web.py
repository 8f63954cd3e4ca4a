"""Gunicorn, on a listening socket that it inherits: `python -m pipeline.processes.web DESCRIPTOR`."""

import socket
import sys
import time
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.http.errors import ParseException

from media_jobs.common.logs import JSONFormatter
from pipeline import environment as env

LINGER_SECONDS = 2


class WebServer(BaseApplication):
    """Unlike the `gunicorn` command, this reads no configuration file from the working directory."""

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{sys.argv[1]}",
            "worker_class": "gthread",
            "workers": max(1, int(env.number("SHOTLOCK_WEB_PROCESSES", 2))),
            "threads": 8,
            "graceful_timeout": 3,
            "loglevel": "warning",
            "control_socket_disable": True,
            "on_starting": _format_logs,
            "post_request": _linger,
        }
        for name, value in options.items():
            if name in self.cfg.settings:  # Older versions have no control socket.
                self.cfg.set(name, value)

    def load(self) -> Any:
        from pipeline.wsgi import application

        return application


def _format_logs(server: Any) -> None:
    if env.text("SHOTLOCK_LOG_FORMAT").lower() == "json":
        for handler in server.log.error_log.handlers:
            handler.setFormatter(JSONFormatter())


def _linger(worker: Any, request: Any, environ: dict[str, Any], response: Any) -> None:
    """After a refusal, discard the rest of the body for a moment.

    Many clients read no answer until they have sent it all, and would report only a broken connection.
    """
    if (getattr(response, "status_code", None) or 0) < 400:
        return
    client = environ["gunicorn.socket"]
    deadline, timeout = time.monotonic() + LINGER_SECONDS, client.gettimeout()
    with suppress(OSError, ParseException):
        while (left := deadline - time.monotonic()) > 0:
            client.settimeout(left)
            if not request.body.read(64 * 1024):
                client.settimeout(timeout)
                return
    with suppress(OSError):
        client.shutdown(socket.SHUT_RDWR)  # What is left of the body must not pass for another request.


if __name__ == "__main__":
    WebServer().run()
