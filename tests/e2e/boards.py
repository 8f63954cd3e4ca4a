"""Finding things on the board page, as a person does: by their labels."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.scripted import prompt_in

SCRIPT = """\
EXT. QUAY - NIGHT

ADA runs along the wet stones of the quay.

A rope hangs from a rusty crane above her.

INT. WHEELHOUSE - NIGHT

The ferryman wipes salt from a cracked compass.

Two mugs slide across the chart table.

EXT. ROOF - DAWN

Gulls lift off the chimneys into a pink sky.
"""


class Production:
    """A new series of one issue, made through the API. `shots` and `scenes` give ids by label."""

    def __init__(self, owner, script=SCRIPT, **members):
        self.owner = owner
        self.series = owner.post("series/", name="Night Ferry")["id"]
        self.issue = owner.post("issues/", series=self.series, title="The Crossing")["id"]
        self.path = f"/issues/{self.issue}/"
        for username, role in members.items():
            owner.post(f"series/{self.series}/members/", username=username, role=role)
        owner.upload(f"issues/{self.issue}/script/", "ferry.fountain", script.encode())
        self.scenes = {scene["label"]: scene["id"] for scene in self.stored()}
        self.shots = {shot["label"]: shot["id"] for scene in self.stored() for shot in scene["shots"]}

    def stored(self):
        return self.owner.get(f"issues/{self.issue}/scenes/")["results"]

    def order(self):
        return [[shot["label"] for shot in scene["shots"]] for scene in self.stored()]

    def shot(self, label):
        return self.owner.get(f"shots/{self.shots[label]}/")

    def edit(self, label, **fields):
        self.owner.patch(f"shots/{self.shots[label]}/", **fields)

    def render(self, **options):
        self.owner.post(f"issues/{self.issue}/render/", **options)
        self.owner.wait_for_renders(self.issue)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def choose(page, menu, item):
    button(page, menu).click()
    page.get_by_role("menuitem", name=item, exact=True).click()


def description(page, label):
    return page.get_by_label(f"Description of shot {label}", exact=True)


def card(page, label):
    return page.locator(".card").filter(has=description(page, label))


def dialog(page):
    return page.get_by_role("dialog").last


def details(page):
    return page.get_by_role("complementary", name="Details")


def expect_order(page, *labels):
    expect(page.locator(".card .slate b")).to_have_text(list(labels))


def expect_saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def shown_prompt(page, label):
    """The prompt of the picture on a card, once the browser has loaded it. The back end wrote it there."""
    image = card(page, label).locator("img")
    expect(image).to_have_js_property("naturalWidth", 64)
    return prompt_in(page.request.get(image.get_attribute("src").replace("/thumbnail/", "/file/")).body())


def drag(page, name, onto, *, at):
    """Drag by a grip, to a point that is given as shares of the target's width and height."""
    button(page, f"Move {name}").hover()
    page.mouse.down()
    box = onto.bounding_box()
    page.mouse.move(box["x"] + at[0] * box["width"], box["y"] + at[1] * box["height"], steps=3)
    page.mouse.up()


def drop(target, name, data, content_type=""):
    target.evaluate(
        """(target, [name, bytes, type]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
            target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [name, list(data), content_type],
    )


def pick_file(page, click, name, data):
    with page.expect_file_chooser() as chooser:
        click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def check_access(page):
    """It passes axe, and is no wider than its window."""
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
