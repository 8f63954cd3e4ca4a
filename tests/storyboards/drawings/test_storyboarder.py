"""Storyboarder projects."""

import json
import random

import pytest
from PIL import Image, ImageChops, ImageStat

from media_jobs.common.errors import Invalid
from media_jobs.models import Take
from storyboards import services
from storyboards.importers import read_screenplay
from storyboards.importers.drawings import drawings_at
from storyboards.models import Shot
from tests.pictures import saved
from tests.shared import shared_file
from tests.sounds import tone
from tests.storyboards.drawings.sets import board, grey, levels, read, said, scene, shots_of, written

HALL = "INT. HALL - DAY #1-AAAA1#\n\nAda waits.\n\n"
YARD = "EXT. YARD - NIGHT #2-BBBB2#\n\nSnow.\n\n"


def project(script=HALL + YARD, name="film.fountain", ids=("1-AAAA1", "2-BBBB2")):
    return (
        {name: script.encode(), "storyboards/storyboard.settings": b"{}"}
        | scene(f"Scene-1-INT-HALL-DAY-{ids[0]}", [board("H1", 10), board("H2", 20)], within="storyboards/")
        | scene(f"Scene-2-EXT-YARD-NIGHT-{ids[1]}", [board("Y1", 30)], within="storyboards/")
    )


def layer(level, alpha=255):
    return saved(Image.new("RGBA", (32, 18), (level, level, level, alpha)))


def test_the_public_project_is_read_as_storyboarder_shows_it():
    folder = shared_file("storyboarder")
    drawings = drawings_at(folder)

    assert (drawings.title, drawings.author, drawings.warnings) == ("Printable Project", "Wonder Unit", ())
    assert [
        (each.slugline, [shot.seconds for shot in each.shots]) for each in drawings.screenplay.scenes
    ] == [
        ("EXT. A PLACE - DAY", [2, 2, 2]),
        ("INT. A PLACE - DAY", [2, 2, 1.3]),
        ("EXT. HOUSE - DAY", [1.5, 1.5, 1.5, 2]),
    ]
    for sheet in drawings.groups[0].sheets:
        [poster] = folder.rglob(f"*{sheet.key}-posterframe.jpg")
        with sheet.picture.open() as file:
            difference = ImageChops.difference(Image.open(file), Image.open(poster).convert("RGB"))
        assert max(ImageStat.Stat(difference).mean) < 1


def test_words_lengths_and_sound_reach_the_shots(bring, issue):
    spoken = "ADA: Hello!\nBEN (V.O.): Привет!\nWho's there?"
    boards = [
        board("A", 10, action="Waving", dialogue=spoken, notes="Frantic.", duration="1300"),
        board("B", 20, duration="", audio={"filename": "B-audio.wav"}),
        board("C", action="Not drawn yet", duration=None, audio=None),
        board("D"),
    ]
    bring(scene("Hall", boards, defaultBoardTiming=500) | {"Hall/images/B-audio.wav": tone(1.5)})
    first, second, *_ = shots = shots_of(issue)

    assert (levels(issue), [shot.duration_frames for shot in shots]) == (
        [10, 20, None, 255],
        [31, 12, 12, 12],
    )
    assert (first.description, first.notes, first.characters) == ("Waving", "Frantic.", ["ADA"])
    assert [tuple(speech[key] for key in ("character", "manner", "line")) for speech in first.dialogue] == [
        ("ADA", "", "Hello!"),
        ("BEN", "V.O.", "Привет!"),
        ("", "", "Who's there?"),
    ]
    assert (second.speech.take.seconds, second.speech.chosen, first.timed_by) == (1.5, True, "person")


@pytest.mark.parametrize(
    ("layers", "level"),
    [
        ({"ink": {"url": "half.png"}, "fill": {"url": "200.png"}}, 100),
        ({"reference": {"url": "0.png"}}, 64),
        ({"reference": {"url": "0.png", "opacity": 0}}, 255),
        ({"shot-generator": {"url": "0.png", "opacity": 0.2}}, 204),
    ],
)
def test_layers_lie_in_storyboarders_order(bring, issue, layers, level):
    images = {"0.png": layer(0), "200.png": layer(200), "half.png": layer(0, 128)}
    bring(scene("Hall", [board("A", layers=layers)]) | {f"Hall/images/{n}": d for n, d in images.items()})
    assert levels(issue) == [level]


def test_an_old_scene_has_its_drawing_in_the_boards_own_file(bring, issue):
    boards = [board("A", layers={"reference": {"url": "under.png"}})]
    images = {"Old/images/board-A.png": layer(40), "Old/images/under.png": layer(0)}
    report = bring(scene("Old", boards, version="0.7.0") | images | scene("Old-backup", boards))
    assert (levels(issue), said(report)[0][:33]) == ([40], "folder Old-backup: It is a backup")


