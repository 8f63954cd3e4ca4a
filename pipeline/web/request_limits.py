"""Refuses a request's body by its size or its charset, before any of it is read.

An API view that takes more than DATA_UPLOAD_MAX_MEMORY_SIZE says so in its `body_limit`. Django's own
check of that setting leaves out uploaded files, which it would spool to disk for anyone.
"""

import codecs
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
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
#: Before it takes in a large body, the server sends the headers alone, with `ASKING` in the environment.
#: If they are admitted, `MOST` is left there: how many bytes it may store.
ASKING, MOST = "shotlock.asking", "shotlock.most"
#: Python's codecs that can give half of a surrogate pair, which nothing after them can store or show.
_ESCAPING_CHARSETS = {"utf-7", "unicode-escape", "raw-unicode-escape", "punycode", "idna"}


class RequestLimits:
    """It must come before the CSRF check, which reads the form."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        try:
            _admit(request, view)
        except (ShotlockError, APIException, OperationalError, InterfaceError) as error:
            return _refusal(request, error)
        return HttpResponse(status=204) if ASKING in request.META else None


def needs_admission(environ: Mapping[str, Any]) -> bool:
    return "HTTP_TRANSFER_ENCODING" in environ or _declared_length(environ) > ANONYMOUS_BYTES


def _declared_length(environ: Mapping[str, Any]) -> int:
    declared = str(environ.get("CONTENT_LENGTH") or "")
    return int(declared[:20]) if declared.isdecimal() else 0


def _admit(request: HttpRequest, view: Callable[..., Any]) -> None:
    if request.encoding and codecs.lookup(request.encoding).name in _ESCAPING_CHARSETS:
        raise Invalid("The request's charset is not supported. Send UTF-8.")
    if not (needs_admission(request.META) or ASKING in request.META):
        return
    limit, envelope = _limit(request, view)
    if "HTTP_TRANSFER_ENCODING" in request.META and ASKING not in request.META:
        # Under a server that passes chunks on, Django would take the body for an empty one.
        raise Invalid("This server can't take a chunked body. Send Content-Length.")
    if _declared_length(request.META) > limit + envelope:
        size = f"{limit / 2**20:g} MB" if limit >= 2**20 else f"{limit / 2**10:g} KB"
        raise errors.TooLarge(f"The request is larger than the limit of {size}.", limit=limit)
    request.META[MOST] = limit + envelope


def _limit(request: HttpRequest, view: Any) -> tuple[int, int]:
    """The limit to state, and the allowance on top of it."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not hasattr(view, "cls"):  # A page.
        if request.user.is_superuser and hasattr(view, "body_limit"):  # An admin's upload.
            return view.body_limit, ENVELOPE_BYTES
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


def _refusal(request: HttpRequest, error: Exception) -> HttpResponse:
    told = errors.handle(error, {})
    assert told is not None
    response = errors.answer(request.path, told.data, told.status_code)
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Token"
    return response
