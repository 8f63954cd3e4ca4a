"""Dropping drawings on the board page."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access, dialog
from tests.pictures import FOREIGN
from tests.storyboards.drawings.sets import board, grey, scene, written

pytestmark = pytest.mark.slow


def drop_from_disk(page, *paths, at=(700, 500)):
    """As the desktop does it, which alone can drop a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": at[0], "y": at[1], "data": data})


def test_every_dropped_file_is_placed_or_named(visit, mara, ferry, tmp_path):
    files = {
        "1A.heic": FOREIGN["HEIC on its side"],
        "2.png": grey(50),
        "10 Café.psd": FOREIGN["PSD"],
        "a.txt": b"?",
    }
    written(tmp_path, files)
    page = visit(mara, ferry.path)
    expect(card(page, "1A")).to_be_visible()

    drop_from_disk(page, *(tmp_path / name for name in files))
    tiles = dialog(page).locator(".placements li")
    expect(tiles).to_have_text(["1A new take1A.heic", "4A new shot2.png", "4B new shot10 Café.psd"])
    expect(dialog(page)).to_contain_text("File a.txt: It is not a PNG")
    check_access(page)
    dialog(page).get_by_label("Put them").select_option("new")
    expect(tiles.first).to_have_text("4A new shot1A.heic")
    button(dialog(page), "Import").click()
    expect(card(page, "4C").locator("img")).to_be_visible()

    drop_from_disk(page, tmp_path / "2.png", tmp_path / "10 Café.psd")
    expect(tiles).to_have_text(["4B same picture2.png", "4C same picture10 Café.psd"])


def test_a_dropped_folder_starts_a_series(visit, mara, tmp_path):
    written(tmp_path, scene("Hall", [board(f"U{n}", n, action=f"Beat {n}.") for n in range(3)]))
    written(tmp_path / "Hall/images", {f"unused-{n}.png": b"" for n in range(150)})
    page = visit(mara, "/")
    expect(button(page, "New series")).to_be_visible()

    drop_from_disk(page, tmp_path / "Hall")
    expect(dialog(page).get_by_label("Name")).to_have_value("Hall")
    button(dialog(page), "Create").click()
    expect(card(page, "1C").locator("img")).to_be_visible()
