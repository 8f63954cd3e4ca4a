from typing import Any
from uuid import UUID

from django.urls import reverse
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from storyboards import limits
from storyboards.api.downloads import AnyAccept
from storyboards.api.parsers import JSONParser
from storyboards.guests import rates
from storyboards.guests.visits import Visit, resume

#: Django's error reports blank out a cookie with "pass" in its name.
COOKIE = "guest_pass"


class LinkView(APIView):
    """Anyone may ask. A member who is signed in is a guest here like any other."""

    authentication_classes = ()
    permission_classes = ()
    parser_classes = [JSONParser]
    content_negotiation_class = AnyAccept
    #: The most bytes that a request may carry, with no account.
    anonymous_limit = limits.GUEST_REQUEST_BYTES

    @property
    def link_id(self) -> UUID:
        link_id: UUID = self.kwargs["link"]
        return link_id

    @property
    def address(self) -> str:
        return str(self.request.META.get("REMOTE_ADDR", ""))

    @property
    def cookie_path(self) -> str:
        """So a browser keeps a pass for each link, and sends it nowhere else."""
        return reverse("guest:door", args=[self.link_id])

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.admit(request)

    def admit(self, request: Request) -> None:
        SessionAuthentication().enforce_csrf(request)

    def body(self, serializer: type[Serializer[Any]]) -> dict[str, Any]:
        reader = serializer(data=self.request.data)
        reader.is_valid(raise_exception=True)
        return dict(reader.validated_data)

    def get_authenticate_header(self, request: Request) -> str:
        return "Guest"

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, rates.TooFast):
            response["Retry-After"] = str(exc.context["retry_after"])
        return response

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response.setdefault("Cache-Control", "private, no-store")
        response["Cross-Origin-Resource-Policy"] = "same-origin"
        return super().finalize_response(request, response, *args, **kwargs)


class GuestView(LinkView):
    """For someone who has entered, while the link works."""

    rate = rates.READS
    visit: Visit

    def admit(self, request: Request) -> None:
        if not (visit := resume(self.link_id, request.COOKIES.get(COOKIE, ""))):
            raise NotAuthenticated("Open the link that you were sent, and give your name.")
        super().admit(request)
        rates.count_request(self.rate, link_id=self.link_id, address=self.address)
        self.visit = visit
