"""One person's work on a storyboard and a comic."""

import json
import zipfile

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
    drag,
    drop,
    expect_order,
    expect_saved,
    pick_file,
    shown_prompt,
)
from tests.e2e.studio import TABLET
from tests.processes import ROOT, wait_until
from tests.scripted import png

TALL = {"width": 1440, "height": 1500}


def test_arranging_a_board(visit, ferry, mara):
    page = visit(mara, ferry.path, viewport=TALL)
    button(page, "Move shot 1A").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect_order(page, "1B", "2A", "2B", "1A", "3A")
    expect(button(page, "Move shot 1A")).to_be_focused()
    drag(page, "scene 3", page.locator(".group").first, at=(0.5, 0.3))
    expect(button(page, "Undo moving scene 3")).to_be_enabled()
    assert ferry.order() == [["1A", "3A"], ["1B"], ["2A", "2B"]]
    page.keyboard.press("Control+z")
    expect_order(page, "1B", "2A", "2B", "1A", "3A")

    button(page, "Add a shot to scene 2").click()
    expect(description(page, "2C")).to_be_focused()
    page.keyboard.type("A bell rings.")
    choose(page, "More for shot 2C", "Move to…")
    button(dialog(page), "Move").click()
    choose(page, "More for scene 2", "Delete")
    expect_order(page, "1B", "2C", "1A", "3A")
    choose(page, "More for this issue", "Omitted and deleted…")
    check_access(page)
    button(page, "Restore scene 2").click()
    expect(dialog(page)).to_contain_text("nothing to restore")
    page.keyboard.press("Escape")

    choose(page, "More for this issue", "Renumber…")
    button(dialog(page), "Renumber").click()
    expect_order(page, "1A", "1B", "2A", "2B", "3A", "3B")
    expect(description(page, "1B")).to_have_value("A bell rings.")

    choose(page, "More for this issue", "Lock against renders")
    expect(button(page, "Render shot 1A")).to_be_disabled()


@pytest.mark.slow
def test_rendering_and_choosing_takes(visit, ferry, mara, generator):
    page = visit(mara, ferry.path)
    description(page, "1A").fill("[refuse] Ada runs.")
    button(page, "Render shot 1A").click()
    expect(card(page, "1A")).to_contain_text("The generator refuses this prompt.")
    button(page, "1 failed").click()
    check_access(page)

    description(page, "1A").fill("[hold] Ada runs.")
    button(card(page, "1A"), "Retry the render of shot 1A").click()
    expect(card(page, "1A").get_by_role("progressbar")).to_have_js_property("value", 0.5)
    button(card(page, "1A"), "Cancel the render of shot 1A").click()
    expect(card(page, "1A").locator(".picture")).to_have_attribute("data-state", "empty")

    generator.release()
    button(details(page), "Options…").click()
    dialog(page).get_by_label("Seed").fill("7")
    check_access(page)
    button(dialog(page), "Render").click()
    assert "Ada runs." in shown_prompt(page, "1A")

    drop(card(page, "1A"), "notes.png", b"not a picture", "image/png")
    expect(page.locator(".toast.bad")).to_be_visible()
    drop(card(page, "1A"), "drawing.png", png("by hand"), "image/png")
    expect(details(page).locator(".take")).to_have_count(2)
    assert shown_prompt(page, "1A") == "by hand"

    choose(page, "More for shot 1A", "Compare takes…")
    expect(dialog(page)).to_contain_text("Uploaded")
    check_access(page)
    button(page, "Use this take").click()
    wait_until(lambda: ferry.shot("1A")["start_frame"]["take"]["seed"] == 7)
    for number, name in ((3, "Reproduce"), (4, "Re-roll")):
        button(page, name).first.click()
        expect(dialog(page).locator(".take")).to_have_count(number)
    takes = mara.get(f"slots/{ferry.shot('1A')['start_frame']['id']}/takes/")["results"]
    assert [take["seed"] == 7 for take in takes] == [False, True, False, True]
    page.keyboard.press("Escape")

    choose(page, "Render scene 1", "The scene’s video")
    page.locator("button.badge.slot", has_text="Video").first.click()
    expect(details(page).locator("video")).to_have_js_property("videoWidth", 64)


@pytest.mark.slow
def test_a_drawing_ends_a_failure_and_outlasts_a_batch(visit, ferry, mara):
    ferry.edit("1A", description="[refuse] Ada runs.")
    ferry.render()
    page = visit(mara, ferry.path)
    expect(button(page, "1 failed")).to_be_visible()
    drop(card(page, "1A"), "drawing.png", png("by hand"), "image/png")
    expect(card(page, "1A").locator(".picture")).to_have_attribute("data-state", "current")
    expect(button(page, "1 failed")).to_be_hidden()

    ferry.edit("1A", description="Ada walks.")
    choose(page, "Render", "Missing and stale frames")
    expect(page.locator(".toast").last).to_contain_text("Kept 1 take that someone uploaded or picked.")
    assert shown_prompt(page, "1A") == "by hand"
    button(page, "Replace it").click()
    wait_until(lambda: "Ada walks." in ferry.shot("1A")["start_frame"]["take"]["prompt"])


