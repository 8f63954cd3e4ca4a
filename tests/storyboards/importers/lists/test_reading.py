import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers.kinds import script_kind
from storyboards.importers.lists.columns import meaning
from storyboards.importers.screenplay import Speech
from tests.storyboards.importers.lists.saving import as_csv, as_xlsx, read, shots_of, warnings_of


def outline(screenplay):
    return [(scene.number, scene.slugline, [s.label for s in scene.shots]) for scene in screenplay.scenes]


def column(name, *cells):
    return read(as_csv([("Action", "Size", name), *((f"Beat {at}.", "WS", c) for at, c in enumerate(cells))]))


@pytest.mark.parametrize(
    ("header", "field"),
    [
        *[(name, "scene") for name in ("Scene #", "SC.", "Scene No.", "Scène", "Сцена", "씬")],
        *[(name, "shot") for name in ("Shot Number", "Shot\n#", "N° plan", "镜号", "Scene/Shot")],
        *[(name, "size") for name in ("SHOT SIZE", "Framing", "Einstellungsgröße", "Shot Type (WS, CU)")],
        *[(name, "description") for name in ("Shot Description", "Action / Dialogue", "Descripción")],
        *[(name, "seconds") for name in ("Duration (sec)", "Length", "Durée", "Est. Duration")],
        *[(name, "frames") for name in ("Frames", "Length (frames)", "Duration in frames")],
        ("Dialogue / SFX", "audio"),
        ("Angle & Movement", "camera"),
        ("Director's notes", "notes"),
        *[(name, "") for name in ("Setup Time", "Shoot time", "Equipment", "Best take")],
    ],
)
def test_a_column_is_known_by_its_usual_names(header, field):
    assert meaning(header) == field


def test_a_row_fills_every_field_and_needs_no_warning():
    script = read(
        "Project:,Mill Lane\n\n"
        "Scene,I/E,Location,D/N,Shot,Size,Angle,Move,Lens,Action,Cast,Dialogue,SFX,Length,Transition,Notes\n"
        "4,Int,Mill,N,B,ECU,Low,Dolly in,85,Flour falls.,Ada & Ben,Ada (softly): "
        "Look.,Creaks,2.5,Dissolve,Rig\n"
    )
    [shot] = shots_of(script)
    assert (script.title, outline(script), script.warnings) == (
        "Mill Lane",
        [("4", "INT. Mill - NIGHT", ["4B"])],
        (),
    )
    assert (shot.size, shot.angle, shot.movement, shot.lens) == ("extreme-close", "low", "push-in", "85mm")
    assert (shot.characters, shot.dialogue) == (("ADA", "BEN"), (Speech("ADA", "Look.", "softly"),))
    assert (shot.sound, shot.seconds, shot.transition, shot.notes) == ("Creaks", 2.5, "dissolve", "Rig")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Scene,Shot,Action\n1,A,a\n,B,b\n2,A,c", [("1", "Scene 1", ["1A", "1B"]), ("2", "Scene 2", ["2A"])]),
        (
            "Scene,Shot,Action\n1,1,a\n1,2,b\n2,1,c",
            [("1", "Scene 1", ["1.1", "1.2"]), ("2", "Scene 2", ["2.1"])],
        ),
        ("Scene,Shot,Action\n1,1,a\n2,2,b", [("1", "Scene 1", ["1"]), ("2", "Scene 2", ["2"])]),
        ("Shot,Action\n1A,a\n1B,b\n3A,c", [("1", "Scene 1", ["1A", "1B"]), ("3", "Scene 3", ["3A"])]),
        ("Shot,Action\n1,a\n1A,b\n2,c", [(None, "list", ["1", "1A", "2"])]),
        (
            "Shot,Action\nDawn\n1,a\nScene 7: Dusk\nShot,Action\n2,b",
            [(None, "Dawn", ["1"]), ("7", "Dusk", ["2"])],
        ),
        (
            "INT. MILL - DAY\nShot,Action\n1,a\n,EXT. YARD - DAY\n2,b",
            [(None, "INT. MILL - DAY", ["1"]), (None, "EXT. YARD - DAY", ["2"])],
        ),
        ("Scene,Action\nMill,a\nMill,b\n,c\nYard,d", [(None, "Mill", ["", "", ""]), (None, "Yard", [""])]),
        (
            "Scene,Shot,Action\n2,A,a\n1,A,b\n2,B,c",
            [("2", "Scene 2", ["2A", "2B"]), ("1", "Scene 1", ["1A"])],
        ),
    ],
)
def test_scenes_and_labels(text, expected):
    assert outline(read(text)) == expected


