from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def client_address(get_response: Handler) -> Handler:
    """Behind a proxy everyone has its address, so one person's wrong passwords would count against all."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # The proxy wrote the last entry. Any before it are the client's own claim.
        if address := request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip():
            request.META["REMOTE_ADDR"] = address
        return get_response(request)

    return middleware
