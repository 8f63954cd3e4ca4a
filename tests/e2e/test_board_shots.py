"""A director cuts a scene in the browser, and the writer then changes a line."""

import os
from dataclasses import astuple
from pathlib import Path

import pytest
from playwright.sync_api import expect

from media_jobs.imaging.motion import MOVES, window_at
from storyboards.exporters.transitions import Edges, fitted
from tests.e2e.boards import (
    Production,
    button,
    card,
    check_access,
    choose,
    description,
    details,
    dialog,
    drag,
    drop,
    expect_order,
    expect_saved,
)
from tests.e2e.test_board_versions import download
from tests.storyboards.exporters.boards import frames_of, pages_of

SCRIPT = """\
FADE IN:

EXT. QUAY - NIGHT

MARA
Where is the ferry?

TOM
Gone an hour ago.

MARA
Then we swim.

TOM
You first.

A gull lands on the bollard.

We pan right to a rope on a rusty crane.

SMASH CUT TO:

INT. CABIN - NIGHT

A lamp swings over the table.
"""
#: A folder for the pages, the PDF and the MP4, for a person to look at.
KEEP = os.environ.get("SHOTLOCK_TEST_KEEP")

pytestmark = pytest.mark.slow


def keep(name, save):
    if KEEP:
        save(path=Path(KEEP, name))


def test_shots_are_split_merged_directed_and_changed_together(visit, mara):
    film = Production(mara, SCRIPT)
    film.render(backend="sketch", width=640 if KEEP else 64)
    page = visit(mara, film.path, viewport={"width": 1500, "height": 900})
    expect(card(page, "1C")).to_contain_text("Pan right · Smash cut")

    choose(page, "More for shot 1A", "Split…")
    expect(dialog(page).get_by_label("MARA: Then we swim.")).to_be_checked()
    keep("split.png", page.screenshot)
    button(dialog(page), "Split").click()
    expect(button(page, "Open shot 1D")).to_be_focused()
    for key in ("j", "Shift+M"):
        page.keyboard.press(key)
    expect_order(page, "1A", "1D", "1B", "2A")
    page.keyboard.press("Control+z")
    expect_order(page, "1A", "1D", "1B", "1C", "2A")
    page.keyboard.press("Control+Shift+z")
    expect_order(page, "1A", "1D", "1B", "2A")

    button(page, "Open shot 1D").click()
    details(page).get_by_label("Movement").select_option("push-in")
    details(page).get_by_label("Ends with").select_option("dissolve")
    details(page).get_by_label("Crew notes").fill("Wet the stones.")
    expect_saved(page)
    expect(card(page, "1D").locator(".arrows")).to_have_attribute("data-movement", "push-in")

    drop(page.locator("#main"), "ferry.fountain", SCRIPT.replace("we swim", "we row").encode())
    dialog(page).locator("button[type=submit]").click()
    expect(card(page, "1D")).to_contain_text("MARA: Then we row.")
    expect_order(page, "1A", "1D", "1B", "2A")

    page.get_by_label("Select shot 1A").click()
    button(page, "Open shot 1D").click(modifiers=["Shift"])
    keep("board.png", page.screenshot)
    check_access(page)
    button(page, "Edit…").click()
    dialog(page).get_by_label("Lens").fill("50mm")
    button(dialog(page), "Apply to all").click()
    expect(page.locator(".directions").filter(has_text="50mm")).to_have_count(2)
    button(page, "Move to…").click()
    dialog(page).get_by_role("combobox").select_option(index=1)
    button(dialog(page), "Move").click()
    expect_order(page, "1B", "2A", "1A", "1D")
    button(page, "Delete").click()
    expect_order(page, "1B", "2A")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect_order(page, "1A", "1D", "1B", "2A")
    expect(card(page, "1A").locator(".directions")).to_have_text("Fade in")
    button(page, "Open shot 1A").press("?")
    expect(dialog(page)).to_contain_text("Merge the next one into it")
    keep("keys.png", page.screenshot)
    page.keyboard.press("Escape")

    first, second = (shot["duration_frames"] for shot in film.stored()[0]["shots"][:2])
    button(page, "Open shot 2A").press("p")
    button(dialog(page), "Pause").click()
    seek = "(slider, time) => { slider.value = time; slider.dispatchEvent(new Event('input')); }"
    dialog(page).get_by_label("Time").evaluate(seek, (first + second - 0.5) / 24)
    outgoing = dialog(page).locator(".layer[style*='z-index: 1']")
    expect(outgoing).to_have_css("opacity", "0.52")
    assert outgoing.locator("img").last.evaluate("image => image.style.transform").startswith("scale(1.25)")
    keep("player.png", page.screenshot)
    page.keyboard.press("Escape")

    button(page, "Export").click()
    pdf = download(page)
    assert all(words in pages_of(pdf.path())[1] for words in ("Then we row.", "Push in", "Dissolve (24 f)"))
    keep("board.pdf", pdf.save_as)
    if KEEP:
        dialog(page).get_by_text("MP4 animatic").click()
        button(dialog(page), "Start the export").click()
        expect(dialog(page).get_by_role("link", name="Download")).to_have_count(2, timeout=400_000)
        with page.expect_download() as started:
            dialog(page).get_by_role("link", name="Download").first.click()
        keep("board.mp4", started.value.save_as)
        total = sum(shot["duration_frames"] for scene in film.stored() for shot in scene["shots"])
        assert len(frames_of(started.value.path())) == total


