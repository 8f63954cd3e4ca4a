import pytest
from fontTools.ttLib import TTCollection

from media_jobs.imaging import fonts
from tests.media_jobs.font_folders import block_font, only_fonts_in, require_font_for


@pytest.fixture
def folder(tmp_path):
    with only_fonts_in(tmp_path):
        yield tmp_path


def test_with_no_fonts_latin_text_uses_the_one_inside_pillow(folder):
    assert fonts.fonts_for("Edward") == [fonts.BUILT_IN]
    assert fonts.advice("Edward\n") is None


@pytest.mark.parametrize(("text", "package"), [("Маша", "fonts-noto-core"), ("花子", "fonts-noto-cjk")])
def test_the_advice_names_the_characters_and_a_package(folder, text, package):
    assert package in fonts.advice(text)
    assert text[0] in fonts.advice(text)


def test_a_font_is_chosen_for_its_glyphs_and_not_its_name(folder):
    block_font("x").save(folder / "NotoSansHebrew-Regular.ttf")
    (folder / "deep").mkdir()
    block_font("אב").save(folder / "deep" / "Other.TTF")
    assert fonts.font_for("א").path == folder / "deep" / "Other.TTF"
    assert fonts.missing("אבגג") == "ג"


def test_mixed_text_gets_one_font_for_each_script(folder):
    block_font("abc ").save(folder / "NotoSans-Regular.ttf")
    block_font("אב").save(folder / "Hebrew.ttf")
    block_font("花").save(folder / "Han.ttf")
    block_font("Ж").save(folder / "Unused.ttf")
    assert [font.path.stem for font in fonts.fonts_for("ab 花 אב")] == ["NotoSans-Regular", "Hebrew", "Han"]


def test_the_weight_asked_for_is_preferred(folder):
    for style in ("Regular", "Bold", "BoldItalic"):
        block_font("a").save(folder / f"NotoSans-{style}.ttf")
    assert fonts.default_font().path.stem == "NotoSans-Regular"
    assert fonts.default_font(bold=True).path.stem == "NotoSans-Bold"


@pytest.mark.parametrize(("text", "index"), [("骨の", 0), ("骨们", 1)])
def test_a_collection_gives_the_face_for_the_language(folder, text, index):
    collection = TTCollection()
    collection.fonts = [block_font("骨の们", family=f"Blocks CJK {region}") for region in ("JP", "SC")]
    collection.save(folder / "BlocksCJK.ttc")
    assert fonts.font_for("骨", context=text) == fonts.Font(folder / "BlocksCJK.ttc", index)


def test_a_damaged_font_is_passed_over(folder):
    (folder / "NotoSans-Regular.ttf").write_bytes(b"not a font")
    block_font("a").save(folder / "Other.ttf")
    assert fonts.default_font().path.stem == "Other"


def test_joiners_and_direction_marks_need_no_glyph(folder):
    assert fonts.missing("a\u200d\u200f\ufe0f") == ""


def test_an_installed_japanese_font_is_found():
    require_font_for("病院")
    assert fonts.fonts_for("病院")[-1].covers("こんにちは")