@pytest.mark.slow
def test_replacing_a_kept_take_covers_no_other_drawing(visit, ferry, mara):
    ferry.edit("1B", continues=ferry.shots["1A"])
    ferry.render()
    page = visit(mara, ferry.path)

    def draw_and_reword(label):
        mara.upload(f"slots/{ferry.shot(label)['start_frame']['id']}/takes/", "drawing.png", png("by hand"))
        ferry.edit(label, description="Ada walks.")

    draw_and_reword("1A")
    ferry.render()
    choose(page, "Render", "Missing and stale frames")
    expect(button(page, "Replace it")).to_be_visible()
    draw_and_reword("2A")
    button(page, "Replace it").click()
    expect(page.locator(".toast").last).to_contain_text("Queued 2 renders. Kept 1 take")
    mara.wait_for_renders(ferry.issue)
    frames = [ferry.shot(label)["start_frame"] for label in ("1A", "1B", "2A")]
    assert [(frame["chosen"], frame["stale"]) for frame in frames] == [(False, False)] * 2 + [(True, True)]


def test_editing_details_and_refining(visit, ferry, mara, writer):
    page = visit(mara, ferry.path, viewport=TABLET)
    button(page, "Open shot 1B").click()
    panel, before = details(page), ferry.shot("1B")["description"]
    panel.get_by_label("Frames").fill("0")
    panel.get_by_label("Size").select_option("close")
    page.keyboard.press("Tab")
    expect(page.locator("#unsaved")).to_contain_text("greater than or equal to 1")
    panel.get_by_label("Frames").fill("36")
    panel.get_by_label("Starts from").select_option(ferry.shots["1A"])
    button(panel, "Add a line").click()
    page.keyboard.type("ADA")
    panel.get_by_label("Line", exact=True).fill("Hold on.")
    expect_saved(page)
    stored = ferry.shot("1B")
    assert (stored["duration_frames"], stored["size"], stored["continues"]) == (
        36,
        "close",
        ferry.shots["1A"],
    )
    assert stored["dialogue"] == [{"character": "ADA", "manner": "", "line": "Hold on."}]

    button(panel, "Refine").click()
    expect(description(page, "1B")).to_have_value(writer.REFINED)
    button(panel, "Restore this text").click()
    expect(description(page, "1B")).to_have_value(before)

    writer.hold()
    try:
        button(panel, "Refine").click()
        expect(card(page, "1B").get_by_text("Refining")).to_be_visible()
        description(page, "1B").fill("A chain.")
        wait_until(lambda: ferry.shot("1B")["description"] == "A chain.")
    finally:
        writer.resume()
    expect(panel).to_contain_text("Suggested")
    expect(description(page, "1B")).to_have_value("A chain.")
    check_access(page)
    button(panel, "Use it").first.click()
    expect(description(page, "1B")).to_have_value(writer.REFINED)


@pytest.mark.slow
def test_a_new_draft_is_previewed_corrected_and_settled(visit, ferry, mara):
    ferry.edit("1A", description="Ada crawls.")
    ferry.edit("1B", description="A chain.")
    quay, wheelhouse, _ = SCRIPT.replace("\nINT.", "\fINT.").replace("\nEXT. ROOF", "\fEXT. ROOF").split("\f")
    quay = quay.replace("ADA runs", "ADA strolls").replace("A rope hangs from a rusty crane above her.\n", "")
    draft = "\n".join(["INT. ATTIC - NOON\n\nPigeons doze on a beam.\n", quay, wheelhouse])
    page = visit(mara, ferry.path, viewport=TALL)
    expect(card(page, "1A")).to_be_visible()

    drop(page.locator("#main"), "draft 2.fountain", draft.encode())
    tallies = dialog(page).locator(".tallies li:not(.none)")
    expect(tallies).to_have_text(["1 added", "1 changed", "1 omitted", "1 unchanged"])
    button(page, "Correct the match of INT. ATTIC - NOON").click()
    page.get_by_label("Which scene is").select_option(ferry.scenes["3"])
    check_access(page)
    button(page, "Match").click()
    expect(tallies).to_have_text(["2 changed", "1 moved", "1 unchanged"])
    assert ferry.stored()[2]["slugline"] == "EXT. ROOF - DAWN"
    button(page, "Apply the draft").click()
    expect(page.get_by_label("Heading of scene 3")).to_have_value("INT. ATTIC - NOON")
    assert ferry.stored()[0]["id"] == ferry.scenes["3"]

    button(page, "2 conflicts").click()
    expect(details(page).locator(".quote")).to_contain_text(["Ada crawls.", "ADA strolls"])
    button(page, "Take the script’s").click()
    expect(description(page, "1A")).to_have_value("ADA strolls along the wet stones of the quay.")
    button(page, "1 conflict").click()
    button(page, "Omit it").click()
    expect(card(page, "1B")).to_have_count(0)
    choose(page, "More for this issue", "Omitted and deleted…")
    expect(dialog(page).get_by_role("listitem").filter(has_text="Shot 1B")).to_contain_text(
        "Omitted by a draft"
    )


