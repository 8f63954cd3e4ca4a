"""Subtitles and a timecode from the export dialog, an EDL dropped on the board, and a track in the bin."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import button, card, check_access, choose, dialog, drop, expect_order
from tests.sounds import tone


@pytest.mark.slow
def test_handing_over_and_back(visit, ferry, mara):
    ferry.edit("1A", dialogue=[{"character": "ADA", "line": "Hold on."}])
    track = mara.upload(f"issues/{ferry.issue}/tracks/", "Theme.wav", tone())
    page = visit(mara, ferry.path)
    button(page, "Export").click()
    page.get_by_label("Subtitles").check()
    button(page, "Start the export").click()
    with page.expect_download() as download:
        dialog(page).get_by_role("link", name="Download").click()
    assert "Hold on." in download.value.path().read_text()
    page.get_by_label("MP4 animatic").check()
    page.get_by_label("Show the timecode").check()
    check_access(page)
    with page.expect_request("**/exports/") as request:
        button(page, "Start the export").click()
    assert request.value.post_data_json["timecode"] is True
    page.keyboard.press("Escape")

    events = (
        f"00{n + 1} AX V C 00:00:00:00 00:00:00:01 01:00:0{n}:00 01:00:0{n + 1}:00\n"
        f"* FROM CLIP NAME: {ferry.shots[label]}.png\n"
        for n, label in enumerate(("1B", "1A"))
    )
    drop(card(page, "1A"), "cut.edl", "".join(events).encode())
    expect(dialog(page)).to_contain_text("read at the issue’s: 24")
    button(page, "Apply the timeline").click()
    expect_order(page, "1B", "1A", "2A", "2B", "3A")

    mara.delete(f"tracks/{track['id']}/")
    choose(page, "More for this issue", "Omitted and deleted…")
    button(page, "Restore Theme").click()
    expect(dialog(page)).to_contain_text("There is nothing to restore.")
