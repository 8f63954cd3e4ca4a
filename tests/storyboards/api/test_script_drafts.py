import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from storyboards.models import Scene
from tests.storyboards.services.test_scripts import CABIN, FIRST, GALLEY, QUAY


@pytest.fixture
def upload(api, issue):
    def post(text, **fields):
        file = SimpleUploadedFile("draft.txt", text.encode())
        return api.post(f"/api/v1/issues/{issue.pk}/script/", {"file": file, **fields}, format="multipart")

    post(FIRST)
    return post


def test_a_preview_names_the_scenes_and_a_correction_is_applied(upload):
    preview = upload(QUAY + GALLEY + CABIN, dry_run="true").json()
    assert [preview[name] for name in ("added", "changed", "unchanged", "omitted")] == [1, 0, 2, 1]
    (added,), (omitted,) = preview["scenes"]["added"], preview["scenes"]["omitted"]
    assert (added["id"], added["slugline"], omitted["label"]) == (None, "INT. GALLEY - DAY", "2")

    applied = upload(QUAY + GALLEY + CABIN, matches=json.dumps({added["index"]: omitted["id"]})).json()
    assert [change["id"] for change in applied["scenes"]["changed"]] == [omitted["id"]]


@pytest.mark.parametrize(
    "matches", ["{", "[1]", "null", '{"a": null}', '{"0": 5}', '{"0": "x"}', '{"9": null}']
)
def test_malformed_corrections_are_refused(upload, matches):
    response = upload(FIRST, matches=matches)
    assert (response.status_code, response.json()["code"]) == (400, "VALIDATION_ERROR")


def test_only_an_editor_settles_a_conflict(api, api_as, upload):
    url = f"/api/v1/scenes/{Scene.objects.first().pk}/"
    api.patch(url, {"slugline": "EXT. PIER - NIGHT"}, format="json")
    (clash,) = upload(FIRST.replace("QUAY", "DOCK")).json()["conflicts"]
    assert (clash["mine"], clash["script"]) == ("EXT. PIER - NIGHT", "EXT. DOCK - NIGHT")

    body = {"field": "slugline", "keep": "script"}
    assert api_as("viewer").post(f"{url}resolve/", body, format="json").status_code == 403
    assert api_as(None).post(f"{url}resolve/", body, format="json").status_code == 404
    scene = api.post(f"{url}resolve/", body, format="json").json()
    assert (scene["slugline"], scene["conflicts"]) == ("EXT. DOCK - NIGHT", {})
    assert api.post(f"{url}resolve/", body, format="json").json()["code"] == "PIPELINE_NO_CONFLICT"
