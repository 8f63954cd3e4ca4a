"""Approving takes and sending them back, singly or for a scene."""

from typing import Any, ClassVar
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.pagination import NewestFirst
from storyboards.api.serializers.outdating import SlotReviewSerializer
from storyboards.api.serializers.reviews import ReviewSerializer, SceneVerdictSerializer, VerdictSerializer
from storyboards.api.views.base import View
from storyboards.api.views.takes import reach_slot, reach_take
from storyboards.models import Scene, Verdict
from storyboards.review.approvals import Shown, give_verdict, shown_in_scene, withdraw_reviews
from storyboards.review.outdating import outdated_by


class VerdictView(View):
    serializer_class = ReviewSerializer
    verdict: ClassVar[Verdict] = Verdict.APPROVED


class TakeVerdictView(VerdictView):
    @extend_schema(request=VerdictSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """The verdict covers this take, with its target's text and length."""
        shown = _shown(reach_take(self).pk, **self.body(VerdictSerializer))
        [review] = give_verdict(verdict=self.verdict, on=[shown])
        return Response(ReviewSerializer(review).data)


class SceneVerdictView(VerdictView):
    @extend_schema(request=SceneVerdictSerializer, responses=ReviewSerializer(many=True))
    def post(self, request: Request, pk: str) -> Response:
        """One verdict on each of the scene's pictures, or on none."""
        scene_id = self.reach(Scene)
        takes = self.body(SceneVerdictSerializer).get("takes")
        named = None if takes is None else [_shown(**each) for each in takes]
        reviews = give_verdict(verdict=self.verdict, on=shown_in_scene(scene_id, named))
        return self.show_list(ReviewSerializer, reviews)


class SlotReviewsView(View):
    serializer_class = SlotReviewSerializer
    pagination_class = NewestFirst

    @extend_schema(responses=SlotReviewSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Every verdict on the slot's takes, newest first."""
        slot = reach_slot(self)
        page: Any = self.paginate_queryset(slot.reviews.all())
        shown = SlotReviewSerializer(page, many=True, context={"outdated_by": outdated_by(slot)})
        return self.get_paginated_response(shown.data)

    def delete(self, request: Request, pk: str) -> Response:
        """Put the slot back to unreviewed. Its verdicts stay on record."""
        withdraw_reviews(slot_id=reach_slot(self).pk)
        return Response(status=204)


def _shown(take: UUID, revision: int | None = None, parts: list[dict[str, Any]] | None = None) -> Shown:
    return Shown(take, revision, None if parts is None else {part["id"]: part["revision"] for part in parts})
