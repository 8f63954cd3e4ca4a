import pytest

from storyboards.models import Scene, Shot
from storyboards.records.editing import edit
from tests.storyboards.exporters.boards import export, rows_of


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shots.csv"


def test_excel_is_told_the_encoding_and_any_text_survives(issue, wide, path):
    text = 'Маяк, "灯台";\nأين'
    edit(Shot, wide.pk, {"description": text})
    export(issue, path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfScene,")
    assert rows_of(path)[0]["Action"] == text


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-- and then", "@SUM(A1)", "＝1+1", "\u200b=1+1"])
def test_no_cell_becomes_a_formula(issue, wide, path, text):
    edit(Scene, wide.scene_id, {"label": text, "slugline": text})
    edit(
        Shot,
        wide.pk,
        {"label": text, "description": text, "characters": [text], "dialogue": [{"line": text}]},
    )
    export(issue, path)
    (row,) = rows_of(path)
    assert {row[name] for name in ("Scene", "Heading", "Shot", "Action", "Characters", "Dialogue")} == {
        f"'{text}"
    }


def test_semicolons_bring_decimal_commas(issue, wide, path):
    edit(Shot, wide.pk, {"duration_frames": 60})
    export(issue, path, delimiter="semicolon")
    assert rows_of(path, delimiter=";")[0]["Seconds"] == "2,50"


def test_text_too_long_for_a_cell_goes_on_in_another_column(issue, wide, close, path):
    edit(Shot, wide.pk, {"description": "a" * 32_000 + "=b"})
    assert "too long" in export(issue, path)[0]
    first, second = rows_of(path)
    assert (len(first["Action"]), first["Continued 1"], second["Continued 1"]) == (32_000, "'=b", "")
