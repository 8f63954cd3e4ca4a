"""One-time links, for an owner to pass on. Shotlock sends no mail."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.common.errors import NotFound
from storyboards.accounts import access
from storyboards.accounts.invitations import invite, open_invitations, withdraw_invitation
from storyboards.accounts.password_resets import make_reset_token
from storyboards.api.serializers.invitations import InvitationSerializer, LinkSerializer
from storyboards.api.views.base import View, creates
from storyboards.models import Member, Role, Series


class SeriesInvitationsView(View):
    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Those that are still open. For owners."""
        rows = open_invitations().filter(series=self.reach(Series, Role.OWNER))
        return self.show_list(InvitationSerializer, rows.select_related("invited_by").order_by("expires_at"))

    @creates(LinkSerializer, InvitationSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Make a link that lets one person join, within a week. For owners."""
        series_id = self.reach(Series, Role.OWNER)
        _, token = invite(series_id=series_id, role=self.body(InvitationSerializer)["role"], by=self.user)
        return _link(request, "join", token)


class InvitationView(View):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Withdraw it. For owners."""
        missing = NotFound(f"There is no open invitation {pk}.")
        if not (invitation := open_invitations().filter(pk=self.path_id(missing)).first()):
            raise missing
        access.authorize_series(self.user, invitation.series_id, Role.OWNER, missing=missing)
        withdraw_invitation(invitation_id=invitation.pk)
        return Response(status=204)


class PasswordResetView(View):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Make a link that sets the member's password. For admins, and for the owner who invited them."""
        missing = NotFound(f"There is no member {pk}.")
        if not (member := Member.objects.filter(pk=self.path_id(missing)).first()):
            raise missing
        access.authorize_series(self.user, member.series_id, Role.OWNER, missing=missing)
        return _link(request, "reset", make_reset_token(user=member.user, by=self.user))


def _link(request: Request, route: str, token: str) -> Response:
    return Response({"url": request.build_absolute_uri(reverse(route, args=[token]))}, 201)
