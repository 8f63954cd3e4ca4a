"""Gunicorn, on a listening socket that it inherits: `python -m pipeline.processes.web DESCRIPTOR`."""

import sys
from typing import Any

from gunicorn.app.base import BaseApplication

from pipeline import environment as env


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
        }
        for name, value in options.items():
            if name in self.cfg.settings:  # Older versions have no control socket.
                self.cfg.set(name, value)

    def load(self) -> Any:
        from pipeline.wsgi import application

        return application


if __name__ == "__main__":
    WebServer().run()