def test_rows_that_are_no_shots_are_left_out_or_joined_and_say_so():
    script = read(
        "Scene,Shot,Action,Dialogue,Length\n1,A,a,ADA: One.,1\n,,,BEN: Two.,\nLunch "
        "break\n1,B,b,,2\n1,C\n,,Total,,3"
    )
    assert outline(script) == [("1", "Scene 1", ["1A", "1B"])]
    assert [speech.line for speech in shots_of(script)[0].dialogue] == ["One.", "Two."]
    assert [notice.place for notice in script.warnings] == ["row 3", "row 4", "row 6", "row 7"]


@pytest.mark.parametrize(
    ("name", "cells", "seconds", "warning"),
    [
        ("Length", ["2,5", "4s", "1m 30s", "~3 sec", '2"'], [2.5, 4, 90, 3, 2], ""),
        ("Length", ["36f", "2s 12f", "1+12", "00:00:02:06"], [1.5, 2.5, 1.5, 2.25], ""),
        ("Length", ["0:04", ":05", "00:00:06", "00:01:00", "0:02.5"], [4, 5, 6, 60, 2.5], ""),
        ("Length", ["２．５", "1.50E+00"], [2.5, 1.5], ""),
        ("Frames", ["48", "1,200"], [2, 50], ""),
        ("Duration (min)", ["0.5"], [30], ""),
        ("Length", ["0:04:00", "1:30:00", "0:00:02.5"], [4, 90, 2.5], "row 2: “0:04:00” was read as 4 s"),
        ("Length", ["12:04:00 AM"], [4], "was read as 4 s"),
        ("Length", ["00:02:12"], [2.5], "was read as 2.5 s"),
        ("Length", ["3-5s", "2-4s"], [4, 3], "was read as 4 s. Likewise in row 3."),
        ("Time", ["0:00-0:04", "0:04 – 0:09"], [4, 5], "read as: length"),
        ("Time", ["0:00", "0:04", "0:09"], [4, 5, 2], "read as: start time"),
        ("Time", ["9:00", "9:30"], [2, 2], "not read: C (Time)"),
        ("Length", ["3", "4", "02. Mai"], [3, 4, 2], "row 4: The length “02. Mai” was not used"),
        ("Length", ["3", "4", "a while"], [3, 4, 2], "row 4: “a while” is not a length"),
    ],
)
def test_lengths(name, cells, seconds, warning):
    script = column(name, *cells)
    assert [shot.seconds for shot in shots_of(script)] == seconds
    assert warning in warnings_of(script) if warning else not script.warnings


def test_in_and_out_points_give_a_length_at_the_lists_own_rate():
    script = read("Shot,Action,In,Out,FPS\n1,a,01:00:00:20,01:00:02:05,25")
    assert shots_of(script)[0].seconds == 1.4


@pytest.mark.parametrize(
    ("cell", "values", "exact"),
    [
        ("Extreme Close-Up", ("extreme-close", "", "", ""), True),
        ("O.T.S.", ("over-the-shoulder", "", "", ""), True),
        ("WS, high angle, pan L to R, 24 mm", ("wide", "high", "pan-right", "24mm"), True),
        ("Static medium shot", ("medium", "", "", ""), True),
        ("ＷＳ、２４ｍｍ", ("wide", "", "", "24mm"), True),
        ("MCU", ("close", "", "", ""), False),
        ("CU on the focus pull", ("close", "", "", ""), False),
    ],
)
def test_camera_terms_and_what_is_kept_of_inexact_ones(cell, values, exact):
    script = read(as_csv([("Shot", "Camera", "Length"), ("1", cell, "2")]))
    [shot] = shots_of(script)
    assert (shot.size, shot.angle, shot.movement, shot.lens) == values
    assert (shot.notes, bool(script.warnings)) == (("", False) if exact else (f"Camera: {cell}", True))


def test_an_audio_cell_is_sorted_into_speech_and_sound():
    cells = ["VO: “Good morning.”\nSFX: Bell", "Upbeat music", "It starts early.", "ADA\nHello."]
    script = column("Audio", *cells)
    heard = [([(s.character, s.line) for s in shot.dialogue], shot.sound) for shot in shots_of(script)]
    assert heard == [
        ([("NARRATOR", "Good morning.")], "SFX: Bell"),
        ([], "Upbeat music"),
        ([("NARRATOR", "It starts early.")], ""),
        ([("ADA", "Hello.")], ""),
    ]
    assert [shot.characters for shot in shots_of(script)] == [(), (), (), ("ADA",)]
    assert warnings_of(script).count("names no speaker") == 2


