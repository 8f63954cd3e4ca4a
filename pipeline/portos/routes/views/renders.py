"""Renders of scenes, shots and panels. An index becomes a UUID at the read, and the write goes by that."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.common.errors import Invalid
from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import as_uuid, find_item, find_scene, find_shot
from pipeline.portos.routes.options import render_options
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import STORYBOARDS
from pipeline.portos.routes.shapes.jobs import MODE
from pipeline.portos.routes.views.base import PortosView, with_stage
from storyboards.models import Issue, Panel, Scene
from storyboards.records.lookups import find_in, not_found
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import PANEL_STILL, SCENE_STILL, SCENE_VIDEO, SHOT_FRAME, Surface


class RenderView(PortosView):
    def render(self, surface: Surface, target_id: UUID, body: Document, **more: Any) -> Document:
        options = RenderOptions(**render_options(body), **more)
        job = request_render(surface, target_id, options, idempotency_key=self.idempotency_key)
        mode = {} if surface is SCENE_VIDEO else {"mode": MODE}
        return {"jobId": str(job.pk), **mode, "prompt": job.prompt}


class SceneVideo(RenderView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.VideoBody)
        scene = find_scene(issue, path, body)
        queued = self.render(SCENE_VIDEO, scene.pk, body)
        return at_present(with_stage(issue, STORYBOARDS, queued), scene.pk, sceneIndex=scene.index)


class ShotRender(RenderView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.ImageBody)
        shot = find_shot(issue, path, body)
        indexes = {"sceneIndex": shot.scene.position, "shotIndex": shot.index}
        queued = self.render(SHOT_FRAME, shot.pk, body)
        return at_present(with_stage(issue, STORYBOARDS, queued), shot.pk, **indexes)


def at_present(response: Response, target_id: UUID, **indexes: int | None) -> Response:
    """Add the target's indexes within the stage that is in the answer, since a script will look it up there.

    `indexes` are those of the read, which stand if the target has been deleted since.
    """
    is_page = "pageIndex" in indexes
    places = {}
    for index, item in enumerate(response.data["stage"]["pages" if is_page else "scenes"]):
        places[item["id"]] = [index]
        places |= {shot["id"]: [index, at] for at, shot in enumerate(() if is_page else item["shots"])}
    response.data.update(zip(indexes, places.get(str(target_id), indexes.values()), strict=True))
    return response


class Still(RenderView):
    """PortOS queues this with no target, and leaves the client to note the job. Here a job needs one."""

    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.StillBody)
        surface = SCENE_STILL if path["stage"] == STORYBOARDS else PANEL_STILL
        target = _named(issue, surface, body) or _described(issue, surface, body["description"])
        differs = target.description.strip() != body["description"].strip()
        return Response(self.render(surface, target.pk, body, prompt=body["description"] if differs else ""))


def _named(issue: Issue, surface: Surface, body: Document) -> Scene | Panel | None:
    if surface is SCENE_STILL:
        return find_item(Scene, issue.pk, 0, body["sceneId"]) if body.get("sceneId") else None
    if not body.get("panelId"):
        return None
    if panel_id := as_uuid(body["panelId"]):
        return find_in(Panel.objects.filter(issue=issue.pk), panel_id)
    raise not_found(Panel, body["panelId"])


def _described(issue: Issue, surface: Surface, description: str) -> Scene | Panel:
    rows: QuerySet[Any] = surface.model.objects.live()
    rows = rows.filter(issue=issue.pk, description__in={description, description.strip()})
    found: list[Scene | Panel] = list(rows[:2])
    if len(found) != 1:
        noun = surface.model._meta.model_name
        how_many = "More than one" if found else "No"
        raise Invalid(
            f"{how_many} {noun} has that description. Send {noun}Id to say which the picture is for."
        )
    return found[0]
