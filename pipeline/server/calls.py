"""The WSGI side of a request: its environment, and the answer that the application gives."""

import io
import sys
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from tornado.httputil import HTTPHeaders, RequestStartLine

Environ = dict[str, Any]
Application = Callable[[Environ, Any], Iterable[bytes]]

BLOCK = 256 * 1024
_LOOPBACK = ("127.0.0.1", "::1")


def environ_of(line: RequestStartLine, headers: HTTPHeaders, *, peer: str, here: tuple[Any, ...]) -> Environ:
    path, _, query = line.path.partition("?")
    if not path.startswith("/"):  # A whole URL, as sent to a proxy.
        path = urlsplit(path).path
    is_secure = peer in _LOOPBACK and headers.get("X-Forwarded-Proto") == "https"
    environ: Environ = {
        "REQUEST_METHOD": line.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(path.encode("latin-1")).decode("latin-1"),
        "QUERY_STRING": query,
        "REMOTE_ADDR": peer,
        "SERVER_NAME": here[0],
        "SERVER_PORT": str(here[1]),
        "SERVER_PROTOCOL": line.version,
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https" if is_secure else "http",
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in headers.items():
        if "_" not in name:  # Or X_Forwarded_For could pass for the proxy's header.
            key = name.upper().replace("-", "_")
            environ[key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"] = value
    return environ


class Answer:
    """Calls the application. That, `read` and `close` can block, so they run on a lane's thread.

    A body of a declared length, such as a file, is read a block at a time. Any other may come from a
    database cursor, which belongs to its thread, so it is read at once.
    """

    def __init__(self, application: Application, environ: Environ) -> None:
        self.headers = HTTPHeaders()
        self.is_closed = False
        self._result = application(environ, self._start)
        self._chunks = iter(() if environ["REQUEST_METHOD"] == "HEAD" else self._result)
        self._left = int(self.headers.get("Content-Length", -1))
        self.first = self.read()

    def _start(self, status: str, headers: Iterable[tuple[str, str]], exc_info: object = None) -> None:
        code, _, self.reason = status.partition(" ")
        self.status = int(code)
        for name, value in headers:
            self.headers.add(name, value.strip())

    def read(self) -> bytes:
        """The next part of the body. With the last, the answer closes itself."""
        parts, size, has_more = [], 0, False
        try:
            for chunk in self._chunks:
                parts.append(chunk)
                size += len(chunk)
                if has_more := BLOCK <= size < self._left:
                    break
            self._left -= size
            return b"".join(parts)
        finally:
            if not has_more:
                self.close()

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            getattr(self._result, "close", lambda: None)()
