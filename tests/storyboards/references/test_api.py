"""Managing references, props and costumes, and how they meet the other features."""

from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Job, Status, Take
from pipeline.backups import back_up, restore
from storyboards import limits, services
from storyboards.feed.changes import Check, read_changes
from storyboards.models import Character, Prop, Reference, Shot
from storyboards.records.audit import audit
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.services import create_canon, create_costume, render_sheet, request_render, upload_reference
from tests.forms import admin_url, open_form
from tests.guests import guest_of, share
from tests.jobs import fresh, run, stored_files
from tests.operations import studio
from tests.scripted import png


def upload(api, path, data=None):
    file = BytesIO(png() if data is None else data)
    file.name = "picture.png"
    return api.post(f"/api/v1/{path}/references/", {"file": file}, format="multipart")


def listed(api, path):
    return [each["id"] for each in api.get(f"/api/v1/{path}/references/").json()["results"]]


def test_each_holder_lists_its_own_pictures_in_order(api, series, ada):
    made = {
        kind: api.post(f"/api/v1/{under}/{kind}/", {"name": "X"}).json()["id"]
        for kind, under in [
            ("places", f"series/{series.pk}"),
            ("props", f"series/{series.pk}"),
            ("costumes", f"characters/{ada.pk}"),
        ]
    }
    paths = [f"{kind}/{pk}" for kind, pk in (made | {"characters": ada.pk, "series": series.pk}).items()]
    added = {path: [upload(api, path).json()["id"] for _ in range(2)] for path in paths}
    assert {path: listed(api, path) for path in paths} == added

    first, second = added[f"characters/{ada.pk}"]
    answer = api.patch(f"/api/v1/references/{second}/", {"rank": -1}).json()
    assert (listed(api, f"characters/{ada.pk}"), answer["picture"]["chosen"]) == ([second, first], True)


def test_a_refused_upload_leaves_nothing(api, ada, monkeypatch):
    assert upload(api, f"characters/{ada.pk}", b"%PDF-1.4").status_code == 400
    monkeypatch.setattr(limits, "REFERENCES_PER_HOLDER", 0)
    assert "Delete one first" in upload(api, f"characters/{ada.pk}").json()["error"]
    services.delete(Character, ada.pk)
    assert upload(api, f"characters/{ada.pk}").json()["code"] == "PIPELINE_CHARACTER_STALE_TARGET"
    assert (Reference.objects.count(), stored_files()) == (0, [])


def test_asking_twice_for_a_sheet_makes_one_reference(api, ada):
    def ask(key):
        return api.post(
            f"/api/v1/characters/{ada.pk}/sheet/", {"count": 2}, headers={"Idempotency-Key": key}
        ).json()

    first, second = ask("a"), ask("b")
    assert "A tall pilot" in second["prompt"]
    assert len(run(Job.objects.get(pk=second["id"])).takes) == 2
    assert (ask("a")["id"], ask("a")["status"], ask("b")["id"]) == (first["id"], "canceled", second["id"])
    assert len(listed(api, f"characters/{ada.pk}")) == 1
    assert (
        "Reference for ADA"
        in api.get("/api/v1/queue/jobs/?show=all").text
        + api.get(f"/api/v1/series/{ada.series_id}/events/").text
    )


def test_a_refused_sheet_leaves_no_reference(api, series):
    rope = create_canon(Prop, series_id=series.pk, name="ROPE")
    answer = api.post(f"/api/v1/props/{rope.pk}/sheet/").json()
    assert (answer["error"], listed(api, f"props/{rope.pk}")) == (
        "ROPE has no description to draw a sheet from.",
        [],
    )


@pytest.mark.parametrize("name", ["../secret.safetensors", "/etc/x", "C:\\x", "a\nb"])
def test_a_lora_s_name_stays_within_its_folder(api, ada, name):
    assert "lora" in api.patch(f"/api/v1/characters/{ada.pk}/", {"lora": name}).json()["error"]


def test_links_stay_within_the_series_and_outlast_a_delete(api, series, ada, wide):
    foreign = create_canon(Prop, series_id=services.create_series(name="Other").pk, name="CAR")
    rope = create_canon(Prop, series_id=series.pk, name="ROPE")
    for ids in [foreign.pk], [uuid4()], [ada.pk]:
        assert api.patch(f"/api/v1/shots/{wide.pk}/", {"props": ids}).status_code == 400
    body = {"name": "Coat", "scenes": [wide.pk]}
    assert api.post(f"/api/v1/characters/{ada.pk}/costumes/", body).status_code == 400

    assert api.patch(f"/api/v1/shots/{wide.pk}/", {"props": [rope.pk] * 2}).json()["props"] == [str(rope.pk)]
    services.delete(Prop, rope.pk)
    assert "ROPE" not in request_render(SHOT_FRAME, wide.pk).prompt
    services.restore(Prop, rope.pk)
    assert "ROPE" in request_render(SHOT_FRAME, wide.pk).prompt.upper()


