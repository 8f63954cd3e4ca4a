import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from storyboards.importers import read_comic, read_comic_page
from storyboards.models import Issue
from storyboards.records.audit import audit
from storyboards.records.creation import create_cover
from storyboards.revisions.comics import import_comic, rewrite_page
from tests.jobs import drain

SCRIPT = """## Cover concept
A ferry in fog.
## Page 1 — Scene 1: EXT. QUAY - NIGHT
### Panel 1
**Description:** The quay.
### Panel 2
**Description:** Zoë waits.
**Dialogue:**
- ZOË (whispered): "Late again."
## Back cover concept
An empty slip.
"""


def upload(api, issue, **fields):
    file = SimpleUploadedFile("comic.md", SCRIPT.encode())
    return api.post(f"/api/v1/issues/{issue.pk}/comic-script/", {"file": file, **fields}, format="multipart")


def test_a_comic_script_becomes_pages_and_covers_that_render(api, series, issue):
    assert upload(api, issue).json() == {"pages": 1, "panels": 2, "warnings": []}
    for surface, count in {"page.proof": 1, "panel.still": 2, "cover.final": 2}.items():
        assert (
            api.post(f"/api/v1/issues/{issue.pk}/render/", {"surface": surface, "width": 256}).json()[
                "queued"
            ]
            == count
        )
    drain()

    (page,) = api.get(f"/api/v1/issues/{issue.pk}/pages/").json()["results"]
    front, back = api.get(f"/api/v1/issues/{issue.pk}/covers/").json()["results"]
    assert page["panels"][1]["dialogue"] == [
        {"character": "ZOË", "line": "Late again.", "manner": "whispered"}
    ]
    assert all(
        slot["take"] for slot in (page["proof"], page["panels"][0]["still"], front["final"], back["final"])
    )
    assert (series.characters.get().name, series.places.get().name) == ("ZOË", "QUAY")


def test_existing_pages_are_replaced_only_when_asked_and_a_written_cover_never(api, issue):
    cover = create_cover(Issue, issue.pk, side="front", description="The artist's idea.")
    upload(api, issue)
    assert upload(api, issue).json()["code"] == "PIPELINE_COMIC_PAGES_NOT_EMPTY"
    assert upload(api, issue, replace=True).status_code == 200

    assert (issue.pages.count(), issue.pages.filter(deleted_at=None).count()) == (2, 1)
    assert issue.covers.get(side="front").description == cover.description
    assert audit() == []


@pytest.mark.parametrize(
    ("descriptions", "kept"),
    [
        (["Zoë waits.", "The quay."], [1, 0]),
        (["A gull.", "The quay.", "Zoë waits."], [None, 0, 1]),
        (["The quay, reworded.", "Zoë waits."], [0, 1]),
        (["Zoë waits."], [1]),
    ],
)
def test_a_rewritten_page_keeps_its_panels_by_content_and_then_by_place(issue, descriptions, kept):
    (page,) = import_comic(issue_id=issue.pk, script=read_comic(SCRIPT))
    before = [panel.pk for panel in page.live_panels]
    text = "## Page 1\n" + "".join(f"### Panel 1\n**Description:** {line}\n" for line in descriptions)

    panels = rewrite_page(page_id=page.pk, written=read_comic_page(text)).live_panels
    assert [panel.description for panel in panels] == descriptions
    assert [before.index(panel.pk) if panel.pk in before else None for panel in panels] == kept


def test_a_changed_cover_is_taken_in_unless_someone_has_rewritten_it(api, issue):
    def reimport(front, back):
        text = SCRIPT.replace("A ferry in fog.", front).replace("An empty slip.", back)
        body = {"file": SimpleUploadedFile("comic.md", text.encode()), "replace": True}
        answer = api.post(f"/api/v1/issues/{issue.pk}/comic-script/", body, format="multipart").json()
        return [cover.description for cover in issue.covers.all()], [w["message"] for w in answer["warnings"]]

    upload(api, issue)
    assert reimport("A ferry in snow.", "A gull.") == (["A ferry in snow.", "A gull."], [])

    api.patch(f"/api/v1/covers/{issue.covers.get(side='back').pk}/", {"description": "Mine."}, format="json")
    covers, (warning,) = reimport("A ferry at dawn.", "Two gulls.")
    assert covers == ["A ferry at dawn.", "Mine."]
    assert warning.startswith("The back cover keeps its description")
    assert warning.endswith("Two gulls.")
