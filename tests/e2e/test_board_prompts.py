"""Saying who is in a shot, and reading its prompt."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, check_access, choose, description, details, dialog, expect_saved


@pytest.mark.slow
def test_the_prompt_follows_who_is_in_the_shot(visit, ferry, mara, theo):
    grey = mara.post(f"series/{ferry.series}/characters/", name="Grey <b>", description="A thin man")
    mara.patch(f"shots/{ferry.shots['1A']}/", characters=[])
    page = visit(mara, ferry.path)
    choose(page, "More for shot 1A", "Details")
    details(page).get_by_text("Prompt", exact=True).click()
    prompt = details(page).get_by_label("Prompt", exact=True)
    description(page, "1A").fill("A box in grey light.")
    expect(prompt).to_contain_text("A box in grey light.")
    expect(prompt).not_to_contain_text("thin man")

    adder = details(page).get_by_label("Add a character")
    for name in ("A deckhand", "grey <b>"):
        adder.fill(name)
        adder.press("Enter")
    button(details(page), "Put Grey <b> first").click()
    expect(prompt).to_contain_text("A thin man")
    expect_saved(page)
    assert ferry.shot("1A")["characters"] == ["Grey <b>", "A deckhand"]
    check_access(page)

    theo.patch(f"characters/{grey['id']}/", name="Gray", description="A stout man")
    expect(prompt).to_contain_text("A stout man")
    button(details(page), "Remove Gray").click()
    expect(prompt).not_to_contain_text("stout man")

    choose(page, "More for this issue", "Refine the descriptions…")
    button(dialog(page), "Refine").click()
    expect(page.get_by_text("Refining 5 shots.")).to_be_visible()
    expect(description(page, "1A")).not_to_have_value("A box in grey light.")
