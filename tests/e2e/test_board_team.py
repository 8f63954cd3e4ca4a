"""The pages around the board: getting in, series, members and the queue."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    SCRIPT,
    button,
    card,
    check_access,
    choose,
    description,
    details,
    dialog,
    drop,
    expect_saved,
)
from tests.e2e.studio import PASSWORD, TABLET

pytestmark = pytest.mark.slow


def test_from_signing_in_to_a_board(visit, mara):
    page = visit(None, "/", viewport=TABLET)
    check_access(page)
    page.get_by_label("Username").fill("mara")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r":\d+/$"))
    check_access(page)

    drop(page.locator("#main"), "last-boat.fdx", b"<FinalDraft><Content>")
    expect(dialog(page).get_by_label("Name")).to_have_value("Last Boat")
    button(page, "Create").click()
    expect(dialog(page).get_by_role("alert")).not_to_be_empty()
    check_access(page)
    page.get_by_label("Script").set_input_files(
        {"name": "boat.fountain", "mimeType": "text/plain", "buffer": SCRIPT.encode()}
    )
    button(page, "Create").click()

    expect(page.get_by_label("Heading of scene 1")).to_have_value("EXT. QUAY - NIGHT")
    assert [series["name"] for series in mara.get("series/")["results"]].count("Last Boat") == 1
    button(page, "Render").click()
    check_access(page)


def test_an_invited_viewer_sees_no_edit_controls(visit, ferry, mara):
    ferry.render()
    owners = visit(mara, f"/series/{ferry.series}/members/")
    button(owners, "Invite someone").click()
    dialog(owners).get_by_label("Role").select_option("viewer")
    button(owners, "Make a link").click()
    link = dialog(owners).get_by_label("Link").input_value()
    check_access(owners)

    page = visit(None, link, color_scheme="dark")
    page.get_by_label("Username").fill("vera")
    page.get_by_label("Password").fill(PASSWORD)
    check_access(page)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Night Ferry").click()
    page.get_by_role("link", name="The Crossing").click()
    button(page, "Open shot 1A").click()
    expect(details(page).locator(".take")).to_be_visible()
    expect(description(page, "1A")).not_to_be_editable()
    offered = page.locator("button:visible").evaluate_all(
        "all => all.map(b => (b.ariaLabel ?? b.textContent).split(' ')[0])"
    )
    assert set(offered) == {
        *("Play", "Export", "More", "Open", "Close", "Enlarge", "Take"),
        *("Filter", "Versions", "Frame", "Video", "Reading", "Text", "Comments"),
    }
    assert (
        page.locator(
            ":is(input:not([type=search]), textarea):read-write:visible, select:enabled:visible"
        ).count()
        == 0
    )
    button(page, "More for shot 1A").click()
    expect(page.get_by_role("menuitem")).to_have_text(["Details", "Compare takes…", "Play from here"])
    check_access(page)
    page.keyboard.press("Escape")

    owners.reload()
    owners.get_by_label("Role of vera").select_option("editor")
    expect(description(page, "1A")).to_be_editable()
    check_access(owners)

    button(owners, "Reset password of theo").click()
    expect(owners.locator(".toast.bad")).to_contain_text("Only an admin")
    button(owners, "Reset password of vera").click()
    link = dialog(owners).get_by_label("Link").input_value()
    page.goto(link)
    check_access(page)
    page.get_by_label("Password").fill("nearer the harbour")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Series")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("This link no longer works")


def test_keeping_a_series(visit, ferry, mara):
    page = visit(mara, f"/series/{ferry.series}/characters/", viewport=TABLET)
    button(page, "New character").click()
    dialog(page).get_by_label("Name").fill("Ferryman")
    page.keyboard.press("Enter")
    page.get_by_label("Look of Ferryman").fill("A red beard")
    expect_saved(page)
    check_access(page)

    page.get_by_role("link", name="Places").click()
    page.get_by_label("Look of WHEELHOUSE").fill("Brass and teak")
    expect_saved(page)

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("textbox", name="Style").fill("Charcoal")
    expect_saved(page)
    check_access(page)
    ferry.edit("2A", characters=["Ferryman"])
    prompt = mara.post(f"shots/{ferry.shots['2A']}/render/")["prompt"]
    assert all(words in prompt.lower() for words in ("a red beard", "brass and teak", "charcoal"))

    page.get_by_role("link", name="Issues").click()
    button(page, "New season").click()
    button(page, "Add a front cover").click()
    choose(page, "More for The Crossing", "Details")
    details(page).get_by_label("Season").select_option(label="Season 1")
    expect(page.locator(".season .tile")).to_contain_text("The Crossing")
    check_access(page)

    button(page, "New issue").click()
    dialog(page).get_by_label("Title").fill("The Return")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="No scenes yet")).to_be_visible()
    check_access(page)
    for path in ("/account/", "/nowhere/"):
        page.goto(path)
        check_access(page)


def test_the_queue_shows_workers_and_time_left(visit, ferry, mara):
    ferry.render(within=[ferry.scenes["3"]])
    for label in ("1A", "1B", "2A", "2B"):
        ferry.edit(label, description=f"[hold] Picture {label}.")
    mara.post(f"issues/{ferry.issue}/render/")
    page = visit(mara, "/queue/", viewport=TABLET)

    expect(page.locator(".queues")).to_contain_text(re.compile(r"About \d+ s left\s*2 running, 2 waiting"))
    expect(page.get_by_text("exports, refinements")).to_be_visible()
    check_access(page)
    button(page, "Cancel Shot 2B").click()
    expect(page.locator(".queues")).to_contain_text("1 waiting")

    page.get_by_role("link", name="Shot 2A").click()
    expect(card(page, "2A")).to_contain_text("Queued")
    expect(page.get_by_role("link", name=re.compile("3 to render · (about|silent)"))).to_be_visible()
    button(page, "Cancel all of this issue’s jobs").click()
    expect(page.get_by_text("Canceled 3 jobs.")).to_be_visible()


def test_adding_a_member_again_does_not_demote_them(visit, ferry, mara):
    mara.post(f"series/{ferry.series}/members/", username="theo", role="owner")
    page = visit(mara, f"/series/{ferry.series}/members/")
    button(page, "Add a user").click()
    dialog(page).get_by_label("Username").fill("theo")
    button(page, "Add").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("theo is already a member")
    assert {member["role"] for member in mara.get(f"series/{ferry.series}/members/")["results"]} == {"owner"}
