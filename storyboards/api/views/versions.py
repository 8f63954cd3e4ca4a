"""An issue's named versions, and what differs between them."""

from uuid import UUID

import msgspec
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from storyboards.accounts import access
from storyboards.api.serializers.versions import (
    ComparedWithSerializer,
    ComparisonSerializer,
    VersionContentSerializer,
    VersionSerializer,
    VersionSoundsSerializer,
)
from storyboards.api.views.base import View, creates
from storyboards.models import Issue, Role, Version
from storyboards.records.lookups import find
from storyboards.review.comparison import compare_version
from storyboards.review.sounds import describe_sound, sounds_of
from storyboards.review.versions import (
    content_of,
    create_version,
    delete_version,
    find_version,
    no_version,
    versions_of,
)


class IssueVersionsView(View):
    serializer_class = VersionSerializer

    @extend_schema(responses=VersionSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Its versions, newest first."""
        return self.show_list(VersionSerializer, versions_of(find(Issue, self.reach(Issue)).pk))

    @creates(VersionSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Freeze the issue under a name. Repeating that, with nothing changed, gives the same version."""
        version = create_version(issue_id=self.reach(Issue), name=self.body(VersionSerializer)["name"])
        return Response(VersionSerializer(version).data, 201)


class OfVersion(View):
    """For the routes under versions/{id}/."""

    def reach_version(self, role: Role | None = None, version_id: UUID | None = None) -> Version:
        """The version in the path, or the one given, if the user may do this to it."""
        version_id = version_id or self.path_id(no_version(self.kwargs["pk"]))
        series_id = find_version(version_id, deleted_too=True).issue.series_id
        access.authorize_series(
            self.user, series_id, role or self.role_needed, missing=no_version(version_id)
        )
        return find_version(version_id)


class VersionViewSet(ViewSetMixin, OfVersion):
    serializer_class = VersionSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(VersionSerializer(self.reach_version()).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """For an owner, and for good. Its guest links stop working, and a purge may remove its takes."""
        delete_version(version_id=self.reach_version(Role.OWNER).pk)
        return Response(status=204)

    @extend_schema(responses=VersionContentSerializer)
    @action(["get"], detail=True)
    def content(self, request: Request, pk: str) -> Response:
        """The order, text, timing and takes that it froze."""
        return Response(msgspec.to_builtins(content_of(self.reach_version())))

    @extend_schema(responses=VersionSoundsSerializer)
    @action(["get"], detail=True)
    def sounds(self, request: Request, pk: str) -> Response:
        """When each of its readings and tracks is heard."""
        content = content_of(self.reach_version())
        heard = [
            describe_sound(sound, content.rate, reverse("api:take-file", args=[sound.take.id]))
            for sound in sounds_of(content)
            if sound.gain
        ]
        return Response({"sounds": heard})

    @extend_schema(parameters=[ComparedWithSerializer], responses=ComparisonSerializer)
    @action(["get"], detail=True)
    def diff(self, request: Request, pk: str) -> Response:
        """What has changed since, in another version or on the board."""
        version, to = self.reach_version(), self.query(ComparedWithSerializer).get("to")
        comparison = compare_version(version, self.reach_version(version_id=to) if to else None)
        return Response(msgspec.to_builtins(comparison))
