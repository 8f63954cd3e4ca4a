"""Saving, reading, playing, comparing and exporting a version."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, check_access, description, dialog, pick_file
from tests.pictures import drawing, saved
from tests.storyboards.exporters.boards import pages_of

NAME = "<i>Round</i> 1"


def download(page):
    button(dialog(page), "Start the export").click()
    with page.expect_download() as started:
        dialog(page).get_by_role("link", name="Download").first.click()
    return started.value


@pytest.mark.slow
def test_a_version_is_saved_read_played_compared_and_exported(visit, ferry, mara, theo):
    ferry.render()
    page = visit(mara, ferry.path)
    description(page, "1A").fill("Ada runs <b>home</b>.")
    button(page, "Versions").click()
    dialog(page).get_by_label("Name of a new version").fill(NAME)
    page.keyboard.press("Enter")
    link = dialog(page).get_by_role("link", name=NAME, exact=True)
    expect(link).to_be_visible()
    check_access(page)

    theo.patch(f"shots/{ferry.shots['1A']}/", description="Ada limps <b>home</b>.")
    ferry.render()
    theo.post(f"shots/{ferry.shots['2B']}/move/", after=ferry.shots["3A"])
    link.click()
    expect(page.locator(".frozen-group li b")).to_have_text(["1A", "1B", "2A", "2B", "3A"])
    expect(page.locator(".frozen-group li").first).to_contain_text("Ada runs <b>home</b>.")
    check_access(page)
    button(page, "Play from shot 3A").click()
    expect(dialog(page)).to_contain_text("Shot 3A · EXT. ROOF - DAWN")
    expect(dialog(page).locator("img").last).to_have_js_property("naturalWidth", 64)
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Changes").click()
    expect(page.locator(".comparison h2")).to_have_text(["1 shot changed", "1 shot moved"])
    expect(page.locator(".difference :is(del, ins)")).to_have_text(["runs", "limps"])
    expect(page.locator(".difference.changed figcaption")).to_have_text([f"Frame · {NAME}", "Frame · Now"])
    expect(page.locator(".difference.moved")).to_contain_text("Scene 3, after shot 3A")
    check_access(page)

    button(page, "Export as a PDF").click()
    dialog(page).get_by_text("For a client").click()
    dialog(page).get_by_label("Client’s name").fill("Harbour Films")
    pick_file(page, button(dialog(page), "Upload a logo…").click, "logo.png", saved(drawing()))
    dialog(page).get_by_label("Show the logo").check()
    check_access(page)
    [text] = pages_of(download(page).path())
    assert all(words in text for words in (f"From: {NAME}", "For Harbour Films", "Ada limps <b>home</b>."))
