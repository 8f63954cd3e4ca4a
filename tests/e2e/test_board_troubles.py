"""What people are told of jobs that fail or are slow."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import Production, button, card, check_access, choose, details, dialog
from tests.generators.openai import failure
from tests.processes import wait_until

TECHNICAL = re.compile(r"://|SHOTLOCK_|\b(401|404|502)\b|[0-9a-f]{8}-[0-9a-f]{4}")
NO_SUCH_MODEL = failure(404, "The model 'paintr' does not exist.")

pytestmark = pytest.mark.slow


def expect_plain(page):
    assert not TECHNICAL.findall(page.locator("body").inner_text())


def section(page, title):
    return page.locator("div.tight").filter(has=page.get_by_role("heading", name=title))


def test_a_mistyped_model(visit, ferry, mara, writer):
    writer.answers += [NO_SUCH_MODEL, NO_SUCH_MODEL, failure(401)]
    mara.post(f"shots/{ferry.shots['1A']}/render/", backend="openai", model="paintr", aspect_ratio="1:1")
    page = visit(mara, ferry.path)
    shot = card(page, "1A")
    expect(shot).to_contain_text("The model “paintr” can't be found. Correct the name")
    expect(shot).to_contain_text("Options: model “paintr”")

    button(shot, "Details of the render of shot 1A").click()
    expect(dialog(page).get_by_text(f"{writer.url} answered 404")).to_be_visible()
    check_access(page)
    dialog(page).get_by_role("button", name="Retry the render of shot 1A, with model “paintr”").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    mara.wait_for_renders(ferry.issue)
    assert writer.requests[-1].json["model"] == "paintr"

    choose(page, "More for shot 1A", "Details")
    button(details(page), "Refine").click()
    expect(details(page)).to_contain_text("The language model won't let Shotlock in.")
    button(details(page), "Open the history").click()
    expect(dialog(page)).to_contain_text("can't load the model.")
    expect_plain(page)
    page.keyboard.press("Escape")

    button(details(page), "Options…").click()
    expect(dialog(page).get_by_label("Model")).to_have_value("paintr")
    expect(dialog(page)).to_contain_text("aspect ratio “1:1”")
    dialog(page).get_by_label("Generator").select_option("comfyui")
    button(dialog(page), "Render").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("The generator isn’t set up for this.")
    expect_plain(page)
    dialog(page).get_by_text("Technical details").click()
    expect(dialog(page).get_by_text("SHOTLOCK_COMFYUI_URL is not set")).to_be_visible()
    page.keyboard.press("Escape")

    page.route("**/render/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    button(shot, "Render without options").click()
    expect(page.locator(".toast.bad")).to_contain_text("The server is having trouble.")
    expect_plain(page)
    button(shot, "Render without options").click()
    expect(shot.locator(".picture")).to_have_attribute("data-state", "current")
    assert ferry.shot("1A")["start_frame"]["job"]["options"] == {}

    skip = {"code": "PIPELINE_BACKEND_REFUSED", "error": "SHOTLOCK_COMFYUI_URL is not set."}
    page.route("**/render/", lambda route: route.fulfill(json=route.fetch().json() | {"skipped": [skip]}))
    choose(page, "Render", "Missing and stale frames")
    expect(page.locator(".toast").last).to_contain_text("Skipped 1: The generator isn’t set up for this.")
    expect_plain(page)


def test_the_queue_and_a_generator_that_falls_silent(visit, studio, writer):
    ines = studio.sign_up("ines")
    ferry = Production(ines, "".join(f"EXT. QUAY {number} - DAY\n\nRain falls.\n\n" for number in range(23)))
    try:
        ferry.render(prompt="[refuse]")
        writer.answers.append(failure(500, "CUDA error"))
        ines.post(f"shots/{ferry.shots['1A']}/render/", backend="openai")
        wait_until(lambda: not writer.answers)
        writer.hold()
        board, queue = visit(ines, ferry.path), visit(ines, "/queue/")

        failed = section(queue, "Failed in the last day (22)")
        expect(failed).to_contain_text("Showing 20 of 22.")
        button(failed, "Show more").click()
        expect(failed.get_by_role("listitem")).to_have_count(22)
        expect(failed.get_by_role("listitem").first).to_contain_text("Night Ferry · The Crossing")
        button(failed, "Retry without options: Shot 2A").click()
        expect(card(board, "2A").locator(".picture")).to_have_attribute("data-state", "current")

        for place in (card(board, "1A"), section(queue, "Running (1)")):
            expect(place).to_contain_text(re.compile(r"Silent for \d+ s"), timeout=30_000)
            expect(place).to_contain_text("Last time: The generator ran into an error.")
        expect(board.locator(".activity")).to_contain_text("silent for")
        choose(board, "More for shot 1A", "Details")
        expect(details(board)).to_contain_text("No progress has been reported for")

        writer.answers.append(failure(503, headers={"Retry-After": "120"}))
        writer.resume()
        for place in (
            card(board, "1A"),
            details(board),
            section(queue, "Next (1)"),
            queue.locator(".queues"),
        ):
            expect(place).to_contain_text(re.compile(r"too busy\. Next try in 2 min, at \d"))
        for page in (board, queue):
            expect_plain(page)
            check_access(page)
    finally:
        writer.resume()
        ines.post(f"issues/{ferry.issue}/cancel/")
