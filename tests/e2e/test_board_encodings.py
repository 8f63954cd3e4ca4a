"""Naming an encoding wherever the page takes a script. `test_board_work.py` has a later draft."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, description, dialog, drop, pick_file

WORDS = "Śpiewa źle, aż ściąga płaszcz."
SCRIPT = f"INT. HALL - DAY\n\n{WORDS}\n".encode("iso8859-2")
COMIC = f"## Page 1\n\n### Panel 1\n\n**Description:** {WORDS}\n".encode("iso8859-2")


@pytest.mark.slow
def test_a_new_series_a_first_import_and_a_comic_take_an_encoding(visit, mara):
    page = visit(mara, "/")
    button(page, "New series").first.click()
    pick_file(page, dialog(page).locator("[type=file]").click, "hall.txt", SCRIPT)
    page.get_by_label("Encoding").select_option("ISO-8859-2")
    button(page, "Create").click()
    expect(description(page, "1A")).to_have_value(WORDS)

    issue = mara.post("issues/", series=mara.post("series/", name="Halls")["id"], title="Empty")["id"]
    page.goto(f"/issues/{issue}/")
    expect(button(page, "Choose a script…")).to_be_visible()
    drop(page.locator("#main"), "hall.txt", SCRIPT)
    page.get_by_label("Encoding").select_option("ISO-8859-2")
    expect(dialog(page)).not_to_contain_text("had to be guessed")
    button(page, "Apply the draft").click()
    expect(description(page, "1A")).to_have_value(WORDS)

    mara.upload(f"issues/{issue}/comic-script/", "hall.md", COMIC)
    page.goto(f"/issues/{issue}/comic/")
    panel = page.get_by_label("Description of panel 1 of page 1")
    expect(panel).to_be_visible()
    drop(page.locator("#main"), "hall.md", COMIC)
    page.get_by_label("Encoding").select_option("ISO-8859-2")
    button(page, "Replace the pages").click()
    expect(panel).to_have_value(WORDS)
