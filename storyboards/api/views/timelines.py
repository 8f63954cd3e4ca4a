"""Importing an edited timeline."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.serializers.requests import Body, UploadSerializer
from storyboards.api.views.base import View, read_upload
from storyboards.conforming.timelines import import_timeline
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue
from storyboards.models.validators import parse_frame_rate, validate_frame_rate
from storyboards.records.lookups import find


class TimelineUploadSerializer(UploadSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and change nothing.")
    preview = serializers.CharField(
        default="", allow_blank=True, help_text="From a dry run. 409 if the import would differ from that."
    )
    frame_rate = serializers.CharField(
        default="",
        allow_blank=True,
        validators=[validate_frame_rate],
        help_text="An EDL's, which doesn't state it. Default: the issue's.",
    )


class LabelledSerializer(Body):
    id = serializers.UUIDField()
    label = serializers.CharField()  # type: ignore[assignment]


class MovedShotSerializer(LabelledSerializer):
    from_scene = serializers.CharField()
    to_scene = serializers.CharField()


class RetimedShotSerializer(LabelledSerializer):
    from_frames = serializers.IntegerField()
    to_frames = serializers.IntegerField()


class UnknownClipSerializer(Body):
    name = serializers.CharField()
    at = serializers.CharField(help_text="A timecode, counted from the start of the timeline.")


class RetouchedShotSerializer(Body):
    id = serializers.UUIDField()
    label = serializers.CharField()  # type: ignore[assignment]
    changes = serializers.DictField(help_text="The new values of its fields.")
    text = serializers.CharField()


class TimelineReportSerializer(Body):
    matched = serializers.IntegerField(help_text="How many of the board's shots the timeline shows.")
    moved_scenes = LabelledSerializer(many=True)
    moved_shots = MovedShotSerializer(many=True)
    retimed = RetimedShotSerializer(many=True)
    transitions = RetouchedShotSerializer(many=True, help_text="Shots whose fades or dissolves change.")
    absent = LabelledSerializer(many=True, help_text="Shots that it doesn't show. They stay as they are.")
    unknown = UnknownClipSerializer(many=True, help_text="Clips that are no live shot of this issue.")
    warnings = serializers.ListField(child=serializers.CharField())
    preview = serializers.CharField(help_text="Send it back with the file to apply just these changes.")


class TimelineView(View):
    parser_classes = [MultiPartParser]
    body_limit = limits.TIMELINE_BYTES

    @extend_schema(request=TimelineUploadSerializer, responses=TimelineReportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Give the board the order and the durations of an OpenTimelineIO file, Final Cut 7 XML or an EDL."""
        issue_id = self.reach(Issue)
        body = self.body(TimelineUploadSerializer)
        rate = parse_frame_rate(body["frame_rate"] or find(Issue, issue_id).frame_rate)
        timeline = read_timeline(read_upload(body["file"], limit=limits.TIMELINE_BYTES), rate=rate)
        report = import_timeline(
            issue_id=issue_id, timeline=timeline, dry_run=body["dry_run"], preview=body["preview"]
        )
        return Response(TimelineReportSerializer(report).data)
