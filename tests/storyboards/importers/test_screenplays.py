"""Fountain and plain text."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers import read_screenplay
from tests.shared import shared_file

SCRIPT = """INT. KITCHEN - DAY

Anna fills the kettle.

ANNA
(tired)
Morning.

BEN (O.S.)
Is it?

CUT TO:

EXT. YARD - NIGHT

Ben feeds the hens.

BEN
Good night, ladies.
"""
PUBLIC = {
    "big-fish.fountain": 192,
    "big-fish-2012.fountain": 192,
    "big-fish.fdx": 192,
    "brick-and-steel.fountain": 8,
    "brick-and-steel.fdx": 8,
    "finaldraft-sample.fdx": 2,
    "french.fountain": 6,
    "russian.fountain": 2,
    "japanese.fountain": 1,
    "comic-template.fountain": 3,
    "scene-headers.fountain": 16,
    "utf8-bom.fountain": 1,
    "single-spaced.fountain": 3,
}


def read(text, **options):
    return read_screenplay(text.encode(), **options)


def lines_warned(screenplay):
    return [warning.line for warning in screenplay.warnings]


@pytest.mark.parametrize(("name", "count"), PUBLIC.items())
def test_a_public_script_has_its_listed_scenes(name, count):
    scenes = read_screenplay(shared_file(f"scripts/{name}").read_bytes()).scenes
    assert len(scenes) == count
    assert all(scene.description and scene.shots for scene in scenes)


def test_a_scene_has_its_action_people_and_dialogue():
    kitchen, _ = read(SCRIPT).scenes
    assert (kitchen.number, kitchen.slugline) == (None, "INT. KITCHEN - DAY")
    assert (kitchen.description, kitchen.characters) == ("Anna fills the kettle.", ("ANNA", "BEN"))
    (shot,) = kitchen.shots
    assert shot.characters == ("ANNA",)
    assert [(speech.character, speech.manner, speech.line) for speech in shot.dialogue] == [
        ("ANNA", "tired", "Morning."),
        ("BEN", "O.S.", "Is it?"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(SCRIPT.replace("\n\n", "\n"), id="no blank lines"),
        pytest.param(SCRIPT.replace("\n", "\n\n"), id="double spaced"),
        pytest.param(SCRIPT.replace("\n", "  \n"), id="trailing spaces"),
        pytest.param(SCRIPT.replace("\n", "\n\t"), id="indented"),
        pytest.param(SCRIPT.replace("DAY\n\n", "DAY\n").replace("TO:\n\n", "TO:\n"), id="crowded headings"),
        pytest.param(SCRIPT.replace("EXT.", "## Act two\n= The hens.\nEXT."), id="under a section"),
        pytest.param(re.sub("(?m)^(.XT.*|INT.*)", r"**\1**", SCRIPT), id="bold headings"),
        pytest.param(SCRIPT.replace("CUT TO:", "(CONTINUED)\n\n\f2.\n\nCONTINUED:"), id="page furniture"),
        pytest.param(SCRIPT.replace("the kettle", "_the *kettle*_"), id="emphasis"),
        pytest.param(SCRIPT.replace("ANNA\n", "ANNA\n[[Louder?]]\n"), id="a note in a speech"),
        pytest.param(SCRIPT.replace("the kettle", "the [[old\n\nred]]kettle"), id="a long note"),
        pytest.param(SCRIPT.replace("CUT TO:", "/*\nINT. CUT - DAY\n\nGone.\n*/"), id="boneyard"),
    ],
)
def test_layout_and_markup_change_nothing(saved):
    assert read(saved) == read(SCRIPT)


def test_a_speech_may_look_like_markup():
    (shot,) = read("INT. A - DAY\n\nANNA\n#1 fan!\n10.\n9.\n(MORE)").scenes[0].shots
    assert shot.dialogue[0].line == "#1 fan! 10. 9."


def test_stars_that_are_not_emphasis_stay():
    text = r"Oh f**k, s**t: 2 * 3 * 4, a_file_name and \*this\*."
    assert read(f"INT. A - DAY\n\n{text}").scenes[0].description == text.replace("\\", "")


@pytest.mark.parametrize("blank", ["\n\n", "\n"])
@pytest.mark.parametrize(("opener", "later"), [("[[", ""), ("/*", ""), ("[[", "]]"), ("/*", "/* x */")])
def test_an_unclosed_comment_swallows_no_scene(opener, later, blank):
    text = SCRIPT.replace("kettle.", f"kettle. {opener} secret") + later
    screenplay = read(text.replace("\n\n", blank))
    assert len(screenplay.scenes) == 2
    assert "secret" not in str(screenplay)
    assert lines_warned(screenplay) == [1 + len(blank)]


@pytest.mark.parametrize(
    "page",
    [
        "Title:\n\t_**Hens**_\nAuthor: Studio\nDraft date: 1 May\n\n",
        "Hens\n\nWritten by\n\nStudio\n\nFADE IN:\n\n",
    ],
)
def test_a_title_page_is_not_a_shot(page):
    screenplay = read(page + SCRIPT, name="draft.txt")
    assert (screenplay.title, screenplay.author) == ("Hens", "Studio")
    assert screenplay.scenes == read(("FADE IN:\n\n" if "FADE" in page else "") + SCRIPT).scenes


def test_the_files_name_stands_in_for_a_title():
    assert read(SCRIPT, name="Night Ferry.fountain").title == "Night Ferry"


def test_text_before_the_first_heading_opens_the_first_scene():
    screenplay = read(f"FADE IN:\n\nA river in the dark.\n\n{SCRIPT}")
    assert screenplay.scenes[0].shots[0].description == "A river in the dark."
    assert lines_warned(screenplay) == [3]


@pytest.mark.parametrize("line", ["KITCHEN - NIGHT", "ITN. HALL", "INT.", "# INT. HALL - DAY"])
def test_a_line_like_a_heading_is_warned_about(line):
    screenplay = read(f"/* one\ntwo */\n{SCRIPT}\n{line}\n")
    assert (len(screenplay.scenes), lines_warned(screenplay)) == (2, [SCRIPT.count("\n") + 4])


def test_forced_action_is_taken_at_its_word():
    screenplay = read(f"{SCRIPT}\n!INT. HALL - DAY\n")
    assert (len(screenplay.scenes), screenplay.warnings) == (2, ())


def test_a_scene_marked_omitted_is_left_out():
    assert len(read(f"{SCRIPT}\n.OMITTED #3#\n").scenes) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just some prose.", "No scene headings"),
        ("INT. A - DAY\n\n" * (limits.SCENES_PER_ISSUE + 1), "2,001 scenes"),
        (SCRIPT + "\n." + "A" * 501, "scene heading is longer"),
        ("INT. A - DAY #" + "1" * 41 + "#", "Line 1: the scene number"),
        ("INT. A - DAY\n\n" + "a" * 100_001, "Line 3: the line is longer"),
        ("INT. A - DAY\n\n" + ("a" * 60_000 + "\n\n") * 2, "action of this scene"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def test_warnings_are_capped():
    warnings = read(SCRIPT + "\n[[ open\n" * 300).warnings
    assert (len(warnings), warnings[-1].message) == (201, "There are 100 more warnings from here on.")


PIECES = [
    "\n",
    "\n\n",
    "INT. A - DAY",
    ".B",
    "ANN",
    "Ann runs",
    *"()*_!@>~^#=<:\0\r é",
    "[[",
    "]]",
    "/*",
    "*/",
    "...",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, "CLOSE ON", "CUT TO:", "- ", "Title:", "\u0301"]), max_size=40))
def test_any_text_gives_storable_scenes_or_a_refusal(pieces):
    try:
        scenes = read("".join(pieces) + "\n\n\nEXT. END - DAY\n\n" + "".join(pieces)).scenes
    except Invalid:
        return
    for scene in scenes:
        texts = [
            scene.slugline,
            scene.description,
            *scene.characters,
            *(shot.description for shot in scene.shots),
        ]
        assert scene.shots
        assert all(
            text.strip() and "\0" not in text and unicodedata.is_normalized("NFC", text) for text in texts
        )
