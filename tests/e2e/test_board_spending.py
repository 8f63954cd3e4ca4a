"""Setting a budget, running into it on the board, and seeing what was spent."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access


@pytest.mark.slow
def test_from_a_budget_to_a_refusal_to_the_spend_page(visit, studio, ferry, mara):
    preset = studio.admin.post("presets/", name="Ink <b>", backend="scripted", price="0.25")
    mara.patch(f"series/{ferry.series}/", rough_preset=preset["id"])
    office = visit(studio.admin, f"/series/{ferry.series}/spend/")
    office.get_by_label("Monthly budget").fill("0.60")
    button(office, "Save").click()
    expect(office.get_by_text("Left", exact=True)).to_be_visible()
    ferry.render(within=[ferry.scenes["1"]])

    page = visit(mara, ferry.path)
    card(page, "2A").hover()
    page.get_by_role("button", name="Render shot 2A").click()
    expect(page.locator("#toasts")).to_contain_text("budget has 0.10 USD left, and this needs 0.25 USD")

    page.goto(f"/series/{ferry.series}/settings/")
    page.get_by_role("link", name="Spend").click()
    expect(page.get_by_text("The budget is nearly spent.")).to_be_visible()
    expect(page.get_by_role("row", name="Ink <b>")).to_contain_text("0.50")
    check_access(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text().count(",mara,Ink <b>,scripted,") == 2
    studio.admin.delete(f"presets/{preset['id']}/")