@pytest.mark.slow
def test_the_player_keeps_the_boards_timing(visit, ferry, mara):
    ferry.edit("1A", duration_frames=24 * 600)
    ferry.edit("1B", duration_frames=24 * 60, dialogue=[{"character": "ADA", "line": "Hold on."}])
    page = visit(mara, ferry.path)
    page.clock.install()
    button(page, "Play").click()
    expect(dialog(page)).to_contain_text("Shot 1A")
    page.clock.fast_forward("10:01")
    expect(dialog(page).locator(".subtitle")).to_have_text("ADA: Hold on.")
    button(page, "Pause").click()
    page.keyboard.press("ArrowRight")
    expect(dialog(page)).to_contain_text("Shot 2A")
    expect(dialog(page).locator(".counter")).to_contain_text("11:00 /")
    check_access(page)


def test_an_export_goes_to_an_editor_and_comes_back(visit, ferry, mara):
    page = visit(mara, ferry.path, viewport=TALL)
    button(page, "Export").click()
    page.get_by_label("OpenTimelineIO").check()
    button(page, "Start the export").click()
    with page.expect_download() as download:
        dialog(page).get_by_role("link", name="Download").click()
    expect(dialog(page).get_by_text("where there is no take: 1A")).to_be_visible()
    check_access(page)
    page.keyboard.press("Escape")

    with zipfile.ZipFile(download.value.path()) as bundle:
        timeline = json.loads(bundle.read(next(name for name in bundle.namelist() if name.endswith(".otio"))))
    clips = timeline["tracks"]["children"][0]["children"]
    clips.insert(0, clips.pop())
    clips[0]["source_range"]["duration"]["value"] = 12
    pick_file(
        page,
        lambda: choose(page, "Import", "An edited timeline…"),
        "cut.otio",
        json.dumps(timeline).encode(),
    )
    expect(dialog(page).locator(".tallies li:not(.none)")).to_have_text(["5 matched", "1 moved", "1 retimed"])
    check_access(page)
    assert ferry.order()[0] == ["1A", "1B"]
    ferry.edit("2B", duration_frames=7)
    button(page, "Apply the timeline").click()
    expect(dialog(page)).to_contain_text("The board has changed since the last preview")
    expect(dialog(page).locator(".tallies li:not(.none)")).to_have_text(["5 matched", "1 moved", "2 retimed"])
    assert ferry.order()[0] == ["1A", "1B"]
    button(page, "Apply the timeline").click()
    expect_order(page, "3A", "1A", "1B", "2A", "2B")
    expect(card(page, "3A")).to_contain_text("0.5 s")


@pytest.mark.slow
def test_making_a_comic(visit, ferry, mara):
    page = visit(mara, f"{ferry.path}comic/", viewport=TABLET)
    script = (ROOT / "examples/lantern-comic.md").read_bytes()
    pick_file(page, button(page, "Choose a script…").click, "lantern.md", script)
    first = page.get_by_label("Description of panel 1 of page 1")
    first.fill("A grey tower.")
    button(page, "Move panel 1 of page 1").press("ArrowRight")
    expect(page.get_by_label("Description of panel 2 of page 1", exact=True)).to_have_value("A grey tower.")

    choose(page, "Render page 1", "Final")
    button(page, "Render front cover").click()
    expect(page.locator(".leaf").first.locator("img")).to_have_js_property("naturalWidth", 64)
    expect(page.locator(".cover").first.locator("img")).to_have_js_property("naturalWidth", 64)
    assert (
        "A grey tower." in mara.get(f"issues/{ferry.issue}/pages/")["results"][0]["final"]["take"]["prompt"]
    )
    button(page, "Open page 1").click()
    check_access(page)

    button(page, "Export").click()
    page.get_by_label("CBZ").check()
    button(page, "Start the export").click()
    with page.expect_download() as download:
        dialog(page).get_by_role("link", name="Download").click()
    assert "ComicInfo.xml" in zipfile.ZipFile(download.value.path()).namelist()


@pytest.mark.slow
def test_a_draft_is_read_again_in_the_encoding_that_is_chosen(visit, ferry, mara):
    page = visit(mara, ferry.path, viewport=TALL)
    expect(card(page, "1A")).to_be_visible()
    drop(page.locator("#main"), "draft.txt", "INT. WOOD - DAY\n\nOù ça ? À côté.\n".encode("cp1252"))
    expect(dialog(page)).to_contain_text("had to be guessed")
    page.get_by_label("Encoding").select_option("UTF-8")
    expect(dialog(page).get_by_role("alert")).to_contain_text("byte 0xF9 on line 3")
    expect(page.get_by_label("Encoding")).to_have_value("")
    page.get_by_label("Encoding").select_option("Windows-1252")
    expect(dialog(page)).not_to_contain_text("had to be guessed")
    button(page, "Apply the draft").click()
    expect(dialog(page)).to_have_count(0)
    assert "Où ça ? À côté." in [scene["description"] for scene in ferry.stored()]
