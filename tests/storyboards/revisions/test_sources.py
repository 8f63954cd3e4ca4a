"""Conflicts on a board that takes drafts, shot lists and Storyboarder projects in turn."""

import pytest

from storyboards import services
from storyboards.drawings.imports import import_drawings
from storyboards.models import Shot
from storyboards.records.editing import edit
from tests.storyboards.drawings import sets
from tests.storyboards.exporters.boards import export, rows_of
from tests.storyboards.importers.lists.saving import as_csv, read, warnings_of


def script(colour):
    return f"EXT. QUAY - DAY\n\nAda runs along the {colour} stones of the quay.\n\nA rope hangs from a crane."


@pytest.fixture
def draft(issue):
    def bring(text):
        return services.import_script(issue_id=issue.pk, screenplay=read(text, "draft.fountain"))

    bring(script("wet"))
    return bring


@pytest.fixture
def sheet(issue, tmp_path):
    """Exports the list, and gives a function that imports its first row with other cells."""

    def exported():
        export(issue, tmp_path / "shots.csv")
        row = rows_of(tmp_path / "shots.csv")[0]
        return lambda **cells: services.import_script(
            issue_id=issue.pk, screenplay=read(as_csv([list(row), list((row | cells).values())]))
        )

    return exported


def first():
    return Shot.objects.get(label="1A")


@pytest.mark.parametrize("colour", ["grey", "black"])
def test_a_lists_conflict_outlasts_the_next_draft(draft, sheet, api, colour):
    bring = sheet()
    draft(script("grey"))
    bring(Action="The producer's.")

    [clash] = draft(script(colour)).conflicts

    assert (clash.source, clash.script) == ("list", "The producer's.")
    assert colour in first().description
    path = f"/api/v1/shots/{first().pk}/"
    assert api.get(path).json()["conflict_sources"] == {"description": "list"}
    settled = api.post(f"{path}resolve/", {"field": "description", "keep": "script"}).json()
    assert (settled["description"], settled["conflict_sources"]) == ("The producer's.", {})


def test_a_draft_does_not_omit_a_shot_with_a_lists_conflict(draft, sheet):
    bring = sheet()
    draft(script("grey"))
    bring(Action="The producer's.")
    report = draft("EXT. QUAY - DAY\n\nA rope hangs from a crane.")
    assert [(clash.field, clash.source) for clash in report.conflicts] == [
        ("description", "list"),
        ("omitted", "script"),
    ]


def test_a_drafts_conflict_outlasts_a_list_until_the_list_agrees_with_it(draft, sheet):
    edit(Shot, first().pk, {"description": "The artist's."})
    [writers] = draft(script("grey")).conflicts

    [clash] = sheet()(Action="The producer's.").conflicts

    assert (clash.source, clash.mine, clash.script) == ("script", "The producer's.", writers.script)
    assert sheet()(Action=writers.script).conflicts == ()


def test_a_conflict_that_gives_way_to_another_is_quoted(draft, sheet):
    bring = sheet()
    edit(Shot, first().pk, {"description": "The artist's."})
    bring(Action="The producer's.")
    report = draft(script("grey"))
    assert (
        "shot 1A: This conflict replaces an open one, in which the list had “The producer's.”"
        in warnings_of(report)
    )
    assert ([clash.source for clash in report.conflicts], first().conflict_sources) == (["script"], {})


def test_a_projects_conflict_outlasts_a_list(issue, sheet):
    def project(action):
        files = sets.scene("Hall", [sets.board("U1", action=action)])
        return import_drawings(issue_id=issue.pk, drawings=sets.read(files))

    project("Ada waits.")
    edit(Shot, first().pk, {"description": "The artist's."})
    project("Ada sits.")
    [clash] = sheet()(Action="The producer's.").conflicts
    assert (clash.source, clash.mine, clash.script) == ("drawings", "The producer's.", "Ada sits.")
