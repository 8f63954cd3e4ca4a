"""Calls whose answers the OpenAPI schema doesn't describe: PortOS's routes, the feed, errors and pages.

Pins are matched to calls by name. For a later release add calls, and change none of these.
"""

from uuid import UUID

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from rest_framework.test import APIClient

from storyboards.services.accounts import ensure_user
from storyboards.services.members import set_role
from tests.generators.openai import OpenAIStandIn
from tests.jobs import drain
from tests.release import shapes

SMALL = {"width": 64, "height": 64}
SCREENPLAY = "INT. MILL - DAY\n\nMara lifts a sack.\n\nMARA\nHeavy.\n"
COMIC = '## Page 1\n\n### Panel 1\n**Description:** A mill.\n**Dialogue:**\n- MARA: "Heavy."\n'
#: A record of `content` for each kind in the API.
KINDS = {
    "shots": "close",
    "scenes": "shotless",
    "panels": "whole",
    "pages": "splash",
    "covers": "back",
    "characters": "zoe",
    "places": "quay",
    "issues": "issue",
    "seasons": "season",
    "series": "series",
}


class Caller:
    """`call("POST /scenes/{chase}/")` fills in the ids, notes the answer's shape, and returns its JSON."""

    def __init__(self, records):
        self.client, self.lines = APIClient(), []
        self.ids = {name: record.pk for name, record in records.items()} | {"unknown": UUID(int=1)}

    def __call__(self, call, body=None, **options):
        method, path, *_ = call.split()
        response = getattr(self.client, method.lower())(path.format_map(self.ids), body, **options)
        self.lines += shapes.describe(call, response)
        if response.streaming:
            b"".join(response.streaming_content)
        return response.json() if response.get("Content-Type") == "application/json" else None


def describe(records):
    call = Caller(records)
    call.client.force_login(records["owner"])
    with OpenAIStandIn() as chat, override_settings(SHOTLOCK_LLM={"url": chat.url, "model": "writer"}):
        for calls in (_portos_renders, _portos_jobs, _portos_records, _native, _pages, _refusals):
            calls(call)
    _strangers(call, records)
    _deletions(call, records)
    return call.lines


def _portos_renders(call):
    issue, season = "/api/pipeline/issues/{issue}", "/api/pipeline/series/{series}/seasons/{season}"
    board, comic = f"{issue}/stages/storyboards", f"{issue}/stages/comicPages"
    call(f"GET {issue}/comic.pdf (too early)")
    for route in ("scenes/0/refine-prompt", "scenes/0/image-prompts"):
        call(f"POST {board}/{route}", {})
    for route in ("pages/0/panels/1/refine-prompt", "pages/0/panels/1/image-prompts"):
        call(f"POST {comic}/{route}", {})
    call.ids["job"] = call(f"POST {board}/scenes/0/shots/0/render", SMALL)["jobId"]
    call.ids["video"] = call(f"POST {board}/scenes/0/video", {})["jobId"]
    call(f"POST {board}/visual", SMALL | {"description": "Fog, and a bell"})
    call(f"POST {comic}/visual", SMALL | {"description": "Open water."})
    for route in (
        f"{comic}/pages/0",
        f"{comic}/cover",
        f"{comic}/back-cover",
        f"{season}/cover",
        f"{season}/back-cover",
    ):
        call(f"POST {route}/render", SMALL)
    call("GET /api/media-jobs (queued)")
    call("GET /api/v1/issues/{issue}/changes/ (queued)")
    drain()
    for path in (issue, f"{issue}/comic.pdf", f"{season}/volume.pdf", "/api/media-jobs"):
        call(f"GET {path}")
    for path in ("images/{job}.png", "videos/{video}.mp4", "video-thumbnails/{video}.jpg"):
        call(f"GET /data/{path}")
    for route in ("scenes/x/video", "scenes/0/shots/x/render", "scenes/9/video", "scenes/0/shots/9/render"):
        call(f"POST {board}/{route}", {})
    for route in ("pages/x/render", "pages/9/render", "pages/0/panels/x/refine-prompt"):
        call(f"POST {comic}/{route}", {})


def _portos_jobs(call):
    call("GET /api/media-jobs/{job}")
    call("POST /api/media-jobs/{job}/cancel (too late)")
    call.ids["again"] = call("POST /api/media-jobs/{job}/retry", {})["jobId"]
    call("POST /api/media-jobs/{again}/cancel")
    call("GET /api/media-jobs/{again}")
    call("DELETE /api/media-jobs/{again}")
    call("POST /api/media-jobs/cancel-queued")


