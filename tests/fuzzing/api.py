"""The routes under /api/v1/, as the schema describes them, in three parts that can run side by side."""

import json
from functools import cache

from django.urls import resolve
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from storyboards.api.views.admins import AdminView
from tests.fuzzing.fuzzer import Aim
from tests.fuzzing.world import COMIC, SCREENPLAY
from tests.scripted import png
from tests.sounds import tone

READS, EDITS, POSTS = PARTS = ({"get"}, {"put", "patch", "delete"}, {"post"})

#: The schema leaves out its own two routes.
_OWN_ROUTES = {
    "/api/v1/schema/": ["application/vnd.oai.openapi", "application/vnd.oai.openapi+json"],
    "/api/v1/docs/": ["text/html"],
}
#: Only the good request asks for the schema as YAML, which takes seconds to write.
_AS_JSON = {"name": "format", "in": "query", "required": True, "schema": {"type": "string", "enum": ["json"]}}


@cache
def _schema():
    schema = json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
    for path, media_types in _OWN_ROUTES.items():
        answer = {"description": "", "content": {each: {} for each in media_types}}
        schema["paths"][path] = {"get": {"responses": {"200": answer, "4XX": answer}}}
    schema["paths"]["/api/v1/schema/"]["get"]["parameters"] = [_AS_JSON]
    for name, shape in schema["components"]["schemas"].items():
        if "properties" in shape and not name.endswith("Request"):
            shape.setdefault("additionalProperties", False)  # So that an undescribed field is a mismatch.
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation.pop("security", None)  # Or Schemathesis would make up tokens.
    return schema


def description(methods):
    paths = {
        path: {method: operation for method, operation in operations.items() if method in methods}
        for path, operations in _schema()["paths"].items()
    }
    return _schema() | {"paths": paths}


def aim_at(label, world):
    method, path = label.split()
    route = path.removeprefix("/api/v1/")
    kind, action = route.split("/")[0], route.split("/")[-2]
    for_admins = (
        issubclass(resolve(path).func.cls, AdminView) or kind == "presets" or action == "password-reset"
    )
    target = _TARGETS.get(f"{method} {route}", kind)
    bodies = _bodies(world)
    return Aim(
        path={"id": _NAMES.get(target) or world[target]} if "{id}" in route else {},
        caller=world.admin if for_admins else world.owner,
        body=bodies.get(f"{method} {route}", bodies.get(action, {}) if method == "POST" else {}),
    )


_NAMES = {"users": "viewer", "prices": "openai"}

#: The routes that need another record than the usual one of their kind.
_TARGETS = {
    "POST jobs/{id}/cancel/": "live_job",
    "POST jobs/{id}/retry/": "failed_job",
    "POST exports/{id}/cancel/": "live_export",
    "POST refinements/{id}/accept/": "suggestion",
    "POST refinements/{id}/dismiss/": "suggestion",
    "POST shots/{id}/resolve/": "disputed_shot",
    "DELETE servers/{id}/": "gone_server",
    "GET takes/{id}/waveform/": "reading",
    "PATCH members/{id}/": "viewer",
    "DELETE members/{id}/": "viewer",
    "POST members/{id}/password-reset/": "viewer",
}


def _bodies(world):
    """By route, or for a POST by the last word of its path. Other routes accept an empty body."""
    shot = world["shots"]
    return {
        **{kind: {"name": "Lantern"} for kind in ("series", "characters", "places", "props", "costumes")},
        **{kind: {"file": png()} for kind in ("references", "logo", "takes")},
        **{kind: {"file": SCREENPLAY.encode()} for kind in ("script", "script-kind")},
        "comic-script": {"file": COMIC.encode(), "replace": True},
        "comments": {"text": "Wider."},
        "covers": {"side": "back"},
        "delete": {"shots": [shot]},
        "edit": {"shots": [{"id": shot, "size": "close"}]},
        "exports": {"format": "cbz"},
        "invitations": {"role": "viewer"},
        "issues": {"series": world["series"], "title": "The Storm"},
        "lengths": {"shots": [{"id": shot, "duration_frames": 12}]},
        "members": {"username": "outsider", "role": "editor"},
        "move": {"after": None},
        "presets": {"name": "Fine", "backend": "sketch"},
        "resolve": {"field": "description", "keep": "script"},
        "seen": {"ids": [1]},
        "split": {"line": 1},
        "timeline": {"file": world.timeline},
        "tracks": {"file": tone(0.1)},
        "versions": {"name": "Round 3"},
        "webhooks": {"url": "http://made-up.invalid/", "events": ["*"]},
        "POST issues/{id}/shots/move/": {"moves": [{"shots": [shot], "after": world["next_shot"]}]},
        "POST issues/{id}/shots/restore/": {"shots": [world["deleted_shot"]]},
        "PATCH spend/": {"monthly_budget": "10"},
    }
