"""Typing, dragging and undoing lose nothing, whatever a colleague or the network does meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    button,
    card,
    check_access,
    choose,
    description,
    details,
    dialog,
    drag,
    expect_order,
    expect_saved,
)
from tests.processes import wait_until

TALL = {"width": 1440, "height": 1500}
EDITS = "**/api/v1/shots/*/"
FEED = "**/changes/*"

pytestmark = pytest.mark.slow


def speeches(*lines):
    return [{"character": "ADA", "line": line} for line in lines]


def expect_values(fields, *values):
    expect(fields).to_have_count(len(values))
    for field, value in zip(fields.all(), values, strict=True):
        expect(field).to_have_value(value)


def before_the_next(page, pattern, colleague):
    """`colleague` acts once the page has sent such a request, and before the server gets it."""
    page.route(pattern, lambda route: (colleague(), route.continue_()), times=1)


def expect_stored(page, ferry, *order):
    expect_order(page, *(label for scene in order for label in scene))
    wait_until(lambda: page.wait_for_timeout(20) or ferry.order() == list(order), 15)


def test_dialogue_keeps_the_focus_and_merges(visit, ferry, theo):
    ferry.edit("1A", dialogue=speeches("Hold on", "Why?", "The rope."))
    page = visit(theo, ferry.path)
    button(page, "Open shot 1A").click()
    lines = details(page).get_by_label("Line", exact=True)
    button(page, "Add a line").click()
    lines.first.click()
    page.keyboard.press("End")

    ferry.edit("1A", dialogue=speeches("Ada!", "Hold on", "Why?", "The rope is cut."))
    expect(lines.nth(3)).to_have_value("The rope is cut.")
    expect(lines.nth(1)).to_be_focused()
    theirs = speeches("Ada!", "Hold on", "Who?", "The rope is cut.")
    before_the_next(page, EDITS, lambda: ferry.edit("1A", dialogue=theirs))
    page.keyboard.insert_text(" to ")
    expect_saved(page)
    page.keyboard.type("me.")
    expect_saved(page)
    expect_values(lines, "Ada!", "Hold on to me.", "Who?", "The rope is cut.", "")

    # A line that a colleague removes stays under the caret, and typing in it brings it back.
    ferry.edit("1A", dialogue=speeches("Ada!", "Who?", "The rope is cut."))
    expect(card(page, "1A").locator(".said")).not_to_contain_text("Hold on")
    page.keyboard.type(" Now.")
    expect_saved(page)
    stored = [speech["line"] for speech in ferry.shot("1A")["dialogue"]]
    assert stored == ["Ada!", "Hold on to me. Now.", "Who?", "The rope is cut."]


def test_a_description_keeps_the_caret_and_merges(visit, ferry, mara, theo):
    ferry.edit("1A", description="Ada runs. A bell")
    hers, his = (visit(person, ferry.path) for person in (mara, theo))
    text = description(his, "1A")
    text.click()
    his.keyboard.press("Control+End")
    his.keyboard.type(" rings ")
    expect_saved(his)
    expect(description(hers, "1A")).to_have_value("Ada runs. A bell rings")
    description(hers, "1A").fill("Fog. Ada runs. A bell rings")
    expect(text).not_to_have_value("Ada runs. A bell rings ")
    his.keyboard.type("twice")
    expect(text).to_have_value("Fog. Ada runs. A bell rings twice")
    expect_saved(his)

    before_the_next(his, EDITS, lambda: ferry.edit("1A", description="Fog. Ada limps. A bell rings twice"))
    his.keyboard.insert_text(" for ")
    expect_saved(his)

    # An input method is not interrupted halfway through a word.
    keyboard = his.context.new_cdp_session(his)
    keyboard.send("Input.imeSetComposition", {"text": "うみ", "selectionStart": 2, "selectionEnd": 2})
    expect_saved(his)
    ferry.edit("1A", description="Rain. Ada limps. A bell rings twice for うみ", size="close")
    expect(card(his, "1A")).to_contain_text("Close")
    his.keyboard.insert_text("海")
    his.keyboard.type(".")
    expect(description(hers, "1A")).to_have_value("Rain. Ada limps. A bell rings twice for 海.")


def test_keeping_both_repeats_nothing(visit, ferry, theo):
    ferry.edit("1A", description="Fog. Ada runs. A bell rings.")
    page = visit(theo, ferry.path)
    before_the_next(page, EDITS, lambda: ferry.edit("1A", description="Fog. Ada sprints. A bell rings."))
    description(page, "1A").fill("Fog. Ada limps. A bell rings.")
    button(page, "Keep both").click()
    expect_saved(page)
    assert ferry.shot("1A")["description"] == "Fog. Ada sprints. Ada limps. A bell rings."


def test_a_shot_lands_where_the_bar_is_drawn(visit, ferry, mara, theo):
    page = visit(theo, ferry.path, viewport=TALL)
    drag(page, "shot 3A", card(page, "1B"), at=(-0.03, 0.5))
    expect_stored(page, ferry, ["1A", "3A", "1B"], ["2A", "2B"], [])
    drag(page, "shot 1B", card(page, "2A"), at=(-0.03, 0.5))
    expect_stored(page, ferry, ["1A", "3A"], ["1B", "2A", "2B"], [])

    # The shot that it was to follow leaves while the request is on its way.
    away = f"shots/{ferry.shots['2A']}/move/"
    before_the_next(page, "**/move/", lambda: mara.post(away, scene=ferry.scenes["3"], after=None))
    drag(page, "shot 1A", card(page, "2A"), at=(1.03, 0.5))
    expect_stored(page, ferry, ["3A"], ["1B", "1A", "2B"], ["2A"])


def test_undo_and_redo_of_a_move_beside_a_colleague(visit, ferry, mara, theo):
    page = visit(theo, ferry.path, viewport=TALL)
    button(page, "Move shot 2B").press("ArrowDown")
    expect(button(page, "Undo moving shot 2B")).to_be_enabled()
    mara.post(f"shots/{ferry.shots['2A']}/move/", after=ferry.shots["1B"])
    page.keyboard.press("Control+z")
    expect(page.locator("#toasts")).to_contain_text("Undid moving shot 2B.")
    expect_stored(page, ferry, ["1A", "1B", "2A"], ["2B"], ["3A"])
    page.keyboard.press("Control+Shift+Z")
    expect_stored(page, ferry, ["1A", "1B", "2A"], [], ["2B", "3A"])

    mara.delete(f"scenes/{ferry.scenes['2']}/")
    button(page, "Undo moving shot 2B").click()
    expect(page.locator(".toast.bad")).to_have_text("Scene 2 has been deleted.")

    choose(page, "More for shot 1A", "Delete")
    expect(button(page, "Undo deleting shot 1A")).to_be_enabled()
    mara.delete(f"scenes/{ferry.scenes['1']}/")
    page.keyboard.press("Control+z")
    expect(page.locator(".toast.bad").last).to_have_text("Scene 1 has been deleted.")


def test_undoing_an_add_asks_before_it_deletes_work(visit, ferry, mara, theo):
    page = visit(theo, ferry.path, viewport=TALL)
    button(page, "Add a shot to scene 3").click()
    expect(description(page, "3B")).to_be_focused()
    mara.patch(f"shots/{ferry.stored()[2]['shots'][1]['id']}/", description="A bell rings.")
    button(page, "Undo adding a shot").click()
    expect(dialog(page)).to_contain_text("A bell rings.")
    check_access(page)
    button(dialog(page), "Cancel").click()
    assert ferry.order()[2] == ["3A", "3B"]

    button(page, "Undo adding a shot").click()
    button(dialog(page), "Delete").click()
    expect(card(page, "3B")).to_have_count(0)
    button(page, "Redo adding a shot").click()
    expect(description(page, "3B")).to_have_value("A bell rings.")

    # Nothing is written in it between these steps, so nothing is asked.
    choose(page, "More for shot 3B", "Delete")
    for key, count in [("Control+z", 1), ("Control+y", 0)]:
        expect(card(page, "3B")).to_have_count(1 - count)
        page.keyboard.press(key)
        expect(card(page, "3B")).to_have_count(count)


def test_an_unanswered_request_holds_up_nothing_else(visit, ferry, theo):
    page = visit(theo, ferry.path, viewport=TALL)
    description(page, "1A").fill("Ada limps.")
    expect_saved(page)
    held = []
    page.route("**/move/", lambda route: held.append(route), times=1)
    button(page, "Move shot 1A").press("ArrowRight")
    choose(page, "More for shot 3A", "Delete")
    expect(card(page, "3A")).to_have_count(0)
    expect(page.locator("#saving")).to_have_text("Waiting for the server…")
    held[0].continue_()
    expect_saved(page)
    assert ferry.order() == [["1B", "1A"], ["2A", "2B"], []]


def test_live_updates_outlast_an_exception(visit, ferry, theo):
    page = visit(theo, ferry.path)
    page.evaluate("addEventListener('error', (event) => event.preventDefault())")
    expect(description(page, "1A")).to_be_visible()
    page.route(FEED, lambda route: route.fulfill(json={"role": "editor"}), times=1)
    expect(page.locator("#connection")).to_contain_text("could not be shown")
    ferry.edit("1A", description="Ada limps.")
    expect(description(page, "1A")).to_have_value("Ada limps.")
    expect(page.locator("#connection")).to_be_empty()


def test_the_player_shows_all_dialogue_and_space_pauses_it(visit, ferry, theo):
    for label, lines in {"1A": 8, "1B": 60}.items():
        ferry.edit(label, duration_frames=24 * 600, dialogue=speeches(*["Hold on."] * lines))
    page = visit(theo, ferry.path)
    page.clock.install()
    button(page, "Play").click()
    reaches_its_end = "text => text.scrollTop + text.clientHeight >= text.scrollHeight - 1"
    assert page.locator(".subtitle").evaluate(reaches_its_end)

    button(page, "Next shot").click()
    page.keyboard.press("Space")
    expect(dialog(page)).to_contain_text("Shot 1B")
    expect(button(dialog(page), "Play")).to_be_visible()
    dialog(page).locator("label", has_text="Dialogue").click()
    page.keyboard.press("Space")
    expect(button(dialog(page), "Pause")).to_be_visible()
    expect(dialog(page).get_by_label("Dialogue", exact=True)).not_to_be_checked()
    dialog(page).locator("label", has_text="Dialogue").click()
    assert not page.locator(".subtitle").evaluate(reaches_its_end)
    page.clock.fast_forward("09:00")
    assert page.locator(".subtitle").evaluate(reaches_its_end)
