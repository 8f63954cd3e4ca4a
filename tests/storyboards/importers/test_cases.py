"""The shared scripts that were once misread, each against its listed values."""

import json

import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers import read_comic, read_screenplay
from storyboards.importers.kinds import script_kind
from tests.shared import SHARED, shared_file

LIST = SHARED / "cases/expected.json"
CASES = json.loads(LIST.read_text()) if LIST.exists() else {}


def cases(kind):
    names = [name for name, case in CASES.items() if case["read_as"] == kind]
    return [name for name in names if not name.endswith(".trelby")] or ["absent"]


def check(name, found, story):
    expected = dict(CASES[name]["expected"])
    assert [text for text in expected.pop("absent", ()) if text in str(story)] == []
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("name", cases("screenplay"))
def test_a_screenplay_gives_its_listed_values(name):
    data = shared_file(f"cases/{name}").read_bytes()
    script = read_screenplay(data, name=name)
    shots = [shot for scene in script.scenes for shot in scene.shots]
    speeches = [speech for shot in shots for speech in shot.dialogue]
    found = {
        "author": script.author,
        "scene_count": len(script.scenes),
        "shot_count": len(shots),
        "seconds": [shot.seconds for shot in shots],
        "sizes": [shot.size for shot in shots],
        "numbers": [scene.number for scene in script.scenes],
        "sluglines": [scene.slugline for scene in script.scenes],
        "characters": sorted({name for scene in script.scenes for name in scene.characters}),
        "speakers": [speech.character for speech in speeches],
        "lines": [speech.line for speech in speeches],
    }
    check(name, found, script.scenes)
    assert script_kind(data, name=name) == "screenplay"


@pytest.mark.parametrize("name", cases("comic"))
def test_a_comic_gives_its_listed_values(name):
    data = shared_file(f"cases/{name}").read_bytes()
    pages = read_comic(data).pages
    panels = [panel for page in pages for panel in page.panels]
    found = {
        "panels": [len(page.panels) for page in pages],
        "panels_on_first_page": len(pages[0].panels),
        "speakers": [speech.character for panel in panels for speech in panel.dialogue],
        "lines": [speech.line for panel in panels for speech in panel.dialogue],
        "captions": [panel.caption for panel in panels if panel.caption],
        "sfx": [panel.sfx for panel in panels if panel.sfx],
    }
    check(name, found, panels)
    assert script_kind(data, name=name) == "comic"


def test_a_trelby_file_is_refused_with_the_way_out():
    with pytest.raises(Invalid, match="In Trelby, export it as Fountain"):
        read_screenplay(shared_file("cases/trelby-file.trelby").read_bytes())
