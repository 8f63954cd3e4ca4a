"""Comments, marks and the filter, on the board page."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access, choose, details, dialog, drag, expect_order

MARKUP = "<img src=x onerror=alert(1)> Too dark"

pytestmark = pytest.mark.slow


def open_comments(page, label):
    button(page, f"Open shot {label}").click()
    details(page).get_by_role("button", name="Comments").click()
    return details(page)


def stored(ferry, label):
    return ferry.owner.get(f"shots/{ferry.shots[label]}/comments/")["results"]


def spot(page, x, y):
    """A place on the picture in the dialog, given as shares of it."""
    expect(dialog(page).locator("img")).to_have_js_property("complete", True)
    box = dialog(page).locator("img").bounding_box()
    return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}


def warns_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_two_people_talk_over_a_drawing(visit, ferry, mara, theo):
    ferry.render()
    first_take = ferry.shot("1A")["start_frame"]["take"]["id"]
    page, other = visit(mara, ferry.path), visit(theo, ferry.path)
    panel = open_comments(page, "1A")
    panel.get_by_label("Write a comment").fill(f"{MARKUP}, @th")
    button(panel, "@theo").click()
    button(panel, "Draw…").click()
    page.mouse.move(**spot(page, 0.25, 0.5))
    page.mouse.down()
    page.mouse.move(**spot(page, 0.75, 1.04), steps=4)
    page.mouse.up()
    dialog(page).get_by_role("application").focus()
    for key in ("Shift+ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(dialog(page)).to_contain_text("1 pin and 1 stroke")
    check_access(page)
    button(dialog(page), "Done").click()

    # What is unsent outlasts a new take, a move, another card and a reload.
    ferry.render(only="all")
    theo.post(f"shots/{ferry.shots['1A']}/move/", after=ferry.shots["2A"])
    expect(panel.get_by_text("The picture has changed since you began.")).to_be_visible()
    assert warns_before_leaving(page)
    page.on("dialog", lambda warning: warning.accept())
    page.reload()
    expect(page.get_by_text("Your comment on shot 1A is not sent yet")).to_be_visible()
    button(page, "Open").click()

    # The first answer is lost on its way back.
    expect(panel.get_by_label("Write a comment")).to_have_value(f"{MARKUP}, @theo ")
    page.route("**/comments/", lose_the_answer)
    button(panel, "Send").click()
    expect(panel.get_by_role("alert")).to_contain_text("can’t be reached")
    page.unroute("**/comments/")
    button(panel, "Send").click()
    expect(panel.get_by_label("Write a comment")).to_have_value("")
    assert not warns_before_leaving(page)
    [comment] = stored(ferry, "1A")
    stroke, pin = comment["marks"]
    assert (comment["take"], comment["internal"], comment["mentions"]) == (first_take, True, ["theo"])
    assert pin == {"type": "pin", "x": 0.4, "y": 0.51}
    assert [*stroke["points"][0], *stroke["points"][-1]] == pytest.approx([0.25, 0.5, 0.75, 1], abs=0.01)

    button(other, "1 open comment on shot 1A").click()
    theirs = details(other)
    expect(theirs.locator(".words")).to_have_text(f"{MARKUP}, @theo")
    expect(theirs.locator(".marked img")).to_have_attribute("src", f"/api/v1/takes/{first_take}/thumbnail/")
    expect(button(theirs, "On another take")).to_be_visible()
    button(theirs, "Reply").click()
    theirs.get_by_label("Write a reply").fill("A lamp, then?")
    button(panel, "Edit").click()
    panel.get_by_label("Your comment").fill("Too dark.")
    button(panel, "Save").click()
    expect(theirs.locator(".words")).to_have_text("Too dark.")
    expect(theirs.get_by_label("Write a reply")).to_be_focused()
    other.keyboard.press("Control+Enter")
    expect(panel.locator(".words")).to_have_text(["Too dark.", "A lamp, then?"])
    check_access(page)

    button(panel, "Render again with this note…").last.click()
    dialog(page).get_by_label("Note").fill("A lamp burns on the quay.")
    button(dialog(page), "Render").click()
    expect(dialog(page)).to_have_count(0)
    mara.wait_for_renders(ferry.issue)
    assert ferry.shot("1A")["start_frame"]["take"]["prompt"].endswith("A lamp burns on the quay.")
    button(theirs, "Resolve").click()
    expect(panel).to_contain_text("Resolved by theo")
    expect(card(page, "1A").locator(".comment-count")).to_be_hidden()


def lose_the_answer(route):
    if route.request.method != "POST":
        return route.continue_()
    route.fetch()
    return route.abort()


def test_a_viewer_draws_with_a_finger_and_keeps_a_reply_to_what_is_deleted(visit, studio, ferry, mara):
    vera = studio.sign_up("vera-comments")
    mara.post(f"series/{ferry.series}/members/", username="vera-comments", role="viewer")
    ferry.render()
    doomed = mara.post(f"shots/{ferry.shots['1A']}/comments/", text="Is this right?")["id"]
    page = visit(vera, ferry.path, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    button(page, "1 open comment on shot 1A").tap()
    panel = details(page)
    expect(panel.locator(".thread").get_by_role("button")).to_have_text(["Reply"])
    button(panel, "Reply").tap()
    panel.get_by_label("Write a reply").fill("No, the other rope.")
    mara.delete(f"comments/{doomed}/")
    expect(panel.get_by_label("Write a comment")).to_have_value("No, the other rope.")

    button(panel, "Draw…").tap()
    screen = page.context.new_cdp_session(page)
    for kind, y in (("touchStart", 0.9), ("touchMove", 0.6), ("touchMove", 0.3), ("touchMove", 0.1)):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot(page, 0.5, y)]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    button(dialog(page), "Pin").click()
    page.touchscreen.tap(**spot(page, 0.1, 0.2))
    expect(dialog(page)).to_contain_text("1 pin and 1 stroke")
    check_access(page)
    button(dialog(page), "Done").click()
    panel.get_by_label("Share with guests").check()
    button(panel, "Send").click()
    expect(panel.locator(".byline")).to_contain_text("Shared")
    [comment] = stored(ferry, "1A")
    stroke, pin = comment["marks"]
    assert [*stroke["points"][0], *stroke["points"][-1]] == pytest.approx([0.5, 0.9, 0.5, 0.1], abs=0.02)
    assert (pin["x"], pin["y"]) == pytest.approx((0.1, 0.2), abs=0.02)


def test_the_board_is_filtered_and_its_order_left_alone(visit, ferry, mara, theo):
    ferry.render()
    for label in ("1B", "3A"):
        theo.post(f"shots/{ferry.shots[label]}/comments/", text="Closer.")
    theo.post(f"scenes/{ferry.scenes['2']}/comments/", text="Too slow.")
    for label in ("2A", "3A"):
        theo.post(f"takes/{ferry.shot(label)['start_frame']['take']['id']}/approve/")
    ferry.edit("3A", description="Crows lift off.")
    page = visit(mara, ferry.path)
    button(page, "Filter").click()
    bar = page.get_by_role("region", name="Filter")
    bar.get_by_label("Open comments").check()
    expect_order(page, "1B", "3A")
    expect(bar.get_by_role("status")).to_have_text("2 of 5 shots, and 1 scene")
    check_access(page)

    order = ferry.order()
    grip = button(page, "Move shot 1B")
    grip.press("ArrowLeft")
    grip.drag_to(card(page, "3A"), force=True)
    expect(page.locator("#toasts")).to_contain_text("Clear the filter to reorder")
    theo.post(f"shots/{ferry.shots['1A']}/comments/", text="Wider.")
    expect_order(page, "1A", "1B", "3A")
    assert ferry.order() == order

    bar.get_by_label("Stale").check()
    expect_order(page, "3A")
    page.reload()
    expect_order(page, "3A")
    choose(page, "More for shot 3A", "Add a shot after it")
    expect_order(page, "3A", "3B")
    bar.get_by_label("Stale").uncheck()
    bar.get_by_label("Open comments").uncheck()
    for state, labels in {"approved": ["2A"], "outdated": ["3A"], "none": ["1A", "1B", "2B"]}.items():
        bar.get_by_label("Review state").select_option(state)
        expect_order(page, *labels)
    button(page, "Filter").click()
    drag(page, "shot 1B", card(page, "1A"), at=(0.1, 0.5))
    expect_order(page, "1B", "1A", "2A", "2B", "3A", "3B")

    button(page, "Export").click()
    dialog(page).get_by_label("CSV, with replies").check()
    dialog(page).get_by_label("Include internal comments").check()
    button(page, "Start the export").click()
    with page.expect_download() as download:
        dialog(page).get_by_role("link", name="Download").click()
    assert download.value.path().read_text().count("Closer.") == 2
