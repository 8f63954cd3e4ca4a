"""Importing scripts on the page, while a colleague works."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import SCRIPT, button, card, check_access, description, dialog, drop, expect_saved
from tests.scripted import png

DRAFT = (
    SCRIPT.replace("ADA runs", "ADA strolls")
    .replace("EXT. ROOF - DAWN", "INT. ATTIC - NOON")
    .replace("Gulls lift off the chimneys into a pink sky.", "Pigeons doze on a beam.")
)

pytestmark = pytest.mark.slow


def test_only_the_preview_that_was_seen_is_applied(visit, ferry, mara, theo):
    page, other = visit(mara, ferry.path), visit(theo, ferry.path)
    expect(card(page, "1A")).to_be_visible()
    drop(page.locator("#main"), "draft 2.fountain", DRAFT.encode())
    tallies = dialog(page).locator(".tallies li:not(.none)")
    expect(tallies).to_have_text(["1 added", "1 changed", "1 omitted", "1 unchanged"])
    expect(dialog(page).locator("del").last).to_have_text("runs")
    expect(dialog(page).locator("ins").last).to_have_text("strolls")

    drop(card(other, "3A"), "drawing.png", png("by hand"), "image/png")
    expect(card(other, "3A").locator("img")).to_be_visible()
    description(other, "1A").fill("Ada crawls.")
    expect_saved(other)
    button(page, "Apply the draft").click()
    expect(dialog(page)).to_contain_text("The board has changed since the preview")
    expect(dialog(page).locator('[data-title="Omitted"]')).to_contain_text("by hand: shot 3A.")
    expect(dialog(page).locator('[data-title="Conflicts"]')).to_contain_text("Ada crawls.")
    check_access(page)

    button(page, "Correct the match of INT. ATTIC - NOON").click()
    page.get_by_label("Which scene is").select_option(ferry.scenes["3"])
    button(page, "Apply the draft").click()
    expect(tallies).to_have_text(["2 changed", "1 unchanged"])
    assert ferry.stored()[2]["slugline"] == "EXT. ROOF - DAWN"
    button(page, "Apply the draft").click()
    expect(description(other, "3A")).to_have_value("Pigeons doze on a beam.")
    assert ferry.shot("3A")["start_frame"]["take"]


def test_a_comic_in_a_text_file_starts_a_comic(visit, ferry, mara):
    page = visit(mara, f"/series/{ferry.series}/issues/")
    button(page, "New issue").click()
    comic = b"PAGE ONE\n\nPANEL 1\nINT. TOWER - NIGHT\n\nPANEL 2\nA lamp turns.\n"
    page.get_by_label("Script").set_input_files(
        {"name": "lamp.txt", "mimeType": "text/plain", "buffer": comic}
    )
    button(dialog(page), "Create").click()
    expect(page.get_by_label("Description of panel 2 of page 1")).to_have_value("A lamp turns.")
