"""HEIC, TIFF and PSD are taken wherever a picture is."""

import random

import pytest
from PIL import Image

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.filestore import conversion
from media_jobs.filestore.conversion import for_browsers
from media_jobs.imaging.pictures import as_file
from media_jobs.models import LooseFile
from storyboards.models import Series
from storyboards.rendering.sheets import upload_reference
from storyboards.rendering.takes import upload_take
from tests.pictures import DRAWN, FOREIGN, HEIC, drawing, looks, psd, saved

AS_DRAWN = pytest.approx(DRAWN, rel=0.04)


@pytest.mark.parametrize("name", FOREIGN)
def test_the_take_is_a_file_that_browsers_show(wide, name):
    take = upload_take(slot_id=wide.start_frame_id, data=FOREIGN[name])

    assert take.content_type == ("image/jpeg" if "HEIC" in name else "image/png")
    assert (take.width, take.height) == (64, 32)
    with take.file.open() as file:
        assert looks(file.read()) == AS_DRAWN


def test_a_reference_may_be_one(series):
    reference = upload_reference(Series, series.pk, data=HEIC)
    assert reference.picture.takes.get().content_type == "image/jpeg"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(drawing(), "TIFF", save_all=True, append_images=[drawing()]), "several pages"),
        (psd(drawing("RGB"), layers=2, merged=False), "Maximize Compatibility"),
        (psd(drawing("RGB"), bits=16), "more than 8 bits"),
        (FOREIGN["PSD"][:-500], "PSD file is damaged"),
        (HEIC[:-20], "HEIF file is damaged"),
        (saved(Image.new("1", (200, 200)), "TIFF"), "the limit for HEIC, TIFF and PSD"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_what_to_do(wide, monkeypatch, data, cause):
    monkeypatch.setattr(conversion, "MAX_CONVERTED_PIXELS", 10_000)
    with pytest.raises(Invalid, match=cause):
        upload_take(slot_id=wide.start_frame_id, data=data)
    assert not LooseFile.objects.exists()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FOREIGN)
def test_a_damaged_file_is_read_or_refused(monkeypatch, name):
    monkeypatch.setattr(conversion, "MAX_CONVERTED_PIXELS", 100_000)
    chance, refused = random.Random(name), 0
    for _ in range(60):
        data = bytearray(FOREIGN[name])
        for _ in range(4):
            data[chance.randrange(12, min(len(data), 700))] = chance.randrange(256)
        try:
            with for_browsers(as_file(bytes(data[: chance.choice([None, None, 200])])), Medium.IMAGE):
                pass
        except Invalid:
            refused += 1
    assert refused
