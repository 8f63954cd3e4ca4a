"""Accounts and what they may do, for admins."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.accounts.permissions import set_may_start_series
from storyboards.accounts.users import find_user
from storyboards.api.serializers.users import UserSerializer
from storyboards.api.views.admins import AdminView


class UsersView(AdminView):
    @extend_schema(operation_id="users_list", responses=UserSerializer(many=True))
    def get(self, request: Request) -> Response:
        """For admins."""
        return self.show_list(UserSerializer, _users().order_by("username"))


class UserView(AdminView):
    serializer_class = UserSerializer

    def get(self, request: Request, pk: str) -> Response:
        """By username. For admins."""
        return _show(find_user(pk))

    def patch(self, request: Request, pk: str) -> Response:
        """Grant or withdraw the permission to start a series. For admins."""
        user, body = find_user(pk), self.body(UserSerializer, partial=True)
        if "may_start_series" in body:
            set_may_start_series(user=user, allowed=body["may_start_series"])
        return _show(user)


def _users() -> QuerySet[User]:
    return User.objects.annotate(may_start_series=Q(series_restriction__isnull=True))


def _show(user: User) -> Response:
    return Response(UserSerializer(_users().get(pk=user.pk)).data)