def test_a_missing_layer_is_named_and_the_flat_copy_used(bring, issue):
    boards = [board("A", layers={"ink": {"url": "lost.png"}})]
    report = bring(
        scene("Hall", boards) | {"Hall/images/board-A-posterframe.jpg": grey(50), "Hall/x.png": b""}
    )
    assert levels(issue) == [50]
    assert [each.place for each in report.warnings] == [
        "file images/lost.png",
        "file images/board-A-posterframe.jpg",
        "file x.png",
    ]


def test_a_project_without_its_pictures_blanks_no_shot(bring, issue):
    files = scene("Hall", [board("A", 10)])
    bring(files)
    assert "it is missing" in said(bring({"Hall/Hall.storyboarder": files["Hall/Hall.storyboarder"]}))[0]
    assert (levels(issue), bring(files).unchanged) == ([10], 1)


def test_the_script_gives_the_order_and_the_headings():
    drawings = read(project(YARD + "INT. CAVE - DAY #3-CCCC3#\n\nDark.\n"))
    assert [(each.slugline, each.number) for each in drawings.groups] == [
        ("EXT. YARD - NIGHT", None),
        ("INT HALL DAY", None),
    ]
    assert ["comes last" in said(drawings)[0], "no boards were left out: 1" in said(drawings)[1]] == [
        True
    ] * 2


def test_final_draft_scenes_go_by_their_place():
    headings = "".join(
        f'<Paragraph Type="Scene Heading" Number="{number}"><Text>{text}</Text></Paragraph>'
        for number, text in [("X7K2P", "INT. HALL - DAY"), ("12", "EXT. YARD - NIGHT")]
    )
    drawings = read(
        project(f"<FinalDraft><Content>{headings}</Content></FinalDraft>", "film.fdx", ("G1", "G2"))
    )
    assert [(each.number, len(each.sheets)) for each in drawings.groups] == [(None, 2), ("12", 1)]


def test_one_scenes_file_is_read_without_its_neighbours(tmp_path):
    written(tmp_path, scene("Hall", [board("A", 1)]) | {"Hall/other.storyboarder": b""})
    assert len(drawings_at(tmp_path / "Hall/Hall.storyboarder").groups) == 1
    with pytest.raises(Invalid, match="whole folder"):
        read(b"{}", "Hall.storyboarder")


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([board("A", layers={"ink": {"url": "../../secret.png"}})], "outside its images folder"),
        ([board("A", audio={"filename": "/tmp/secret.wav"})], "outside its images folder"),
        ([board("A", duration="long")], "length of board 1 is 'long'"),
        ([board("A", duration="nan")], "length of board 1"),
        ([board("A", action=5)], r"boards\[0\].action"),
        ([board("A", 1, audio={"filename": "board-A-pencil.png"})], "Hall, board 1: .* Nothing was imported"),
        ([], "no boards"),
    ],
)
def test_a_refusal_names_its_cause(bring, issue, boards, cause):
    with pytest.raises(Invalid, match=cause):
        bring(scene("Hall", boards))
    assert not issue.scenes.exists()


def test_an_edited_project_updates_the_same_shots(bring, issue):
    bring(scene("Hall", [board("A", 10, action="Rain."), board("B", 20), board("C", 30), board("D", 40)]))
    a, b, c, d = (shot.pk for shot in shots_of(issue))
    edited = [
        board("D", 40),
        board("A", 11, action="Snow.", duration=500, notes="Cold."),
        board("N", 50),
        board("C", 30),
    ]
    report = bring(scene("Renamed", edited))

    shots = shots_of(issue)
    assert (levels(issue), Take.objects.count()) == ([40, 11, 20, 50, 30], 6)
    assert [shot.pk for shot in shots] == [d, a, b, shots[3].pk, c]
    assert (shots[1].description, shots[1].duration_frames, shots[1].notes) == ("Snow.", 12, "Cold.")
    assert (shots[1].revision, shots[0].scene.slugline) == (2, "Renamed")
    assert vars(report.scenes.changed[0].shots) == {
        "added": 1,
        "changed": 1,
        "moved": 1,
        "omitted": 0,
        "restored": 0,
    }
    assert said(report) == ["Renamed: These shots have no board in the project any more, and stay: 1B."]
    assert bring(scene("Renamed", edited)).unchanged == 1


