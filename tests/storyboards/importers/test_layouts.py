"""Scripts that aren't typed as Fountain, and the near misses that are."""

import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers import read_screenplay

TOP = "INT. MILL - DAY\n\nAda oils the wheel.\n\n"
TIDY = TOP + "ADA\nIt turns again.\n\nBO\n(low)\nI heard.\n\nADA\nGood.\n"
NUMBERED = (
    "4    INT. MILL - DAY    4\n\nAda oils the wheel.\n\n{}\n\n9    EXT. WEIR - DAY    9\n\nWater falls.\n"
)


def read(text):
    return read_screenplay(text.encode())


def shots(text):
    return [shot for scene in read(text).scenes for shot in scene.shots]


def speeches(text):
    return [(speech.character, speech.line) for shot in shots(text) for speech in shot.dialogue]


def warned(text):
    return [warning.line for warning in read(text).warnings]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (TOP + "ADA: It turns again.\n\nBO (low): I heard.\n\nADA: Good.", 5),
        (TOP + "Ada: It turns again.\nBo: (low) I heard.\nAda: Good.", 5),
        (TOP + "**Ada:** It turns\nagain.\n\n**Bo** (low): I heard.\n\n**Ada:** Good.", 5),
        (TOP + "ADA : It turns again.\nBO (low) : I heard.\nADA : Good.", 5),
        (TOP + "ADA\n\nIt turns again.\n\nBO\n\n(low)\n\nI heard.\n\nADA\nGood.", 5),
        (TIDY.replace("\n", "        *\n"), 1),
        (TIDY.replace(".\n", ". *\n"), 3),
        (TIDY.replace("INT.", "## INT."), 1),
        (TIDY.replace("BO\n", "      Pink Rev. 3/4/25\n\nBO\n"), 8),
        (TIDY.replace("BO\n", "THE MILL            14A.\n\nBO\n"), 8),
    ],
)
def test_a_guess_gives_the_tidy_script_and_names_its_first_line(typed, line):
    assert (read(typed).scenes, warned(typed)) == (read(TIDY).scenes, [line])


@pytest.mark.parametrize(
    "furniture", ["4 CONTINUED: 4", "4A   CONTINUED: (2)   4A", "CONTINUED: (3)", "---", "* * *", "___"]
)
def test_furniture_leaves_no_trace(furniture):
    assert read(TIDY.replace("BO\n", f"{furniture}\n\nBO\n")) == read(TIDY)


def test_a_speech_goes_on_over_a_page():
    assert read(TIDY.replace("turns ", "turns\n(MORE)\n\n12.\n\nADA (CONT'D)\n")) == read(TIDY)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("АННА: Привет.\nБОРИС: Здравствуй.", ["АННА", "БОРИС"]),
        ("سلمى: من هناك؟\nكريم: أنا.", ["سلمى", "كريم"]),
        ("花子「ただいま」\n太郎「おかえり」", ["花子", "太郎"]),
        ("지수: 누구세요?\n민호: 나야.", ["지수", "민호"]),
        ("ADA. Who calls?\n\nSIR BO. I do.\n\nADA. Enter.\n\nSIR BO. Thanks.", ["ADA", "SIR BO"] * 2),
        ("ADA (V.O.)\n\nIt was spring.", ["ADA"]),
        ("الضابط أحمد عبد الله\nقف.\n\nالضابط أحمد عبد الله\nالآن.", ["الضابط أحمد عبد الله"] * 2),
        ("मीरा\nचलो।\n\nमीरा दौड़ी\nदरवाज़ा खुला।", ["मीरा"]),
        ("문이 열린다\n바람이 분다.", []),
    ],
)
def test_speakers_are_found_in_any_alphabet(typed, names):
    assert [name for name, _ in speeches(TOP + typed)] == names


@pytest.mark.parametrize(
    "action",
    [
        "She has one rule: never stop.",
        "Outside: rain.\n\nOutside: more rain.",
        "SUPER: Ten years later.\n\nNOTE: We never see him.",
        "DANGER: HIGH VOLTAGE",
        "Result: Nothing moves.",
        "BANG\n\nThe door flies open.",
        "时间：清晨\n\n地点：磨坊",
        "Silence. Nobody moves.\n\nSilence. Rain.\n\nNight. Wind.\n\nNight. Owls.",
        "47 DELETED",
        "Two names were omitted.",
        "3 MEN WAIT",
        "The sign says 5 *",
        "She signs the revised draft 3/4/25",
        "SCENE 12 - TAKE 3",
        "Scene 3 is where it goes wrong.",
        "1. MARKET - DAY",
        "The car's interior, night, rain.",
    ],
)
@pytest.mark.parametrize("script", [TOP, TIDY + "\n"])
def test_a_near_miss_stays_action(script, action):
    (scene,) = read(script + action).scenes
    assert speeches(script + action) == speeches(script)
    assert all(line in scene.description for line in action.split("\n"))


