"""From folders and archives to sheets."""

import os
import random
import stat
import unicodedata
import zipfile

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.drawings import drawings_at
from storyboards.importers.drawings.names import LabelIndex, caption
from tests.storyboards.drawings.sets import (
    board,
    grey,
    names,
    read,
    said,
    scene,
    written,
    zipped,
    zipped_unmarked,
)

PNG = grey(0)


def test_the_order_is_natural():
    ordered = ["1.png", "1a.JPG", "2.png", "010.png", "11.png", "Shot 2.png", "shot_3.png", "SHOT10.png"]
    assert names(read(dict.fromkeys(reversed(ordered), PNG))) == [ordered]


def test_each_folder_is_a_scene():
    drawings = read(dict.fromkeys(["Job/Scene 10/1.png", "Job/sc02 hall/1.png", "Job/title.png"], PNG))
    scenes = [(group.slugline, group.number) for group in drawings.groups]
    assert (drawings.title, scenes) == ("Job", [("sc02 hall", "2"), ("Scene 10", "10"), ("Job", None)])


@pytest.mark.parametrize(
    ("stem", "label"),
    [
        ("12A", "12A"),
        ("12a_v2", "12A"),
        ("sc012_A", "12A"),
        ("SC12_SHA", "12A"),
        ("12-a", "12A"),
        ("Shot 12 A", "12A"),
        ("ferry_12A_final", "12A"),
        ("A12A", "A12A"),
        ("12AA", "12AA"),
        ("12A-B", "12A-B"),
        ("sh0010", "010"),
        ("112A", None),
        ("12AB", None),
        ("12 a man walks", None),
        ("take 10", None),
    ],
)
def test_a_label_is_found_as_a_whole_word(stem, label):
    index = LabelIndex((each, each) for each in ("2A", "12A", "A12A", "12AA", "12A-B", "010"))
    assert index.named_in(stem) == ([[label]] if label else [])


@pytest.mark.parametrize(
    ("stem", "words"),
    [("003_Ada_waves_v2", "Ada waves"), ("IMG_2041", ""), ("12A", ""), ("4 a door opens", "a door opens")],
)
def test_a_name_gives_a_description_without_its_counters(stem, words):
    assert caption(stem) == words


def test_every_file_is_used_or_named_except_the_systems_own():
    litter = [
        "__MACOSX/Job/._1.png",
        "Job/.DS_Store",
        "Job/Thumbs.db",
        "Job/desktop.ini",
        "Job/._1.png",
        "Job/",
    ]
    drawings = read(
        {"Job/1.png": PNG, **dict.fromkeys([*litter, "Job/.old.png", "Job/a.gif", "Job/b.txt"], b"")}
    )
    assert names(drawings) == [["1.png"]]
    assert [notice.place for notice in drawings.warnings] == ["file Job/.old.png", "file a.gif", "file b.txt"]


@pytest.mark.parametrize(
    ("encoding", "stems"),
    [
        ("utf-8", ["1 café"]),
        ("utf-8", ["1 駅のホーム", "2 Übergang"]),
        ("cp850", ["1 Küche am Morgen", "2 Straße", "3 Tür öffnet sich"]),
        ("cp866", ["1 Кухня утром", "2 Улица"]),
        ("cp932", ["1 駅のホーム", "2 教室で話す表情"]),
        ("gbk", ["1 早晨的厨房", "2 街道上的行人"]),
    ],
)
def test_names_are_read_as_the_system_wrote_them(encoding, stems):
    stored = [unicodedata.normalize("NFD" if encoding == "utf-8" else "NFC", f"{stem}.png") for stem in stems]
    data = zipped_unmarked(dict.fromkeys(stored, PNG), encoding)
    guessed, named = read(data), read(data, encoding=encoding)

    assert names(guessed) == names(named) == [[f"{stem}.png" for stem in stems]]
    assert (len(guessed.warnings), named.warnings) == (encoding != "utf-8", ())


def test_backslashes_divide_folders():
    assert names(read({"Job\\a\\1.png": PNG, "Job\\b\\1.png": PNG})) == [["a/1.png"], ["b/1.png"]]


