"""Puts what a request changes down to its user, for the API, the pages and admin alike."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from media_jobs.events.actors import acting_as

View = Callable[[HttpRequest], HttpResponse]


def name_the_actor(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Read late, since the API checks a token only once its view has started.
        with acting_as(lambda: request.user.get_username()):
            return get_response(request)

    return middleware
