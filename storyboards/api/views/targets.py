"""Scenes, shots, pages, panels and covers."""

from typing import ClassVar
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.serializers import cutting, requests
from storyboards.api.serializers.prompts import PromptQuerySerializer, PromptSerializer
from storyboards.api.serializers.records import (
    CoverSerializer,
    PageSerializer,
    PanelSerializer,
    SceneSerializer,
    ShotSerializer,
)
from storyboards.api.serializers.speech import SpeakSerializer
from storyboards.api.views.base import Serializer, creates, lists, queues
from storyboards.api.views.comments import CommentableViewSet
from storyboards.api.views.refinements import RefinableViewSet
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.models import Cover, Item, Page, Panel, Scene, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.creation import create_panel, create_shot
from storyboards.records.lookups import find
from storyboards.records.ordering import move
from storyboards.rendering import reading, surfaces
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.previews import preview_prompt, surface_named
from storyboards.rendering.renders import request_render


class TargetViewSet(CommentableViewSet):
    @extend_schema(parameters=[PromptQuerySerializer], responses=PromptSerializer)
    @action(["get"], detail=True)
    def prompt(self, request: Request, pk: str) -> Response:
        """The prompt that a render would be given now."""
        target_id, query = self.reach(self.model), self.query(PromptQuerySerializer)
        surface = surface_named(self.model, query.pop("surface", ""))
        return Response(PromptSerializer(preview_prompt(surface, target_id, RenderOptions(**query))).data)

    def queue_render(
        self, surface: surfaces.Surface, body: Serializer = requests.RenderSerializer
    ) -> Response:
        target_id = self.reach(surface.model)
        options = NO_OPTIONS if self.request.data == {} else RenderOptions(**self.body(body))
        return self.accepted(
            request_render(surface, target_id, options, idempotency_key=self.idempotency_key)
        )


class PrintViewSet(TargetViewSet):
    """A target with a proof and a final."""

    @queues(requests.PrintRenderSerializer)
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Render the proof or the final."""
        target_id = self.reach(self.model)
        body = self.body(requests.PrintRenderSerializer)
        surface = surfaces.SURFACES[self.model.role(body.pop("variant"))]
        job = request_render(surface, target_id, RenderOptions(**body), idempotency_key=self.idempotency_key)
        return self.accepted(job)


class ItemViewSet(TargetViewSet):
    model: ClassVar[type[Item]]
    move_serializer: Serializer = requests.MoveSerializer

    @extend_schema(request=requests.MoveSerializer)
    @action(["post"], detail=True)
    def move(self, request: Request, pk: str) -> Response:
        """Its id, label, revision, jobs and takes stay as they are."""
        item = move(self.model, self.reach(self.model), **self.body(self.move_serializer))
        return self.show(self.serializer_class, item)

    def show_parts(self, model: type[Shot | Panel], serializer: Serializer) -> Response:
        holder = find(self.model, self.reach(self.model))
        issue = reading.find_issue(holder.issue_id)
        parts = self.listed(reading.targets(model).filter(**{model.parent_field: holder}))
        return self.show_list(serializer, reading.in_issue(issue, parts), Bible(issue.series))


class SceneViewSet(ItemViewSet, RefinableViewSet):
    model = Scene
    serializer_class = SceneSerializer

    @lists(ShotSerializer)
    @action(["get"], detail=True)
    def shots(self, request: Request, pk: str) -> Response:
        return self.show_parts(Shot, ShotSerializer)

    @creates(ShotSerializer, requests.NewShotSerializer)
    @shots.mapping.post
    def add_shot(self, request: Request, pk: str) -> Response:
        shot = create_shot(scene_id=self.reach(Scene), **self.fields(requests.NewShotSerializer))
        return self.show(ShotSerializer, shot, 201)

    @queues(requests.RenderSerializer)
    @action(["post"], detail=True)
    def video(self, request: Request, pk: str) -> Response:
        """Render the scene's video."""
        return self.queue_render(surfaces.SCENE_VIDEO)

    @queues(requests.RenderSerializer)
    @action(["post"], detail=True)
    def still(self, request: Request, pk: str) -> Response:
        """Render one picture that stands for the scene."""
        return self.queue_render(surfaces.SCENE_STILL)


@extend_schema_view(move=extend_schema(request=requests.MoveShotSerializer))
class ShotViewSet(ItemViewSet, RefinableViewSet):
    model = Shot
    serializer_class = ShotSerializer
    move_serializer = requests.MoveShotSerializer

    @queues(requests.RenderSerializer)
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Render the shot's start frame. A blank shot uses its scene's description."""
        return self.queue_render(surfaces.SHOT_FRAME)

    @queues(requests.RenderSerializer)
    @action(["post"], detail=True)
    def video(self, request: Request, pk: str) -> Response:
        """Render the shot's own video, starting from its frame."""
        return self.queue_render(surfaces.SHOT_VIDEO)

    @queues(SpeakSerializer)
    @action(["post"], detail=True)
    def speak(self, request: Request, pk: str) -> Response:
        """Read its dialogue aloud, each line in its character's voice."""
        return self.queue_render(surfaces.SHOT_SPEECH, SpeakSerializer)

    @creates(ShotSerializer, cutting.SplitSerializer)
    @action(["post"], detail=True)
    def split(self, request: Request, pk: str) -> Response:
        """Split it at a line or a frame. The answer is the second half."""
        shot = split_shot(shot_id=self.reach(Shot), **self.body(cutting.SplitSerializer))
        return self.show(ShotSerializer, shot, 201)

    @extend_schema(request=cutting.MergeSerializer)
    @action(["post"], detail=True)
    def merge(self, request: Request, pk: str) -> Response:
        """Take in the next shot of its scene, with its text, time, takes and comments."""
        shot = merge_shot(shot_id=self.reach(Shot), **self.body(cutting.MergeSerializer))
        return self.show(ShotSerializer, shot)

    @extend_schema(request=None, responses={201: ShotSerializer})
    @action(["post"], detail=True)
    def duplicate(self, request: Request, pk: str) -> Response:
        """Add a copy after it, with its frame and its reading."""
        return self.show(ShotSerializer, duplicate_shot(shot_id=self.reach(Shot)), 201)

    def bring_back(self, record_id: UUID) -> Shot:
        return restore_shot(shot_id=record_id)


class PageViewSet(ItemViewSet, PrintViewSet):
    model = Page
    serializer_class = PageSerializer

    @lists(PanelSerializer)
    @action(["get"], detail=True)
    def panels(self, request: Request, pk: str) -> Response:
        return self.show_parts(Panel, PanelSerializer)

    @creates(PanelSerializer, requests.NewPanelSerializer)
    @panels.mapping.post
    def add_panel(self, request: Request, pk: str) -> Response:
        panel = create_panel(page_id=self.reach(Page), **self.fields(requests.NewPanelSerializer))
        return self.show(PanelSerializer, panel, 201)


@extend_schema_view(move=extend_schema(request=requests.MovePanelSerializer))
class PanelViewSet(ItemViewSet, RefinableViewSet):
    model = Panel
    serializer_class = PanelSerializer
    move_serializer = requests.MovePanelSerializer

    @queues(requests.RenderSerializer)
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Render the panel alone, with no lettering."""
        return self.queue_render(surfaces.PANEL_STILL)


class CoverViewSet(PrintViewSet):
    model = Cover
    serializer_class = CoverSerializer
