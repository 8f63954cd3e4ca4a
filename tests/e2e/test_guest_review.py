"""A client reviews two rounds on a phone, with no account, while the studio works at a desk."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import SCRIPT, button, card, check_access, details, dialog
from tests.e2e.studio import DESKTOP
from tests.pictures import tagged_video

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NAME = "<b>Sam</b>"
MARKUP = "<img src=x onerror=alert(1)> Too dark"
DRAFT = SCRIPT.replace("ADA runs", "ADA strolls") + "\nA bell rings out across the harbour.\n"

pytestmark = pytest.mark.slow


def item(page, title):
    return page.locator(".item").filter(has=page.get_by_role("heading", name=title, exact=True))


def enter(page, name, password=None):
    page.get_by_label("Your name").fill(name)
    if password:
        page.get_by_label("Password").fill(password)
    button(page, "Open").click()


def share(desk, name, terms, look=lambda page: None):
    """Saves a version and makes a link to it. The list of its links stays open."""
    button(desk, "Versions").click()
    button(desk, "Save a version").click()
    button(desk, f"Guest links to {name}").click()
    button(desk, "New link…").click()
    for label, value in terms.items():
        dialog(desk).get_by_label(label).fill(value)
    look(desk)
    button(desk, "Make the link").click()
    url = desk.get_by_role("textbox", name="Link", exact=True).input_value()
    look(desk)
    desk.keyboard.press("Escape")
    expect(button(desk, "Withdraw Acme")).to_be_visible()
    look(desk)
    return url


def close_dialogs(page):
    while page.get_by_role("dialog").count():
        page.keyboard.press("Escape")


def swipe(page, picture, *points):
    """With a finger, through points that are given as shares of the picture."""
    expect(picture).to_have_js_property("complete", True)
    box, touch = picture.bounding_box(), page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        at = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": [at]}
        )
    page.wait_for_timeout(200)  # A finger that lifts at speed flings, and Chromium swallows the next tap.
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_two_rounds(visit, ferry, mara, studio):
    ferry.render()
    desk = visit(mara, ferry.path)
    url = share(
        desk, "Round 1", {"Who it is for": "Acme", "Password": "salt", "Watermark": "Acme"}, check_access
    )
    close_dialogs(desk)

    phone = visit(None, url, **PHONE)
    sent = []
    phone.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    enter(phone, NAME, "pepper")
    expect(phone.get_by_role("alert")).to_have_text("That is not the password of this link.")
    check_access(phone)
    enter(phone, NAME, "salt")
    expect(phone.locator("header")).to_contain_text(f"{NAME} (guest)")
    expect(item(phone, "Shot 1A").locator("img")).to_have_js_property("naturalWidth", 64)
    check_access(phone)

    button(phone, "Retake shot 2A").tap()
    phone.get_by_label("Write a comment").fill(MARKUP)
    button(phone, "Draw…").tap()
    swipe(phone, dialog(phone).locator("img"), (0.2, 0.2), (0.5, 0.6), (0.8, 0.3))
    button(phone, "Pin").tap()
    swipe(phone, dialog(phone).locator("img"), (0.5, 0.5))
    expect(dialog(phone)).to_contain_text("1 pin and 1 stroke")
    check_access(phone)
    button(phone, "Done").tap()
    button(phone, "Send").tap()
    expect(phone.locator(".words")).to_have_text(MARKUP)
    check_access(phone)
    button(phone, "Previous").tap()
    phone.get_by_label("Write a comment").fill("Love the rope.")
    button(phone, "Send").tap()
    expect(phone.locator(".words")).to_have_text("Love the rope.")
    button(phone, "Close").tap()
    button(phone, "Approve all of scene 1").tap()
    expect(dialog(phone).get_by_role("listitem")).to_contain_text(["ADA runs", "A rope hangs"])
    for image in dialog(phone).locator("img").all():
        expect(image).to_have_js_property("naturalWidth", 64)
    button(dialog(phone), "Approve").tap()
    button(phone, "Approve all of scene 2").tap()
    expect(dialog(phone)).to_contain_text("1 retake that was asked for will stand.")
    expect(dialog(phone).locator("img")).to_have_js_property("naturalWidth", 64)
    check_access(phone)
    button(dialog(phone), "Approve").tap()
    phone.route("**/thumbnail/", lambda route: route.abort())
    phone.reload()
    button(phone, "Approve shot 3A").tap()
    expect(phone.locator(".toast.bad")).to_contain_text("has not loaded, so nothing was approved")
    phone.unroute("**/thumbnail/")
    phone.reload()
    item(phone, "Shot 3A").scroll_into_view_if_needed()
    expect(item(phone, "Shot 3A").locator("img")).to_have_js_property("naturalWidth", 64)
    button(phone, "Approve shot 3A").tap()
    expect(phone.locator(".progress")).to_have_text("4 of 5 approved · 1 retake")

    button(desk, "1 open comment on shot 2A").click()
    expect(details(desk).locator(".byline b")).to_have_text(f"{NAME} (guest)")
    expect(details(desk).locator(".words")).to_have_text(MARKUP)
    expect(details(desk).get_by_alt_text("1 pin and 1 stroke")).to_be_visible()
    button(details(desk), "Reply").click()
    reply = details(desk).locator(".thread .composer")
    reply.get_by_label("Write a reply").fill("We will add a lamp.")
    reply.get_by_label("Share with guests").check()
    button(reply, "Reply").click()
    expect(details(desk).locator(".words")).to_have_count(2)
    composer = details(desk).locator(".comments > .composer")
    composer.get_by_label("Write a comment").fill("Between us: the client is right.")
    button(composer, "Send").click()
    expect(details(desk).locator(".words")).to_have_count(3)
    check_access(desk)

    # A new draft rewords 1A and adds 3B. Then 1B moves to another scene, and 1A and 2A are rendered again.
    mara.upload(f"issues/{ferry.issue}/script/", "draft 2.fountain", DRAFT.encode())
    mara.post(f"shots/{ferry.shots['1B']}/move/", after=ferry.shots["2B"])
    for label in ("1A", "2A"):
        mara.post(f"shots/{ferry.shots[label]}/render/")
    mara.wait_for_renders(ferry.issue)
    states = {label: ferry.shot(label)["start_frame"]["review"] for label in ferry.shots}
    assert states == {"1A": "outdated", "1B": "approved", "2A": "none", "2B": "approved", "3A": "approved"}
    expect(card(desk, "1B").get_by_role("button", name="1 open comment on shot 1B")).to_be_visible()

    first, phone = phone, phone.context.new_page()
    phone.goto(share(desk, "Round 2", {"Who it is for": "Acme"}))
    enter(phone, "Sam")
    for fate, titles in {"changed": ["1A", "2A"], "added": ["3B"], "moved": ["1B"], "removed": []}.items():
        shots = phone.locator(f".difference.{fate} h3", has_text="Shot")
        expect(shots).to_have_text([f"Shot {title}" for title in titles])
    listed = ["2 shots changed", "1 shot added", "1 shot moved", "2 scenes changed"]
    expect(phone.locator(".comparison h2")).to_have_text(listed)
    expect(phone.locator(".difference del").first).to_have_text("runs")
    check_access(phone)
    button(phone, "Review Shot 2A").tap()
    expect(phone.locator(".words")).to_have_text([MARKUP, "We will add a lamp."])
    expect(phone.locator(".byline b")).to_have_text([f"{NAME} (guest)", "The studio"])
    button(phone, "Close").tap()
    button(phone, "Storyboard").tap()
    expect(phone.locator(".item h3")).to_have_text(
        [f"Shot {each}" for each in ("1A", "2A", "2B", "1B", "3A", "3B")]
    )
    expect(phone.locator(".item .verdict")).to_have_text(
        ["Changed since approval", "", *["Approved"] * 3, ""]
    )
    button(phone, "Play").tap()
    expect(dialog(phone).locator("img").last).to_have_js_property("naturalWidth", 64)
    check_access(phone)
    button(phone, "Close").tap()
    button(phone, "1 comment on Shot 1B").tap()
    expect(phone.locator(".words")).to_have_text("Love the rope.")

    # The second link is withdrawn in mid-sentence. The first still works in its tab, under its own name.
    phone.get_by_label("Write a comment").fill("One more thing")
    button(desk, "Withdraw Acme").click()
    check_access(desk)
    button(dialog(desk), "Withdraw").click()
    expect(desk.get_by_role("list", name="Links")).to_contain_text("Withdrawn")
    phone.keyboard.press("Control+Enter")  # The page may have found out by itself, and have no Send left.
    expect(phone.get_by_role("heading", name="This link is closed")).to_be_visible()
    expect(phone.locator(".quote")).to_have_text("One more thing")
    check_access(phone)
    first.reload()
    expect(first.locator("header")).to_contain_text(f"{NAME} (guest)")
    expect(item(first, "Shot 1A")).to_contain_text("ADA runs")
    expect(item(first, "Shot 1A").locator(".verdict")).to_have_text("Approved")

    token = url.partition("#")[2]
    assert [request for request in sent if token in request and not request.startswith(url)] == []
    first.goto(url.replace("#", "%23"))  # As some mail programs leave it.
    expect(first).to_have_url(url)
    assert token not in studio.server.log


def test_a_member_plays_and_reads_a_link_that_only_comments(visit, ferry, mara):
    ferry.render()
    video = mara.get(f"scenes/{ferry.scenes['1']}/")["video"]["id"]
    mara.upload(f"slots/{video}/takes/", "scene.webm", tagged_video("webm"))
    comic_page = mara.post(f"issues/{ferry.issue}/pages/")["id"]
    mara.post(f"pages/{comic_page}/panels/", description="A lamp turns.", caption="Dawn.")
    ferry.render(surface="page.proof")
    version = mara.post(f"issues/{ferry.issue}/versions/", name="Round 1")["id"]
    page = visit(mara, mara.post(f"versions/{version}/links/")["url"], viewport=DESKTOP, color_scheme="dark")
    enter(page, "Mara at home")
    expect(item(page, "Shot 3A")).to_be_visible()
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)
    check_access(page)

    button(page, "Play").click()
    expect(dialog(page).locator("img").last).to_have_js_property("naturalWidth", 64)
    page.keyboard.press("Escape")
    button(page, "Open Scene 1").click()
    expect(page.locator("video")).to_have_js_property("videoWidth", 64)
    expect(dialog(page)).to_contain_text("Shot 1B")
    check_access(page)
    page.keyboard.press("Escape")

    button(page, "Comic").click()
    expect(item(page, "Page 1").locator("img")).to_be_visible()
    button(page, "Open Page 1").click()
    expect(dialog(page)).to_contain_text("A lamp turns.")
    page.keyboard.press("Escape")
    button(page, "Comment on Panel 1").click()
    page.keyboard.type("Bigger.")
    page.keyboard.press("Control+Enter")
    expect(dialog(page).locator(".byline b")).to_have_text("Mara at home (guest)")
    page.keyboard.press("Escape")
    check_access(page)
    button(page, "Leave").click()
    check_access(page)
    button(dialog(page), "Leave").click()
    expect(page.get_by_label("Your name")).to_be_focused()
