from pathlib import Path

import pytest

from storyboards import limits
from storyboards.importers import read_screenplay

CAST = "INT. HALL - DAY\n\nAnna drops her keys.\n\nANNA\nHi.\n\nBen wipes his feet.\n\nBEN\nHi.\n\n"


def shots(body):
    """Those of a scene that comes after Anna and Ben have been met."""
    return read_screenplay(f"{CAST}EXT. YARD - DAY\n\n{body}".encode()).scenes[1].shots


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("CLOSE ON THE GATE", "close"),
        ("EXTREME CLOSE-UP: THE LATCH", "extreme-close"),
        ("INSERT - THE NOTE", "insert"),
        ("ANNA'S POV", "pov"),
        ("WIDE SHOT", "wide"),
        ("AERIAL SHOT", "extreme-wide"),
        ("OVER THE SHOULDER", "over-the-shoulder"),
        ("ANGLE ON THE GATE", "medium"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_camera_direction_sizes_the_action_under_it(line, size, gap):
    _, shot = shots(f"Rain.\n\n{line}{gap}It swings open.")
    assert (shot.description, shot.size) == (f"{line}: It swings open.", size)
    assert shot.characters == shot.dialogue == ()


def test_a_scene_with_no_text_has_a_shot_of_its_setting():
    assert [(shot.description, shot.size) for shot in shots("")] == [("EXT. YARD - DAY", "wide")]


def test_a_pronoun_carries_the_right_person():
    found = shots("Anna waits.\n\nBen arrives.\n\nShe turns.\n\nAnna hugs him.\n\nThey leave.")
    assert [set(shot.characters) for shot in found[2:]] == [{"ANNA"}, {"ANNA", "BEN"}, {"ANNA", "BEN"}]


def test_an_ordinary_word_is_not_a_name():
    found = shots("WILL\nHello.\n\nIt will rain.\n\nWill's hat blows off.")
    assert [shot.characters for shot in found] == [("WILL",), (), ("WILL",)]


def test_someone_who_never_speaks_is_known_by_their_introduction():
    assert shots("OLD TOM (80s) digs.\n\nTom rests.")[1].characters == ("OLD TOM",)


def test_a_voice_over_is_heard_but_not_seen():
    (shot,) = shots("ANNA (V.O.) (CONT’D)\nIt was May.\n\nBlossom falls.")
    assert (shot.description, shot.characters) == ("Blossom falls.", ())
    assert (shot.dialogue[0].character, shot.dialogue[0].manner) == ("ANNA", "V.O.")


@pytest.mark.parametrize(
    ("cue", "name"), [("ZOË", "ZOË"), ("@Ann", "ANN"), ("McCOY ^", "MCCOY"), ("花子", "花子")]
)
def test_any_name_can_speak(cue, name):
    assert shots(f"{cue}\nHello.")[0].characters == (name,)


def test_two_people_can_share_a_speech():
    assert shots("ANNA AND BEN\nSurprise!")[0].characters == ("ANNA", "BEN")


def test_a_long_exchange_is_split_and_loses_no_line():
    lines = [f"Line {n}." for n in range(10)] + ["word " * 50 + "end."]
    found = shots("".join(f"{('ANNA', 'BEN')[n % 2]}\n{line}\n\n" for n, line in enumerate(lines)))
    assert [shot.size for shot in found] == ["two-shot"] * 3 + ["close"]
    assert [speech.line for shot in found for speech in shot.dialogue] == lines
    assert found[-1].seconds > 15 > found[0].seconds


def test_each_item_of_a_montage_is_a_shot():
    assert [shot.description for shot in shots("-- Anna digs.\n-- Ben sows.")] == ["Anna digs.", "Ben sows."]


def test_too_many_beats_are_joined_and_none_is_lost():
    beats = [f"Beat number {n}." for n in range(450)]
    screenplay = read_screenplay("\n\n".join(["INT. A - DAY", *beats]).encode())
    found = screenplay.scenes[0].shots
    assert len(found) == limits.SHOTS_PER_SCENE
    assert " ".join(shot.description for shot in found) == " ".join(beats)
    assert "450 beats" in screenplay.warnings[0].message


def test_the_example_reads_cleanly_and_varies_its_shots():
    screenplay = read_screenplay((Path(__file__).parents[3] / "examples/lantern.fountain").read_bytes())
    assert (len(screenplay.scenes), screenplay.warnings) == (8, ())
    assert len({shot.size for scene in screenplay.scenes for shot in scene.shots}) == 9
