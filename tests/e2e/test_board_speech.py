"""A director has the dialogue spoken, recasts a part, and reads a line in person."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    Production,
    button,
    card,
    check_access,
    choose,
    details,
    dialog,
    expect_order,
    expect_saved,
)
from tests.e2e.test_board_shots import keep
from tests.sounds import tone

SCRIPT = "EXT. QUAY - NIGHT\n\nMARA\nWhere is the ferry?\n\nINT. CABIN - NIGHT\n\nTOM\nGone an hour ago.\n"

pytestmark = pytest.mark.slow


def test_dialogue_is_spoken_recast_recorded_and_picked(visit, mara):
    film = Production(mara, SCRIPT)
    page = visit(mara, film.path, permissions=["microphone"])
    button(page, "Speak").click()
    expect(page.get_by_role("list", name="Batches")).to_contain_text("2 of 2 done")
    choose(page, "More for shot 1A", "Details")
    button(details(page), "Reading").click()
    takes = details(page).get_by_role("list", name="Readings").get_by_role("listitem")
    expect(takes).to_contain_text(["Take 1 · 0.1 sCurrent"])

    cast = visit(mara, f"/series/{film.series}/characters/")
    voice = cast.get_by_label("Voice of MARA")
    expect(voice).to_have_attribute("placeholder", "Default: ann")
    voice.fill("cat")
    voice.press("Enter")
    expect_saved(cast)
    keep("voices.png", cast.screenshot)
    expect(details(page)).to_contain_text("A line or a voice has changed")
    expect(card(page, "1A")).to_contain_text("Reading · Stale")
    keep("stale-reading.png", page.screenshot)
    filtered = visit(mara, f"{film.path}?stale")
    expect_order(filtered, "1A")
    filtered.close()
    button(details(page), "Speak shot 1A").click()
    expect(takes.first).to_contain_text("cat")

    button(details(page), "Record…").click()
    expect(dialog(page)).to_contain_text("MARA: Where is the ferry?")
    expect(dialog(page).get_by_role("timer")).not_to_have_text("0 s")
    keep("recording.png", page.screenshot)
    button(dialog(page), "Stop and keep").click()
    expect(takes).to_have_count(3)
    recorded = film.shot("1A")["speech"]
    assert (recorded["chosen"], recorded["take"]["seconds"] > 0.5) == (True, True)
    assert takes.first.locator("audio").evaluate("(audio) => audio.play().then(() => audio.duration)") > 0.5

    with page.expect_file_chooser() as chooser:
        button(details(page), "Upload…").click()
    chooser.value.set_files({"name": "mara.m4a", "mimeType": "audio/mp4", "buffer": tone(2, "m4a")})
    expect(takes.first).to_contain_text("Take 4 · 2.0 sCurrent")
    button(takes.last, "Use this take").click()
    expect(takes.last.get_by_text("Current")).to_be_visible()
    keep("readings.png", page.screenshot)
    check_access(page)

    button(page, "Speak").click()
    expect(page.get_by_text("Kept 1 take that someone uploaded or picked.").first).to_be_visible()

    choose(page, "More for shot 2A", "Duplicate")
    expect_order(page, "1A", "2A", "2B")
    page.keyboard.press("Control+z")  # The copy of the reading is nobody's new work, so it doesn't ask.
    expect_order(page, "1A", "2A")
