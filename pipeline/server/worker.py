"""A Gunicorn worker that speaks HTTP through Tornado.

Gunicorn's own threaded worker gives each client a thread for as long as it dawdles. Waitress doesn't, but
stores a whole body, a stranger's too, before Django can refuse it.
"""

import asyncio
import os
import sys
from typing import Any

from django.conf import settings
from gunicorn.workers.base import Worker
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerConnectionDelegate

from pipeline.server.calls import Application
from pipeline.server.exchange import Exchange
from pipeline.server.lanes import Lanes

TICK_SECONDS = 0.2


class Gateway(HTTPServerConnectionDelegate):
    def __init__(self, application: Application) -> None:
        self.application = application
        self.lanes = Lanes()
        self.under_way: set[asyncio.Task[None]] = set()

    def start_request(self, server_conn: object, request_conn: Any) -> Exchange:
        return Exchange(request_conn, self.application, self.lanes, self.under_way)


def http_server(gateway: Gateway) -> HTTPServer:
    return HTTPServer(
        gateway,
        idle_connection_timeout=settings.SHOTLOCK_CLIENT_TIMEOUT_SECONDS,  # It covers the headers too.
        max_body_size=sys.maxsize,  # Each route has its own limit, and its own refusal.
        max_buffer_size=4 * 2**20,
    )


class TornadoWorker(Worker):
    def run(self) -> None:
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        gateway = Gateway(self.wsgi)
        server = http_server(gateway)
        for listener in self.sockets:
            listener.setblocking(False)
            server.add_socket(listener)
        while self.alive and os.getppid() == self.ppid:
            self.notify()
            await asyncio.sleep(TICK_SECONDS)
        server.stop()
        if gateway.under_way:
            await asyncio.wait(gateway.under_way, timeout=self.cfg.graceful_timeout)