def test_deleting_a_character_takes_along_costumes_pictures_and_sheets(ada):
    coat = create_costume(character_id=ada.pk, name="Coat")
    picture, sheet = upload_reference(type(coat), coat.pk, data=png()), render_sheet(Character, ada.pk)

    services.delete(Character, ada.pk)
    assert (fresh(sheet).status, fresh(picture).deleted_with, audit()) == (Status.CANCELED, ada.pk, [])
    services.restore(Character, ada.pk)
    assert (fresh(picture).deleted_at, fresh(coat).deleted_at, audit()) == (None, None, [])


def test_a_purge_spares_the_pictures_that_a_queued_job_may_read(ada, wide):
    reference = upload_reference(Character, ada.pk, data=png("old"))
    services.upload_take(slot_id=reference.picture_id, data=png("new"))
    job = request_render(SHOT_FRAME, wide.pk)
    assert purge(Rule(keep=0)).in_use == 1
    run(job)
    assert (purge(Rule(keep=0)).takes, Take.objects.filter(slot=reference.picture_id).count()) == (1, 1)


def test_admin_shows_them_and_edits_a_list_of_links(admin_client, series, ada, wide, rooftop):
    coat = create_costume(character_id=ada.pk, name="Coat", scenes=[wide.scene_id])
    for record in (
        coat,
        upload_reference(Character, ada.pk, data=png()),
        create_canon(Prop, series_id=series.pk, name="ROPE"),
    ):
        name = f"admin:storyboards_{record._meta.model_name}"
        assert str(record) in admin_client.get(reverse(f"{name}_changelist")).text
        assert admin_client.get(reverse(f"{name}_change", args=[record.pk])).status_code == 200
    url = admin_url(type(coat), "change", coat.pk)
    admin_client.post(url, open_form(admin_client, url) | {"scenes": f"{wide.scene_id}\r\n{rooftop.pk}"})
    assert fresh(coat).scenes == [wide.scene_id, rooftop.pk]


def test_a_guest_sees_no_reference_even_by_its_id(issue, ada, wide):
    reference = upload_reference(Character, ada.pk, data=png())
    frame = run(request_render(SHOT_FRAME, wide.pk)).take
    guest = guest_of(share(issue))

    takes = (frame.pk, fresh(reference).picture.take_id)
    assert [guest.get(f"takes/{pk}/picture/").status_code for pk in takes] == [200, 404]
    assert str(reference.picture_id) not in guest.get("version/").text


@pytest.mark.django_db(transaction=True)
def test_an_open_board_hears_of_a_sheet_that_is_asked_for_and_fails(series, issue, ada, wide):
    run(request_render(SHOT_FRAME, wide.pk))
    cursor = ""

    def is_stale():
        nonlocal cursor
        changes = read_changes(series_id=series.pk, issue_id=issue.pk, since=cursor, check=Check.CHANGED)
        cursor = changes.cursor
        return changes.stale.get(str(wide.start_frame_id))

    assert (is_stale(), is_stale()) == (False, None)
    sheet = render_sheet(Character, ada.pk, description="[refuse]")
    assert is_stale() is True
    run(sheet)
    assert is_stale() is False
    services.upload_take(slot_id=sheet.slot_id, data=png())
    assert is_stale() is True


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_them(series, ada, wide, tmp_path):
    rope = create_canon(Prop, series_id=series.pk, name="ROPE")
    services.edit(Shot, wide.pk, {"props": [rope.pk]})
    upload_reference(Character, ada.pk, data=png())
    create_costume(character_id=ada.pk, name="Coat", scenes=[wide.scene_id])
    before = studio.contents()

    back_up(tmp_path / "backup.tar.gz")
    studio.lose_everything()
    restore(tmp_path / "backup.tar.gz")

    after = studio.contents()
    for name in ("files", *(f"storyboards.{kind}" for kind in ("Reference", "Costume", "Prop", "Shot"))):
        assert before[name]
        assert after[name] == before[name]


def test_admin_uploads_a_reference_or_renders_a_sheet(admin_client, series, ada):
    def add(data=None, **holders):
        file = {"file": SimpleUploadedFile("picture.png", data)} if data else {}
        return admin_client.post(admin_url(Reference, "add"), holders | file)

    assert "Choose one" in add(png(), character=ada.pk, series=series.pk).text
    assert "errorlist" in add(b"No picture", character=ada.pk).text
    assert not Reference.objects.exists()

    assert add(png(), series=series.pk).status_code == add(character=ada.pk).status_code == 302
    style, sheet = Reference.objects.order_by("created_at")
    assert (style.subject, style.picture.take.content_type) == (None, "image/png")
    assert (sheet.subject, sheet.picture.job.status) == (ada, Status.QUEUED)
