"""Step progress, from ComfyUI's WebSocket.

The socket is a courtesy: a proxy may not pass it on, and it misses whatever happened before it opened.
The outcome always comes from polling.
"""

import json
import logging
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from media_jobs.backends.base import Control
from media_jobs.backends.comfyui.workflow import Graph
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.transport import CHECK_SECONDS, tls_context

OPEN_SECONDS = 1
#: Large enough for the preview pictures that share the socket.
MESSAGE_BYTES = 32 * 1024 * 1024
#: What is left after the last step stands for decoding and saving.
SAMPLING_SHARE = 0.95

# At debug level the library would log the Authorization header.
SILENT = logging.Logger(__name__, logging.CRITICAL)


class ProgressFeed(ExitStack):
    def __init__(
        self, endpoint: Endpoint, control: Control, graph: Graph, on_start: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._on_start = on_start
        self._started_at: float | None = None
        #: When the first sampler reported each of its steps.
        self._steps: dict[int, float] = {}
        self._endpoint, self._control = endpoint, control
        self._samplers = {node_id for node_id, node in graph.items() if "latent_image" in node["inputs"]}
        self._done: dict[str, float] = {}
        self._reported = 0.0
        self._socket: ClientConnection | None = None

    def __enter__(self) -> Self:
        parts = urlsplit(self._endpoint.url)
        secure = parts.scheme == "https"
        with suppress(OSError, ValueError, WebSocketException):
            # On a socket of our own, the library can follow no redirect.
            address = (parts.hostname, parts.port or (443 if secure else 80))
            sock = self.enter_context(socket.create_connection(address, OPEN_SECONDS))
            sock.settimeout(None)
            connection = connect(
                f"ws{self._endpoint.url.removeprefix('http')}/ws?clientId={self._control.job_id}",
                sock=sock,
                ssl=tls_context() if secure else None,
                additional_headers=self._endpoint.headers,
                open_timeout=OPEN_SECONDS,
                close_timeout=CHECK_SECONDS,
                ping_interval=None,
                max_size=MESSAGE_BYTES,
                logger=SILENT,
            )
            self._socket = self.enter_context(connection)
        return self

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    def wait(self, seconds: float) -> None:
        """Pass on progress for that long, or until the server says that the prompt has ended."""
        deadline = time.monotonic() + seconds
        while self._socket and time.monotonic() < deadline:
            self._control.check()
            try:
                message = self._socket.recv(CHECK_SECONDS)
                event = json.loads(message) if isinstance(message, str) else None
            except (TimeoutError, ValueError):
                continue
            except (OSError, WebSocketException):
                self._socket = None
                break
            match event:
                case {"type": "progress", "data": {"value": int(step), "max": int(steps)} as data} if (
                    steps > 0
                ):
                    self._report(str(data.get("node")), min(step / steps, 1))
                    if len(self._done) == 1:
                        self._steps.setdefault(step, time.monotonic())
                case {"type": "execution_start"}:
                    self._started_at = time.monotonic()
                    self._on_start()
                case {"type": "executing", "data": {"node": None}}:
                    return
        self._control.sleep(max(deadline - time.monotonic(), 0))

    @property
    def before_sampling(self) -> float | None:
        """How long the prompt ran before its first step began. A model reaches the GPU only just before."""
        if self._started_at is None or len(self._steps) < 2:
            return None
        first, last = min(self._steps), max(self._steps)
        step = (self._steps[last] - self._steps[first]) / (last - first)
        return max(self._steps[first] - first * step - self._started_at, 0)

    def _report(self, node_id: str, fraction: float) -> None:
        """Samplers count equally. Other nodes count only in a workflow that has none."""
        self._done[node_id] = fraction
        counted = self._samplers or {node_id}
        total = SAMPLING_SHARE * sum(self._done.get(node, 0) for node in counted) / len(counted)
        if total > self._reported:
            self._reported = total
            self._control.progress(total)
