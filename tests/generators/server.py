import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit

from PIL import Image


def png(width=64, height=64, color="teal"):
    file = BytesIO()
    Image.new("RGB", (width, height), color).save(file, "PNG")
    return file.getvalue()


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes
    connection: object
    at: float

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        """The parts of a multipart body, by name."""
        return dict(self._parts())

    def files(self, name):
        return [part.get_payload(decode=True) for key, part in self._parts() if key == name]

    def _parts(self):
        whole = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + self.body)
        parts = whole.get_payload() if whole.is_multipart() else []
        return [(part.get_param("name", header="Content-Disposition"), part) for part in parts]


class StandIn:
    """Subclasses `answer` with (status, body) or (status, body, headers), or with None to hang up."""

    #: How soon it notices a `stop`.
    poll_seconds = 0.01

    def __init__(self):
        self.requests = []
        self.port = 0
        self._http = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *details):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """After a `stop`, it comes back on the same port."""
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.stand_in = self
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(self.poll_seconds,), daemon=True).start()

    def stop(self):
        if http := self._http:
            self._http = None
            http.shutdown()
            http.server_close()

    def sent(self, method, path):
        return [request for request in self.requests if (request.method, request.path) == (method, path)]


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(
            self.command, address.path, query, self.headers, body, self.connection, time.monotonic()
        )
        self.server.stand_in.requests.append(request)
        with suppress(ConnectionError):
            if answer := self.server.stand_in.answer(request):
                self.reply(*answer)

    do_GET = do_POST = serve

    def reply(self, status, body, headers=()):
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass
