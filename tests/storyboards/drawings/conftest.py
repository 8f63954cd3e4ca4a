import pytest

from storyboards.drawings.imports import import_drawings
from storyboards.importers.drawings import boards
from tests.storyboards.drawings.sets import read


@pytest.fixture
def bring(issue, monkeypatch):
    """`bring(files)` imports a ZIP of them into `issue`. A project's boards are small, to be quick."""
    monkeypatch.setattr(boards, "_SIDE", 18)

    def import_them(files, name="boards.zip", **options):
        return import_drawings(issue_id=issue.pk, drawings=read(files, name), **options)

    return import_them
