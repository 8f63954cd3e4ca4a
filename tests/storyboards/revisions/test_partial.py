"""An import that may hold only some of a board."""

import pytest

from storyboards import services
from storyboards.importers import read_screenplay
from storyboards.importers.screenplay import Row, Screenplay, ScriptScene, ScriptShot
from storyboards.models import Shot

pytestmark = pytest.mark.django_db

SCRIPT = b"INT. MILL - DAY\n\nThe wheel turns.\n\nFlour falls.\n\nEXT. YARD - DAY\n\nA cart waits.\n"


@pytest.fixture
def issue():
    return services.import_as_new_series(screenplay=read_screenplay(SCRIPT), title="Mill")


def board(issue):
    shots = Shot.objects.live().filter(issue=issue).order_by("scene__position", "position")
    return [(shot.label, shot.description) for shot in shots]


def bring(issue, *shots, number=None, **options):
    scenes = (ScriptScene(number, "Drawings", "", (), shots),)
    return services.import_script(
        issue_id=issue.pk, screenplay=Screenplay("", scenes, partial=True), **options
    )


def test_new_shots_are_added_and_nothing_is_omitted(issue):
    before = board(issue)

    report = bring(issue, ScriptShot("One"), ScriptShot("Two"))

    assert (report.added, report.omitted) == (1, 0)
    assert board(issue) == [*before, ("3A", "One"), ("3B", "Two")]


def test_a_label_finds_its_shot_in_any_scene_and_writes_nothing_by_itself(issue):
    before = board(issue)

    report = bring(issue, ScriptShot("", label="2a"), ScriptShot("", label="1B"))

    assert board(issue) == before
    assert (report.added, report.changed) == (0, 0)


def test_only_stated_fields_are_written_and_the_same_script_leaves_them(issue):
    bring(issue, ScriptShot("A guess", label="1B", lens="50mm", row=Row(stated=("lens",))), number="1")
    services.import_script(issue_id=issue.pk, screenplay=read_screenplay(SCRIPT))

    shot = Shot.objects.get(label="1B")
    assert (shot.description, shot.lens, shot.conflicts) == ("Flour falls.", "50mm", {})


def test_a_preview_stores_nothing_and_can_be_applied(issue):
    before = board(issue)
    preview = bring(issue, ScriptShot("New", label="1X"), number="1", dry_run=True).preview
    assert board(issue) == before

    bring(issue, ScriptShot("New", label="1X"), number="1", preview=preview)

    assert board(issue) == [*before[:2], ("1X", "New"), before[2]]
