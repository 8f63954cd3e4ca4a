"""Making and withdrawing guest links. What a guest reaches is in `api.guests`."""

from django.views.decorators.debug import sensitive_variables
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.accounts import access
from storyboards.api.serializers.links import (
    GuestLinkSerializer,
    MadeGuestLinkSerializer,
    NewGuestLinkSerializer,
)
from storyboards.api.views.base import View, creates
from storyboards.api.views.versions import OfVersion
from storyboards.guests.links import all_links, create_link, find_link, no_link, withdraw_link
from storyboards.models import GuestLink


class VersionLinksView(OfVersion):
    @extend_schema(responses=GuestLinkSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Newest first, with those that no longer work."""
        return self.show_list(
            GuestLinkSerializer, all_links().filter(version=self.reach_version()).order_by("-created_at")
        )

    @creates(MadeGuestLinkSerializer, NewGuestLinkSerializer)
    @sensitive_variables()
    def post(self, request: Request, pk: str) -> Response:
        """Make a link that opens this version to people with no account."""
        version = self.reach_version()
        terms = {
            name: value for name, value in self.body(NewGuestLinkSerializer).items() if value is not None
        }
        link, address = create_link(version_id=version.pk, **terms)
        answer = MadeGuestLinkSerializer(link, context={"url": request.build_absolute_uri(address)})
        return Response(answer.data, 201, headers={"Cache-Control": "no-store"})


class LinkView(View):
    @extend_schema(responses=GuestLinkSerializer)
    def get(self, request: Request, pk: str) -> Response:
        return Response(GuestLinkSerializer(self._link()).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Withdraw it at once, even from guests who have it open. What they said stays."""
        withdraw_link(link_id=self._link().pk)
        return Response(status=204)

    def _link(self) -> GuestLink:
        missing = no_link(self.kwargs["pk"])
        link = find_link(self.path_id(missing))
        access.authorize_series(self.user, link.version.issue.series_id, self.role_needed, missing=missing)
        return link
