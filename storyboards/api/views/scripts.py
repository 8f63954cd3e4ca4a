"""Importing a screenplay, and settling the conflicts that a new draft leaves."""

from typing import ClassVar

from django.conf import settings
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.parsers import PlainData
from storyboards.api.serializers.plain import plain
from storyboards.api.serializers.records import SceneSerializer, ShotSerializer
from storyboards.api.serializers.requests import TextUploadSerializer
from storyboards.api.serializers.scripts import (
    ImportReportSerializer,
    ResolveSerializer,
    ScriptKindSerializer,
    ScriptUploadSerializer,
)
from storyboards.api.views.base import Serializer, View, read_upload
from storyboards.drawings.imports import import_drawings
from storyboards.importers import read_screenplay
from storyboards.importers.drawings import drawings_in
from storyboards.importers.kinds import script_kind
from storyboards.importers.lists import Layout
from storyboards.models import Issue, Scene, Scripted, Shot
from storyboards.revisions.conflicts import resolve_conflict
from storyboards.revisions.scripts import import_script


class ScriptView(View):
    parser_classes = [MultiPartParser]
    body_limit = max(settings.SHOTLOCK_MAX_FILE_BYTES, limits.SCRIPT_BYTES)  # For a ZIP of drawings.

    @extend_schema(request=ScriptUploadSerializer, responses=ImportReportSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Make scenes and shots from a script or a shot list, or merge a new draft into them.

        `file` may also be a ZIP of drawings or of a Storyboarder project, or several pictures.
        """
        issue_id = self.reach(Issue)
        body = self.body(ScriptUploadSerializer)
        files = [(file.name, file) for file in request.FILES.getlist("file")]
        if drawings := drawings_in(files, encoding=body["encoding"]):
            asked = {
                name: body[name] for name in ("dry_run", "matches", "preview", "thumbnails") if name in body
            }
            return Response(
                ImportReportSerializer(import_drawings(issue_id=issue_id, drawings=drawings, **asked)).data
            )
        data = read_upload(body["file"], limit=limits.SCRIPT_BYTES)
        layout = Layout(body.get("columns", {}), body["sheet"], body.get("header"))
        report = import_script(
            issue_id=issue_id,
            screenplay=read_screenplay(
                data, name=body["file"].name, encoding=body["encoding"], layout=layout
            ),
            dry_run=body["dry_run"],
            matches=body.get("matches"),
            preview=body["preview"],
        )
        serializer = ImportReportSerializer()
        del serializer.fields["drawings"]
        return Response(PlainData(plain(serializer)(report)))


class ScriptKindView(View):
    parser_classes = [MultiPartParser]
    body_limit = limits.SCRIPT_BYTES

    @extend_schema(request=TextUploadSerializer, responses=ScriptKindSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Say whether a file is for `script/` or for `comic-script/`. Nothing is stored."""
        self.reach(Issue)
        body = self.body(TextUploadSerializer)
        data = read_upload(body["file"], limit=limits.SCRIPT_BYTES)
        return Response({"kind": script_kind(data, name=body["file"].name, encoding=body["encoding"])})


class ResolveView(View):
    model: ClassVar[type[Scripted]]
    serializer_class: Serializer

    def post(self, request: Request, pk: str) -> Response:
        """Settle one of its `conflicts`: keep the board's value, or take the script's."""
        record = resolve_conflict(self.model, self.reach(self.model), **self.body(ResolveSerializer))
        return self.show(self.serializer_class, record)


@extend_schema_view(post=extend_schema(request=ResolveSerializer))
class ResolveSceneView(ResolveView):
    model = Scene
    serializer_class = SceneSerializer


@extend_schema_view(post=extend_schema(request=ResolveSerializer))
class ResolveShotView(ResolveView):
    model = Shot
    serializer_class = ShotSerializer
