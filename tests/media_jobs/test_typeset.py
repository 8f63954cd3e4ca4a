import pytest
from PIL import Image, ImageDraw, features

from media_jobs.imaging import typeset
from media_jobs.imaging.typeset import Typeface
from tests.media_jobs.font_folders import block_font, only_fonts_in, require_font_for


@pytest.fixture
def blocks(tmp_path):
    """Every character is one em wide. Hebrew ones are half as tall as the rest."""
    block_font("abcdefgh あいうえ。").save(tmp_path / "NotoSans-Regular.ttf")
    block_font("אב", height=300).save(tmp_path / "Hebrew.ttf")
    with only_fonts_in(tmp_path):
        yield


def drawn(text):
    picture = Image.new("L", (400, 100))
    Typeface(text).draw(ImageDraw.Draw(picture), (0, 50), text, 50, 255)
    return picture


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("ab c de", ["ab c", "de"]),
        ("abcdefgh", ["abcd", "efgh"]),
        ("a\nb", ["a", "b"]),
        ("あいうえあい", ["あいうえ", "あい"]),
        ("あいうえ。あ", ["あいう", "え。あ"]),
    ],
)
def test_wrapping_keeps_every_character_within_the_width(blocks, text, lines):
    assert Typeface(text).wrap(text, 10, 41) == lines


@pytest.mark.parametrize("text", ["אבa", "aאב"])
def test_a_line_runs_the_way_that_its_first_letter_does(blocks, text):
    picture = drawn(text)
    assert [picture.getpixel((25 + 50 * place, 40)) > 0 for place in range(3)] == [True, False, False]


def test_arabic_letters_are_joined():
    require_font_for("مرحبا")
    if not features.check_feature("raqm"):
        pytest.skip("Pillow has no raqm")
    face = Typeface("سسس")
    assert face.width("سسس", 50) < 0.9 * 3 * face.width("س", 50)


def test_without_raqm_right_to_left_text_is_drawn_with_a_warning(blocks, monkeypatch):
    monkeypatch.setattr(typeset, "_can_shape", lambda: False)
    assert drawn("אב").getbbox()
    assert "libfribidi0" in typeset.advice("אב")[0]


def test_with_no_fonts_an_accent_is_dropped_rather_than_the_letter(tmp_path):
    with only_fonts_in(tmp_path):
        assert drawn("Zoë") == drawn("Zoe")
        assert typeset.advice("Zoë")
