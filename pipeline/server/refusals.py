"""WSGI applications for the requests that can't be given to Django."""

import json
from typing import Any

from media_jobs.common.database import Trouble
from media_jobs.filestore.files import StorageFailed
from pipeline.server.calls import Environ
from pipeline.web import errors


def busy(environ: Environ, start_response: Any) -> list[bytes]:
    return _unavailable(environ, start_response, errors.trouble_body(Trouble.LOCKED))


def no_room(environ: Environ, start_response: Any) -> list[bytes]:
    message = "The server could not store the request. Its temporary folder may be full."
    return _unavailable(environ, start_response, errors.body(message, StorageFailed.code))


def _unavailable(environ: Environ, start_response: Any, told: dict[str, Any]) -> list[bytes]:
    is_api = environ["PATH_INFO"].startswith("/api/")
    content = (json.dumps(told) if is_api else told["error"]).encode()
    content_type = "application/json" if is_api else "text/plain; charset=utf-8"
    headers = [("Content-Type", content_type), ("Content-Length", str(len(content)))]
    start_response("503 Service Unavailable", headers)
    return [content]
