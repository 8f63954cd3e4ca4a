import pytest

from storyboards.importers.sluglines import is_heading, place_name, split_number


@pytest.mark.parametrize(
    ("heading", "place"),
    [
        ("INT. HOUSE - HALL - NIGHT (1973)", "HOUSE - HALL"),
        ("ext. half-dark yard - the next morning", "half-dark yard"),
        ("EXT/INT. CAR -- DAY / DRIVING #4A#", "CAR"),
        ("12 INT. ST. MARY'S - 1944 - PRE-DAWN 12", "ST. MARY'S"),
        ("INT HOUSE DAY", "HOUSE"),
        ("INT.KITCHEN-DAY", "KITCHEN"),
        ("INT. NIGHT CLUB", "NIGHT CLUB"),
        ("INT. ROOM 1408 - 3:00 A.M.", "ROOM 1408"),
        ("INTÉRIEUR CAFÉ - JOUR", "CAFÉ"),
        ("AUSSEN. STRAßE - NACHT", "STRAßE"),
        ("1-2. НАТ. ДВОР. ДЕНЬ.", "ДВОР"),
        ("INT。 駅-夜", "駅"),
        ("○教室（朝）", "教室"),
        ("内景 厨房 日", "厨房"),
    ],
)
def test_a_heading_names_its_place(heading, place):
    assert is_heading(heading)
    assert place_name(heading) == place


@pytest.mark.parametrize(
    "line",
    [
        "INTERCUT WITH:",
        "ESTABLISHING",
        "Est-ce que tu viens ?",
        "Est. 1920, says the sign.",
        "Interior lights flicker.",
    ],
)
def test_a_line_that_starts_alike_is_no_heading(line):
    assert not is_heading(line)


@pytest.mark.parametrize(
    ("line", "number"),
    [("INT. A #1-B#", "1-B"), ("12A INT. A 12A", "12A"), ("Scene 3: INT. A", "3"), ("INT. A", None)],
)
def test_a_number_is_taken_off_its_heading(line, number):
    assert split_number(line) == ("INT. A", number)


@pytest.mark.parametrize(
    ("heading", "number", "place"),
    [
        ("4. MOULIN - INT. NUIT", "4", "MOULIN"),
        ("MILL - EXT - DAY", None, "MILL"),
        ("SÉQUENCE 4 : Moulin / Intérieur / Jour", "4", "Moulin"),
        ("ESC. 4 - EXT. MOLINO - DÍA", "4", "MOLINO"),
        ("SCENA 4 – MULINO – GIORNO", "4", "MULINO"),
        ("Szene 4: Mühle, innen, Tag", "4", "Mühle"),
        ("第4场 磨坊 夜 内", "4", "磨坊"),
        ("4、磨坊 日/外", "4", "磨坊"),
        ("씬 4. 방앗간 / 밤", "4", "방앗간"),
        ("दृश्य 4 - चक्की - अंदर - रात", "4", "चक्की"),
        ("4   THE MILL - NIGHT   4", "4", "THE MILL"),
        ("CUT TO: INT. MILL - DAY", None, "MILL"),
        ("FLASHBACK - EXT. MILL - DAY", None, "MILL"),
    ],
)
def test_a_heading_need_not_start_with_its_side(heading, number, place):
    heading = " ".join(heading.split())
    assert is_heading(heading)
    assert (split_number(heading)[1], place_name(heading)) == (number, place)
