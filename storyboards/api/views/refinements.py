"""Asking a language model to rewrite a description, and deciding about its text."""

from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from storyboards.accounts import access
from storyboards.api.pagination import NewestFirst
from storyboards.api.serializers.refinements import (
    AcceptSerializer,
    RefinementFilterSerializer,
    RefinementSerializer,
    RefineSerializer,
)
from storyboards.api.views.base import RecordViewSet, View, lists, queues
from storyboards.models import Refinement
from storyboards.records.lookups import find
from storyboards.refining.refinement import request_refinement
from storyboards.refining.suggestions import (
    accept_refinement,
    dismiss_refinement,
    find_refinement,
    revert_refinement,
)


class RefinableViewSet(RecordViewSet):
    model: ClassVar[Any]

    @queues(RefineSerializer)
    @action(["post"], detail=True)
    def refine(self, request: Request, pk: str) -> Response:
        """Have a language model rewrite the description. If it is edited meanwhile, the edit stays."""
        target_id, body = self.reach(self.model), self.body(RefineSerializer)
        return self.accepted(
            request_refinement(self.model, target_id, idempotency_key=self.idempotency_key, **body)
        )

    @extend_schema(responses=RefinementSerializer(many=True))
    @action(["get"], detail=True, pagination_class=NewestFirst)
    def refinements(self, request: Request, pk: str) -> Response:
        """Its rewrites, newest first."""
        target = find(self.model, self.reach(self.model))
        rows = Refinement.objects.filter(slot=target.refinement_id).select_related("slot")
        return self.show_list(RefinementSerializer, rows)


class RefinementViewSet(ViewSetMixin, View):
    serializer_class = RefinementSerializer
    pagination_class = NewestFirst

    @lists(RefinementSerializer, RefinementFilterSerializer)
    def list(self, request: Request) -> Response:
        """Newest first, leaving out those of deleted targets."""
        rows = Refinement.objects.filter(slot__closed_at=None, **self.query(RefinementFilterSerializer))
        visible = access.visible(self.user, rows.select_related("slot"), "slot__series_key")
        return self.show_list(RefinementSerializer, visible)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(RefinementSerializer(self._refinement()).data)

    @extend_schema(request=AcceptSerializer)
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Make its text the description."""
        refinement = accept_refinement(refinement_id=self._refinement().pk, **self.body(AcceptSerializer))
        return Response(RefinementSerializer(refinement).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def dismiss(self, request: Request, pk: str) -> Response:
        """Decline a suggestion. It can still be accepted later."""
        return Response(RefinementSerializer(dismiss_refinement(refinement_id=self._refinement().pk)).data)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def revert(self, request: Request, pk: str) -> Response:
        """Restore the text that it replaced. It is 409 if the description has changed since."""
        return Response(RefinementSerializer(revert_refinement(refinement_id=self._refinement().pk)).data)

    def _refinement(self) -> Refinement:
        missing = NotFound(f"There is no refinement {self.kwargs['pk']}.")
        refinement = find_refinement(self.path_id(missing))
        access.authorize_series(self.user, refinement.slot.series_key, self.role_needed, missing=missing)
        return refinement
