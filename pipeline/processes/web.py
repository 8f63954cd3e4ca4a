"""Gunicorn, on a listening socket that it inherits: `python -m pipeline.processes.web DESCRIPTOR`."""

import gc
import sys
from typing import Any

from gunicorn.app.base import BaseApplication

from media_jobs.common.logs import JSONFormatter
from pipeline import environment as env

LINGER_SECONDS = 2


class WebServer(BaseApplication):
    """Unlike the `gunicorn` command, this reads no configuration file from the working directory."""

    def load_config(self) -> None:
        self.load()  # The worker's class needs Django. The processes then share one copy of it too.
        gc.freeze()  # Or each large request would search all of that for garbage, several times.
        options = {
            "bind": f"fd://{sys.argv[1]}",
            "worker_class": "pipeline.server.worker.TornadoWorker",
            "workers": max(1, int(env.number("SHOTLOCK_WEB_PROCESSES", 2))),
            "graceful_timeout": 3,
            "loglevel": "warning",
            "control_socket_disable": True,
            "on_starting": _format_logs,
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


if __name__ == "__main__":
    WebServer().run()