def test_labels_that_a_spreadsheet_has_rewritten():
    script = read("Shot,Action\n1.9,a\n1.1,b")
    assert [shot.label for shot in shots_of(script)] == ["1.9", "1.10"]
    assert "row 3: The label 1.1 follows 1.9" in warnings_of(script)
    script = read("Scene,Shot,Action\n3,1-Mar,a\n3,2026-02-03,b\n3,Jan-45,c")
    assert [shot.label for shot in shots_of(script)] == ["3-1", "3-2", ""]
    assert "made a date" in warnings_of(script)


def test_a_formulas_error_in_a_workbook_is_not_a_cleared_cell():
    script = read(as_xlsx([("Shot", "Size", "Action"), (1, "WS", "#NAME?")]), "a.xlsx")
    assert "description" not in shots_of(script)[0].row.blank
    assert "row 2: “#NAME?” is a spreadsheet's error" in warnings_of(script)


def test_a_name_that_only_hints_at_a_field_is_a_guess():
    script = read("id,image_prompt,music_file,Script,duration\n001,A fox hops.,a.wav,Up he goes.,5")
    [shot] = shots_of(script)
    assert (shot.description, shot.sound, shot.dialogue) == ("A fox hops.", "", (Speech("", "Up he goes."),))
    assert "Column B (image_prompt) was read as: action." in warnings_of(script)


def test_a_second_size_in_another_column_is_kept():
    [shot] = shots_of(read("Shot,Size,Angle\n1,CU,OTS"))
    assert (shot.size, shot.notes) == ("close", "Angle: OTS")


def test_a_shot_column_of_sizes_is_read_as_such():
    script = read("#,Shot,Action\n1,WS,a\n2,Close-up,b")
    assert [(shot.label, shot.size) for shot in shots_of(script)] == [("1", "wide"), ("2", "close")]


def test_corrections_by_name_or_letter_and_a_list_with_no_header():
    text = "Ref,Stuff,Notes\n7,The wheel turns.,CU"
    with pytest.raises(Invalid, match="No header was found") as refused:
        read(text)
    assert [each["name"] for each in refused.value.context["columns"]] == ["Ref", "Stuff", "Notes"]

    for script in (
        read(text, columns={"ref": "shot", "B": "description", "Notes": "size"}),
        read(text.partition("\n")[2], columns={"A": "shot", "B": "description", "C": "size"}, header=0),
    ):
        [shot] = shots_of(script)
        assert (shot.label, shot.description, shot.size, shot.notes) == ("7", "The wheel turns.", "close", "")


def test_sheets():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    header = ("Shot", "Size", "Action")
    mill = [header, (1, "WS", "The mill."), (2, "CU", "Flour.")]
    cast = [("Character", "Description"), ("Ada", "A miller.")]
    data = as_xlsx(
        Cast=cast, Mill=mill, Yard=[header, (1, "WS", "A cart.")], Copy=mill, Old=mill, change=hide
    )

    script = read(data, "list.xlsx")
    assert outline(script) == [(None, "Mill", ["1.1", "1.2"]), (None, "Yard", ["2.1"])]
    left_out = [notice.place for notice in script.warnings if "left out" in notice.message]
    assert left_out == [f"sheet “{name}”, row 1" for name in ("Cast", "Copy", "Old")]
    assert len(shots_of(read(data, "list.xlsx", sheet="Old"))) == 2


def test_merged_cells_hold_for_each_of_their_rows():
    def merge(book):
        for cells in ("A1:D1", "A3:A4", "C3:C4"):
            book["Sheet1"].merge_cells(cells)

    rows = [("Mill Lane",), ("Scene", "Shot", "Size", "Action"), (1, "A", "CU", "a"), ("", "B", "", "b")]
    script = read(as_xlsx(rows, change=merge), "")
    assert (script.title, outline(script)) == ("Mill Lane", [("1", "Scene 1", ["1A", "1B"])])
    assert [shot.size for shot in shots_of(script)] == ["close", "close"]


def test_a_list_is_known_without_its_name_and_a_script_is_not_taken_for_one():
    data = b"sep=;\r\nShot;Size;Action\r\nPanel 1;WS;a\r\nPanel 2;CU;b"
    assert read(data.partition(b"\n")[2], "").partial
    assert script_kind(data, name="list.csv") == "screenplay"
    assert not read("INT. SET - DAY\n\nLights, camera, action\n\nShe waits, and waits, and goes.", "").partial


def test_quotes_in_a_tsv_file_are_text():
    assert shots_of(read('Shot\tAction\n1\t"Go," she says.', "a.tsv"))[0].description == '"Go," she says.'
