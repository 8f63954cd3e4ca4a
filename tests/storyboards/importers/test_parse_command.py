import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "tea.fountain"
    path.write_text("INT. CAFE - DAY #4#\n\nSteam.\n\nHALL - NIGHT\n")
    return path


def test_json_has_the_scenes_and_warnings(script, capsys):
    call_command("parse", script, "--json")
    found = json.loads(capsys.readouterr().out)
    (scene,) = found["scenes"]
    assert (found["title"], scene["number"], scene["shots"][0]["description"]) == ("tea", "4", "Steam.")
    assert found["warnings"][0]["line"] == 5


def test_the_summary_lists_scenes_and_warns_on_standard_error(script, capsys):
    call_command("parse", script)
    printed = capsys.readouterr()
    assert "4      2  INT. CAFE - DAY" in printed.out
    assert printed.err.startswith("Line 5:")


def test_an_encoding_can_be_named(script, capsys):
    script.write_bytes("INT. CAFE - DAY\n\nOù ça ? À côté.\n".encode("cp1252"))
    call_command("parse", script, "--json", "--encoding", "Windows-1252")
    found = json.loads(capsys.readouterr().out)
    assert (found["scenes"][0]["description"], found["warnings"]) == ("Où ça ? À côté.", [])


def test_a_refusal_is_a_message(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("parse", tmp_path / "missing")
