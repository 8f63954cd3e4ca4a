"""Choosing presets, picking among candidates, and rendering from a take."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access, choose, details, dialog, expect_saved, shown_prompt


@pytest.mark.slow
def test_from_a_preset_to_candidates_to_a_final(visit, studio, ferry, mara):
    rough = studio.admin.post("presets/", name="Pencil <b>", backend="scripted", price="0.02")
    fine = studio.admin.post("presets/", name="Oil", backend="scripted")
    page = visit(mara, f"/series/{ferry.series}/settings/")
    page.get_by_label("Rough preset").select_option(label="Pencil <b> · scripted · 0.02 a picture")
    page.get_by_label("Final preset").select_option(fine["id"])
    expect_saved(page)

    page.goto(ferry.path)
    choose(page, "More for shot 1A", "Details")
    button(details(page), "Options…").click()
    expect(dialog(page).get_by_label("Preset")).to_contain_text("Default (Pencil <b>)")
    dialog(page).get_by_label("Candidates").fill("3")
    button(dialog(page), "Render").click()
    button(details(page), "Enlarge shot 1A").click()
    button(dialog(page), "Pick candidate 3").click()
    expect(dialog(page).get_by_role("list", name="Candidates").get_by_text("Picked")).to_be_visible()
    check_access(page)
    slot = ferry.shot("1A")["start_frame"]
    assert (slot["take"]["place"], slot["chosen"], slot["job"]["preset"]) == (2, True, rough["id"])

    button(dialog(page), "Render from this take…").first.click()
    dialog(page).get_by_label("For", exact=False).first.select_option(label="shot 2A")
    button(dialog(page), "Render").click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    page.keyboard.press("Escape")
    mara.wait_for_renders(ferry.issue)
    assert " FROM " in shown_prompt(page, "2A")
    assert ferry.shot("2A")["start_frame"]["take"]["start_take"] == slot["take"]["id"]

    mara.post(f"issues/{ferry.issue}/finalise/", within=[ferry.shots["1A"]])
    expect(card(page, "1A").get_by_text("Final", exact=True)).to_be_visible()
    expect(card(page, "2A").get_by_text("Final", exact=True)).to_be_hidden()
    for preset in (rough, fine):
        studio.admin.delete(f"presets/{preset['id']}/")
