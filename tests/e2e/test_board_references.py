"""Giving a character a face, a costume and a prop, with a colleague's board open."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    button,
    card,
    check_access,
    choose,
    details,
    dialog,
    expect_saved,
    pick_file,
    shown_prompt,
)
from tests.generators.server import png


@pytest.mark.slow
def test_from_a_sheet_to_the_frames_that_show_it(visit, ferry, mara, theo):
    mara.post(f"series/{ferry.series}/characters/", name="BO")
    ferry.edit("1A", characters=["BO"])
    ferry.render()
    board = visit(theo, ferry.path)
    page = visit(mara, f"/series/{ferry.series}/characters/")

    button(page, "Render a sheet of BO").click()
    dialog(page).get_by_label("Views").fill("A pilot, in profile")
    button(dialog(page), "Render").click()
    button(details(page), "Enlarge picture 1 of BO").click()
    button(dialog(page), "Pick candidate 2").click()
    expect(dialog(page).get_by_text("Picked")).to_be_visible()
    page.keyboard.press("Escape")
    expect(card(board, "1A").get_by_text("Stale")).to_be_visible()
    expect(board.locator(".card").get_by_text("Stale")).to_have_count(1)

    pick_file(page, button(page, "Upload a picture of BO").click, "bo.png", png())
    button(page, "Open picture 2 of BO").click()
    button(details(page), "Put first").click()
    expect(details(page).get_by_role("heading", name="Picture 1 of BO")).to_be_visible()
    page.get_by_label("LoRA of BO", exact=True).fill("bo.safetensors")
    button(page, "New costume for BO").click()
    dialog(page).get_by_label("Name").fill("Storm <b>")
    dialog(page).get_by_label("Wearing").fill("yellow oilskins")
    button(dialog(page), "Add").click()
    expect(details(page).get_by_label("Wearing")).to_have_value("yellow oilskins")
    check_access(page)
    page.get_by_role("link", name="Props").click()
    button(page, "New prop").click()
    dialog(page).get_by_label("Name").fill("Lantern")
    dialog(page).get_by_label("Look").fill("a brass lantern")
    button(dialog(page), "Add").click()

    choose(board, "More for scene 1", "Details")
    details(board).get_by_role("checkbox", name="BO: Storm <b>").check()
    check_access(board)
    choose(board, "More for shot 1A", "Details")
    details(board).get_by_role("checkbox", name="Lantern").check()
    expect_saved(board)
    button(details(board), "Render shot 1A").click()
    expect(details(board).get_by_text("takes no reference pictures. Left out: BO.")).to_be_visible()
    prompt = shown_prompt(board, "1A")
    assert "yellow oilskins" in prompt
    assert "a brass lantern" in prompt.lower()