def _portos_records(call):
    series, issue = "/api/pipeline/series/{other}", "/api/pipeline/issues/{pilot}"
    for path in (
        "series",
        "series/{series}",
        "series/{series}/seasons",
        "series/{series}/issues",
        "issues/recent",
    ):
        call(f"GET /api/pipeline/{path}")
    call("GET /api/pipeline/series/{series}/issues?offset=0&limit=1")
    call("GET /api/pipeline/universes")
    call("POST /api/pipeline/series (invalid)", {"name": 1})
    call.ids["other"] = call("POST /api/pipeline/series", {"name": "Mill", "universeId": "u"})["id"]
    call(f"PATCH {series}", {"styleNotes": "Chalk"})
    call.ids["spring"] = call(f"POST {series}/seasons", {"title": "Spring"})["id"]
    call(f"PATCH {series}/seasons/{{spring}}", {"logline": "Thaw."})
    call.ids["pilot"] = call(f"POST {series}/issues", {"title": "Pilot"})["id"]
    call(f"PATCH {issue} (outdated)", {"title": "Grist"}, headers={"If-Match": '"0"'})
    call(f"PATCH {issue}", {"stages": {"teleplay": {"output": SCREENPLAY}, "comicScript": {"output": COMIC}}})
    call(f"POST {issue}/stages/storyboards/extract-scenes", {})
    call(f"POST {issue}/stages/comicPages/extract-pages", {})
    call(f"PATCH {issue}/stages/comicPages/pages/0", {"rawText": COMIC})
    for path in (issue, f"{series}/seasons/{{spring}}", series):
        call(f"DELETE {path}")


def _native(call):
    def import_draft(name, text):
        file = SimpleUploadedFile("mill.fountain", text.encode())
        return call(f"POST /api/v1/issues/{{drafted}}/script/ ({name})", {"file": file}, format="multipart")

    call("GET /api/v1/issues/{issue}/changes/?check=all")
    call("GET /api/v1/series/{series}/changes/?check=all")
    call("POST /api/v1/issues/{issue}/exports/", {"format": "csv", "delimiter": "semicolon"})
    call.ids["drafted"] = call("POST /api/v1/issues/", {"series": call.ids["series"], "title": "Mill"})["id"]
    call.ids["mill"] = import_draft("first", SCREENPLAY)["scenes"]["added"][0]["id"]
    call("PATCH /api/v1/scenes/{mill}/", {"description": "Mara drops a sack."})
    import_draft("conflicting", SCREENPLAY.replace("a sack", "a heavy sack"))
    call("GET /api/v1/issues/{drafted}/changes/")


def _pages(call):
    for path in (
        "",
        "issues/{issue}/",
        "issues/{issue}/comic/",
        "queue/",
        "account/",
        "healthz",
        "api/v1/docs/",
    ):
        call(f"GET /{path}")
    for path in ("account/", "welcome/spent/", "join/spent/", "reset/spent/"):
        call(f"POST /{path}", {}, format="multipart")


def _refusals(call):
    call("PATCH /api/v1/shots/{wide}/ (invalid)", {"size": "vast"})
    call("PATCH /api/v1/shots/{wide}/ (outdated)", {"description": "Calm.", "revision": 99})
    call("POST /api/v1/series/{series}/characters/ (twice)", {"name": "Mara"})
    call("POST /api/v1/shots/{wide}/render/ (no back end)", {"backend": "comfyui"})
    call("POST /api/v1/jobs/{job}/cancel/ (too late)")
    call("PUT /api/v1/shots/{wide}/")
    call("GET /api/v1/nothing/")
    for kind in [*KINDS, "jobs", "takes", "slots", "exports", "refinements"]:
        call(f"GET /api/v1/{kind}/{{unknown}}/")


def _strangers(call, records):
    set_role(series_id=records["series"].pk, user=(viewer := ensure_user(username="viewer")), role="viewer")
    call.client.force_login(viewer)
    call("DELETE /api/v1/shots/{wide}/ (a viewer)")
    call.client.logout()
    call("GET /api/v1/series/ (nobody)")
    call("GET /api/v1/series/ (a wrong token)", headers={"Authorization": "Token wrong"})
    call("GET /queue/ (nobody)")


def _deletions(call, records):
    call.client.force_login(records["owner"])
    for kind, name in KINDS.items():
        for method in ("DELETE", "GET", "PATCH"):
            call(f"{method} /api/v1/{kind}/{{{name}}}/ (deleted)", {})
