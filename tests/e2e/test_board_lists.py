"""Shot lists on the page: the preview, and correcting the columns."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, description, details, dialog, drop, pick_file

LIST = (
    "Mill Lane\n\nScene,Shot,Size,Angle,Stuff,VO,Length,Gear\n"
    "1,A,WS,High,The wheel turns in the first light.,It starts early.,0:04,Drone\n"
    ",B,MCU,,Flour falls.,,0:02,Tripod\n2,A,ECU,Low,A hoof stamps.,,,Slider\n"
)


@pytest.mark.slow
def test_a_list_makes_a_series_and_then_revises_it(visit, mara):
    page = visit(mara, "/")
    button(page, "New series").first.click()
    pick_file(page, dialog(page).locator("[type=file]").click, "mill.csv", LIST.encode())
    button(page, "Create").click()
    expect(page.get_by_text("Columns that were not read: E (Stuff), H (Gear).")).to_be_visible()
    page.get_by_label("Read column Stuff as").select_option("Action")
    expect(page.get_by_text("Columns that were not read: H (Gear).")).to_be_visible()
    expect(page.get_by_label("Read column Stuff as")).to_be_focused()
    button(page, "Continue").click()
    expect(description(page, "1B")).to_have_value("Flour falls.")

    drop(page.locator("#main"), "mill.csv", LIST.replace("falls", "drifts").replace("ECU", "CU").encode())
    page.get_by_label("Read column Stuff as").select_option("Action")
    expect(dialog(page).locator("ins").first).to_have_text("drifts")
    button(page, "Apply the list").click()
    expect(description(page, "1B")).to_have_value("Flour drifts.")

    drop(page.locator("#main"), "odd.csv", b"Ref,Stuff\n2A,A hoof slips.")
    expect(dialog(page)).to_contain_text("No header was found")
    page.get_by_label("Read column Stuff as").select_option("Action")
    expect(dialog(page)).not_to_contain_text("No header was found")
    page.get_by_label("Read column Ref as").select_option("Shot label")
    button(page, "Continue").click()
    button(page, "Apply the list").click()
    expect(description(page, "2A")).to_have_value("A hoof slips.")


@pytest.mark.slow
def test_a_lists_conflict_says_where_it_came_from(visit, mara, ferry):
    ferry.edit("1A", duration_frames=30)
    mara.upload(f"issues/{ferry.issue}/script/", "list.csv", b"Shot,Size,Length\n1A,WS,2")
    page = visit(mara, ferry.path)
    button(page, "1 conflict").click()
    expect(details(page)).to_contain_text("A shot list also changed the length")
    expect(details(page).locator(".versions .quote")).to_have_text(["30 frames", "48 frames"])
    button(page, "Take the list’s").click()
    expect(button(page, "1 conflict")).to_be_hidden()
    assert ferry.shot("1A")["duration_frames"] == 48
