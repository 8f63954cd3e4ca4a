"""Presets in the API and in admin."""

import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from media_jobs.models import Event, Preset, Server
from storyboards.services import create_preset, edit_preset
from tests.events import assert_the_log_is_whole, latest
from tests.forms import admin_url, open_form
from tests.jobs import fresh
from tests.storyboards.presets.conftest import workflow

PRESETS = "/api/v1/presets/"


def as_file(graph, encoding="utf-8"):
    return SimpleUploadedFile("flow.json", json.dumps(graph, indent=2).encode(encoding))


def titled(title):
    graph = workflow()
    graph["1"]["_meta"]["title"] = title
    return graph


def test_an_admin_adds_edits_and_deletes_a_preset(admin_api, api, series):
    body = {
        "name": "Rough",
        "backend": "sketch",
        "model": "pencil",
        "price": "0.04",
        "steps": 8,
        "width": 512,
    }
    made = admin_api.post(PRESETS, body)
    assert made.status_code == 201
    assert "Shotlock-Unknown-Fields" not in made
    assert Decimal(made.json()["price"]) == Decimal("0.04")
    url = f"{PRESETS}{made.json()['id']}/"
    assert api.patch(f"/api/v1/series/{series.pk}/", {"rough_preset": made.json()["id"]}).status_code == 200

    edited = admin_api.patch(url, {"steps": None, "guidance": 3}).json()
    assert (edited["steps"], edited["guidance"], edited["width"]) == (None, 3, 512)
    assert latest("preset.edited").before == {"steps": 8, "guidance": None}

    assert admin_api.delete(url).status_code == 204
    assert fresh(series).rough_preset is None
    assert admin_api.get(url).status_code == admin_api.delete(url).status_code == 404
    assert api.patch(f"/api/v1/series/{series.pk}/", {"rough_preset": made.json()["id"]}).status_code == 400
    assert admin_api.post(PRESETS, body).status_code == 201
    assert admin_api.post(PRESETS, body | {"name": "ROUGH"}).json()["code"] == "PIPELINE_DUPLICATE"
    assert_the_log_is_whole()


def test_members_read_no_workflow_and_viewers_no_price(api, api_as):
    preset = create_preset(
        name="Ink", backend="comfyui", price="0.5", workflow=workflow(sampler_name="secret")
    )
    for_owner, for_viewer = api.get(PRESETS), api_as("viewer").get(PRESETS)
    assert Decimal(for_owner.json()["results"][0]["price"]) == Decimal("0.5")
    assert for_owner.json()["results"][0]["has_workflow"]
    assert for_viewer.json()["results"][0]["name"] == "Ink"
    assert "price" not in for_viewer.text
    assert "secret" not in for_owner.text + str(list(Event.objects.values()))
    assert api.post(PRESETS, {"name": "Mine", "backend": "sketch"}).status_code == 403
    assert api.patch(f"{PRESETS}{preset.pk}/", {"price": "0"}).status_code == 403


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"backend": "crayon"}, "Choose one of these back ends"),
        ({"price": "-1"}, "price:"),
        ({"count": 9}, "count:"),
        ({"aspect_ratio": "wide"}, "Give a shape"),
        ({"workflow": "{"}, "is not JSON"),
        ({"workflow": {"nodes": []}}, "is in the editor's format"),
        ({"workflow": 7}, "holds no nodes"),
        ({"workflow": " " * 300_000}, "larger than the limit of 256 KB"),
        ({"workflow": json.dumps(workflow(cfg=float("nan")))}, "holds NaN"),
        ({"workflow": workflow("image_to_image")}, "marks a $start_image"),
        ({"start_workflow": workflow()}, "marks no $start_image"),
        ({"workflow": titled("Loader"), "model": "a.safetensors"}, "marks no $model"),
        ({"workflow": workflow(), "backend": "sketch"}, "runs no workflows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_preset_is_refused_with_its_cause(admin_api, fields, cause):
    answer = admin_api.post(PRESETS, {"name": "Ink", "backend": "comfyui", **fields})
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
    assert not Preset.objects.exists()


def test_a_workflow_can_be_sent_as_a_file(admin_api):
    body = {"name": "Ink", "backend": "comfyui", "steps": 9, "workflow": as_file(workflow(), "utf-16")}
    preset_id = admin_api.post(PRESETS, body, format="multipart").json()["id"]
    second = {"start_workflow": as_file(workflow("image_to_image"), "utf-8-sig")}
    assert admin_api.patch(f"{PRESETS}{preset_id}/", second, format="multipart").status_code == 200
    preset = Preset.objects.get()
    assert json.loads(preset.workflow) == workflow()
    assert json.loads(preset.start_workflow) == workflow("image_to_image")
    assert preset.options == {"steps": 9}


def test_admin_suggests_the_servers_models(admin_client):
    Server.objects.create(name="left", url="http://left.test", model_files=['a"<b>.safetensors'])
    assert '<option value="a&quot;&lt;b&gt;.safetensors">' in admin_client.get(admin_url(Preset, "add")).text


def test_admin_uploads_a_workflow_and_keeps_what_someone_else_changed(admin_client):
    form = {"name": "Ink", "backend": "comfyui", "steps": 9, "price": "0.5"}
    refused = admin_client.post(admin_url(Preset, "add"), form | {"workflow_file": as_file({"nodes": []})})
    assert "Export (API)" in " ".join(refused.context["adminform"].form.non_field_errors())
    admin_client.post(admin_url(Preset, "add"), form | {"workflow_file": as_file(workflow())})
    preset = Preset.objects.get()
    assert (json.loads(preset.workflow), preset.options) == (workflow(), {"steps": 9})

    url = admin_url(Preset, "change", preset.pk)
    opened = open_form(admin_client, url)
    edit_preset(preset_id=preset.pk, changes={"steps": 12, "price": "0.7"})
    assert admin_client.post(url, opened | {"guidance": 2, "remove_workflow": "on"}).status_code == 302
    preset = fresh(preset)
    assert (preset.options, preset.price, preset.workflow) == (
        {"steps": 12, "guidance": 2},
        Decimal("0.7"),
        "",
    )

    assert admin_client.post(admin_url(Preset, "delete", preset.pk), {"post": "yes"}).status_code == 302
    assert fresh(preset).deleted_at
