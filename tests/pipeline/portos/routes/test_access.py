"""Every route is tried by a stranger, an outsider and a viewer."""

import re

import pytest
from django.urls import URLResolver
from rest_framework.test import APIClient

from pipeline.portos.routes import urls
from storyboards.records.creation import create_season
from tests.pipeline.portos.routes.script import ok


def routes(patterns=urls.urlpatterns, prefix="/"):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        elif "^" not in path:
            view = pattern.callback.view_class
            yield from (
                (method, path) for method in ("get", "post", "patch", "delete") if hasattr(view, method)
            )


@pytest.fixture
def statuses(script, scenes, pages, series, issue):
    """For a client, the status of each route that names a record."""
    job = script.render("scenes/0/shots/0/render")
    names = {
        "series": series.pk,
        "issue": issue.pk,
        "season": create_season(series_id=series.pk).pk,
        "job": job,
    }
    calls = [(method, path) for method, path in routes() if "<" in path] + [("get", "/data/images/<job>.png")]

    def of(client):
        filled = [
            (method, re.sub("<(.+?)>", lambda key: str(names.get(key[1], 0)), path)) for method, path in calls
        ]
        return {(method, path): getattr(client, method)(path).status_code for method, path in filled}

    return of


def test_a_stranger_reaches_nothing(statuses):
    assert set(statuses(APIClient()).values()) == {401}
    assert {getattr(APIClient(), method)(path).status_code for method, path in routes()} == {401}


def test_to_an_outsider_nothing_exists(statuses, api_as):
    outsider = api_as(None)
    assert set(statuses(outsider).values()) == {404}
    for path in ("pipeline/series", "pipeline/issues/recent", "media-jobs"):
        assert ok(outsider.get(f"/api/{path}")) == []


def test_a_viewer_reads_and_never_writes(statuses, api_as):
    for (method, path), status in statuses(api_as("viewer")).items():
        assert status == (403 if method != "get" else 409 if path.endswith(".pdf") else 200), path


def test_only_an_owner_deletes_a_series(series, api_as):
    assert api_as("editor").delete(f"/api/pipeline/series/{series.pk}").status_code == 403


def test_the_schema_leaves_these_routes_out(api):
    paths = api.get("/api/v1/schema/?format=json").json()["paths"]
    assert all(path.startswith("/api/v1/") for path in paths)
