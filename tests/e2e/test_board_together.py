"""Two people on one board, and what becomes of typed text when things go wrong."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import (
    Production,
    button,
    card,
    check_access,
    choose,
    description,
    drag,
    expect_order,
    expect_saved,
    shown_prompt,
)
from tests.e2e.studio import PASSWORD
from tests.processes import wait_until

TALL = {"width": 1440, "height": 1300}
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp;'
EDITS = "**/api/v1/shots/*/"

pytestmark = pytest.mark.slow


def test_one_reorders_and_deletes_while_the_other_renders_and_types(visit, ferry, mara, theo, generator):
    for label in ferry.shots:
        ferry.edit(label, description=f"[hold] Picture {label}.")
    hers, his = (visit(person, ferry.path, viewport=TALL) for person in (mara, theo))

    choose(his, "Render", "Missing and stale frames")
    for page in (hers, his):
        expect(card(page, "1A")).to_contain_text("50%")
        expect(card(page, "3A")).to_contain_text("Queued")
    description(his, "2B").click()
    his.keyboard.press("Control+End")
    his.keyboard.type(f" {MARKUP[:20]}")

    button(hers, "Move scene 2").press("ArrowUp")
    expect_order(hers, "2A", "2B", "1A", "1B", "3A")
    drag(hers, "shot 2B", card(hers, "3A"), at=(0.2, 0.5))
    choose(hers, "More for shot 1B", "Delete")
    expect_order(his, "2A", "1A", "2B", "3A")

    expect(description(his, "2B")).to_be_focused()
    his.keyboard.type(MARKUP[20:])
    generator.release()
    for page in (hers, his):
        expect_order(page, "2A", "1A", "2B", "3A")
        for label in ("2A", "1A", "2B", "3A"):
            assert f"Picture {label}." in shown_prompt(page, label)
        expect(description(page, "2B")).to_have_value(f"[hold] Picture 2B. {MARKUP}")
        expect(card(page, "2B")).to_contain_text("Stale")
        assert page.locator("img[src=x]").count() == 0
    assert ferry.order() == [["2A"], ["1A"], ["2B", "3A"]]

    button(hers, "Undo").click()
    expect_order(his, "2A", "1A", "1B", "2B", "3A")
    expect(card(his, "1B").locator(".picture")).to_have_attribute("data-state", "empty")


@pytest.mark.parametrize("news_first", [False, True])
def test_a_conflicting_edit_shows_both_texts(visit, ferry, theo, news_first):
    page = visit(theo, ferry.path)
    held = []
    page.route(EDITS, lambda route: held.append(route), times=1)
    with page.expect_request(EDITS):
        description(page, "1A").fill("Ada limps.")
    ferry.edit("1A", description="Ada sprints.")
    if news_first:  # The page hears of the other edit before its own is refused.
        ferry.edit("1B", description="A rope.")
        expect(description(page, "1B")).to_have_value("A rope.")
    wait_until(lambda: page.wait_for_timeout(1) or held)[0].continue_()

    expect(page.locator("#unsaved .quote")).to_have_text(["Ada limps.", "Ada sprints."])
    expect(description(page, "1A")).to_have_value("Ada limps.")
    assert ferry.shot("1A")["description"] == "Ada sprints."
    check_access(page)

    button(page, "Keep both").click()
    expect_saved(page)
    assert ferry.shot("1A")["description"] == "Ada sprints.\n\nAda limps."


def test_an_edit_of_another_field_is_no_conflict(visit, ferry, theo):
    page = visit(theo, ferry.path)
    page.route(EDITS, lambda route: (ferry.edit("1A", size="close"), route.continue_()), times=1)
    description(page, "1A").fill("Ada limps.")
    expect_saved(page)
    assert (ferry.shot("1A")["description"], ferry.shot("1A")["size"]) == ("Ada limps.", "close")


def test_text_survives_failed_requests_and_a_reload(visit, ferry, theo):
    page = visit(theo, ferry.path)
    page.on("dialog", lambda warning: warning.accept())
    page.context.route(EDITS, lambda route: route.fulfill(status=503, body="<h1>Service unavailable</h1>"))
    description(page, "1A").fill("Ada")
    expect(page.locator("#unsaved")).to_contain_text("error 503")

    # This one arrives, and its answer is lost. It must not be taken for someone else's edit.
    page.route(EDITS, lambda route: (route.fetch(), route.abort()), times=1)
    description(page, "1A").fill("Ada limps")
    wait_until(lambda: page.wait_for_timeout(20) or ferry.shot("1A")["description"] == "Ada limps")
    description(page, "1A").fill("Ada limps home.")
    page.reload()
    expect(description(page, "1A")).to_have_value("Ada limps home.")

    page.context.unroute(EDITS)
    expect_saved(page)
    assert ferry.shot("1A")["description"] == "Ada limps home."


def test_text_survives_an_expired_login(visit, ferry, theo):
    page = visit(theo, ferry.path)
    description(page, "1A").click()
    page.context.clear_cookies(name="sessionid")
    description(page, "1A").fill("Ada limps.")
    expect(page.locator("#unsaved")).to_contain_text("signed out")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in").click()
    opened.value.get_by_label("Username").fill("theo")
    opened.value.get_by_label("Password").fill(PASSWORD)
    button(opened.value, "Sign in").click()

    expect_saved(page)
    assert ferry.shot("1A")["description"] == "Ada limps."


def test_text_survives_a_colleagues_delete(visit, ferry, mara, theo):
    page = visit(theo, ferry.path)
    description(page, "1A").fill("Ada limps")
    expect_saved(page)
    mara.delete(f"scenes/{ferry.scenes['1']}/")
    expect(card(page, "1B")).to_have_count(0)

    page.keyboard.type(" home.")
    expect(page.locator("#unsaved .quote")).to_have_text("Ada limps home.")
    button(page, "Restore it and save").click()

    expect_saved(page)
    expect(card(page, "1B")).to_be_visible()
    assert ferry.shot("1A")["description"] == "Ada limps home."


def test_a_long_board_loads_what_is_in_view_and_holds_still(visit, mara):
    script = "\n".join(f"EXT. PIER {number} - DAY\n\nWave {number} breaks.\n" for number in range(1, 21))
    film = Production(mara, script)
    film.render()
    page = visit(mara, film.path)
    assert "Wave 1 " in shown_prompt(page, "1A")
    assert (
        page.evaluate("performance.getEntriesByType('resource').filter(e => e.initiatorType == 'img').length")
        < 10
    )

    page.get_by_label("Find a scene").fill("wave 15")
    page.keyboard.press("Enter")
    page.get_by_label("Find a scene").clear()
    assert "Wave 15 " in shown_prompt(page, "15A")
    top = card(page, "15A").bounding_box()["y"]
    mara.delete(f"scenes/{film.scenes['2']}/")
    mara.post(f"scenes/{film.scenes['20']}/move/", after=None)
    mara.delete(f"scenes/{film.scenes['3']}/")
    expect(page.locator(".group")).to_have_count(18)
    assert abs(card(page, "15A").bounding_box()["y"] - top) <= 2


def test_a_hidden_page_asks_for_nothing_and_then_catches_up(visit, ferry, theo):
    page = visit(theo, "/account/")
    page.clock.install()
    with page.expect_response("**/changes/?check=all*"):
        page.goto(ferry.path)
    show = "hidden => { Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });"
    show += " document.dispatchEvent(new Event('visibilitychange')) }"
    page.evaluate(show, True)
    page.evaluate(
        "() => { const real = fetch; window.asked = 0; window.fetch = (...all) => (asked++, real(...all)) }"
    )

    ferry.edit("1A", description="Ada limps.")
    for _ in range(3):
        page.clock.run_for(20_000)
    assert page.evaluate("asked") == 0

    page.evaluate(show, False)
    expect(description(page, "1A")).to_have_value("Ada limps.")
