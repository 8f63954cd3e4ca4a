"""A copy for a guest looks like the take, and holds nothing that was written into its file."""

import io

import av
import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, PngImagePlugin

from media_jobs.filestore.clean_copies import clean_picture, clean_video
from storyboards.rendering.takes import upload_take
from tests.pictures import DRAWN, FILES, SECRET, drawing, looks, saved, tagged_video


def _tagged(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.ImageDescription] = SECRET
    text.add_text("prompt", SECRET)
    text.add_itxt("XML:com.adobe.xmp", SECRET)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes() + SECRET.encode()
    tags = {"exif": exif, "xmp": SECRET.encode(), "comment": SECRET, "icc_profile": profile, "pnginfo": text}
    return saved(drawing().convert("RGB"), kind, **tags) + SECRET.encode()


@pytest.mark.parametrize("large", [True, False])
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_has_no_metadata(wide, kind, large):
    take = upload_take(slot_id=wide.start_frame_id, data=_tagged(kind))
    copy = clean_picture(take, large=large)
    assert SECRET.encode() not in copy
    assert [marker for marker, _ in Image.open(io.BytesIO(copy)).applist] == ["APP0"]
    assert looks(copy) == pytest.approx(DRAWN, abs=3)


def test_a_picture_looks_as_it_does_in_a_viewer(wide):
    for name, data in FILES.items():
        take = upload_take(slot_id=wide.start_frame_id, data=data)
        assert looks(clean_picture(take, large=True)) == pytest.approx(DRAWN, abs=3), name


@pytest.mark.parametrize("ground", ["white", "black", "grey"])
@pytest.mark.parametrize(("size", "text"), [((1280, 720), "Draft"), ((600, 900), "Property of Acme " * 3)])
def test_a_watermark_is_in_every_ninth_of_a_picture(wide, ground, size, text):
    take = upload_take(slot_id=wide.start_frame_id, data=saved(Image.new("RGB", size, ground)))
    for large in (True, False):
        plain, marked = (
            Image.open(io.BytesIO(clean_picture(take, large=large, watermark=each))).convert("L")
            for each in ("", text)
        )
        shows = ImageChops.difference(plain, marked).point(lambda level: 255 * (level > 12))
        assert shows.resize((3, 3), Image.Resampling.BOX).getextrema()[0] > 0


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_video_keeps_its_frames_and_sound_and_loses_its_tags(chase, kind):
    data = tagged_video(kind)
    assert data.count(SECRET.encode()) >= 2
    with clean_video(upload_take(slot_id=chase.video_id, data=data)) as file:
        copy = file.read()
    assert SECRET.encode() not in copy
    with av.open(io.BytesIO(copy)) as video:
        assert [stream.type for stream in video.streams] == ["video", "audio"]
        assert len(list(video.decode(video=0))) == 6
