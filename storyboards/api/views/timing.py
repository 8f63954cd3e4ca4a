"""Setting many lengths, and fitting them to the dialogue."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.serializers.timing import FitReportSerializer, FitSerializer, LengthsSerializer
from storyboards.api.views.base import View
from storyboards.models import Issue
from storyboards.timing.fitting import fit_to_dialogue
from storyboards.timing.lengths import Length, set_lengths


class LengthsView(View):
    body_limit = limits.SHOTS_PER_RETIMING * 200

    @extend_schema(request=LengthsSerializer, responses=LengthsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Set the lengths of all of these shots, or of none."""
        issue_id = self.reach(Issue)
        lengths = [Length(**shot) for shot in self.body(LengthsSerializer)["shots"]]
        return Response(LengthsSerializer({"shots": set_lengths(issue_id=issue_id, lengths=lengths)}).data)


class FitView(View):
    @extend_schema(request=FitSerializer, responses=FitReportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Give each shot that has a current reading the length that the reading needs."""
        report = fit_to_dialogue(issue_id=self.reach(Issue), **self.body(FitSerializer))
        return Response(FitReportSerializer(report).data)