def test_a_colleagues_edit_is_kept(bring, issue):
    bring(scene("Hall", [board("A", 10, action="Rain."), board("B", 20, action="Wind.")]))
    for shot in shots_of(issue):
        services.edit(Shot, shot.pk, {"description": "Hail.", "duration_frames": 7})
    report = bring(
        scene("Hall", [board("A", 10, action="Snow.", duration=900), board("B", 20, action="Wind.")])
    )

    first, second = shots_of(issue)
    assert [(shot.description, shot.duration_frames) for shot in (first, second)] == [("Hail.", 7)] * 2
    assert (first.conflicts, second.conflicts, len(report.conflicts)) == ({"description": "Snow."}, {}, 1)
    assert said(report) == ["Hall, board 1: Shot 1A keeps its length, which someone has changed here too."]
    assert (
        services.resolve_conflict(Shot, first.pk, field="description", keep="script").description == "Snow."
    )


def test_a_split_and_a_merge_outlast_the_next_import(bring, issue):
    files = scene("Hall", [board("A", 10, action="Rain."), board("B", 20), board("C", 30)])
    bring(files)
    a, b, _ = shots_of(issue)
    services.split_shot(shot_id=a.pk, frame=10)
    services.merge_shot(shot_id=b.pk)
    before = [(shot.pk, shot.revision, shot.start_frame.take_id) for shot in shots_of(issue)]

    assert bring(files).unchanged == 1
    assert [(shot.pk, shot.revision, shot.start_frame.take_id) for shot in shots_of(issue)] == before


def test_scenes_follow_the_script_and_one_alone_changes_no_other(bring, issue):
    bring(project())
    alone = {name: data for name, data in project().items() if "Scene-2" in name}
    assert bring(alone).unchanged == 1
    assert len(bring(project(YARD + HALL)).scenes.moved) == 1
    assert levels(issue) == [30, 10, 20]
    assert (issue.scenes.first().slugline, issue.scenes.first().description) == ("EXT. YARD - NIGHT", "Snow.")


def test_boards_join_the_scenes_that_the_script_made(bring, issue):
    services.import_script(issue_id=issue.pk, screenplay=read_screenplay((HALL + YARD).encode()))
    assert bring(project()).changed == 2
    assert levels(issue) == [None, 10, 20, None, 30]


def test_a_new_series_takes_the_shape_and_rate_and_another_is_warned(bring, issue):
    files = scene("Hall", [board("A", 10)], aspectRatio=2.39, fps=29.97)
    new = services.import_drawings_as_new_series(drawings=read(files))
    assert (new.series.aspect_ratio, new.frame_rate, shots_of(new)[0].duration_frames) == (
        "2.39:1",
        "29.97",
        60,
    )
    assert "2.39:1, and the series' is 16:9" in said(bring(files))[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_board_follows_any_edits_of_the_project(bring, issue, seed):
    chance, boards, ids = random.Random(seed), [], {}
    for turn in range(4):
        boards += [board(f"U{turn}{n}", 0) for n in range(2)]
        chance.shuffle(boards)
        chance.choice(boards).update(
            level=chance.randrange(256), action=f"Turn {turn}", duration=250 * (turn + 1)
        )
        bring(scene("Hall", boards))

        shots = shots_of(issue)
        assert levels(issue) == [each["level"] for each in boards]
        for shot, each in zip(shots, boards, strict=True):
            assert ids.setdefault(each["uid"], shot.pk) == shot.pk
            assert (shot.description, shot.duration_frames) == (
                each.get("action", ""),
                each.get("duration", 2000) * 24 / 1000,
            )


@pytest.mark.parametrize("seed", range(5))
def test_any_value_in_a_project_is_read_or_refused(seed):
    chance, read_well = random.Random(seed), 0
    odd = [None, "", " ", -1, 1e400, True, [], {}, "\0", "\ud800", ".", "..", "A", 10**400, {"ink": None}]
    for _ in range(150):
        boards = [board("A", 1), board("B", 2)]
        described = {"boards": boards}
        described[chance.choice(["fps", "aspectRatio", "defaultBoardTiming", "x", "y"])] = chance.choice(odd)
        boards[1][chance.choice(["uid", "url", "layers", "duration", "dialogue", "audio"])] = chance.choice(
            odd
        )
        try:
            drawings = read(
                {"Hall/images/board-A-pencil.png": grey(1), "Hall/Hall.storyboarder": json.dumps(described)}
            )
        except Invalid:
            continue
        read_well += 1
        assert len({sheet.key for sheet in drawings.groups[0].sheets}) == 2
        assert all(sheet.shot.seconds > 0 for sheet in drawings.groups[0].sheets)
    assert read_well
