"""Reading a screenplay from where its text stands on the page."""

import io
import re

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers import read_screenplay
from storyboards.importers.documents.extraction import Page, Run
from storyboards.importers.documents.pdf import read_pages
from storyboards.importers.elements import Kind
from tests.shared import shared_file
from tests.storyboards.importers.documents.scripts import (
    SCRIPT,
    as_fountain,
    as_pdf,
    new_pdf,
    notices,
    scripts,
    speeches,
    story,
    typed,
)

pytestmark = pytest.mark.usefixtures("in_this_process")

PAGE = """INT. BAKERY - NIGHT

Hanne bakes.

                    HANNE
          Rise.
"""


@settings(derandomize=True, deadline=None, database=None, max_examples=18)
@given(
    scripts,
    st.fixed_dictionaries(
        {
            "paper": st.sampled_from(["letter", "a4"]),
            "rows": st.integers(20, 54),
            "numbered": st.booleans(),
            "production": st.booleans(),
            "facing": st.sampled_from([0, 0, 18]),
        }
    ),
)
def test_a_printed_script_reads_as_its_source(script, printing):
    printed = read_screenplay(as_pdf(script, **printing))
    assert story(printed) == story(read_screenplay(as_fountain(script)))
    numbers = [str(n) if printing["numbered"] else None for n in range(1, len(printed.scenes) + 1)]
    assert [scene.number for scene in printed.scenes] == numbers


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.data())
def test_a_damaged_file_is_read_or_refused(data):
    pdf = new_pdf()
    pdf.set_compression(False)
    file = bytearray(typed(PAGE, PAGE, pdf=pdf))
    for _ in range(3):
        file[data.draw(st.integers(8, len(file) - 1))] = data.draw(st.sampled_from(b"09-( /\xff"))
    try:
        outcome = read_screenplay(bytes(file)).scenes
    except Invalid as refusal:
        outcome = refusal.message
    assert outcome


def test_dual_dialogue_is_read_a_column_at_a_time():
    page = f"""{PAGE}
        HANNE                          TOBY (O.S.)
    (calling)                   Not again.  I counted
Bring the rye in.  All of       it twice, and it comes
it.                             to eleven.
                                Eleven!

She waits."""
    assert speeches(read_screenplay(typed(page)))[1:] == [
        ("HANNE", "Bring the rye in. All of it."),
        ("TOBY", "Not again. I counted it twice, and it comes to eleven. Eleven!"),
    ]


def test_the_pages_before_the_story_stay_out():
    title = f"{'Blue Rev. 3/4/26':>64}\n\n\n\n{'LOAVES':^64}\n\n{'by':^64}\n{'Ada Wren':^64}\n\n\n1 Mill Lane"
    sets = f"{'SET LIST':^64}\n\nINT. BAKERY\nEXT. YARD"
    screenplay = read_screenplay(typed(title, sets, PAGE))
    assert (screenplay.title, screenplay.author) == ("LOAVES", "Ada Wren")
    assert story(screenplay) == story(read_screenplay(typed(PAGE)))
    assert notices(screenplay) == ["page 2: The page headed “SET LIST” was taken for a list, and left out."]


def test_numbered_lines_are_scenes_shots_or_omitted():
    screenplay = read_screenplay(
        typed(
            """7    INT. BAKERY - THE LONG ROOM BEHIND THE OVENS AND THE    7
     COLD STORE - NIGHT

     Hanne bakes.

                         HANNE
               Rise.""",
            """8    TOBY BEHIND THE COUNTER                                 8

     He counts.

9    OMITTED                                                 9

9A   THE YARD - DAY                                          9A

     Rain.""",
        )
    )
    assert [(scene.number, scene.slugline) for scene in screenplay.scenes] == [
        ("7", "INT. BAKERY - THE LONG ROOM BEHIND THE OVENS AND THE COLD STORE - NIGHT"),
        ("9A", "THE YARD - DAY"),
    ]
    assert screenplay.scenes[0].shots[-1].description == "TOBY BEHIND THE COUNTER: He counts."
    assert [notice.where for notice in screenplay.warnings] == ["page 2"] * 3


def test_a_page_with_no_indents_is_read_as_text_would_be():
    pages = ["INT. BAKERY - NIGHT\n\nHanne bakes.\n\nHANNE\nRise.\n\nTOBY", "Eleven.\n\nHe counts."]
    assert speeches(read_screenplay(typed(*pages))) == [("HANNE", "Rise."), ("TOBY", "Eleven.")]