def test_the_player_has_the_mp4s_moves_and_transitions(visit, mara):
    page = visit(mara, "/")
    run = "async ([name, calls]) => { const m = await import('/static/board/js/core/camera.js');"
    run += "return calls.map((args) => m[name](...args)); }"
    calls = [[movement, frame, 5] for movement in MOVES for frame in range(5)]
    assert page.evaluate(run, ["windowAt", calls]) == [
        pytest.approx(list(window_at(*call))) for call in calls
    ]

    lengths = [(length * 7) % 11 + 1 for length in range(60)]
    wanted = [Edges(n % 3 * 4, *((n % 9 + 1, 0) if n % 4 == 0 else (0, n % 13 + 1))) for n in range(60)]
    shots = [
        {"duration_frames": length, "fade_in_frames": edges.fade_in}
        | {"transition": "fade-out" if edges.fade_out else "dissolve"}
        | {"transition_frames": edges.fade_out or edges.dissolve}
        for length, edges in zip(lengths, wanted, strict=True)
    ]
    [played] = page.evaluate(run, ["edgesOf", [[shots, 24]]])
    assert [tuple(edges.values()) for edges in played] == list(map(astuple, fitted(lengths, wanted)))


def test_cutting_beside_a_colleague(visit, ferry, mara, theo):
    page, other = visit(mara, ferry.path), visit(theo, ferry.path)
    choose(page, "More for shot 3A", "Split…")
    ferry.edit("3A", duration_frames=90, lens="35mm")
    expect(card(page, "3A")).to_contain_text("35mm")
    button(dialog(page), "Split").click()
    expect(dialog(page)).to_contain_text("changed its dialogue or length")
    page.keyboard.press("Escape")
    choose(page, "More for shot 3A", "Split…")
    ferry.edit("3A", lens="50mm")
    expect(card(page, "3A")).to_contain_text("50mm")
    button(dialog(page), "Split").click()
    expect_order(page, "1A", "1B", "2A", "2B", "3A", "3B")

    description(other, "1B").click()
    button(page, "Open shot 1A").press("Shift+M")
    expect_order(page, "1A", "2A", "2B", "3A", "3B")
    description(other, "1B").fill("A rope swings.")
    expect(other.get_by_text("Shot 1B was merged into shot 1A while you were typing")).to_be_visible()
    button(other, "Undo the merge and save").click()
    expect(description(page, "1B")).to_have_value("A rope swings.")

    button(page, "Open shot 1A").click()
    details(page).get_by_label("Cutaway").check()
    expect_saved(page)
    assert ferry.shot("1A")["cutaway"]
    for label in ("1A", "1B"):
        page.get_by_label(f"Select shot {label}").click()
    drag(page, "shot 1B", card(page, "2A"), at=(0.8, 0.2))
    expect_order(page, "2A", "1A", "1B", "2B", "3A", "3B")
