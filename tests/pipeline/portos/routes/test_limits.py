"""The limits on lists."""

import json

import pytest

from pipeline.portos.routes import parsing
from storyboards.models import Scene
from tests.jobs import fresh


def board(**scene):
    return {"stages": {"storyboards": {"scenes": [scene]}}}


@pytest.mark.parametrize(
    ("body", "path", "limit"),
    [
        (board(characters=["ADA"] * 1001), "stages.storyboards.scenes.0.characters", 1000),
        (
            {"stages": {"comicPages": {"pages": [{"panels": [{"dialogue": [{}] * 1001}]}]}}},
            "stages.comicPages.pages.0.panels.0.dialogue",
            1000,
        ),
        (board(props=[0] * 10_001), "props", 10_000),
        ({"stages": {"audio": {"cues": [{"beats": [0] * 10_001}]}}}, "stages.audio.cues", 10_000),
    ],
)
def test_a_long_list_in_an_issue_is_refused(api, issue, chase, body, path, limit):
    response = api.patch(f"/api/pipeline/issues/{issue.pk}", body)
    assert response.status_code == 400
    assert (
        response.json()["error"]
        == f"{path}: This list has {limit + 1:,} entries, and the limit is {limit:,}."
    )
    assert list(Scene.objects.live()) == [chase]


def test_a_long_list_in_a_series_is_refused(api, series):
    url = f"/api/pipeline/series/{series.pk}"
    for body in ({"characterArcs": [0] * 10_001}, {"seasons": [{"title": "One", "themes": ["a"] * 10_001}]}):
        assert "the limit is 10,000" in api.patch(url, body).json()["error"]


def test_longer_lists_that_are_stored_can_be_sent_back_changed(api, issue, chase):
    Scene.objects.filter(pk=chase.pk).update(characters=["ADA"] * 1200, extra={"props": [0] * 12_000})
    url = f"/api/pipeline/issues/{issue.pk}"
    [scene] = api.get(url).json()["stages"]["storyboards"]["scenes"]

    api.patch(url, board(**scene | {"characters": ["BO"] * 1200, "props": [1] * 11_000}))
    assert (fresh(chase).characters, fresh(chase).extra) == (["BO"] * 1200, {"props": [1] * 11_000})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bodys_values_are_counted_and_its_text_is_not(api, series, monkeypatch, encoding):
    monkeypatch.setattr(parsing, "MAX_VALUES", 9, raising=False)

    def send(arc):
        body = json.dumps({"arc": arc}, indent=1).encode(encoding)
        return api.generic("PATCH", f"/api/pipeline/series/{series.pk}", body, "application/json").json()

    seven = ['[a, "b": {c}, \\', -1.5e3, None, {'k",': []}, True, ""]
    assert send(seven)["arc"] == seven
    assert "limit of 9 values" in send([*seven, 0])["error"]
