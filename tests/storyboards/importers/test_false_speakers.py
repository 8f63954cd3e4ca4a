"""Lines in capitals that have text under them, and name nobody."""

import pytest

from storyboards.importers import read_screenplay
from tests.storyboards.importers.documents.conftest import in_this_process  # noqa: F401
from tests.storyboards.importers.documents.scripts import notices, speeches, story, typed

pytestmark = pytest.mark.usefixtures("in_this_process")

CUE, SAID = " " * 20, " " * 10
OPENING = f"""INT. BAKERY - NIGHT

Hanne slides a tray of half-risen loaves into the oven.

{CUE}HANNE
{SAID}Rise.

{CUE}TOBY
{SAID}They never listen.

"""
either_form = pytest.mark.parametrize("save", [str.encode, typed])


def shots(screenplay):
    return [shot for scene in screenplay.scenes for shot in scene.shots]


@pytest.mark.parametrize("line", ["BACK TO HANNE", "IN THE YARD", "REVERSE ON TOBY", "MOVING SHOT"])
def test_a_camera_direction_opens_action(line):
    script = read_screenplay(f"{OPENING}{line}\nSmoke curls.".encode())
    assert (len(speeches(script)), shots(script)[-1].description) == (2, f"{line} Smoke curls.")
    assert speeches(read_screenplay(f"{OPENING}@{line}\nHello.".encode()))[2] == (line, "Hello.")


@either_form
@pytest.mark.parametrize("line", ["ANGLE ON THE DOOR", "CLOSE ON K", "TOBY'S POV"])
def test_one_that_is_set_like_a_speech_is_a_shot(save, line):
    script = read_screenplay(save(f"{OPENING}{CUE}{line}\n{SAID}Smoke curls."))
    assert (len(speeches(script)), shots(script)[-1].description) == (2, f"{line}: Smoke curls.")


@pytest.mark.parametrize("name", ["WIDE-EYED KID", "BIG SHOT", "SALMON #2"])
def test_a_name_that_is_a_little_like_one_speaks(name):
    assert speeches(read_screenplay(typed(f"{OPENING}{CUE}{name}\n{SAID}Hello.")))[2] == (name, "Hello.")


@either_form
@pytest.mark.parametrize(
    ("cue", "manner"),
    [
        ("ADA (V.O.", "V.O."),
        (f"ADA (ON THE\n{CUE}PHONE)", "ON THE PHONE"),
        (f"ADA\n{SAID}     (looking at\n\n{SAID}     HANNE)", "looking at HANNE"),
    ],
)
def test_a_broken_bracket_is_no_part_of_a_name(save, cue, manner):
    said = shots(read_screenplay(save(f"{OPENING}{CUE}{cue}\n{SAID}Hello.")))[-1].dialogue[-1]
    assert (said.character, said.manner, said.line) == ("ADA", manner, "Hello.")


@pytest.mark.parametrize(
    "lines",
    [
        "(TO HANNE\nAND ALL)\nGo.",
        "ADA (12,\ntall) comes in.",
        "ADA AND BEN (THE SAME\nSHOT AS BEFORE), who stare.",
        "TAN #2 3/4/26\nRain.",
    ],
)
def test_nor_does_any_of_these_speak(lines):
    assert len(speeches(read_screenplay(f"{OPENING}{lines}".encode()))) == 2


def page(number):
    turns = (f"HANNE\nLoaf {number}, {turn}.\n\nTOBY\nBurnt {number}, {turn}." for turn in range(5))
    return "\n\n".join([f"INT. ROOM {number} - DAY", *turns])


def test_a_header_that_was_copied_from_each_page_is_left_out():
    copied = (f"{page(n)}\n\nSALMON #2\n\nXX/XX/07\n{n}.\n\nNO COPIES\nWITHOUT CONSENT." for n in range(1, 5))
    script = read_screenplay("\n\n".join(copied).encode())
    assert story(script) == story(read_screenplay("\n\n".join(map(page, range(1, 5))).encode()))
    assert "“SALMON #2” was taken for a page header" in notices(script)[0]


@pytest.mark.parametrize("cue", ["ADA", "ADA (CONT'D)"])
def test_a_name_at_the_top_of_each_page_is_no_header(cue):
    text = "\n\n".join(f"{page(n)}\n\n{n}.\n\n{cue}\nLine {n}." for n in range(1, 5))
    assert [name for name, _ in speeches(read_screenplay(text.encode()))].count("ADA") == 4


def test_numbers_that_were_copied_from_the_margins_go_back_to_them():
    copied = (
        "INT. HALL - DAY\nA13\nA13\n\nRain.\n\nOMITTED\nBB14\nBB14\n\nEXT. YARD - DAY 15\n15\n15\n\nSnow.\n\n"
    )
    script = read_screenplay(f"{copied}THE GATE\n16\n16\n\nIt swings.".encode())
    assert [(scene.number, scene.slugline) for scene in script.scenes] == [
        ("A13", "INT. HALL - DAY"),
        ("15", "EXT. YARD - DAY"),
    ]
    assert [shot.description for shot in shots(script)] == ["Rain.", "Snow.", "THE GATE: It swings."]
