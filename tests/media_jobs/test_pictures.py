from io import BytesIO

import pytest
from PIL import Image

from media_jobs.imaging.pictures import UnreadablePicture, letterbox, open_picture


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("L", 90, "PNG", (90, 90, 90)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("I;16", 257 * 90, "PNG", (90, 90, 90)),
        ("RGBA", (255, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
        ("P", (200, 0, 0), "PNG", (200, 0, 0)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_a_picture_in_any_mode_looks_as_it_does_in_a_viewer(mode, colour, kind, seen):
    picture = open_picture(saved(Image.new(mode, (8, 8), colour), kind))
    assert picture.getpixel((4, 4)) == pytest.approx(seen, abs=2)


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert open_picture(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif)).size == (20, 40)


@pytest.mark.parametrize("data", [b"", b"<html>", saved(Image.effect_noise((64, 64), 50))[:300]])
def test_what_is_not_a_whole_image_is_refused(data):
    with pytest.raises(UnreadablePicture):
        open_picture(data)


def test_a_letterboxed_picture_is_whole_and_centred():
    assert letterbox(Image.new("RGB", (10, 10), "white"), (200, 100)).getbbox() == (50, 0, 150, 100)
