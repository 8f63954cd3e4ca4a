import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay


def paragraph(style, *runs, number=""):
    text = "".join(f"<Text>{run}</Text>" for run in runs)
    return f'<Paragraph Type="{style}" Number="{number}">{text}</Paragraph>\n'


def fdx(*paragraphs, after=""):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<FinalDraft><Content>\n'
    return f"{head}{''.join(paragraphs)}</Content>{after}</FinalDraft>"


HEADING = paragraph("Scene Heading", "INT. ", "CAFÉ - DAY", number="4A")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_it_reads_as_the_same_script_in_fountain_does(encoding):
    text = fdx(
        HEADING,
        '<Paragraph Type="Action"/>',
        paragraph("Action", "Anna ", "si", "ts."),
        paragraph("Character", "Anna (cont'd)"),
        paragraph("Dialogue", ""),
        paragraph("Parenthetical", "(low)"),
        paragraph("Dialogue", "Tea."),
        paragraph("Dialogue", "Please."),
        paragraph("Shot", "CLOSE ON THE CUP"),
        paragraph("Action", "Steam."),
        paragraph("Transition", "CUT TO:"),
    )
    fountain = (
        "INT. CAFÉ - DAY #4A#\n\nAnna sits.\n\nANNA\n(low)\nTea.\nPlease.\n\nCLOSE ON THE CUP\n\nSteam."
    )
    assert read_screenplay(text.encode(encoding)).scenes == read_screenplay(fountain.encode()).scenes


def test_notes_and_the_title_page_are_not_shots():
    note = f"<ScriptNote>{paragraph('Action', 'secret')}</ScriptNote>"
    page = "".join(paragraph("General", line) for line in ("", "Tea", "Written by", "Studio"))
    text = fdx(
        HEADING,
        f'<Paragraph Type="Action">{note}<Text>Steam. [[secret]]</Text></Paragraph>',
        paragraph("Outline 1", "secret"),
        after=f"<TitlePage><Content>{page}</Content></TitlePage>",
    )
    screenplay = read_screenplay(text.encode())
    assert (screenplay.title, screenplay.author) == ("Tea", "Studio")
    assert [shot.description for shot in screenplay.scenes[0].shots] == ["Steam."]


def test_a_heading_typed_as_action_is_a_scene_with_a_warning():
    screenplay = read_screenplay(fdx(HEADING, paragraph("Action", "EXT. YARD - DAY")).encode())
    assert (len(screenplay.scenes), [warning.line for warning in screenplay.warnings]) == (2, [4])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (fdx(HEADING)[:-5], "Line 4: the Final Draft XML is broken"),
        (fdx(paragraph("Action", "this & that")), "Line 3: the Final Draft XML is broken"),
        ('<!DOCTYPE a [<!ENTITY a "aaa">]><FinalDraft>&a;</FinalDraft>', "entities"),
        ('<!DOCTYPE a [<!ENTITY a SYSTEM "notes.txt">]><FinalDraft>&a;</FinalDraft>', "entities"),
        ("<html><body/></html>", "not a Final Draft script"),
        (fdx("<a>" * 200), "nested"),
        (fdx(), "No scene headings"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_screenplay(text.encode())


def test_struck_text_is_left_out_and_lyrics_are_sung():
    text = fdx(
        HEADING,
        '<Paragraph Type="Action"><Text>Anna </Text><Text Style="Bold+Strikeout">never </Text>'
        "<Text>sits.</Text></Paragraph>",
        paragraph("Character", "ANNA"),
        paragraph("Lyrics", "Tea for one"),
    )
    screenplay = read_screenplay(text.encode())
    (shot,) = screenplay.scenes[0].shots
    assert (shot.description, shot.dialogue[0].line) == ("Anna sits.", "Tea for one")
    assert [warning.line for warning in screenplay.warnings] == [4]
