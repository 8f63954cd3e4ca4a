"""Presets belong to the installation. Members of any series read them, and admins write them."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.models import Preset
from storyboards.accounts.access import Forbidden
from storyboards.api.parsers import JSONParser
from storyboards.api.serializers.presets import PresetSerializer
from storyboards.api.views.base import View, creates
from storyboards.models import Member, Role
from storyboards.rendering.preset_editing import (
    create_preset,
    delete_preset,
    edit_preset,
    find_preset,
    no_preset,
)


class PresetViewSet(ViewSetMixin, View):
    serializer_class = PresetSerializer
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(responses=PresetSerializer(many=True))
    def list(self, request: Request) -> Response:
        """By name."""
        presets: Any = Preset.objects.live() if self._roles else Preset.objects.none()
        return self.get_paginated_response(self._data(self.paginate_queryset(presets), many=True))

    @creates(PresetSerializer)
    def create(self, request: Request) -> Response:
        """For admins."""
        self._require_admin()
        return Response(self._data(create_preset(**self.body(PresetSerializer))), 201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self._data(self._preset()))

    def partial_update(self, request: Request, pk: str) -> Response:
        """For admins. Null clears a field. Jobs that are already queued stay as they are."""
        preset = self._preset()
        self._require_admin()
        changes = self.body(PresetSerializer, partial=True)
        return Response(self._data(edit_preset(preset_id=preset.pk, changes=changes)))

    def destroy(self, request: Request, pk: str) -> Response:
        """For admins. Series that had chosen it go back to their back end."""
        preset = self._preset()
        self._require_admin()
        delete_preset(preset_id=preset.pk)
        return Response(status=204)

    @cached_property
    def _roles(self) -> set[str]:
        """Those that the user has in any series."""
        if self.user.is_superuser:
            return {Role.OWNER}
        return set(Member.objects.filter(user=self.user).values_list("role", flat=True))

    def _preset(self) -> Preset:
        missing = no_preset(self.kwargs["pk"])
        if not self._roles:
            raise missing
        return find_preset(self.path_id(missing))

    def _require_admin(self) -> None:
        if not self.user.is_superuser:
            raise Forbidden("Only an admin may change presets.")

    def _data(self, presets: Any, *, many: bool = False) -> Any:
        context = {"sees_prices": bool(self._roles - {Role.VIEWER})}
        return PresetSerializer(presets, many=many, context=context).data
