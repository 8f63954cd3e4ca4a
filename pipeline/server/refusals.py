"""WSGI applications for the requests that can't be given to Django."""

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
    answer = errors.answer(environ["PATH_INFO"], told, 503)
    start_response("503 Service Unavailable", [*answer.items(), ("Content-Length", str(len(answer.content)))])
    return [answer.content]
