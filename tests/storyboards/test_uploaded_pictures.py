"""An uploaded picture looks the same wherever it is used."""

import io
import re
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from PIL import Image

from media_jobs.backends.orders import Medium
from media_jobs.backends.start_image import as_png, start_image
from media_jobs.common.errors import Invalid
from media_jobs.filestore.files import thumbnail_name
from media_jobs.filestore.inspection import inspect
from media_jobs.filestore.thumbnails import thumbnail
from storyboards.exporters.contact_sheet import write_contact_sheet
from storyboards.rendering.takes import upload_take
from tests.generators.orders import image_order
from tests.media_jobs.backends.control import FakeControl
from tests.pictures import DRAWN, FILES, GREY, drawing, looks, saved, turned
from tests.scripted import mp4
from tests.storyboards.exporters.boards import export

ROOT = Path(__file__).parents[2]
AS_DRAWN = pytest.approx(DRAWN, rel=0.04)


def upload(api, slot_id, data):
    file = SimpleUploadedFile("upload", data)
    response = api.post(f"/api/v1/slots/{slot_id}/takes/", {"file": file}, format="multipart")
    assert response.status_code == 201, response.content
    return response.json()


def start_image_from(data):
    slot = uuid4()
    return as_png(start_image(image_order(start_from=slot), FakeControl(pictures={slot: data})))


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("name", FILES)
def test_every_use_shows_what_a_viewer_does(api, issue, wide, tmp_path, name):
    take = upload(api, wide.start_frame_id, FILES[name])
    write_contact_sheet(issue, tmp_path / "board")
    export(issue, tmp_path / "cut.otio")
    [frame], [media] = tmp_path.glob("board/frames/*.png"), tmp_path.glob("cut*/*")

    uses = {
        "card": api.get(take["thumbnail_url"]).content,
        "start image": start_image_from(FILES[name]),
        "contact sheet": frame.read_bytes(),
        "timeline": media.read_bytes(),
    }
    assert (take["width"], take["height"]) == (64, 32)
    assert {use: looks(data) for use, data in uses.items()} == dict.fromkeys(uses, AS_DRAWN)
    assert not any(Image.open(io.BytesIO(data)).getexif() for data in (uses["card"], uses["start image"]))


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (4, "FLIP_TOP_BOTTOM"),
        (5, "TRANSPOSE"),
        (7, "TRANSVERSE"),
        (8, "ROTATE_270"),
    ],
)
def test_each_orientation_is_undone(orientation, stored):
    assert looks(start_image_from(turned("JPEG", orientation, Image.Transpose[stored]))) == AS_DRAWN


@pytest.mark.parametrize(
    ("mode", "ink", "paper", "kind"), [("I;16", GREY * 257, 65535, "PNG"), ("L", GREY, 255, "JPEG")]
)
def test_a_large_picture_keeps_its_size_and_gets_a_seamless_card(api, wide, mode, ink, paper, kind):
    take = upload(api, wide.start_frame_id, saved(drawing(mode, ink, paper, (3841, 1921)), kind))
    card = Image.open(io.BytesIO(api.get(take["thumbnail_url"]).content)).convert("L")
    assert (take["width"], take["height"], card.size) == (3841, 1921, (640, 320))
    assert card.crop((0, 0, 300, 140)).getextrema() == pytest.approx((GREY, GREY), abs=2)
    assert card.crop((340, 0, 640, 320)).getextrema() == (255, 255)


def test_a_webp_has_a_lower_limit_that_only_new_uploads_meet(api, wide, monkeypatch):
    stored = upload_take(slot_id=wide.start_frame_id, data=(webp := FILES["WebP on clear"]))
    monkeypatch.setattr("media_jobs.filestore.inspection.MAX_UPLOADED_WEBP_PIXELS", 64 * 32 - 1)

    with pytest.raises(Invalid, match="the limit for WebP: send it as a PNG or JPEG"):
        upload_take(slot_id=wide.start_frame_id, data=webp)
    assert upload(api, wide.start_frame_id, saved(drawing(), "PNG"))["width"] == 64
    assert looks(thumbnail(stored)) == AS_DRAWN
    assert inspect(webp, Medium.IMAGE).width == 64  # As a render, or a file from PortOS.


def test_a_white_card_from_before_an_upgrade_is_made_again_once(wide):
    take = upload_take(slot_id=wide.start_frame_id, data=FILES["16-bit grey"])
    default_storage.save(thumbnail_name(take.file.name), ContentFile(saved(drawing(ink=255), "JPEG")))
    assert looks(card := thumbnail(take)) == AS_DRAWN
    default_storage.delete(take.file.name)
    assert thumbnail(take) == card


def test_a_take_that_is_damaged_in_storage_is_named_as_such(api, issue, wide, tmp_path):
    take = upload_take(slot_id=wide.start_frame_id, data=(data := turned("JPEG")))
    Path(default_storage.path(take.file.name)).write_bytes(data[:-40])

    assert "damaged" in api.get(f"/api/v1/takes/{take.pk}/thumbnail/").json()["error"]
    assert "damaged" in write_contact_sheet(issue, tmp_path).problems[0]


def test_a_large_upload_is_read_in_parts(api, chase, monkeypatch):
    clip, padding, reads = mp4(), 3 * 2**20, []

    def read(upload, count=-1):
        reads.append(len(part := upload.file.read(count)))
        return part

    monkeypatch.setattr(TemporaryUploadedFile, "read", read)
    data = clip + padding.to_bytes(4) + b"free" + bytes(padding - 8)
    take = upload(api, chase.video_id, data)

    assert 0 < max(reads) <= 2**16
    assert api.get(take["url"]).getvalue() == data


def test_one_module_opens_pictures():
    sources = (
        path for name in ("media_jobs", "storyboards", "pipeline") for path in (ROOT / name).rglob("*.py")
    )
    openers = [path.name for path in sources if re.search(r"\bImage\.open\(", path.read_text())]
    assert openers == ["pictures.py"]
