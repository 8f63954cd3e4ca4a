from itertools import pairwise
from random import Random

import pytest

from media_jobs.backends.orders import Balloon, CoverLayout, PageLayout, PanelLayout, Staging
from media_jobs.backends.sketch import SketchBackend, page
from media_jobs.backends.sketch.geometry import Box
from media_jobs.backends.sketch.grid import panel_boxes
from media_jobs.backends.sketch.lettering import letter_panel
from tests.media_jobs.backends.sketch.drawing import distance, order, picture, warnings
from tests.media_jobs.font_folders import only_fonts_in

STAGING = Staging(description="The kitchen.")
BOX = Box(0, 0, 400, 400)
PAGE = (400, 600)
LINE = "Somebody has to go up there and light the lamp. "


def panel(*lines, manner="", **more):
    balloons = [
        Balloon(speaker=("Anna", "Tom")[n % 2], text=line, manner=manner) for n, line in enumerate(lines)
    ]
    return PanelLayout(staging=STAGING, balloons=tuple(balloons), **more)


def reads_before(first, second):
    return second.top >= first.bottom or (second.left >= first.right and second.top >= first.top)


@pytest.mark.parametrize("count", range(1, 25))
def test_panels_fill_the_page_in_reading_order_with_gutters(count):
    boxes = panel_boxes([panel()] * count, Box(0, 0, 1000, 1500), 16, Random(count))
    assert len(boxes) == count
    assert all(reads_before(a.inset(-7), b.inset(-7)) for a, b in pairwise(boxes))
    assert (boxes[-1].right, boxes[-1].bottom) == (1000, 1500)
    assert min(min(box.width, box.height) for box in boxes) > 150


@pytest.mark.parametrize("seed", range(8))
def test_balloons_keep_every_word_inside_the_panel_and_in_reading_order(seed):
    dice = Random(seed)
    lines = [" ".join(LINE.split()[: dice.randint(1, 10)]) for _ in range(dice.randint(2, 6))]
    lettering = letter_panel(
        panel(*lines, caption="Later."), BOX, 18, {"anna": dice.random(), "tom": dice.random()}
    )
    boxes = [item.box for item in lettering.placed]
    assert [" ".join(item.lines) for item in lettering.placed] == [
        text.upper() for text in ("Later.", *lines)
    ]
    assert all(box.kept_in(BOX) == box.moved(0) for box in boxes)
    assert all(reads_before(earlier, box) for index, box in enumerate(boxes) for earlier in boxes[:index])


def test_long_text_is_shrunk_before_it_is_cut():
    lettering = letter_panel(panel(LINE * 12), BOX, 18, {})
    assert lettering.whole
    assert lettering.placed[0].size < 18


@pytest.mark.parametrize("long", [panel(LINE * 2000), panel(*[LINE] * 200), panel(sfx="BOOM " * 2000)])
def test_text_that_cannot_fit_is_never_cut_silently(long):
    assert any("Panel 2" in warning for warning in warnings(PageLayout(panels=(panel(), long)), size=PAGE))


def test_an_ordinary_page_needs_no_warning():
    assert warnings(PageLayout(panels=(panel(LINE, LINE, sfx="BOOM"),) * 4), size=(688, 1024)) == []


def test_lettering_too_small_to_read_is_reported():
    assert "too small" in warnings(PageLayout(panels=(panel("Hello."),)), size=(128, 192))[0]


def test_a_tail_points_at_its_speaker(monkeypatch):
    tails = {}
    monkeypatch.setattr(
        page, "draw_balloon", lambda pen, item, mouth: tails.update({item.speech.speaker: mouth})
    )
    picture(PageLayout(panels=(panel("One.", "Two."),)), size=PAGE)
    assert 0 < tails["Anna"].real < PAGE[0] / 2 < tails["Tom"].real < PAGE[0] * 0.9


def test_each_manner_has_its_own_balloon():
    manners = ["", "whispered", "shouting", "thought", "radio", "off-panel"]
    pages = [picture(PageLayout(panels=(panel(LINE, manner=manner),)), size=(200, 300)) for manner in manners]
    assert len({each.tobytes() for each in pages}) == len(manners)


@pytest.mark.parametrize("size", [(64, 64), (64, 1500), (1500, 64)])
def test_a_full_page_and_a_cover_can_be_any_shape(size):
    assert picture(PageLayout(panels=(panel(LINE, sfx="POW"),) * 24), size=size).size == size
    assert (
        picture(CoverLayout(staging=STAGING, masthead=LINE, number="#1", title=LINE), size=size).size == size
    )


def test_a_page_of_more_than_24_panels_is_refused():
    assert "24 panels" in SketchBackend().refusal(order(PageLayout(panels=(panel(),) * 25)))


def test_a_page_warns_of_a_missing_font(tmp_path):
    with only_fonts_in(tmp_path):
        assert "fonts-noto-cjk" in warnings(PageLayout(panels=(panel("こんにちは"),)), size=PAGE)[-1]


@pytest.mark.parametrize("field", ["masthead", "number", "title", "author"])
def test_only_the_front_cover_is_lettered(field):
    def change(back):
        bare, lettered = (
            CoverLayout(staging=STAGING, back=back, **{field: text}) for text in ("", "Lantern")
        )
        return distance(picture(bare, size=(200, 300)), picture(lettered, size=(200, 300)))

    assert change(back=False) > 0
    assert change(back=True) == 0


def test_a_masthead_that_cannot_fit_is_reported():
    assert "masthead" in warnings(CoverLayout(staging=STAGING, masthead=LINE * 100), size=PAGE)[0]
