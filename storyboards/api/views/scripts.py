"""Importing a screenplay."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.serializers.requests import Body, NoticeSerializer, UploadSerializer
from storyboards.api.views.base import View, read_upload
from storyboards.importers import read_screenplay
from storyboards.models import Issue
from storyboards.services.scripts import import_script


class ScriptUploadSerializer(UploadSerializer):
    dry_run = serializers.BooleanField(default=False, help_text="Report, and store nothing.")


class ImportReportSerializer(Body):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    omitted = serializers.IntegerField()
    warnings = NoticeSerializer(many=True)


class ScriptView(View):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ScriptUploadSerializer, responses=ImportReportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Make scenes and shots from a Fountain or Final Draft file."""
        issue_id = self.reach(Issue)
        body = self.body(ScriptUploadSerializer)
        data = read_upload(body["file"], limit=limits.SCRIPT_BYTES)
        screenplay = read_screenplay(data, name=body["file"].name)
        report = import_script(issue_id=issue_id, screenplay=screenplay, dry_run=body["dry_run"])
        return Response(ImportReportSerializer(report).data)
