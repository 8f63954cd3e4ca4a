import json

import pytest

from storyboards.importers.kinds import script_kind
from tests.shared import shared_file

COMIC = "PAGE ONE\n\nPANEL 1\n\nINT. LIGHTHOUSE - NIGHT\n\nA lamp turns.\n\nPanel two: The keeper sleeps.\n"
SCREENPLAY = "INT. SHOP - DAY\n\nAda opens a comic.\n\nEXT. STREET - DAY\n\nShe runs.\n"


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", COMIC, "comic"),
        ("a.txt", "PAGE ONE\n\nA lamp turns.\n", "comic"),
        ("a.md", SCREENPLAY, "screenplay"),
        ("a.txt", f"{SCREENPLAY}\nPANEL 1\n\nA hero flies.\n", "screenplay"),
        ("a.txt", "".join(f"Page {n}\n\n{SCREENPLAY}\n" for n in range(1, 4)), "screenplay"),
        ("a.txt", "INT. BRIDGE - DAY\n\nPage 2\n\nPanel lights blink on the wall.\n", "screenplay"),
        # Neither reader takes these.
        ("a.txt", "PAGE ONE\n" + "PANEL 1\nRain.\n" * 30, "comic"),
        ("a.md", "Notes.", "comic"),
        ("a.txt", "", "screenplay"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_script_is_known_by_its_content(name, text, kind, encoding):
    assert script_kind(text.encode(encoding), name=name) == kind


def test_no_shared_text_file_is_taken_for_the_other_kind():
    cases = json.loads(shared_file("cases/expected.json").read_text())
    wanted = {name: case["read_as"] for name, case in cases.items() if name.endswith(".txt")}
    found = {name: script_kind(shared_file(f"cases/{name}").read_bytes(), name=name) for name in wanted}
    assert found == wanted
