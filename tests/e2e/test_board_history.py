"""The history dialog."""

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


def test_the_history_tells_who_changed_what(visit, ferry, mara, theo):
    theo.patch(f"shots/{ferry.shots['1A']}/", description="<b>Ada</b> stops.")
    ferry.render()
    page = visit(mara, ferry.path)
    description(page, "1B").fill("The rope snaps.")
    description(page, "1B").blur()
    expect_saved(page)
    theo.post(f"shots/{ferry.shots['1B']}/move/", after=ferry.shots["2A"])

    choose(page, "More for this issue", "History…")
    rows = dialog(page).get_by_role("listitem")
    expect(rows.nth(0)).to_contain_text("theo moved shot 1B")
    expect(rows.nth(1)).to_contain_text("mara edited shot 1B")
    expect(rows.nth(1).locator(".quote")).to_have_text(
        ["A rope hangs from a rusty crane above her.", "The rope snaps."]
    )
    check_access(page)
    expect(rows.nth(2)).to_contain_text("mara asked for a batch")
    expect(rows.nth(3)).to_contain_text("theo edited shot 1A")
    dialog(page).get_by_label("Show renders and other jobs").check()
    expect(rows.nth(2)).to_contain_text("Shotlock delivered a result for shot")
    page.keyboard.press("Escape")

    choose(page, "More for shot 1A", "Details")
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


def test_a_long_run_of_like_events_is_folded(visit, mara):
    long = Production(mara, "".join(f"INT. ROOM {number} - DAY\n\nAnn waits.\n\n" for number in range(12)))
    page = visit(mara, long.path)
    choose(page, "More for this issue", "History…")
    shots = dialog(page).get_by_text("mara added shot")
    expect(shots).to_have_count(5)
    button(dialog(page), "Show 7 more like this").first.click()
    expect(shots).to_have_count(12)
