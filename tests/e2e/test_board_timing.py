"""An editor times an animatic in the browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.e2e.boards import Production, button, card, check_access, choose, details, dialog, drop, pick_file
from tests.e2e.listening import expect_heard, expect_unheard, with_ears
from tests.e2e.test_board_drawings import drop_from_disk
from tests.e2e.test_board_shots import KEEP, keep
from tests.e2e.test_guest_review import enter
from tests.processes import wait_until
from tests.sounds import encoded
from tests.storyboards.drawings.sets import written

SCRIPT = """\
FADE IN:

EXT. QUAY - NIGHT

MARA
Where is the ferry? They told me at the inn that it never leaves before ten.

A gull lands on the bollard.

TOM
Gone an hour ago.

DISSOLVE TO:

INT. WHEELHOUSE - NIGHT

The ferryman wipes salt from a cracked compass.

Two mugs slide across the chart table.

EXT. ROOF - DAWN

Gulls lift off the chimneys into a pink sky.
"""
VOICE, MUSIC = 1500, 375
#: The strip's first scale, in pixels for a frame.
PIXELS = 2

pytestmark = pytest.mark.slow


def sound(seconds, pitch, form="wav", *, swells=3.1):
    """A tone that swells and sinks, so that it has a waveform to look at."""
    time = np.arange(round(seconds * 16_000)) / 16_000
    level = 0.08 + 0.6 * np.abs(np.sin(swells * time) * np.sin(2.3 * swells * time + 1))
    return encoded(level * np.sin(2 * np.pi * pitch * time), form, rate=16_000)


def read(film, label, seconds):
    film.owner.upload(f"slots/{film.shot(label)['speech']['id']}/takes/", "line.wav", sound(seconds, VOICE))


def lengths(film):
    return {shot["label"]: shot["duration_frames"] for scene in film.stored() for shot in scene["shots"]}


def expect_lengths(film, expected):
    wait_until(lambda: lengths(film) == expected)


def tracks(film):
    return film.owner.get(f"issues/{film.issue}/tracks/")["results"]


def open_paused(page):
    button(page, "Play").click()
    button(dialog(page), "Pause").click()


def said(page):
    return page.locator(".timing .message")


def cut(page, label):
    """Select the cut after a shot by the keyboard, and return its handle."""
    page.locator(".timing .cut").press("Home")
    for _ in range(9):
        page.evaluate("new Promise(requestAnimationFrame)")
        if (handle := page.get_by_role("slider", name=f"The cut after shot {label}")).count():
            return handle
        page.keyboard.press("ArrowDown")
    raise AssertionError(label)


def pull(page, handle, frames):
    """Leaves the button down."""
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + frames * PIXELS, y, steps=3)


def drag(page, label, frames):
    pull(page, cut(page, label), frames)
    page.mouse.up()


def test_a_track_is_added_cuts_are_dragged_the_dialogue_is_fitted_and_it_all_plays(visit, mara):
    film = Production(mara, SCRIPT)
    film.render(backend="sketch", width=640 if KEEP else 64)
    speakers = [shot["label"] for scene in film.stored() for shot in scene["shots"] if shot["dialogue"]]
    assert speakers == ["1A", "1C"]
    read(film, "1A", 8)
    read(film, "1C", 1.25)
    film.edit("2B", dialogue=[{"character": "TOM", "line": "Mind the mugs, (shouts) " + "now " * 37}])
    start = lengths(film)
    page = with_ears(visit(mara, film.path))
    expect(card(page, "1A")).to_contain_text(f"Speech runs {8 - start['1A'] / 24:.1f} s over")
    expect(card(page, "2B")).to_contain_text("Needs about 15 s")
    expect(card(page, "1C").locator(".overrun")).to_be_hidden()
    keep("timing-cards.png", page.screenshot)

    open_paused(page)
    pick_file(page, button(page, "Add a track…").click, "notes.mp3", b"These are no notes of music.")
    expect(said(page)).to_contain_text("not WAV, MP3")
    pick_file(page, button(page, "Add a track…").click, "Theme.flac", sound(45, MUSIC, "flac", swells=0.9))
    page.get_by_label("Gain of Theme").fill("0.8")
    wait_until(lambda: tracks(film)[0]["gain"] == 0.64)

    drag(page, "1B", 12)
    timed = start | {"1B": start["1B"] + 12}
    expect_lengths(film, timed)
    button(page, "Roll").click()
    pull(page, cut(page, "2A"), -10)
    expect(said(page)).to_contain_text("Roll −10")
    keep("timing-drag.png", page.screenshot)
    page.mouse.up()
    timed |= {"2A": start["2A"] - 10, "2B": start["2B"] + 10}
    expect_lengths(film, timed)
    check_access(page)

    button(page, "Fit to dialogue…").click()
    expect(dialog(page)).to_contain_text("New lengths (2)")
    keep("timing-fit.png", page.screenshot)
    check_access(page)
    button(page, "Fit the lengths").click()
    fitted = timed | {"1A": 204, "1C": 42 + 12}
    expect_lengths(film, fitted)
    button(dialog(page), "Undo fitting 2 shots to the dialogue").click()
    expect_lengths(film, timed)
    assert film.shot("1A")["timed_by"] == "estimate"
    page.keyboard.press("Control+Shift+z")
    expect_lengths(film, fitted)

    page.reload()
    expect(card(page, "1A").locator(".facts")).to_contain_text("8.5 s")
    expect(card(page, "1A").locator(".overrun")).to_be_hidden()
    button(page, "Play").click()
    expect_heard(page, VOICE, MUSIC)
    page.keyboard.press("m")
    expect_unheard(page, VOICE, MUSIC)
    page.keyboard.press("m")
    expect(dialog(page)).to_contain_text("Shot 1B")
    expect_unheard(page, VOICE)
    expect_heard(page, MUSIC)
    expect(dialog(page)).to_contain_text("Shot 1C")
    keep("timing-playing.png", page.screenshot)
    page.keyboard.press("Space")
    expect_unheard(page, VOICE, MUSIC)
    assert sorted(page.evaluate("decoded")) == [1, 8]  # The long track was streamed.
    if KEEP:
        page.set_viewport_size({"width": 420, "height": 800})
        button(page, "Show it all").click()
        keep("timing-narrow.png", page.screenshot)

    version = mara.post(f"issues/{film.issue}/versions/", name="Round 1")["id"]
    mara.delete(f"tracks/{tracks(film)[0]['id']}/")
    guest = with_ears(visit(None, mara.post(f"versions/{version}/links/")["url"]))
    enter(guest, "Ines")
    for listener in (guest, with_ears(visit(mara, f"/versions/{version}/"))):
        button(listener, "Play").click()
        expect_heard(listener, VOICE, MUSIC)
        assert 45 not in listener.evaluate("decoded")
        listener.keyboard.press("Escape")


def test_keys_and_taps_set_cuts_in_one_step_each(visit, ferry, mara):
    start = lengths(ferry)
    page = visit(mara, ferry.path)
    open_paused(page)
    handle = cut(page, "1B")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    for key in ("ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.clock.run_for(1000)
    expect_lengths(ferry, start | {"1B": start["1B"] + 25})
    expect(handle).to_have_attribute("aria-valuenow", str(start["1B"] + 25))
    page.keyboard.press("Control+z")
    expect_lengths(ferry, start)
    assert ferry.shot("1B")["timed_by"] == "estimate"

    page.keyboard.press("Home")
    button(page, "Tap the cuts").press("Enter")
    for milliseconds in (1020, 6000, 500):  # The second is longer than its shot.
        page.clock.run_for(milliseconds)
        page.keyboard.press("t")
    page.clock.run_for(9000)
    expect(dialog(page)).to_contain_text("Shot 2B")
    ferry.edit("2A", duration_frames=77)
    assert lengths(ferry) == start | {"2A": 77}
    page.keyboard.press("Space")
    expect_lengths(ferry, start | {"1A": 24, "1B": 144, "2A": 77})
    page.clock.resume()
    expect(said(page)).to_contain_text("Someone else changed 1 shot")
    page.keyboard.press("Control+z")
    expect_lengths(ferry, start | {"2A": 77})


def test_a_reading_waits_for_the_tap_that_starts_its_shot(visit, ferry, mara):
    ferry.edit("1A", duration_frames=12)
    read(ferry, "1B", 20)
    page = with_ears(visit(mara, ferry.path))
    open_paused(page)
    cut(page, "1A")
    button(page, "Tap the cuts").click()
    expect(page.locator(".player .counter").first).to_contain_text("0:02 /")
    expect_unheard(page, VOICE)
    button(page, "Cut here").click()
    expect_heard(page, VOICE)
    button(page, "Close").click()
    wait_until(lambda: lengths(ferry)["1A"] >= 48)


def test_undoing_a_typed_length_hands_it_back_to_the_fit(visit, ferry, mara):
    start = lengths(ferry)
    page = visit(mara, ferry.path)
    button(page, "Open shot 1A").click()
    details(page).get_by_label("Frames").first.fill("7")
    page.keyboard.press("Enter")
    expect_lengths(ferry, start | {"1A": 7})
    button(page, "Open shot 1B").press("e")
    dialog(page).get_by_label("Frames", exact=True).fill("9")
    page.keyboard.press("Enter")
    expect_lengths(ferry, start | {"1A": 7, "1B": 9})
    expect(page.get_by_role("dialog")).to_have_count(0)
    for label in ("1B", "1A"):
        assert ferry.shot(label)["timed_by"] == "person"
        button(page, "Open shot 2A").press("Control+z")
        wait_until(lambda label=label: ferry.shot(label)["timed_by"] == "estimate")
    assert lengths(ferry) == start


def test_a_colleague_edits_during_a_drag(visit, ferry, mara, theo):
    start = lengths(ferry)
    page = visit(theo, ferry.path)
    open_paused(page)

    pull(page, cut(page, "1B"), 10)
    ferry.edit("1A", duration_frames=30)
    ferry.edit("1B", description="A chain hangs there.")
    expect(card(page, "1A").locator(".facts")).to_contain_text("1.3 s")
    page.mouse.up()
    start |= {"1A": 30, "1B": start["1B"] + 10}
    expect_lengths(ferry, start)
    assert ferry.shot("1B")["description"] == "A chain hangs there."

    button(page, "Roll").click()
    pull(page, cut(page, "1B"), 10)
    ferry.edit("2A", duration_frames=50)
    page.mouse.up()
    expect(said(page)).to_contain_text("Someone has changed the length of shot 2A")
    start |= {"2A": 50}

    pull(page, cut(page, "1B"), 10)
    mara.post(f"shots/{ferry.shots['2B']}/move/", after=ferry.shots["1B"])
    expect(page.locator(".card .slate b").nth(2)).to_have_text("2B")
    page.mouse.up()
    expect(said(page)).to_contain_text("parted those two shots")

    pull(page, cut(page, "1A"), 10)
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(cut(page, "1A")).to_have_attribute("aria-valuenow", "30")
    assert lengths(ferry) == start

    page.route("**/lengths/", lambda route: route.abort(), times=1)
    drag(page, "1A", -500)
    button(page, "Try again").click()
    expect_lengths(ferry, start | {"1A": 1, "1B": start["1B"] + 29})


def test_several_dropped_sounds_are_each_a_track_or_named(visit, ferry, mara, tmp_path):
    files = {"Horn.wav": sound(0.1, MUSIC), "Notes.mp3": b"No music.", "Rain.flac": sound(0.1, MUSIC, "flac")}
    written(tmp_path, files)
    page = visit(mara, ferry.path)
    expect(card(page, "1A")).to_be_visible()
    drop_from_disk(page, *(tmp_path / name for name in files), at=(1300, 300))
    expect(page.locator("#toasts")).to_contain_text("Notes.mp3 was not added.")
    assert [track["name"] for track in tracks(ferry)] == ["Horn", "Rain"]


def test_a_track_is_pinned_moved_and_deleted(visit, ferry, mara):
    start = lengths(ferry)
    page = visit(mara, ferry.path)
    drop(card(page, "3A"), "Line.wav", sound(0.1, VOICE), "audio/wav")
    wait_until(lambda: ferry.shot("3A")["speech"]["take"])
    drop(page.locator("#main"), "Horn.wav", sound(1.5, MUSIC), "audio/wav")
    open_paused(page)

    def expect_place(label, frames):
        place = (ferry.shots[label], frames)
        wait_until(lambda: [(each["shot"], each["offset_frames"]) for each in tracks(ferry)] == [place])

    button(page, "Settings of Horn").click()
    dialog(page).get_by_label("Starts with").select_option(ferry.shots["1B"])
    dialog(page).get_by_label("Frames after that").fill("6")
    dialog(page).get_by_label("Name").fill("Fog horn")
    keep("timing-track.png", page.screenshot)
    check_access(page)
    button(page, "Done").click()
    expect_place("1B", 6)
    expect(button(page, "Settings of Fog horn")).to_be_visible()

    box = page.locator(".timing canvas").bounding_box()
    x, y = box["x"] + (start["1A"] + 20) * PIXELS, box["y"] + box["height"] - 20
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + start["1B"] * PIXELS, y, steps=2)
    page.mouse.up()
    expect_place("2A", 6)
    page.keyboard.press("Control+z")
    expect_place("1B", 6)

    mara.delete(f"shots/{ferry.shots['1B']}/")
    button(page, "Settings of Fog horn").click()
    expect(dialog(page)).to_contain_text("Shot 1B, which has gone")
    button(dialog(page), "Delete").click()
    expect(button(page, "Settings of Fog horn")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(button(page, "Settings of Fog horn")).to_be_visible()

    page.keyboard.press("Escape")
    mara.delete(f"tracks/{tracks(ferry)[0]['id']}/")
    choose(page, "More for this issue", "Omitted and deleted…")
    button(page, "Restore Fog horn").click()
    expect_place("1B", 6)


def test_the_strip_is_read_only_for_a_viewer_and_when_locked(visit, mara, theo):
    film = Production(mara, theo="viewer")
    mara.upload(f"issues/{film.issue}/tracks/", "Horn.wav", sound(3, MUSIC))
    start = lengths(film)
    viewer, owner = visit(theo, film.path), visit(mara, film.path)
    choose(owner, "More for this issue", "Lock against renders")
    expect(owner.get_by_text("Locked")).to_be_visible()
    for page in (viewer, owner):
        page.route("**/takes/*/file/", lambda route: route.abort())
        open_paused(page)
        expect(dialog(page)).to_contain_text("A sound can’t be played.")
        expect(button(page, "Fit to dialogue…")).to_be_hidden()
        expect(page.get_by_label("Gain of Horn")).to_be_disabled()
        drag(page, "1A", 10)  # It scrubs.
        expect(dialog(page)).to_contain_text("Shot 1B")
        for key in ("ArrowRight", "Space", "t", "Space", "Escape"):
            page.keyboard.press(key)
    assert lengths(film) == start
