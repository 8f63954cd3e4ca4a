"""Takes and their files."""

import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from storyboards.rendering.takes import upload_take
from tests.scripted import mp4, png

DRAWING = png(size=(1280, 720))


@pytest.fixture
def take(wide):
    return upload_take(slot_id=wide.start_frame_id, data=DRAWING)


def test_a_drawing_is_uploaded_compared_and_an_earlier_one_picked(api, wide, take):
    takes = f"/api/v1/slots/{wide.start_frame_id}/takes/"
    file = SimpleUploadedFile("../../evil.html", png(), "text/html")
    newer = api.post(takes, {"file": file}, format="multipart").json()
    assert (newer["content_type"], newer["job"]) == ("image/png", None)
    assert [entry["id"] for entry in api.get(takes).json()["results"]] == [newer["id"], str(take.pk)]

    api.post(f"/api/v1/takes/{take.pk}/pick/")
    assert api.get(f"/api/v1/shots/{wide.pk}/").json()["start_frame"]["take"]["id"] == str(take.pk)
    assert "not rendered here" in api.post(f"/api/v1/takes/{take.pk}/reroll/").json()["error"]


@pytest.mark.parametrize(
    ("header", "status", "content"),
    [
        ("", 200, DRAWING),
        ("bytes=0-", 200, DRAWING),
        ("bytes=1-3", 206, b"PNG"),
        ("bytes=-4", 206, DRAWING[-4:]),
        ("bytes=9999999-", 416, b""),
        ("lines=1", 200, DRAWING),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_served_in_ranges(api, take, header, status, content):
    response = api.get(f"/api/v1/takes/{take.pk}/file/", headers={"Range": header, "Accept": "image/png"})
    assert (response.status_code, response.getvalue()) == (status, content)


def test_thumbnails_of_pictures_and_videos_are_small_jpegs(api, chase, take):
    video = upload_take(slot_id=chase.video_id, data=mp4())
    for source, size in ((take, (640, 360)), (take, (640, 360)), (video, (64, 36))):
        picture = Image.open(io.BytesIO(api.get(f"/api/v1/takes/{source.pk}/thumbnail/").content))
        assert (picture.format, picture.size) == ("JPEG", size)


@pytest.mark.parametrize("route", ["file", "thumbnail"])
def test_a_file_needs_a_member_and_a_missing_one_is_404(api_as, client, take, route):
    url, viewer = f"/api/v1/takes/{take.pk}/{route}/", api_as("viewer")
    assert (client.get(url).status_code, api_as(None).get(url).status_code) == (401, 404)
    default_storage.delete(take.file.name)
    assert "missing" in viewer.get(url).json()["error"]
