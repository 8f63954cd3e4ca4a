"""Every list in a request has a limit, and a longer one that is stored already does no harm."""

import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from media_jobs.common.errors import Invalid
from storyboards.exporters.options import ExportOptions, Format
from storyboards.importers import read_comic, read_screenplay
from storyboards.models import Character, Scene, Shot
from storyboards.records.creation import create_canon, create_page, create_panel, create_scene
from storyboards.records.editing import edit
from storyboards.rendering.batches import Only, render_batch
from storyboards.revisions.conflicts import Keep, resolve_conflict
from tests.forms import admin_url, open_form
from tests.jobs import fresh


def names(count):
    return [f"EXTRA {number}" for number in range(count)]


def speeches(count):
    return [{"line": name} for name in names(count)]


def refusal(response):
    assert response.status_code == 400
    return response.json()["error"]


def test_each_list_of_a_record_holds_a_thousand(api, series, issue, chase, wide):
    panel = create_panel(page_id=create_page(issue_id=issue.pk).pk)
    ada = create_canon(Character, series_id=series.pk, name="ADA")
    for path, field, make in [
        (f"scenes/{chase.pk}", "characters", names),
        (f"shots/{wide.pk}", "characters", names),
        (f"shots/{wide.pk}", "dialogue", speeches),
        (f"panels/{panel.pk}", "dialogue", speeches),
        (f"characters/{ada.pk}", "aliases", names),
    ]:
        assert api.patch(f"/api/v1/{path}/", {field: make(1000)}).json()[field] == make(1000)
        too_many = api.patch(f"/api/v1/{path}/", {field: make(1001)})
        assert refusal(too_many) == f"{field}: This list has 1,001 entries, and the limit is 1,000."


def test_a_list_is_counted_before_its_entries_are_checked(api, series, issue, chase):
    for path, field, limit in [
        (f"scenes/{chase.pk}/shots", "dialogue", 1000),
        (f"series/{series.pk}/places", "aliases", 1000),
        (f"issues/{issue.pk}/exports", "scenes", 2000),
        (f"issues/{issue.pk}/render", "within", 50_000),
    ]:
        for count, errors in ((limit + 1, 1), (limit, 20)):
            body = {"name": "QUAY", "format": "csv", field: [None] * count}
            assert len(api.post(f"/api/v1/{path}/", body).json()["context"]["fields"]) == errors


def test_a_draft_takes_no_more_corrections_than_an_issue_has_scenes(api, issue):
    body = {
        "file": SimpleUploadedFile("a.fountain", b"INT. HOLD"),
        "matches": json.dumps(dict.fromkeys(range(2001))),
    }
    assert "limit is 2,000" in refusal(
        api.post(f"/api/v1/issues/{issue.pk}/script/", body, format="multipart")
    )


def test_the_schema_states_a_limit_for_every_list_in_a_request(api):
    schemas = api.get("/api/v1/schema/", {"format": "json"}).json()["components"]["schemas"]
    sent = [body for name, body in schemas.items() if name.endswith("Request") and name != "JobRequest"]
    lists = [field for body in sent for field in body["properties"].values() if field.get("type") == "array"]
    assert len(lists) > 10
    assert [
        field for field in lists if not ("maxItems" in field or "At most" in field.get("description", ""))
    ] == []


def test_the_services_keep_the_limits(issue, wide):
    for call in (
        lambda: create_scene(issue_id=issue.pk, characters=names(1001)),
        lambda: edit(Shot, wide.pk, {"dialogue": speeches(1001)}),
        lambda: render_batch(issue_id=issue.pk, only=Only.STALE, within=[wide.pk] * 50_001),
        lambda: ExportOptions(Format.CSV, scenes=(uuid4(),) * 2001),
    ):
        with pytest.raises(Invalid, match="the limit is"):
            call()


@pytest.mark.parametrize(
    "typed", [{"characters": "\r\n".join(names(1001))}, {"dialogue": json.dumps(speeches(1001))}]
)
def test_admin_keeps_the_limits(admin_client, wide, typed):
    url = admin_url(Shot, "change", wide.pk)
    page = admin_client.post(url, open_form(admin_client, url) | typed)
    assert page.context["adminform"].form.errors == {
        field: ["This list has 1,001 entries, and the limit is 1,000."] for field in typed
    }


def test_a_longer_list_that_is_stored_can_be_edited_but_not_lengthened(api, admin_client, wide):
    Shot.objects.filter(pk=wide.pk).update(characters=names(1200), dialogue=speeches(1200))
    url, form = f"/api/v1/shots/{wide.pk}/", admin_url(Shot, "change", wide.pk)

    assert api.patch(url, api.get(url).json() | {"description": "A crowd."}).status_code == 200
    assert api.patch(url, {"characters": ["ADA", *names(1199)]}).status_code == 200
    admin_client.post(form, open_form(admin_client, form) | {"dialogue": json.dumps(speeches(1100))})
    shot = fresh(wide)
    assert (shot.description, shot.characters, shot.dialogue) == (
        "A crowd.",
        ["ADA", *names(1199)],
        speeches(1100),
    )
    assert "the limit is 1,100" in refusal(api.patch(url, {"dialogue": speeches(1101)}))


def test_admin_edits_a_record_whose_list_would_not_fit_in_a_request(admin_client, chase, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100_000
    Scene.objects.filter(pk=chase.pk).update(characters=names(10_001), cast_guessed=False)
    url = admin_url(Scene, "change", chase.pk)
    admin_client.post(url, open_form(admin_client, url) | {"description": "A crowd."})
    assert (fresh(chase).description, fresh(chase).characters) == ("A crowd.", names(10_001))


def test_a_drafts_longer_list_can_be_taken(chase):
    Scene.objects.filter(pk=chase.pk).update(
        script={"characters": names(1001)}, conflicts={"characters": names(1001)}
    )
    assert resolve_conflict(Scene, chase.pk, field="characters", keep=Keep.SCRIPT).characters == names(1001)


def test_a_script_keeps_the_limits(monkeypatch):
    def crowd(cues):
        return ("INT. HALL - DAY\n\n" + "".join(f"{cue}\nAye.\n\n" for cue in cues)).encode()

    def panel(count):
        return "PAGE ONE\n\nPANEL 1\nA crowd.\n" + "ADA: Aye.\n" * count

    assert len(read_screenplay(crowd(names(1000))).scenes[0].characters) == 1000
    with pytest.raises(Invalid, match="Line 1: this scene has 1,001 characters, and the limit is 1,000"):
        read_screenplay(crowd(names(1001)))

    assert len(read_comic(panel(1000)).pages[0].panels[0].dialogue) == 1000
    with pytest.raises(Invalid, match="Line 3: the panel has 1,001 speeches"):
        read_comic(panel(1001))

    monkeypatch.setattr("storyboards.limits.SHOTS_PER_SCENE", 1)  # So that every beat joins one shot.
    with pytest.raises(Invalid, match="Line 1: a shot of this scene has 1,001 speeches"):
        read_screenplay(crowd(["ADA"] * 1001))
