"""Gives every API failure one shape: {error, code, context}."""

import logging
import sys
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from media_jobs.common.database import Trouble, trouble_of
from media_jobs.common.errors import Conflict, NotFound, ShotlockError
from media_jobs.filestore.files import StorageFailed
from media_jobs.scheduling.enqueue import QueueFull
from media_jobs.spending.budgets import BudgetExceeded
from pipeline.embedded import full_disk
from storyboards.accounts.access import Forbidden
from storyboards.guests.rates import TooFast
from storyboards.refining.refinement import RefinementFailed

log = logging.getLogger(__name__)


class TooLarge(ShotlockError):
    code = "REQUEST_TOO_LARGE"


_STATUSES = {
    BudgetExceeded: 402,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    QueueFull: 429,
    TooFast: 429,
    RefinementFailed: 502,
    StorageFailed: 503,
}


def status_of(error: ShotlockError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def body(message: str, code: str, context: dict[str, Any] | None = None) -> dict[str, Any]:
    return {"error": message, "code": code, "context": context or {}}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler. None means a bug, which Django logs and `server_error` answers."""
    if isinstance(error, ShotlockError):
        return Response(body(error.message, error.code, error.context), status_of(error))
    if trouble := trouble_of(error):
        log.error("A request failed. %s (%s)", trouble, error)
        return Response(trouble_body(trouble), 503)
    if isinstance(error, RequestDataTooBig):
        return Response(body("The request is too large.", "REQUEST_TOO_LARGE"), 413)
    if isinstance(error, SuspiciousOperation):
        return Response(body(str(error), "VALIDATION_ERROR"), 400)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        fields = dict(_messages(error.detail))
        message = " ".join(f"{path}: {' '.join(texts)}".removeprefix(": ") for path, texts in fields.items())
        response.data = body(message, "VALIDATION_ERROR", {"fields": fields})
    else:
        detail = response.data["detail"]
        code = "VALIDATION_ERROR" if isinstance(error, exceptions.ParseError) else detail.code.upper()
        response.data = body(str(detail), code)
    return response


def trouble_body(trouble: Trouble) -> dict[str, Any]:
    if trouble is Trouble.AWAY and full_disk():
        trouble = Trouble.FULL
    code = "DATABASE_BUSY" if trouble in (Trouble.DEADLOCK, Trouble.LOCKED) else "DATABASE_UNAVAILABLE"
    advice = "Try again once there is room." if trouble is Trouble.FULL else "Try again."
    return body(f"{trouble} {advice}", code)


def _messages(detail: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """DRF's nested errors, by dotted path."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, path if key == "non_field_errors" else (*path, key))
    elif isinstance(detail, list) and not all(isinstance(entry, str) for entry in detail):
        yield from _messages(dict(enumerate(detail)), path)
    elif detail:
        yield (
            ".".join(map(str, path)),
            [str(text) for text in detail] if isinstance(detail, list) else [detail],
        )


def _is_api(path: str) -> bool:
    return path.startswith("/api/")


def answer(path: str, told: dict[str, Any], status: int) -> HttpResponse:
    """An error's `body` as JSON for the API, and its message alone for a page."""
    if _is_api(path):
        return JsonResponse(told, status=status)
    return HttpResponse(told["error"], "text/plain; charset=utf-8", status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request.path):
        return JsonResponse(body("There is no such route.", "NOT_FOUND"), status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, which a page or a middleware has let through."""
    if (error := sys.exception()) and (trouble := trouble_of(error)):
        return answer(request.path, trouble_body(trouble), 503)
    if _is_api(request.path):
        return JsonResponse(
            body("Something went wrong. The server's log has the details.", "INTERNAL_ERROR"), status=500
        )
    return defaults.server_error(request)
