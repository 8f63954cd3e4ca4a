"""A draft that comes in another form than the last."""

import json

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay
from storyboards.models import Scene
from storyboards.revisions.scripts import import_script
from tests.storyboards.importers.documents.scripts import as_pdf, as_word, notices

#: It wraps, which shows a PDF's line spacing.
FLOUR = "Flour falls from the hoist, and settles on every sack in the loft."
FOUNTAIN = f"INT. MILL - DAY\n\nThe wheel turns.\n\n.OPENING TITLES\n\n{FLOUR}".encode()
PRINTED = [
    ("heading", "INT. MILL - DAY"),
    ("action", "The wheel turns."),
    ("action", "OPENING TITLES"),
    ("action", FLOUR),
]


def bring(issue, data):
    return import_script(issue_id=issue.pk, screenplay=read_screenplay(data))


@pytest.mark.parametrize("save", [as_pdf, as_word])
def test_a_forced_heading_keeps_its_scene(issue, save):
    bring(issue, FOUNTAIN)
    report = bring(issue, save(PRINTED))
    assert (report.unchanged, report.changed, report.omitted) == (2, 0, 0)
    assert "“OPENING TITLES” was read as a scene heading" in str(notices(report))


def test_a_document_is_parsed_to_json(tmp_path, capsys):
    (tmp_path / "a.docx").write_bytes(as_word(PRINTED))
    call_command("parse", str(tmp_path / "a.docx"), "--json")
    assert len(json.loads(capsys.readouterr().out)["scenes"]) == 1


def test_a_line_that_stands_more_often_than_the_heading_did_starts_no_scene(issue):
    bring(issue, FOUNTAIN)
    assert bring(issue, as_word(PRINTED + PRINTED[2:])).added == 0


def test_storyboarders_ids_relabel_no_scene(issue):
    bring(issue, b"INT. MILL - DAY\n\nThe wheel turns.\n\nEXT. YARD - DAY\n\nA cart.")
    bring(issue, b"INT. MILL - DAY #1-7BUNG#\n\nThe wheel turns.\n\nEXT. YARD - DAY #1-12A#\n\nA cart.")
    assert [scene.label for scene in Scene.objects.order_by("position")] == ["1", "1-12A"]


@pytest.mark.parametrize("name", ["script.pdf", "shots.csv"])
def test_a_web_page_in_the_place_of_a_download_is_named(name):
    with pytest.raises(Invalid, match="This is a web page"):
        read_screenplay(b"\n<!DOCTYPE html><html><body>Sign in</body></html>", name=name)
