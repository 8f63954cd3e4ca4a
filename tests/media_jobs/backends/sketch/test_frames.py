import os
import subprocess
import sys
from hashlib import sha256
from itertools import pairwise
from random import Random

import pytest
from PIL import ImageStat

from media_jobs.backends.base import BackendError, Canceled
from media_jobs.backends.orders import Staging
from media_jobs.backends.sketch import SketchBackend, pen
from media_jobs.backends.sketch.frame import draw_frame, draw_storyboard
from media_jobs.backends.sketch.take import Take
from tests.media_jobs.backends.control import FakeControl
from tests.media_jobs.backends.sketch.drawing import distance, order, picture, png, warnings
from tests.media_jobs.font_folders import only_fonts_in, require_font_for

SIZES = ["extreme-wide", "wide", "medium", "close", "extreme-close"]
OTHER_SIZES = ["over-the-shoulder", "two-shot", "pov", "insert", ""]
ROOMS = (
    "room lounge dining bedroom ward kitchen bathroom office bar shop "
    "barn cell hallway stairs church theatre lighthouse cave car"
)
LANDS = (
    "field forest mountains desert road street house church cemetery "
    "circus sea lighthouse harbour trawler river underwater roof"
)
PLACES = [f"INT. {room}" for room in ROOMS.split()] + [f"EXT. {land}" for land in LANDS.split()]
SHOT = Staging(
    slugline="INT. KITCHEN - DAY", description="Anna walks.", characters=("ANNA", "TOM"), size="wide"
)


def drawing(seed=1, picture_size=(160, 90), **staging):
    return draw_frame(Staging(**staging), picture_size, Take(seed, seed, FakeControl()))


def test_a_seed_gives_the_same_file_in_another_process():
    script = (
        "import hashlib; from tests.media_jobs.backends.sketch.test_frames import SHOT, png;"
        "print(hashlib.sha256(png(SHOT)).hexdigest())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "123", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == sha256(png(SHOT)).hexdigest()


def test_another_seed_gives_a_visibly_different_take():
    assert distance(picture(SHOT, seed=1), picture(SHOT, seed=2)) > 8


def test_every_place_is_drawn_differently():
    pictures = {drawing(slugline=place, size="wide").picture.tobytes() for place in PLACES}
    assert len(pictures) == len(PLACES)


@pytest.mark.parametrize("place", ["INT. KITCHEN", "EXT. FIELD"])
def test_the_picture_darkens_with_the_day(place):
    pictures = [picture(Staging(slugline=f"{place} - {time}")) for time in ("DAY", "DUSK", "NIGHT")]
    levels = [ImageStat.Stat(each.convert("L")).mean[0] for each in pictures]
    assert all(earlier > later + 15 for earlier, later in pairwise(levels))


def test_each_closer_size_makes_the_head_larger():
    radii = [drawing(size=size, characters=("ANNA",)).spots[0].head_radius for size in SIZES]
    assert all(closer > 1.5 * wider for wider, closer in pairwise(radii))


@pytest.mark.parametrize("size", [*SIZES, *OTHER_SIZES])
def test_every_head_is_in_the_picture_whatever_the_shape_and_the_action(size):
    dice = Random(size)
    for seed in range(8):
        shape = dice.choice([(160, 90), (90, 160), (240, 100), (100, 100)])
        verb = dice.choice(["runs", "sits at the table", "lies in bed", "kneels", "points", "holds a key"])
        names = ("ANNA", "TOM", "A BOY", "IDA", "BO", "CY")[: dice.randint(1, 6)]
        staging = {"slugline": dice.choice(PLACES), "description": f"Anna {verb}.", "characters": names}
        for spot in drawing(seed, shape, size=size, **staging).spots:
            assert 0 < spot.head.real < shape[0], staging
            assert 0 < spot.head.imag < shape[1], staging


@pytest.mark.parametrize(("direction", "facing"), [("left", -1), ("right", 1)])
def test_a_figure_faces_the_screen_direction_with_room_ahead(direction, facing):
    (spot,) = drawing(characters=("ANNA",), size="medium", direction=direction).spots
    assert spot.figure.facing == facing
    assert (80 - spot.head.real) * facing > 0


def test_a_pair_keep_their_sides_of_the_screen_from_shot_to_shot():
    sides = set()
    for seed, size in enumerate(["two-shot", "over-the-shoulder", "wide", "close"] * 2):
        names = ("ANNA", "TOM") if seed < 4 else ("TOM", "ANNA")
        spots = drawing(seed, slugline="INT. OFFICE - DAY", size=size, characters=names).spots
        sides.add(min(spots, key=lambda spot: spot.head.real).figure.name)
    assert len(sides) == 1


def test_we_do_not_see_the_one_whose_point_of_view_it_is():
    spots = drawing(size="pov", description="TOM'S POV", characters=("ANNA", "TOM")).spots
    assert [spot.figure.name for spot in spots] == ["ANNA"]


def test_a_large_cast_has_tags_that_do_not_overlap_and_a_count_of_the_rest():
    staging = Staging(size="wide", characters=tuple(f"GUARD {number}" for number in range(30)))
    take = Take(1, 1, FakeControl())
    boxes = draw_storyboard(staging, (1024, 576), take).lettering
    assert len(boxes) == 11
    assert not any(box.overlaps(other) for index, box in enumerate(boxes) for other in boxes[:index])
    assert draw_frame(staging, (160, 90), take).tags[-1].text == "+20 more"


@pytest.mark.parametrize("size", [(64, 64), (4096, 64), (64, 4096), (333, 777)])
def test_the_picture_has_the_size_asked_for(size):
    assert picture(SHOT, size=size).size == size


def test_drawing_in_bands_leaves_no_seams(monkeypatch):
    whole = picture(SHOT)
    monkeypatch.setattr(pen, "_BAND_PIXELS", 50_000)
    assert distance(whole, picture(SHOT)) < 0.05


@pytest.mark.parametrize("size", [(63, 100), (100, 4097)])
def test_a_size_out_of_range_is_refused(size):
    assert "64 to 4096" in SketchBackend().refusal(order(SHOT, size))
    with pytest.raises(BackendError) as failure:
        png(SHOT, size=size)
    assert failure.value.permanent


@pytest.mark.parametrize("text", ["", " \n", "\0\ud800", "(" * 50_000, "a.*[", "\u0301\u200f"], ids=len)
def test_odd_text_is_still_drawn(text):
    staging = Staging(slugline=text, description=text, size=text, characters=(text, "TOM"), direction=text)
    assert picture(staging, size=(480, 270)).size == (480, 270)


def test_a_name_that_no_font_has_names_a_font_to_install(tmp_path):
    with only_fonts_in(tmp_path):
        assert "fonts-noto-cjk" in warnings(Staging(characters=("花子",)))[0]
        assert warnings(Staging(characters=("ANNA",))) == []


def test_a_name_in_an_installed_script_needs_no_warning():
    require_font_for("花子Маша")
    assert warnings(Staging(characters=("花子", "Маша"))) == []


def test_a_cancel_stops_the_drawing():
    with pytest.raises(Canceled):
        png(SHOT, control=FakeControl(on_progress=FakeControl.cancel))
