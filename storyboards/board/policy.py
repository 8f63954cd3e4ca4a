"""The Content-Security-Policy of the board's pages: nothing inline, and nothing from elsewhere."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

PageView = Callable[..., HttpResponseBase]


def guarded(view: PageView, *, blobs: bool = False) -> PageView:
    """With `blobs`, the page may play a video that its own script has fetched."""

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        response["Content-Security-Policy"] = f"{POLICY}; media-src 'self' blob:" if blobs else POLICY
        add_never_cache_headers(response)
        return response

    return page
