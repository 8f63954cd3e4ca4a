"""Reading a screenplay, or an audio and video table, from a Word file."""

import io
import zipfile

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers import read_comic, read_screenplay
from storyboards.importers.kinds import script_kind
from tests.storyboards.importers.documents.scripts import (
    SCRIPT,
    as_fountain,
    as_word,
    new_word,
    notices,
    saved,
    scripts,
    speeches,
    story,
)

HEADING = "<w:p><w:r><w:t>INT. BAKERY - NIGHT</w:t></w:r></w:p>"


def with_body(xml):
    document = new_word()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def with_table(rows, *before):
    document = new_word()
    for text in before:
        document.add_paragraph(text)
    table = document.add_table(len(rows), max(map(len, rows)))
    for row, texts in zip(table.rows, rows, strict=True):
        if not texts[1:]:
            row.cells[0].merge(row.cells[-1])
        for cell, text in zip(row.cells, texts, strict=False):
            cell.text = text
    return saved(document)


def descriptions(screenplay):
    return [shot.description for scene in screenplay.scenes for shot in scene.shots]


@settings(derandomize=True, deadline=None, database=None, max_examples=18)
@given(scripts, st.sampled_from(["styles", "indents", "tabs", "spaces", "centred", "flush"]))
def test_a_script_reads_as_its_source_however_it_was_typed(script, way):
    assert story(read_screenplay(as_word(script, way))) == story(read_screenplay(as_fountain(script)))


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.floats(0, 1, exclude_max=True), st.integers(0, 255))
def test_a_damaged_file_is_read_or_refused(where, byte):
    file = bytearray(as_word(SCRIPT[:2]))
    file[int(where * len(file))] = byte
    try:
        outcome = read_screenplay(bytes(file)).scenes
    except Invalid as refusal:
        outcome = refusal.message
    assert outcome


def test_a_style_decides_whatever_the_text_looks_like():
    screenplay = read_screenplay(
        as_word([("heading", "The roof"), ("cue", "Hanne"), ("dialogue", "CUT TO:")])
    )
    assert (screenplay.scenes[0].slugline, speeches(screenplay)) == ("The roof", [("HANNE", "CUT TO:")])


def test_a_name_in_the_wrong_style_still_speaks():
    screenplay = read_screenplay(as_word([*SCRIPT, ("dialogue", "HANNE"), ("dialogue", "Twelve.")]))
    assert speeches(screenplay)[-2:] == [("TOBY", "Eleven."), ("HANNE", "Twelve.")]


def test_tracked_changes_are_accepted_and_struck_or_hidden_text_is_left_out():
    screenplay = read_screenplay(
        with_body(
            f"{HEADING}<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Hanne ')}"
            "<w:del><w:r><w:delText>sleeps</w:delText></w:r></w:del></w:p>"
            f"<w:p><w:ins>{run('bakes')}</w:ins><w:moveFrom>{run(' at dawn')}</w:moveFrom>"
            f"{run(' badly', '<w:strike/>')}{run(' (check)', '<w:vanish/>')}"
            f"<w:sdt><w:sdtContent>{run(' rye', '<w:caps/>')}</w:sdtContent></w:sdt>"
            f"<w:moveTo>{run('.')}</w:moveTo></w:p>"
        )
    )
    assert descriptions(screenplay) == ["Hanne bakes RYE."]
    assert "tracked changes" in screenplay.warnings[0].message


@pytest.mark.parametrize(
    ("page_break", "place"), [("<w:lastRenderedPageBreak/>", "page 2"), ("", "paragraph 2")]
)
def test_a_warning_gives_the_page_where_word_recorded_pages(page_break, place):
    file = with_body(f"{HEADING}<w:p/><w:p><w:r>{page_break}<w:t>ITN. YARD</w:t></w:r></w:p>")
    assert [notice.where for notice in read_screenplay(file).warnings] == [place]


