"""Changing many shots of an issue in one transaction."""

from collections.abc import Collection
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.serializers import cutting
from storyboards.api.views.base import View, slot_states
from storyboards.cutting.selections import Move, delete_shots, edit_shots, move_shots, restore_shots
from storyboards.models import Issue, Shot
from storyboards.prompts.bible import Bible
from storyboards.rendering import reading


class SelectionView(View):
    def changed(self, issue_id: UUID, shot_ids: Collection[UUID]) -> Response:
        issue = reading.find_issue(issue_id)
        shots = reading.in_issue(issue, reading.targets(Shot).filter(pk__in=shot_ids))
        context = {"request": self.request} | slot_states(shots, Bible(issue.series))
        return Response(cutting.ChangedShotsSerializer({"shots": shots}, context=context).data)


class EditShotsView(SelectionView):
    @extend_schema(request=cutting.EditShotsSerializer, responses=cutting.ChangedShotsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Change the fields that are named, on all of these shots or on none."""
        issue_id = self.reach(Issue)
        shots = {shot.pop("id"): shot for shot in self.body(cutting.EditShotsSerializer)["shots"]}
        revisions = {pk: shot.pop("revision") for pk, shot in shots.items() if "revision" in shot}
        changes = {pk: {name.removesuffix("_id"): shot[name] for name in shot} for pk, shot in shots.items()}
        edit_shots(issue_id=issue_id, changes=changes, revisions=revisions)
        return self.changed(issue_id, shots)


class MoveShotsView(SelectionView):
    @extend_schema(request=cutting.MoveShotsSerializer, responses=cutting.ChangedShotsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Make all of these moves, or none."""
        issue_id = self.reach(Issue)
        moves = [Move(**move) for move in self.body(cutting.MoveShotsSerializer)["moves"]]
        move_shots(issue_id=issue_id, moves=moves)
        return self.changed(issue_id, [pk for move in moves for pk in move.shots])


class DeleteShotsView(SelectionView):
    @extend_schema(request=cutting.DeleteShotsSerializer, responses=cutting.ChangedShotsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Delete all of these shots, or none, and cancel their jobs."""
        issue_id, body = self.reach(Issue), self.body(cutting.DeleteShotsSerializer)
        delete_shots(issue_id=issue_id, **body)
        return self.changed(issue_id, body["shot_ids"])


class RestoreShotsView(SelectionView):
    @extend_schema(request=cutting.ShotIdsSerializer, responses=cutting.ChangedShotsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Restore all of these shots, or none."""
        issue_id, shot_ids = self.reach(Issue), self.body(cutting.ShotIdsSerializer)["shots"]
        restore_shots(issue_id=issue_id, shot_ids=shot_ids)
        return self.changed(issue_id, shot_ids)
