from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from media_jobs.common.errors import Invalid
from storyboards.importers import read_comic, read_comic_page
from storyboards.importers.comic_script import ScriptPanel
from storyboards.importers.screenplay import Speech

PAGE = """## Page 1 — Scene 3: INT. BARN - NIGHT
### Panel 1 (wide)
**Description:** Zoë climbs the ladder.
**Caption:** Midnight.
**Dialogue:**
- ZOË (WHISPERED): "Who's there?"
- Ann: "Only me: Ann."
- 花子: "私も。"
**SFX:** CREAK"""
BARE = """PAGE ONE

PANEL 1 (wide)
Zoë climbs the ladder.

CAPTION
Midnight.

ZOË (WHISPERED)
Who's
there?

Ann: "Only me: Ann."

花子
私も。

SFX
CREAK
"""
SPEECHES = (
    Speech("ZOË", "Who's there?", "WHISPERED"),
    Speech("Ann", "Only me: Ann."),
    Speech("花子", "私も。"),
)
PANEL = ScriptPanel("Zoë climbs the ladder.", "Midnight.", SPEECHES, "CREAK", "wide")


@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        PAGE.replace("**", "").replace("### ", "").replace("- ", "").replace('"', ""),
        PAGE.replace("Page 1", "PAGE IV").replace("(wide)", "(wide):").replace("\n", "\r\n\r\n"),
        PAGE.replace(":**", "**:").replace("Who's ", "Who's\n"),
        PAGE.split("\n", 1)[1],
        BARE,
        BARE.replace("\n\n", "\n"),
        BARE.replace("CAPTION\n", "CAPTION: ").replace(")\nWho", "):\nWho"),
    ],
)
def test_each_way_of_writing_a_panel_gives_the_same(text):
    script = read_comic(text)
    assert ([page.panels for page in script.pages], script.warnings) == ([(PANEL,)], ())


def test_covers_and_pages_keep_their_own_text():
    script = read_comic(
        f"# Barn\n## Cover concept\nA barn.\n\nAt night.\n{PAGE}\n\n## back cover\nHay.".encode()
    )
    (page,) = script.pages
    assert (script.cover, script.back_cover, script.warnings) == ("A barn.\n\nAt night.", "Hay.", ())
    assert (page.raw_text, page.scene_number, page.scene_heading) == (PAGE, 3, "INT. BARN - NIGHT")
    assert read_comic_page(page.raw_text) == page


def test_a_panel_with_no_description_is_kept():
    text = "Panel 1\nCaption: One.\nCaption 2: Two.\nDialogue: (none)\nSFX: (none)"
    assert read_comic_page(text).panels == (ScriptPanel("", caption="One.\nTwo."),)


def test_each_line_with_no_place_is_warned_about():
    text = 'Stray.\n## Page 1\nStray.\nPanel 1\nDialogue:\n- "Nobody."\n- ANN: Hi.\n'
    script = read_comic(text + "Panel 2\n## Notes\nStray.\n## Page 2")
    assert [warning.line for warning in script.warnings] == [1, 3, 6, 8, 9, 10, 11]
    assert script.pages[0].panels == (ScriptPanel("", dialogue=(Speech("ANN", "Hi."),)),)


def test_a_page_with_no_panel_headings_is_one_panel():
    assert read_comic("## Page 1\nThe barn burns.").pages[0].panels == (ScriptPanel("The barn burns."),)


def test_a_blank_page_has_no_panels():
    assert read_comic_page(" ").panels == ()


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_comic, "Just prose.", "No comic pages"),
        (read_comic, "PAGE 1\nPANEL 1\nA.\n" * 201, "Line 601: .* 200 pages"),
        (read_comic, "PANEL 1\nA.\n" * 25, "Line 49: .* 24 panels"),
        (read_comic_page, f"{PAGE}\n{PAGE}", "2 pages"),
    ],
    ids=["prose", "pages", "panels", "two pages"],
)
def test_a_refusal_names_its_cause(reader, text, cause):
    with pytest.raises(Invalid, match=cause):
        reader(text)


def test_the_example_reads_cleanly():
    script = read_comic((Path(__file__).parents[3] / "examples/lantern-comic.md").read_bytes())
    assert ([len(page.panels) for page in script.pages], script.warnings) == ([4, 3, 4, 3], ())


LINES = [
    "",
    "PAGE 2",
    "## Page 2",
    "Panel 2",
    "## Cover",
    "## Notes",
    "Dialogue:",
    "SFX",
    "ANN",
    "ANN:",
    "(low)",
]
TEXTS = ["{}", "- {}", 'Ann: "{}"', "- ANN: {}", "Caption: {}", "Panel 3: {}", '"{}']


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from(LINES + TEXTS), max_size=20))
def test_no_line_is_lost_without_a_warning(templates):
    lines = ["PANEL 1", "Start.", *(line.format(f"word{n}x") for n, line in enumerate(templates, 3))]
    script = read_comic("\n".join(lines))
    kept = str([script.cover, *(page.panels for page in script.pages)])
    warned = {warning.line for warning in script.warnings}
    assert all(f"word{n}x" in kept or n in warned for n, line in enumerate(lines, 1) if "word" in line)


@pytest.mark.parametrize(
    "text",
    [
        "PAGE 1\nPanel 1\nA mill.\n1. CAP: Dawn.\n2. ANN: Who's there?\nPAGE 2\nPanel 1\nRain.",
        "PAGES 1-2\nPanel 1: A mill.\n1 CAPTION: Dawn.\nAnn: Who's there?\nPAGES 3 & 4\nPanel 1: Rain.",
        "1.1\nA mill.\nCAP: Dawn.\nANN: Who's there?\n2.1: Rain.",
        "PLANCHE 1\nCase 1 : A mill.\nRécitatif : Dawn.\nANN : Who's there?\nPLANCHE 2\nCase 1 : Rain.",
        "## Página 1\n### Viñeta 1\nA mill.\nCartela: Dawn.\n**Ann:** Who's there?\n"
        "## Página 2\nViñeta 1\nRain.",
        "第1页\n第1格\nA mill.\n旁白：Dawn.\nANN：Who's there?\n第2页\n第1格\nRain.",
        "= Idea\n# Page {{page}}\n\n.Panel 1\n\nA mill. [[Old?]]\n\nCAPTION\nDawn.\n\n@ANN\nWho's there?\n\n"
        "# Page {{page}}\n\n.Panel 1\n\nRain.",
    ],
)
def test_other_forms_of_page_panel_and_balloon(text):
    first = ScriptPanel("A mill.", "Dawn.", (Speech("ANN", "Who's there?"),))
    assert [page.panels for page in read_comic(text).pages] == [(first,), (ScriptPanel("Rain."),)]


@pytest.mark.parametrize(
    "line",
    ["Background: A mill.", "NOTE: Keep it dark.", "Case 2: closed.", "1.5", "Far off: a bell.", "Cap: red."],
)
def test_a_near_miss_stays_in_the_description(line):
    assert read_comic_page(f"Panel 1\nRain.\n{line}").panels == (ScriptPanel(f"Rain.\n{line}"),)
