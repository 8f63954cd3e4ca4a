import pytest

from media_jobs.backends.orders import Staging
from media_jobs.backends.sketch.looks import look_of
from media_jobs.backends.sketch.reading import read_actions, read_setting


@pytest.mark.parametrize(
    ("slugline", "indoors", "kind", "light"),
    [
        ("INT. LIGHTHOUSE KITCHEN - EVENING", True, "kitchen", "dusk"),
        ("int. hospital hallway - night [continuous]", True, "corridor", "night"),
        ("EXT. SUNSET BOULEVARD - DAY", False, "street", "day"),
        ("INT. NIGHT CLUB - DAY", True, "bar", "day"),
        ("EXT. RIVER / UNDERWATER - DAY", False, "underwater", "underwater"),
        ("EXT. TOIT DU ROYAL - CRÉPUSCULE", False, "rooftop", "dusk"),
        ("INNEN. KÜCHE - NACHT", True, "kitchen", "night"),
        ("AUßEN. WALD - MORGENGRAUEN", False, "forest", "dawn"),
        ("EXT. PLAYA - ATARDECER", False, "sea", "dusk"),
        ("ИНТ. КВАРТИРА – КУХНЯ – НОЧЬ", True, "kitchen", "night"),
        ("INT。 病院-夜", True, "ward", "night"),
        ("外景 森林 黄昏", False, "forest", "dusk"),
        ("", False, "", "day"),
    ],
)
def test_a_heading_gives_the_place_and_the_light(slugline, indoors, kind, light):
    setting = read_setting(Staging(slugline=slugline))
    assert (setting.indoors, setting.kind, setting.light) == (indoors, kind, light)


def test_a_place_is_the_same_at_any_hour_whatever_happens_in_it():
    day = read_setting(Staging(slugline="INT. ANNA'S FLAT - DAY"))
    night = read_setting(
        Staging(slugline="Int.  Anna’s flat – night (1977)", description="She eyes the kitchen.")
    )
    assert (day.name, day.kind) == (night.name, night.kind)


def test_without_a_heading_the_description_gives_the_place():
    setting = read_setting(Staging(description="A forest at night, in the rain."))
    assert (setting.kind, setting.light, "rain" in setting.features) == ("forest", "night", True)


def test_a_word_inside_another_is_not_taken_for_it():
    assert not read_setting(Staging(description="A train of scarves, bedazzled.")).features


@pytest.mark.parametrize(
    ("description", "poses"),
    [
        ("Tom sits while Anna runs.", ["run", "sit"]),
        ("Anna and Tom walk on.", ["walk", "walk"]),
        ("Anna is tired. She lies down.", ["lie", ""]),
        ("She kneels.", ["kneel", ""]),
    ],
)
def test_each_character_gets_their_own_verb(description, poses):
    assert [action.pose for action in read_actions(description, ["ANNA", "TOM"])] == poses


def test_a_look_follows_the_name_however_it_is_written():
    assert look_of("ZOË") == look_of(" zoe ") != look_of("Tom")
