"""Issues, and what is done to a whole storyboard or comic."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.accounts import access
from storyboards.api.parsers import Encoded
from storyboards.api.serializers import requests
from storyboards.api.serializers.batches import batch_answer
from storyboards.api.serializers.boards import board
from storyboards.api.serializers.records import (
    CoverSerializer,
    IssueSerializer,
    PageSerializer,
    SceneSerializer,
)
from storyboards.api.serializers.refinements import RefineBatchSerializer
from storyboards.api.serializers.speech import SpeakBatchSerializer
from storyboards.api.views.base import RecordViewSet, Serializer, creates, lists, read_upload
from storyboards.importers import read_comic
from storyboards.models import Cover, Issue, Page, Role, Scene, Series
from storyboards.records.creation import create_cover, create_issue, create_page, create_scene
from storyboards.records.renumbering import renumber
from storyboards.refining.batches import refine_batch
from storyboards.refining.refinement import REFINABLE
from storyboards.rendering import reading
from storyboards.rendering.batches import BatchResult, Only, finalise, render_batch, speak
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import SURFACES, Target
from storyboards.revisions.comics import import_comic, kept_covers
from storyboards.services.jobs import cancel_issue_jobs


class IssueViewSet(RecordViewSet):
    model = Issue
    serializer_class = IssueSerializer

    @lists(IssueSerializer, requests.IssueFilterSerializer)
    def list(self, request: Request) -> Response:
        issues = self.listed(access.visible(self.user, Issue.objects.defer(*Issue.bulky)))
        if series_id := self.query(requests.IssueFilterSerializer).get("series"):
            issues = issues.filter(series=series_id)
        return self.show_list(IssueSerializer, issues)

    @creates(IssueSerializer, requests.NewIssueSerializer)
    def create(self, request: Request) -> Response:
        fields = self.fields(requests.NewIssueSerializer)
        series_id = fields.pop("series")
        access.authorize(self.user, Series, series_id, Role.EDITOR)
        return self.show(IssueSerializer, create_issue(series_id=series_id, **fields), 201)

    @lists(SceneSerializer)
    @action(["get"], detail=True)
    def scenes(self, request: Request, pk: str) -> Response:
        """The whole storyboard: the scenes in order, with their shots."""
        return self._show_all(Scene, SceneSerializer)

    @creates(SceneSerializer, requests.NewSceneSerializer)
    @scenes.mapping.post
    def add_scene(self, request: Request, pk: str) -> Response:
        scene = create_scene(issue_id=self.reach(Issue), **self.fields(requests.NewSceneSerializer))
        return self.show(SceneSerializer, scene, 201)

    @lists(PageSerializer)
    @action(["get"], detail=True)
    def pages(self, request: Request, pk: str) -> Response:
        """The whole comic: the pages in order, with their panels."""
        return self._show_all(Page, PageSerializer)

    @creates(PageSerializer, requests.NewPageSerializer)
    @pages.mapping.post
    def add_page(self, request: Request, pk: str) -> Response:
        page = create_page(issue_id=self.reach(Issue), **self.fields(requests.NewPageSerializer))
        return self.show(PageSerializer, page, 201)

    @lists(CoverSerializer)
    @action(["get"], detail=True)
    def covers(self, request: Request, pk: str) -> Response:
        return self._show_all(Cover, CoverSerializer)

    @creates(CoverSerializer, requests.NewCoverSerializer)
    @covers.mapping.post
    def add_cover(self, request: Request, pk: str) -> Response:
        cover = create_cover(Issue, self.reach(Issue), **self.fields(requests.NewCoverSerializer))
        return self.show(CoverSerializer, cover, 201)

    @extend_schema(request=requests.ComicUploadSerializer, responses=requests.ComicReportSerializer)
    @action(
        ["post"],
        detail=True,
        url_path="comic-script",
        parser_classes=[MultiPartParser],
        body_limit=limits.SCRIPT_BYTES,
    )
    def comic_script(self, request: Request, pk: str) -> Response:
        """Make pages, panels and covers from a comic script."""
        issue_id = self.reach(Issue)
        body = self.body(requests.ComicUploadSerializer)
        script = read_comic(read_upload(body["file"], limit=limits.SCRIPT_BYTES), encoding=body["encoding"])
        import_comic(issue_id=issue_id, script=script, replace=body["replace"])
        counts = {"pages": len(script.pages), "panels": sum(len(page.panels) for page in script.pages)}
        warnings = [*script.warnings, *kept_covers(issue_id=issue_id, script=script)]
        return Response(requests.ComicReportSerializer({**counts, "warnings": warnings}).data)

    @extend_schema(
        request=requests.BatchSerializer, responses=dict.fromkeys((200, 202), requests.BatchResultSerializer)
    )
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Queue a batch. A target whose live job has the same inputs is left alone."""
        return self._batch(render_batch, requests.BatchSerializer)

    @extend_schema(
        request=requests.FinaliseSerializer,
        responses=dict.fromkeys((200, 202), requests.BatchResultSerializer),
    )
    @action(["post"], detail=True)
    def finalise(self, request: Request, pk: str) -> Response:
        """Render each chosen picture on the final preset, starting from itself. The final replaces it."""
        return self._batch(finalise, requests.FinaliseSerializer)

    @extend_schema(
        request=SpeakBatchSerializer, responses=dict.fromkeys((200, 202), requests.BatchResultSerializer)
    )
    @action(["post"], detail=True)
    def speak(self, request: Request, pk: str) -> Response:
        """Queue a batch that reads the shots' dialogue aloud. Shots with none are left out."""
        return self._batch(speak, SpeakBatchSerializer)

    @extend_schema(
        request=RefineBatchSerializer, responses=dict.fromkeys((200, 202), requests.BatchResultSerializer)
    )
    @action(["post"], detail=True)
    def refine(self, request: Request, pk: str) -> Response:
        """Have a language model rewrite many descriptions, as a batch."""
        issue_id, body = self.reach(Issue), self.body(RefineBatchSerializer)
        batch = refine_batch(issue_id=issue_id, kind=REFINABLE[f"{body.pop('kind')}.refinement"], **body)
        return Response(batch_answer(batch), 202 if batch.id else 200)

    @extend_schema(request=None, responses=requests.CanceledSerializer)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel all of the issue's queued and running jobs."""
        return Response({"canceled": cancel_issue_jobs(issue_id=self.reach(Issue))})

    @extend_schema(request=None, responses=requests.RenumberedSerializer)
    @action(["post"], detail=True)
    def renumber(self, request: Request, pk: str) -> Response:
        """Label the scenes and shots afresh, in their present order."""
        return Response({"changed": renumber(issue_id=self.reach(Issue))})

    def _batch(self, service: Callable[..., BatchResult], serializer: Serializer) -> Response:
        issue_id = self.reach(Issue)
        body = self.body(serializer)
        surface = {"surface": SURFACES[body.pop("surface")]} if "surface" in body else {}
        batch = service(
            issue_id=issue_id,
            only=Only(body.pop("only")),
            within=body.pop("within", None),
            replace_chosen=body.pop("replace_chosen"),
            dry_run=body.pop("dry_run"),
            options=RenderOptions(**body),
            **surface,
        )
        return Response(batch_answer(batch), 202 if batch.id else 200)

    def _show_all(self, model: type[Target], serializer: Serializer) -> Response:
        issue = reading.find_issue(self.reach(Issue))
        return Response(Encoded(board(issue, self.listed(model.objects.all()), serializer, self.request)))
