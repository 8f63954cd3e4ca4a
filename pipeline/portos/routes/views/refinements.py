"""The routes that wait for a language model. Its text goes to the target that was read, by UUID."""

from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response

from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import find_panel, find_scene
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import COMIC_PAGES, STORYBOARDS
from pipeline.portos.routes.shapes.items import page_shape, panel_shape, scene_shape
from pipeline.portos.routes.views.base import PortosView, with_stage
from pipeline.web.lock_waits import waiting_for_locks
from storyboards.models import Page, Panel, Refinement, Scene
from storyboards.records.editing import EditConflict
from storyboards.refining.refinement import refine_now, suggest_prompts
from storyboards.rendering.reading import find_target

#: There is one chat server, so there is nothing for a client to choose.
PROVIDER = "shotlock"


class ModelView(PortosView):
    #: The server gives these threads of their own.
    waits_for_a_model = True


class RefineScene(ModelView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.RefineBody)
        scene = find_scene(issue, path, body)
        run = _refine(scene, body)
        scene = find_target(Scene, scene.pk, deleted_too=True)
        return with_stage(issue, STORYBOARDS, {"scene": scene_shape(scene, scene.issue.rate), **run})


class RefinePanel(ModelView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.RefineBody)
        panel = find_panel(issue, path, body)
        run = _refine(panel, body)
        panel = find_target(Panel, panel.pk, deleted_too=True)
        page = find_target(Page, panel.page_id, deleted_too=True)
        return with_stage(issue, COMIC_PAGES, {"panel": panel_shape(panel), "page": page_shape(page), **run})


class ScenePrompts(ModelView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.RefineBody)
        scene = find_scene(issue, path, body)
        return Response(_candidates(scene, body) | {"sceneIndex": scene.index})


class PanelPrompts(ModelView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.RefineBody)
        panel = find_panel(issue, path, body)
        indexes = {"pageIndex": panel.page.position, "panelIndex": panel.index}
        return Response(_candidates(panel, body) | indexes)


def _refine(target: Scene | Panel, body: Document) -> Document:
    with waiting_for_locks():
        refinement = refine_now(type(target), target.pk, model=body.get("model", ""))
    if refinement.state == Refinement.State.SUGGESTED:
        raise EditConflict(
            "It was edited or locked meanwhile, so the model's text is kept as a suggestion.",
            suggestion=refinement.text,
            refinement=str(refinement.pk),
        )
    return {"runId": str(refinement.job_id), "changes": [], "providerId": PROVIDER}


def _candidates(target: Scene | Panel, body: Document) -> Document:
    count, model = body.get("count", 3), body.get("model", "")
    source = {
        "changes": [],
        "runId": None,
        "providerId": PROVIDER,
        "model": model or settings.SHOTLOCK_LLM["model"],
    }
    with waiting_for_locks():
        texts = suggest_prompts(type(target), target.pk, count=count, model=model)
    return {"candidates": [{"prompt": text, **source} for text in texts], "requested": count}
