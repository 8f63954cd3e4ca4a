"""A scene that has lost its shots takes no time on the page, as in an export."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, dialog


@pytest.mark.slow
def test_an_emptied_scene_is_not_played(visit, ferry, mara):
    page = visit(mara, ferry.path)
    button(page, "Play").click()
    whole = dialog(page).locator(".counter").inner_text().split("/")[-1]
    page.keyboard.press("Escape")

    mara.post(f"shots/{ferry.shots['3A']}/move/", after=ferry.shots["2B"])
    expect(page.locator(".group").last).to_contain_text("0 shots · 0:00")
    button(page, "Play").click()
    expect(dialog(page).locator(".counter")).to_contain_text(f"/{whole}")

    mara.post(f"issues/{ferry.issue}/scenes/", slugline="INT. YET TO BE BOARDED - DAY")
    expect(page.locator(".group").last).to_contain_text("0 shots · 0:04")