def test_a_name_is_action_where_speeches_have_tidy_cues():
    text = TIDY * 3 + "\nADA\n\nThe oil drips on her boots.\n\nBO: Tall, forty."
    assert speeches(text) == speeches(TIDY * 3)


@pytest.mark.parametrize(
    "mark",
    [
        "5 OMITTED",
        "5A   OMIT   5A",
        "5-8 OMITTED 5-8",
        "SCENES 5 AND 6 OMITTED",
        "5, 6, 7 (OMITTED)",
        "5      5\nTHRU OMITTED THRU\n8      8",
        "5 OMITTED 5\nTHRU\n8",
        "5 DELETED 5",
        "OMITTED",
        "OMITTED #5#",
        "5 INT. LOFT - DAY - OMITTED 5",
        "5 INT. LOFT - DAY 5\n\nOMITTED",
    ],
)
def test_an_omitted_scene_is_left_out_with_a_warning(mark):
    assert read(NUMBERED.format(mark)).scenes == read(NUMBERED.format("")).scenes
    assert len(warned(NUMBERED.format(mark))) == 1


@pytest.mark.parametrize(
    "line", ["5    CLOSE ON THE AXLE    5", "5 CLOSE ON THE AXLE 5", "5A\tCLOSE ON THE AXLE"]
)
def test_a_numbered_shot_loses_its_numbers(line):
    shot = shots(NUMBERED.format(f"{line}\nIt smokes."))[1]
    assert (shot.description, shot.size, shot.dialogue) == ("CLOSE ON THE AXLE: It smokes.", "close", ())


def test_columns_of_unequal_length_are_two_speeches():
    rows = [
        "     ADA                 BO (O.S.)",
        "Stop it.            (loud)",
        "                    I can't,",
        " " * 20 + "it sticks.",
    ]
    assert speeches(TOP + "\n".join(rows)) == [("ADA", "Stop it."), ("BO", "I can't, it sticks.")]


@pytest.mark.parametrize(
    ("text", "sluglines"),
    [
        (
            "ACT I\n\nSCENE 1. A mill.\n\n{0}SCENE 2\n{0}ACT II\nScene 1\n\n{0}",
            ["ACT I, SCENE 1. A mill.", "ACT I, SCENE 2", "ACT II, Scene 1"],
        ),
        ("ACT ONE\n\n{0}ACT TWO\n\n{0}", ["ACT ONE", "ACT TWO"]),
        ("# Mill\n\n## Spring\n\n{0}## Autumn\n{0}", ["Spring", "Autumn"]),
        ("第一场 磨坊\n\n{0}第二场 河边\n\n{0}", ["第一场 磨坊", "第二场 河边"]),
        ("Title: Mill\n\n{0}", ["Mill"]),
    ],
)
def test_a_script_with_no_headings_is_divided_by_its_outline(text, sluglines):
    text = text.format("ADA\nIt turns.\n\n")
    assert [scene.slugline for scene in read(text).scenes] == sluglines
    assert (speeches(text), len(warned(text))) == ([("ADA", "It turns.")] * len(sluglines), 1)


def test_a_printed_play_has_abridged_names_and_speeches_in_verse():
    text = "scene i.\nA mill.\n" + "Mil. It turns.\nAnd turns again.\nBak. So it does.\n" * 6 + "Exeunt."
    assert speeches(text) == [("MIL", "It turns. And turns again."), ("BAK", "So it does.")] * 6
    assert read(text).scenes[0].description == "A mill.\n\nExeunt."


def test_prose_in_chapters_is_still_no_script():
    with pytest.raises(Invalid, match="No scene headings"):
        read("# One\n\nIt was dark.\n\n# Two\n\nIt got light.")


def test_a_scene_line_numbers_the_heading_under_it():
    scenes = read(f"SCENE 7\n\n{TIDY}\nSCENE 8: The weir\n\nWater falls.").scenes
    assert [(scene.number, scene.slugline) for scene in scenes] == [
        ("7", "INT. MILL - DAY"),
        ("8", "SCENE 8: The weir"),
    ]