@pytest.mark.parametrize("name", ["../1.png", "a/../../1.png", "/1.png", "..\\1.png", "C:\\1.png"])
def test_no_name_leads_outside(name):
    with pytest.raises(Invalid, match="leads outside"):
        read({"2.png": PNG, zipfile.ZipInfo(name): PNG})


def test_no_link_is_followed(tmp_path):
    outside = written(tmp_path / "outside", {"2.png": PNG})
    folder = written(tmp_path / "in", {"1.png": PNG})
    (folder / "2.png").symlink_to(outside / "2.png")
    (folder / "more").symlink_to(outside)
    os.mkfifo(folder / "3.png")
    link = zipfile.ZipInfo("2.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16

    for drawings, warnings in (drawings_at(folder), 3), (read({"1.png": PNG, link: b"../outside/2.png"}), 1):
        assert names(drawings) == [["1.png"]]
        assert ["link" in text for text in said(drawings)] == [True] * warnings


@pytest.mark.parametrize("marker", ["[Content_Types].xml", "mimetype", "Index/Document.iwa", "document.xml"])
def test_a_document_is_not_its_preview(marker):
    assert read({marker: b"", "preview.png": PNG}, "script") is None


def encrypted():
    data = bytearray(zipped({"1.png": PNG}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no PNG"),
        ({"draft.fountain": b"INT. HALL"}, "only draft.fountain"),
        ({"1.png": PNG, "2.png": b""}, "2.png: The file is empty"),
        ({"1.png": bytes(5000)}, "1.png: The file is not a PNG"),
        ({"a/1.png": PNG, "a//1.png": PNG}, "Two files"),
        ({"a" * 501: PNG}, "limit of 500"),
        ({f"{n}.png": PNG for n in range(4)}, "limit of 3 pictures"),
        ({f"{n}.txt": b"" for n in range(7)}, "limit of 6 files"),
        ({"1.png": PNG + bytes(10_000)}, "Unpacked"),
        (scene("Hall", [board(str(n)) for n in range(4)]), "limit of 3 boards"),
        (zipped({"1.png": PNG})[:-30], "damaged or cut short"),
        (zipped({"1.png": PNG}, zipfile.ZIP_BZIP2), "Deflate"),
        (encrypted(), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(monkeypatch, files, cause):
    for name, most in {"DRAWINGS": 3, "DRAWINGS_FILES": 6, "DRAWINGS_BYTES": 10_000}.items():
        monkeypatch.setattr(limits, name, most)
    with pytest.raises(Invalid, match=cause):
        read(files)


@pytest.mark.parametrize("seed", range(20))
def test_a_set_reads_the_same_however_it_is_packed(tmp_path, seed):
    chance = random.Random(seed)
    numbers = sorted(chance.sample(range(1200), 12))
    forms = ["Café {}.png", "café_{:04}.PNG", "CAFÉ-{:02}.png"]
    files = {chance.choice(forms).format(number): grey(at) for at, number in enumerate(numbers)}
    shuffled = dict(chance.sample(list(files.items()), len(files)))
    as_macos = {unicodedata.normalize("NFD", f"Job/{name}"): data for name, data in shuffled.items()}

    for drawings in (
        read(shuffled),
        read(zipped_unmarked(as_macos | {"__MACOSX/Job/._x.png": b"\0"}, "utf-8")),
        read({f"a\\b\\{name}": data for name, data in shuffled.items()} | {"a\\Thumbs.db": b""}),
        drawings_at(written(tmp_path, as_macos)),
    ):
        [group] = drawings.groups
        assert [(sheet.name, sheet.picture.read(999)) for sheet in group.sheets] == list(files.items())
        assert not drawings.warnings


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_archive_is_read_or_refused(seed):
    chance, refused = random.Random(seed), 0
    sound = [zipped({"é/1.png": PNG, "2.png": PNG}), zipped(scene("Hall", [board("A", 1, action="Rain.")]))]
    for _ in range(200):
        data = bytearray(chance.choice(sound))
        for _ in range(3):
            data[chance.randrange(4, len(data))] = chance.randrange(256)
        try:
            assert all(
                each.picture is None or each.picture.digest for each in read(bytes(data)).groups[0].sheets
            )
        except Invalid:
            refused += 1
    assert refused
