"""PortOS's routes, as docs/portos-api.md lists them."""

import re

from pipeline.portos.routes import bodies
from tests.fuzzing import portos_shapes as shapes
from tests.fuzzing.descriptions import Route, describe
from tests.fuzzing.fuzzer import Aim
from tests.fuzzing.world import COMIC

_SERIES, _ISSUE = "/api/pipeline/series/{series}", "/api/pipeline/issues/{issue}"
_SEASON, _JOB = f"{_SERIES}/seasons/{{season}}", "/api/media-jobs/{job}"
_BOARD, _COMIC = f"{_ISSUE}/stages/storyboards", f"{_ISSUE}/stages/comicPages"
_SCENE, _PAGE = f"{_BOARD}/scenes/{{scene}}", f"{_COMIC}/pages/{{page}}"
_PANEL = f"{_PAGE}/panels/{{panel}}"
#: One of the paths that Shotlock leaves out.
_LEFT_OUT = "/api/image-gen/{name}"


def _render(body, answer=shapes.QueuedInStage):
    return Route(answer, body, headers=("Idempotency-Key",))


_ROUTES = {
    "GET /api/pipeline/series": Route(list[shapes.Series]),
    "POST /api/pipeline/series": Route(shapes.Series, shapes.SentSeries, status=201),
    f"GET {_SERIES}": Route(shapes.Series),
    f"PATCH {_SERIES}": Route(shapes.Series, shapes.SentSeries, headers=("If-Match",)),
    f"DELETE {_SERIES}": Route(shapes.Named),
    f"GET {_SERIES}/seasons": Route(list[shapes.Season]),
    f"POST {_SERIES}/seasons": Route(shapes.Season, bodies.SeasonBody, status=201),
    f"PATCH {_SEASON}": Route(shapes.Season, bodies.SeasonBody),
    f"DELETE {_SEASON}": Route(shapes.DeletedSeason, bodies.SeasonDeletion),
    f"POST {_SEASON}/cover/render": _render(bodies.CoverRenderBody, shapes.QueuedInSeason),
    f"POST {_SEASON}/back-cover/render": _render(bodies.CoverRenderBody, shapes.QueuedInSeason),
    f"GET {_SEASON}/volume.pdf": Route("application/pdf", query=shapes.PdfQuery),
    f"GET {_SERIES}/issues": Route(list[shapes.Issue] | shapes.IssuePage, query=bodies.IssueQuery),
    f"POST {_SERIES}/issues": Route(shapes.Issue, bodies.NewIssueBody, status=201),
    "GET /api/pipeline/issues/recent": Route(list[shapes.RecentIssue], query=bodies.RecentQuery),
    f"GET {_ISSUE}": Route(shapes.Issue),
    f"PATCH {_ISSUE}": Route(shapes.Issue, shapes.SentIssue, headers=("If-Match",)),
    f"DELETE {_ISSUE}": Route(shapes.Named),
    f"GET {_ISSUE}/comic.pdf": Route("application/pdf", query=shapes.PdfQuery),
    f"POST {_BOARD}/extract-scenes": Route(shapes.WithStage, bodies.Extraction),
    f"POST {_BOARD}/visual": _render(bodies.StillBody, shapes.Queued),
    f"POST {_SCENE}/video": _render(bodies.VideoBody),
    f"POST {_SCENE}/shots/{{shot}}/render": _render(bodies.ImageBody),
    f"POST {_SCENE}/refine-prompt": Route(shapes.Refined, bodies.RefineBody),
    f"POST {_SCENE}/image-prompts": Route(shapes.Candidates, bodies.RefineBody),
    f"POST {_COMIC}/extract-pages": Route(shapes.WithStage, bodies.Extraction),
    f"POST {_COMIC}/visual": _render(bodies.StillBody, shapes.Queued),
    f"POST {_COMIC}/cover/render": _render(bodies.CoverRenderBody),
    f"POST {_COMIC}/back-cover/render": _render(bodies.CoverRenderBody),
    f"PATCH {_PAGE}": Route(shapes.WithStage, bodies.PageTextBody),
    f"POST {_PAGE}/render": _render(bodies.PageRenderBody),
    f"POST {_PANEL}/refine-prompt": Route(shapes.Refined, bodies.RefineBody),
    f"POST {_PANEL}/image-prompts": Route(shapes.Candidates, bodies.RefineBody),
    "GET /api/media-jobs": Route(list[shapes.Job], query=bodies.JobQuery),
    "POST /api/media-jobs/cancel-queued": Route(shapes.Canceled, query=bodies.JobQuery),
    f"GET {_JOB}": Route(shapes.Job),
    f"DELETE {_JOB}": Route(shapes.Done),
    f"POST {_JOB}/cancel": Route(shapes.Done),
    f"POST {_JOB}/retry": Route(shapes.Retried, bodies.RetryBody),
    "GET /data/images/{name}": Route("image/*", headers=("Range",)),
    "GET /data/videos/{name}": Route("video/*", headers=("Range",)),
    "GET /data/video-thumbnails/{name}": Route("image/jpeg"),
    **{
        f"{method} {_LEFT_OUT}": Route(shapes.Error, status=404)
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
    },
}


def description():
    return describe(_ROUTES, error=shapes.Error)


def aim_at(label, world):
    method, path = label.split()
    action = path.rpartition("/")[2]
    values = {
        "series": world["series"],
        "season": world["seasons"],
        "issue": world["issues"],
        **dict.fromkeys(("scene", "shot", "page", "panel"), "0"),
        "job": world[{"cancel": "live_job", "retry": "failed_job"}.get(action, "jobs")],
        "name": f"{world['video']}.mp4" if "video" in path else f"{world['jobs']}.png",
    }
    good = {
        "series": {"name": "Lantern", "universeId": "harbour"},
        "{series}": {"logline": "A ferry is late."},
        "{issue}": {"title": "The Storm"},
        "seasons": {"title": "Winter"},
        "issues": {"title": "The Storm"},
        "extract-scenes": {"force": True},
        "extract-pages": {"force": True},
        "visual": {"description": "Rain.", "sceneId": world["scenes"], "panelId": world["panels"]},
        "{page}": {"rawText": COMIC},
    }
    return Aim(
        path={name: values[name] for name in re.findall("{(.*?)}", path)},
        caller=world.owner,
        body=good.get(action, {}) if method in ("POST", "PATCH") else {},
        refusal=404 if path == _LEFT_OUT else None,
    )
