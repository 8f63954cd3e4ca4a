"""The history and activity lists, undoing text, and what is new on the home page."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    Production,
    button,
    check_access,
    choose,
    description,
    details,
    dialog,
    expect_saved,
)

pytestmark = pytest.mark.slow


def test_the_history_tells_who_changed_what(visit, ferry, mara, theo):
    theo.patch(f"shots/{ferry.shots['1A']}/", description="<b>Ada</b> stops.")
    ferry.render()
    page = visit(mara, ferry.path)
    description(page, "1B").fill("The rope snaps.")
    description(page, "1B").blur()
    expect_saved(page)
    theo.post(f"shots/{ferry.shots['1B']}/move/", after=ferry.shots["2A"])

    choose(page, "More for this issue", "Activity…")
    rows = dialog(page).get_by_role("listitem")
    expect(rows.nth(0)).to_contain_text("theo moved shot 1B")
    expect(rows.nth(1)).to_contain_text("mara edited shot 1B")
    expect(rows.nth(1).locator(".quote")).to_have_text(
        ["A rope hangs from a rusty crane above her.", "The rope snaps."]
    )
    check_access(page)
    expect(dialog(page)).to_contain_text("mara asked for a batch of 5 renders")
    imported = rows.filter(has_text="mara imported a script")
    expect(imported).to_contain_text("Added 3 scenes, added 5 shots")
    button(imported, "Show all 9 changes").click()
    expect(imported.get_by_role("link", name="mara added shot")).to_have_count(5)
    theo.patch(f"shots/{ferry.shots['3A']}/", size="close")
    expect(rows.first).to_contain_text("theo edited shot 3A")
    dialog(page).get_by_label("Show renders and other jobs").check()
    expect(dialog(page)).to_contain_text("Shotlock delivered a result for shot")
    dialog(page).get_by_role("link", name="theo edited shot 1A").click()

    button(details(page), "Open the history").click()
    expect(dialog(page).locator("li bdi")).to_have_text(
        [
            "Shotlock delivered a result for shot 1A",
            "Shotlock finished a job for shot 1A",
            "mara asked for a picture of shot 1A",
            "theo edited shot 1A",
            "mara added shot 1A",
        ]
    )
    expect(dialog(page).locator(".quote").last).to_have_text("<b>Ada</b> stops.")
    button(dialog(page), "Bring back the earlier description").click()
    expect(description(page, "1A")).to_have_value("ADA runs along the wet stones of the quay.")
    button(page, "Undo bringing back the description of shot 1A").click()
    expect(description(page, "1A")).to_have_value("<b>Ada</b> stops.")


def test_undoing_text_beside_a_colleague(visit, ferry, mara, theo):
    page, path = visit(mara, ferry.path), f"shots/{ferry.shots['2B']}/"
    field, first = description(page, "2B"), "Two mugs slide across the chart table."
    undo = button(page, "Undo editing the description of shot 2B")
    field.focus()
    page.keyboard.press("Control+End")
    for words in (" One", " falls.!"):
        page.keyboard.type(words)
        expect_saved(page)
    page.keyboard.press("Backspace")
    page.keyboard.press("Control+z")  # The browser's.
    expect(field).to_have_value(f"{first} One falls.!")
    page.keyboard.press("Backspace")
    field.blur()
    page.keyboard.press("Control+z")  # The page's, which takes all three saves.
    expect(field).to_have_value(first)
    page.keyboard.press("Control+Shift+z")
    expect(undo).to_be_enabled()

    theo.patch(path, description=f"Night. {first} One falls.")
    undo.click()
    expect(field).to_have_value(f"Night. {first}")
    expect(page.locator("#toasts")).to_contain_text(
        "A later change to the description of shot 2B has been kept"
    )
    page.keyboard.press("Control+y")
    expect(undo).to_be_enabled()

    theirs = f"Night. {first} One shatters."
    theo.patch(path, description=theirs)
    undo.click()
    expect(dialog(page).locator(".quote")).to_have_text([theirs, f"Night. {first}"])
    button(dialog(page), "Cancel").click()
    assert ferry.shot("2B")["description"] == theirs
    undo.click()
    button(dialog(page), "Replace").click()
    expect(field).to_have_value(f"Night. {first}")
    button(page, "Redo editing the description of shot 2B").click()
    expect(field).to_have_value(theirs)


def test_the_home_page_leads_to_what_is_new(visit, studio, mara):
    nell = studio.sign_up("nell")
    ferry = Production(mara, nell="editor")
    comic = mara.post(f"issues/{ferry.issue}/pages/")["id"]
    mara.post(f"pages/{comic}/comments/", text="@nell, <b>look</b> at this.")
    mara.post(f"shots/{ferry.shots['3A']}/comments/", text="And this, @nell.")
    page = visit(nell, "/", viewport={"width": 375, "height": 700})
    news = page.get_by_role("region", name="New for you")
    expect(news.get_by_role("listitem").last).to_contain_text("@nell, <b>look</b> at this.")
    check_access(page)

    news.get_by_role("link", name="mara mentioned you on Page 1").click()
    expect(details(page)).to_contain_text("<b>look</b> at this.")
    assert "/comic/" in page.url
    page.go_back()
    expect(news.get_by_role("link")).to_have_text(["mara mentioned you on Shot 3A"])
    button(news, "Mark all as seen").click()
    expect(news).to_contain_text("No replies")
    button(page, "Seen earlier").click()
    expect(page.get_by_role("link", name="mara mentioned you")).to_have_count(2)
