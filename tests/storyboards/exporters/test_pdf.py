import re
from unittest import mock

import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from media_jobs.imaging import fonts
from storyboards.exporters.options import GRIDS
from storyboards.exporters.pdf import prints
from storyboards.models import Issue, Scene, Series, Shot
from storyboards.records.editing import edit
from tests.storyboards.exporters.boards import bookmarks_of, export, fill, give_picture, number_of, pages_of


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "board.pdf"


def letters(path):
    """Each as (character, left, bottom, right, top), on the first page of shots."""
    with pypdfium2.PdfDocument(path) as document:
        text = document[1].get_textpage()
        return [
            (text.get_text_range(index, 1), *text.get_charbox(index)) for index in range(text.count_chars())
        ]


def test_it_has_a_title_page_and_all_that_a_crew_needs_of_a_shot(issue, pdf):
    (shot,) = fill(issue, [60])
    speech = {"character": "ANN", "manner": "softly", "line": "Is **{nb}** here?"}
    edit(Shot, shot.pk, {"size": "close", "dialogue": [speech]})
    export(issue, pdf)
    title, page = pages_of(pdf)
    assert all(text in title for text in ("Night Ferry", "The Crossing", "24 fps"))
    wanted = (
        "EXT. QUAY - NIGHT",
        "1A",
        "Close-up",
        "2.5 s",
        "60 f",
        "Rain.",
        "ANN (softly):",
        speech["line"],
    )
    assert [text for text in wanted if text not in page] == []


def test_each_scene_has_a_bookmark_and_each_shot_its_own_picture(issue, pdf):
    fill(issue, [1] * 6, [1, 1])
    export(issue, pdf)
    marks = [(0, "The Crossing", 0), (0, "1 · EXT. QUAY - NIGHT", 1), (0, "2 · EXT. QUAY - NIGHT", 2)]
    assert bookmarks_of(pdf) == marks
    with pypdfium2.PdfDocument(pdf) as document:
        images = [each for page in document for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
        assert [number_of(image.get_bitmap().to_pil()) for image in images] == [1, *range(1, 9)]


@pytest.mark.parametrize(
    ("options", "size"), [({}, (842, 595)), ({"paper": "letter", "grid": "1x4"}, (612, 792))]
)
def test_the_paper_is_turned_to_suit_the_grid(issue, wide, pdf, options, size):
    export(issue, pdf, **options)
    with pypdfium2.PdfDocument(pdf) as document:
        assert {tuple(map(round, page.get_size())) for page in document} == {size}


@pytest.mark.parametrize(
    ("grid", "shape"), [*((grid, "16:9") for grid in GRIDS), ("4x3", "1:4"), ("3x4", "4:1"), ("1x1", "9:16")]
)
def test_long_text_is_all_there_and_within_the_margins(issue, wide, close, pdf, grid, shape):
    words = [f"w{number}w" for number in range(900)]
    edit(Series, issue.series_id, {"aspect_ratio": shape})
    edit(Scene, wide.scene_id, {"slugline": " ".join(words[:80])})
    edit(
        Shot,
        wide.pk,
        {"description": " ".join(words[80:600]), "size": "over-the-shoulder", "label": "L" * 40},
    )
    edit(
        Shot, close.pk, {"dialogue": [{"character": "ANN", "line": " ".join(words[600:]) + " " + "Z" * 300}]}
    )
    export(issue, pdf, grid=grid)
    text = " ".join(pages_of(pdf))
    assert set(re.findall(r"w\d+w", text)) == set(words)
    assert text.count("Z") == 300
    with pypdfium2.PdfDocument(pdf) as document:
        width, height = document[1].get_size()
    for character, left, bottom, right, top in letters(pdf):
        assert character.isspace() or (29 < left < right < width - 29 and 20 < bottom < top < height - 20)


def test_text_that_outgrows_its_place_beside_the_picture_goes_on_across_the_page(issue, wide, pdf):
    words = [f"w{number}w" for number in range(200)]
    edit(Shot, wide.pk, {"description": " ".join(words)})
    export(issue, pdf, grid="1x3")
    (page,) = pages_of(pdf)[1:]
    assert re.findall(r"w\d+w", page) == words
    assert max(line.count("w ") for line in page.splitlines()) > 8


@pytest.mark.parametrize("text", ["Маяк горит всю ночь.", "灯台の光が海を照らす。"])
def test_other_scripts_can_be_read_back(issue, wide, pdf, text):
    if fonts.missing(text):
        pytest.skip("No installed font has this script.")
    edit(Shot, wide.pk, {"description": text})
    export(issue, pdf)
    assert text in pages_of(pdf)[1]


def test_right_to_left_text_starts_at_the_right(issue, wide, pdf):
    if fonts.missing("א"):
        pytest.skip("No installed font has Hebrew.")
    edit(Shot, wide.pk, {"description": "אב XQ גד"})
    export(issue, pdf)
    placed = sorted((left, character) for character, left, *_ in letters(pdf) if character in "אבXQגד")
    line = [character for left, character in placed if left > 200]
    assert line == list("דגXQבא")


def test_with_no_fonts_it_is_still_written_and_says_what_to_install(issue, wide, pdf, monkeypatch, request):
    monkeypatch.setenv("SHOTLOCK_FONT_DIRS", "")
    fonts.forget()
    request.addfinalizer(fonts.forget)
    edit(Issue, issue.pk, {"title": "灯台"})
    edit(Shot, wide.pk, {"description": "A kettle 灯 boils.\nשלום"})
    assert "fonts-noto-cjk" in export(issue, pdf)[-1]
    assert "A kettle ? boils." in pages_of(pdf)[1]


@pytest.mark.parametrize(("grid", "width", "decoded_again"), [("3x2", 640, 1), ("1x1", 1024, 3)])
def test_small_cells_use_thumbnails_so_only_a_new_take_is_decoded(issue, pdf, grid, width, decoded_again):
    shots = fill(issue, [24, 24, 24])
    export(issue, pdf, grid=grid)
    give_picture(shots[1].start_frame_id, 9, size=(1024, 576))

    with mock.patch.object(prints, "load", wraps=prints.load) as load:
        export(issue, pdf, grid=grid)

    assert load.call_count == decoded_again
    with pypdfium2.PdfDocument(pdf) as document:
        pages = list(document)[1:]
        shown = [
            each.get_bitmap().to_pil() for page in pages for each in page.get_objects([FPDF_PAGEOBJ_IMAGE])
        ]
    assert [(number_of(picture), picture.width) for picture in shown] == [(1, 64), (9, width), (3, 64)]


def test_half_a_tenth_of_a_second_rounds_up_as_on_the_card(issue, pdf):
    fill(issue, [102])
    export(issue, pdf)
    assert "4.3 s · 102 f" in "".join(char for char, *_ in letters(pdf))