def test_a_page_that_is_stored_on_its_side_is_read_upright():
    pdf = new_pdf((792, 612))
    pdf.add_page()
    for row, line in enumerate(PAGE.split("\n")):
        with pdf.rotation(90, 84 + 12 * row, 540):
            pdf.text(84 + 12 * row, 540, line)
    assert story(read_screenplay(bytes(pdf.output()))) == story(read_screenplay(typed(PAGE)))


def test_a_black_upright_watermark_is_left_out_with_a_warning():
    pdf = new_pdf()
    pdf.header = lambda: pdf.text(300, 132, "ADA WREN")
    screenplay = read_screenplay(typed(*["\n" * 2 * n + PAGE for n in range(4)], pdf=pdf))
    assert speeches(screenplay) == [("HANNE", "Rise.")] * 4
    assert notices(screenplay) == [
        "page 1: “ADA WREN” was taken for a header, footer or watermark, and left out."
    ]


def test_a_script_that_is_set_from_the_right():
    runs = [
        Run(word, 500 - indent - 40 * n - 35, 500 - indent - 40 * n, baseline, 12)
        for baseline, indent, text in [(120, 0, "פנים. מטבח - יום"), (144, 150, "דנה"), (156, 70, "בוקר טוב")]
        for n, word in enumerate(text.split())
    ]
    document, _ = read_pages([Page(595, 842, runs)])
    assert [(element.kind, element.text) for element in document.elements] == [
        (Kind.HEADING, "פנים. מטבח - יום"),
        (Kind.CUE, "דנה"),
        (Kind.DIALOGUE, "בוקר טוב"),
    ]


def scanned(*pages):
    pdf = new_pdf()
    pdf.add_page()
    pdf.image(Image.new("L", (8, 8)))
    return typed(*pages, pdf=pdf)


def test_a_page_that_is_a_picture_is_named():
    assert notices(read_screenplay(scanned(PAGE))) == [
        "page 1: This page is a picture with no text, and was left out."
    ]


def locked(password):
    pdf = new_pdf()
    pdf.set_encryption("owner", password, permissions=0)
    return typed(PAGE, pdf=pdf)


def test_a_file_that_only_forbids_copying_is_read():
    assert speeches(read_screenplay(locked(""))) == [("HANNE", "Rise.")]


def blank_pages(count):
    with pypdfium2.PdfDocument.new() as pdf:
        for _ in range(count):
            pdf.new_page(612, 792).close()
        pdf.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (scanned, "as in a scan"),
        (lambda: typed("th;j slum str~et swirl:ng\n" * 30), "garbled"),
        (lambda: locked("secret"), "locked"),
        (lambda: as_pdf(SCRIPT)[:400], "damaged or incomplete"),
        (lambda: typed("!#$% &'() *+,-"), "font doesn't say"),
        (
            lambda: typed("VIDEO                         AUDIO\n\nA loaf.                       VO: Bread."),
            "Word file",
        ),
        (lambda: blank_pages(limits.PDF_PAGES + 1), "2,001 pages"),
        (lambda: typed("\n".join(["ab " * 400] * 50)), "Page 1 has more than the limit of 50,000"),
        (lambda: as_pdf(SCRIPT) + bytes(limits.SCRIPT_BYTES), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(Invalid, match=cause):
        read_screenplay(make())


def test_a_limit_of_the_script_names_the_page(monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 20)
    with pytest.raises(Invalid, match=r"^Page 2: the scene heading"):
        read_screenplay(typed(PAGE, PAGE.replace("BAKERY", "OLD BAKERY")))


@pytest.mark.parametrize(("name", "scenes", "spoken"), [("brick-and-steel", 6, 22), ("cyrillic", 2, 2)])
def test_public_files(name, scenes, spoken):
    screenplay = read_screenplay(shared_file(f"scripts/{name}.pdf").read_bytes())
    assert (len(screenplay.scenes), len(speeches(screenplay))) == (scenes, spoken)


def test_a_public_production_draft_holds_no_page_furniture():
    screenplay = read_screenplay(shared_file("scripts/production-draft.pdf").read_bytes())
    assert len(screenplay.scenes) == 135
    assert all(scene.number for scene in screenplay.scenes)
    furniture = r"CONTINUED|CONT.D|\(MORE\)|OMITTED|FINAL SCRIPT|BAFTA|\*"
    assert not re.findall(furniture, repr(screenplay.scenes))
