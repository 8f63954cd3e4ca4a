"""Approving takes, and following batches, with a colleague at work."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access, choose, description, details, dialog, shown_prompt

PHONE = {"width": 390, "height": 800}

pytestmark = pytest.mark.slow


def verdict(page, label):
    return card(page, label).locator(".verdict")


def test_a_round_of_approvals(visit, ferry, mara, theo):
    def covered(label):
        reviews = mara.get(f"slots/{ferry.shot(label)['start_frame']['id']}/reviews/")["results"]
        return [review["seen"]["description"] for review in reviews]

    ferry.render()
    page = visit(mara, ferry.path)
    button(page, "Open shot 1A").click()
    shown_prompt(page, "1A")
    description(page, "1A").fill("Ada runs.")
    button(details(page), "Approve").click()
    expect(details(page)).to_contain_text("Approved by mara")
    assert covered("1A") == ["Ada runs."]

    ferry.edit("1A", description="Ada walks.")
    expect(verdict(page, "1A")).to_have_text("Approval outdated")
    expect(details(page).locator(".outdating :is(del, ins)")).to_have_text(["runs", "walks"])
    check_access(page)

    page.route("**/shots/*/", lambda route: route.abort())
    description(page, "1A").fill("Ada swims.")
    button(details(page), "Approve").click()
    expect(page.locator(".toast.bad")).to_contain_text("Your edit of shot 1A is not saved yet")
    page.unroute("**/shots/*/")
    button(details(page), "Withdraw").click()
    expect(verdict(page, "1A")).to_be_hidden()

    # An edit that the page has not heard of is refused by the server.
    def edit_first(route):
        theo.patch(f"shots/{ferry.shots['2B']}/", description="One mug <b>falls</b>.")
        route.continue_()

    choose(page, "More for scene 2", "Review the scene…")
    expect(dialog(page).locator("img").last).to_have_js_property("naturalWidth", 64)
    page.route("**/approve/", edit_first, times=1)
    button(dialog(page), "Approve").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("nothing was recorded")
    expect(dialog(page).get_by_role("listitem").filter(has_text="Just changed")).to_contain_text("<b>falls")
    assert covered("2A") == []
    check_access(page)
    button(dialog(page), "Approve").click()
    expect(verdict(page, "2B")).to_have_text("Approved")
    choose(page, "More for shot 1B", "Ask for a retake")
    counts = page.get_by_role("group", name="Review").get_by_role("link")
    expect(counts).to_have_text(["2 approved", "1 sent back", "2 not reviewed"])

    mara.post(f"series/{ferry.series}/members/", username="theo", role="viewer")
    his = visit(theo, ferry.path, viewport=PHONE, color_scheme="dark")
    his.get_by_role("link", name="1 sent back").click()
    expect(his.locator(".card .slate b")).to_have_text(["1B"])
    expect(his.get_by_role("region", name="Progress").get_by_role("button")).to_have_count(0)
    check_access(his)
    button(his, "Open shot 1B").click()
    expect(details(his)).to_contain_text("Sent back by mara")
    expect(details(his).get_by_role("region", name="Review").get_by_role("button")).to_have_count(0)

    button(page, "Render the retakes").click()
    expect(counts).to_have_text(["2 approved", "3 not reviewed"])
    choose(page, "Render", "Missing and stale frames")
    expect(page.locator(".toast").last).to_contain_text("Queued 1 render. Kept 1 approved take.")
    expect(button(page, "Replace it")).to_have_count(0)


def test_a_priced_batch_from_question_to_finals(visit, studio, ferry, mara, theo, generator):
    preset = studio.admin.post("presets/", name="Gouache", backend="scripted", price="0.02")["id"]
    mara.patch(f"series/{ferry.series}/", rough_preset=preset, final_preset=preset)
    ferry.render(within=[ferry.scenes["3"]])
    ferry.edit("1A", description="[refuse] Ada runs.")
    ferry.edit("2B", description="[hold] Two mugs.")
    page = visit(mara, ferry.path)
    choose(page, "Render", "Missing and stale frames")
    expect(dialog(page).locator("dd")).to_contain_text(["4 renders", "Up to 0.08", "About"])
    check_access(page)
    ferry.edit("3A", description="Gulls land.")
    button(dialog(page), "Render").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("has grown")
    button(dialog(page), "Render").click()
    expect(page.locator(".toast").last).to_contain_text("Queued 5 renders.")

    his = visit(theo, ferry.path, viewport=PHONE)
    mine, theirs = (each.get_by_role("list", name="Batches") for each in (page, his))
    expect(theirs).to_contain_text(re.compile(r"Frames for mara.*3 of 5 done · 1 failed · .* of up to 0\.\d"))
    check_access(his)
    button(theirs, "Cancel the batch of frames").click()
    expect(mine).to_contain_text("1 failed · 1 canceled")
    generator.release()
    ferry.edit("1A", description="Ada runs.")
    page.reload()
    button(mine, "Retry the rest").click()
    expect(dialog(page).locator("dd").first).to_have_text("2 renders")
    button(dialog(page), "Retry").click()
    expect(theirs).to_contain_text("5 of 5 done")

    ferry.edit("3A", description="Gulls lift off the chimneys into a pink sky.")
    choose(page, "Render", "Stale frames only")
    expect(page.locator(".toast").last).to_contain_text("Reused 1 earlier take")

    mara.post(f"takes/{ferry.shot('1A')['start_frame']['take']['id']}/pick/")
    mara.post(f"takes/{ferry.shot('1B')['start_frame']['take']['id']}/approve/")
    choose(page, "Render", "Finalise the chosen frames…")
    expect(dialog(page)).to_contain_text("It keeps 1 approved take.")
    button(dialog(page), "Finalise").click()
    expect(card(page, "1A").get_by_text("Final", exact=True)).to_be_visible()
    expect(verdict(page, "1B")).to_have_text("Approved")
    button(dialog(page), "Finalise the approved").click()
    expect(verdict(page, "1B")).to_have_text("Approval outdated")
    studio.admin.delete(f"presets/{preset}/")
