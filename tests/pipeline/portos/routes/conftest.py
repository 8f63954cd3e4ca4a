import pytest

from storyboards.records.audit import audit
from tests.events import assert_the_log_is_whole
from tests.pipeline.portos.routes.script import Script, page, scene


@pytest.fixture
def script(api, issue, scripted):
    yield Script(api, issue.pk)
    assert audit() == []
    assert_the_log_is_whole()


@pytest.fixture
def scenes(script):
    """Alpha and Bravo, with the ids that PortOS would have given them."""
    alpha, bravo = scene("Alpha", "A1", "A2", id="scene-01"), scene("Bravo", "B1", id="scene-02")
    for entry in (alpha, bravo):
        for number, shot in enumerate(entry["shots"], start=1):
            shot["id"] = f"shot-{number:02}"
    return script.save_scenes([alpha, bravo])


@pytest.fixture
def pages(script):
    return script.save_pages([page("Alpha", "Alpha again", sceneNumber=1), page("Bravo", sceneNumber=1)])
