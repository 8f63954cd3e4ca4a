"""Refuses a request's body by its size or its charset, before any of it is read.

An API view that takes more than DATA_UPLOAD_MAX_MEMORY_SIZE says so in its `body_limit`. Django's own
check of that setting leaves out uploaded files, which it would spool to disk for anyone.
"""

import codecs
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from gunicorn.http.errors import ParseException
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import APIException, NotAuthenticated
from rest_framework.request import Request

from media_jobs.common.errors import Invalid, ShotlockError
from pipeline.web import errors
from pipeline.web.proxy import Handler

#: Enough for a sign-in form.
ANONYMOUS_BYTES = 64 * 1024
#: For what a form holds besides its file.
ENVELOPE_BYTES = 1024 * 1024
_BLOCK = 64 * 1024
#: Python's codecs that can give half of a surrogate pair, which nothing after them can store or show.
_ESCAPING_CHARSETS = {"utf-7", "unicode-escape", "raw-unicode-escape", "punycode", "idna"}


class RequestLimits:
    """It must come before the CSRF check, which reads the form."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with ExitStack() as request.META["shotlock.cleanup"]:
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        try:
            _admit(request, view)
        except (ShotlockError, APIException, OperationalError, InterfaceError) as error:
            return _refusal(request, error)
        return None


def _admit(request: HttpRequest, view: Callable[..., Any]) -> None:
    if request.encoding and codecs.lookup(request.encoding).name in _ESCAPING_CHARSETS:
        raise Invalid("The request's charset is not supported. Send UTF-8.")
    declared = str(request.META.get("CONTENT_LENGTH") or "")
    length = int(declared) if declared.isdecimal() else 0
    chunked = not declared and "HTTP_TRANSFER_ENCODING" in request.META
    if length <= ANONYMOUS_BYTES and not chunked:
        return
    limit, envelope = _limit(request, view)
    if chunked:
        length = _gather(request, most=limit + envelope)
    if length > limit + envelope:
        size = f"{limit / 2**20:g} MB" if limit >= 2**20 else f"{limit / 2**10:g} KB"
        raise errors.TooLarge(f"The request is larger than the limit of {size}.", limit=limit)


def _limit(request: HttpRequest, view: Any) -> tuple[int, int]:
    """The limit to state, and the allowance on top of it."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not hasattr(view, "cls"):  # A page.
        return usual if request.user.is_authenticated else ANONYMOUS_BYTES, 0
    if anonymous := getattr(view.cls, "anonymous_limit", None):  # A guest's route.
        return anonymous, 0
    if not (request.user.is_authenticated or _has_token(request)):
        raise NotAuthenticated
    if own := view.initkwargs.get("body_limit") or getattr(view.cls, "body_limit", None):
        return own, ENVELOPE_BYTES if request.content_type == "multipart/form-data" else 0
    return usual, 0


def _has_token(request: HttpRequest) -> bool:
    return Request(request, authenticators=[TokenAuthentication()]).user.is_authenticated


def _gather(request: HttpRequest, *, most: int) -> int:
    """Give a chunked body a length, or Django would take it for an empty one. Stops once past `most`."""
    if not request.META.get("wsgi.input_terminated"):
        raise Invalid("This server can't take a chunked body. Send Content-Length.")
    spool = request.META["shotlock.cleanup"].enter_context(SpooledTemporaryFile(ENVELOPE_BYTES))  # noqa: SIM115
    while spool.tell() <= most and (block := _next_block(request)):
        spool.write(block)
    length: int = spool.tell()
    spool.seek(0)
    request._stream, request.META["CONTENT_LENGTH"] = spool, str(length)
    return length


def _next_block(request: HttpRequest) -> bytes:
    try:
        return bytes(request.META["wsgi.input"].read(_BLOCK))
    except (OSError, ParseException) as error:
        raise Invalid("The request's body is cut short, or its chunks are malformed.") from error


def _refusal(request: HttpRequest, error: Exception) -> HttpResponse:
    answer = errors.handle(error, {})
    assert answer is not None
    if not request.path.startswith("/api/"):
        return HttpResponse(answer.data["error"], "text/plain; charset=utf-8", answer.status_code)
    challenge = {"WWW-Authenticate": "Token"} if answer.status_code == 401 else {}
    return JsonResponse(answer.data, status=answer.status_code, headers=challenge)
