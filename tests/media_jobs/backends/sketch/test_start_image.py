from io import BytesIO

import pytest
from PIL import Image, ImageStat

from media_jobs.backends.base import BackendError
from media_jobs.backends.orders import Balloon, CoverLayout, PageLayout, PanelLayout, Staging
from tests.media_jobs.backends.sketch.drawing import distance, opened, picture, png

SHOT = Staging(slugline="EXT. FIELD - DAY", characters=("ANNA",))
PAGE = PageLayout(
    panels=(PanelLayout(staging=SHOT, balloons=(Balloon(speaker="ANNA", text="Who's there?"),)),) * 3
)


def test_the_higher_the_strength_the_further_the_result_strays():
    start, file = Image.new("RGB", (320, 180), (200, 0, 120)), BytesIO()
    start.save(file, "JPEG")
    strays = [distance(start, picture(SHOT, start=file.getvalue(), strength=s)) for s in (0, 0.3, 0.6, 1)]
    assert strays[0] < 3 < strays[1] < strays[2] < strays[3]


def test_at_full_strength_nothing_is_left_of_the_start():
    assert distance(picture(SHOT, start=png(PAGE), strength=1), picture(SHOT)) == 0


def test_a_final_is_its_proof_inked_again_whatever_its_seed_and_size():
    proof = png(PAGE, size=(300, 450), seed=1)
    final = picture(PAGE, size=(600, 900), seed=2, start=proof, strength=0.4).reduce(2)
    unrelated = picture(PAGE, size=(300, 450), seed=2)
    assert distance(final, opened(proof)) < distance(unrelated, opened(proof)) / 3


def test_the_lettering_of_a_start_image_does_not_show_through():
    def contrast(cover):
        return ImageStat.Stat(cover.crop((40, 20, 160, 45)).convert("L")).stddev[0]

    old = png(CoverLayout(staging=SHOT, masthead="LANTERN"), size=(200, 300))
    new = picture(CoverLayout(staging=SHOT), size=(200, 300), start=old, strength=0)
    assert contrast(new) < contrast(opened(old)) / 4


def test_a_damaged_start_image_fails_for_good():
    with pytest.raises(BackendError, match="can't be read") as failure:
        png(SHOT, start=b"not an image")
    assert failure.value.permanent
