"""Fills an installation with work, backs it up, and notes what the release says of it."""

import gzip
import json
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from media_jobs.models import Slot
from pipeline.backups import back_up
from storyboards.models import Cover, Panel, Role, Shot
from storyboards.options import RenderOptions
from storyboards.services import creation
from storyboards.services.accounts import ensure_user
from storyboards.services.deletion import delete
from storyboards.services.editing import edit
from storyboards.services.members import set_role
from storyboards.services.renders import request_render
from storyboards.surfaces import surfaces_of
from tests.generators.server import png
from tests.jobs import drain
from tests.release.answers import SMALL


def write(records, folder):
    with patch("socket.gethostname", return_value="studio"):  # Attempts name their worker's machine.
        facts = _work(records)
    facts |= observe(facts["series"], facts["issue"])
    back_up(plain := folder / "backup.tar")
    (folder / "backup.tar.gz").write_bytes(gzip.compress(plain.read_bytes()))
    plain.unlink()
    (folder / "backup.json").write_text(json.dumps(facts, indent=1, sort_keys=True, default=str) + "\n")


def client(username):
    api = APIClient()
    api.force_authenticate(ensure_user(username=username))
    return api


def observe(series_id, issue_id):
    """Each slot's current take and whether that is stale, and each member's role."""
    api, takes = client("owner"), {}
    for holder in (f"series/{series_id}", f"issues/{issue_id}"):
        feed = api.get(f"/api/v1/{holder}/changes/?check=all").json()
        for slot in feed["slots"]:
            if slot["id"] in feed["stale"] and slot["take"]:
                state = "stale" if feed["stale"][slot["id"]] else "fresh"
                takes[slot["id"]] = f"{slot['role']} {slot['take']} {state}"
    members = api.get(f"/api/v1/series/{series_id}/members/").json()["results"]
    return {"takes": takes, "members": {member["username"]: member["role"] for member in members}}


def _work(records):
    def post(path, body=None, **options):
        response = api.post(f"/api/v1/{path}/", body, **options)
        assert response.status_code < 300, response.content
        return response.json()

    def render(shot, **options):
        return post(f"shots/{shot.pk}/render", SMALL | options)["id"]

    api, series, issue = client("owner"), records["series"], records["issue"]
    for role in (Role.EDITOR, Role.VIEWER):
        set_role(series_id=series.pk, user=ensure_user(username=role.value), role=role)
    cut = creation.create_shot(scene_id=records["undescribed"].pk, description="A gull lands.")
    for record in [cut, *records.values()]:
        for surface in surfaces_of(type(record)):
            request_render(surface, record.pk, RenderOptions(**SMALL))
            drain()

    # The second take of `wide` leaves the shot that continues it stale. `close` goes back to its first.
    for name in ("wide", "close"):
        first = Slot.objects.get(pk=records[name].start_frame_id).take_id
        render(records[name], seed=2)
        drain()
    post(f"takes/{first}/pick")
    upload = SimpleUploadedFile("drawing.png", png())
    post(f"slots/{records['insert'].start_frame_id}/takes", {"file": upload}, format="multipart")
    edit(Panel, records["whole"].pk, {"description": "Open water, and a sail."})
    edit(Cover, records["back"].pk, {"description": "An empty quay at dawn."})
    delete(Shot, cut.pk)

    dawn = creation.create_scene(issue_id=issue.pk, slugline="EXT. QUAY - DAWN")
    lead = creation.create_shot(scene_id=dawn.pk, description="Mara steps ashore.")
    follower = creation.create_shot(scene_id=dawn.pk, description="She looks back.", continues=lead.pk)
    return {
        "series": series.pk,
        "issue": issue.pk,
        "deleted_shot": {"id": cut.pk, "take": Slot.objects.get(pk=cut.start_frame_id).take_id},
        "queued_renders": [render(lead), render(follower)],
        "queued_export": post(f"issues/{issue.pk}/exports", {"format": "csv"})["id"],
    }