def test_the_title_page_stays_out():
    page = "".join(f"<w:p>{run(text)}</w:p>" for text in ("LOAVES", "Second draft"))
    file = with_body(f'{page}<w:p><w:r><w:br w:type="page"/></w:r></w:p>{HEADING}<w:p>{run("Rain.")}</w:p>')
    screenplay = read_screenplay(file)
    assert (screenplay.title, descriptions(screenplay)) == ("LOAVES", ["Rain."])


def test_dual_dialogue_in_a_table():
    file = with_table([["HANNE\nRise.", "TOBY\n(dry)\nEleven."]], "INT. BAKERY - NIGHT")
    assert speeches(read_screenplay(file)) == [("HANNE", "Rise."), ("TOBY", "Eleven.")]


def test_each_row_of_an_audio_and_video_table_is_a_shot():
    screenplay = read_screenplay(
        with_table(
            [
                ["Time", "AUDIO", "VIDEO"],
                [
                    "0:00-0:04",
                    "MUSIC: a waltz\nVO: “Some things can't be hurried.”",
                    "CLOSE ON a loaf.\nIt steams.",
                ],
                ["2s", "Bread is one.", ""],
                ["The shop"],
                ["", "HANNE: Rye?\nToby (shy): Yes.\nHANNE: Two?\n(bell rings)", "Hanne serves Toby."],
                ["3", "", "LOGO"],
            ],
            "Loaves",
            "Client: Mill Lane",
        )
    )
    assert [scene.slugline for scene in screenplay.scenes] == ["Loaves", "The shop"]
    assert descriptions(screenplay) == [
        "CLOSE ON a loaf. It steams.",
        "Hanne serves Toby.",
        "LOGO",
    ]
    loaf, shop, logo = (shot for scene in screenplay.scenes for shot in scene.shots)
    assert (loaf.size, loaf.characters, loaf.seconds) == ("close", (), 6)
    assert (shop.characters, logo.seconds) == (("HANNE", "TOBY"), 3)
    assert (loaf.sound, shop.sound) == ("MUSIC: a waltz", "bell rings")
    assert speeches(screenplay) == [
        ("NARRATOR", "Some things can't be hurried."),
        ("NARRATOR", "Bread is one."),
        ("HANNE", "Rye?"),
        ("TOBY", "Yes."),
        ("HANNE", "Two?"),
    ]
    assert [notice.message.split("”")[0] for notice in screenplay.warnings] == [
        "“Client: Mill Lane",
        "“Bread is one.",
    ]


def test_a_table_with_no_header_is_guessed_with_a_warning():
    screenplay = read_screenplay(with_table([["A loaf.", "VO: Bread."], ["A van.", "VO: Delivered."]]))
    assert descriptions(screenplay) == ["A loaf.", "A van."]
    assert "no header" in notices(screenplay)[0]


def test_a_comic_script_is_read_as_one():
    lines = ["Draft 2", "PAGE ONE", "PANEL 1", "Hanne bakes.", "", "HANNE: Rise."]
    file = with_body("".join(f"<w:p>{run(line)}</w:p>" for line in lines))
    comic = read_comic(file)
    assert script_kind(file) == "comic"
    assert comic.pages == read_comic("\n".join(lines)).pages
    assert [notice.where for notice in comic.warnings] == ["paragraph 1"]


def with_part(name, content):
    file = io.BytesIO(as_word(SCRIPT))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: as_word(SCRIPT)[:-200], "damaged"),
        (lambda: with_part("word/media/big.bmp", bytes(limits.WORD_UNPACKED_BYTES)), "limit of 40 MB"),
        (lambda: with_part("word/many.xml", b"<p/>" * limits.WORD_TAGS), "1,000,000 XML elements"),
        (lambda: as_word([SCRIPT[0], ("action", "a" * 100_001)]), "^Paragraph 2: the paragraph is longer"),
        (lambda: as_word([]), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(Invalid, match=cause):
        read_screenplay(make())
