"""Plain pictures on a board."""

import random
from pathlib import Path

import pytest
from django.db import connection

from media_jobs.common.errors import Invalid
from media_jobs.models import Event, Job, LooseFile, Take
from storyboards import limits, services
from storyboards.drawings.files import Stage
from storyboards.importers import read_screenplay
from storyboards.importers.drawings import sheets
from storyboards.models import Scene, Shot
from storyboards.prompts.bible import Bible
from storyboards.rendering.batches import Only
from storyboards.rendering.reading import stale_slots
from storyboards.revisions.previews import PreviewOutdated
from tests.pictures import FOREIGN
from tests.storyboards.drawings.sets import grey, levels, on_board, said, shots_of

THREE = {"10.png": grey(30), "2 a door.png": grey(20), "1.png": grey(10)}


def outcomes(report):
    return [(each.name, each.outcome, each.label) for each in report.drawings]


def stored(settings):
    return [path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()]


@pytest.mark.django_db(transaction=True)
def test_they_become_shots_with_chosen_takes(bring, issue, scripted):
    report = bring(THREE)

    assert (report.added, report.scenes.added[0].shots.added) == (1, 3)
    assert on_board(issue) == {"1A": 10, "1B": 20, "1C": 30}
    shots = shots_of(issue)
    assert [shot.description for shot in shots] == ["", "a door", ""]
    assert all(shot.start_frame.chosen and not shot.start_frame.take.job for shot in shots)
    assert not stale_slots(shots, Bible(issue.series))
    services.edit(Shot, shots[1].pk, {"description": "A gate."})
    services.render_batch(issue_id=issue.pk, only=Only.NEEDED)
    assert not Job.objects.exists()
    assert Event.objects.get(action="issue.imported").after == {"source": "drawings"}


def test_every_format_is_taken(bring, issue):
    bring({"1.heic": FOREIGN["HEIC on its side"], "2.tif": FOREIGN["CMYK TIFF"], "3.psd": FOREIGN["PSD"]})
    assert levels(issue) == pytest.approx([90] * 3, abs=3)


def test_the_same_set_again_adds_nothing_under_any_name(bring, issue, settings):
    files = THREE | {"11.png": grey(30)}
    bring(files)
    events = Event.objects.count()

    for report in bring(files), bring({f"Final/{name}": data for name, data in files.items()}, "v2.zip"):
        assert (report.added, report.changed, report.unchanged) == (0, 0, 1)
    assert (levels(issue), len(stored(settings)), Event.objects.count()) == ([10, 20, 30, 30], 4, events)


def test_a_later_set_redraws_inserts_and_omits_nothing(bring, issue):
    bring(THREE)
    report = bring({"1.png": grey(11), "3.png": grey(25)})

    assert outcomes(report) == [("1.png", "redrawn", "1A"), ("3.png", "added", "1D")]
    assert list(on_board(issue).items()) == [("1A", 11), ("1B", 20), ("1D", 25), ("1C", 30)]
    assert shots_of(issue)[0].start_frame.takes.count() == 2


def test_renumbered_pictures_keep_their_shots(bring, issue):
    bring({"1.png": grey(10), "2.png": grey(20), "3.png": grey(30)})
    bring({"1.png": grey(10), "2.png": grey(15), "3.png": grey(20), "4.png": grey(30)})
    assert list(on_board(issue).items()) == [("1A", 10), ("1D", 15), ("1B", 20), ("1C", 30)]
    assert Take.objects.count() == 4


def test_another_folder_with_the_same_names_is_another_scene(bring, issue):
    bring({"Hall/1.png": grey(10), "Hall/2.png": grey(0)})
    bring({"Yard/1.png": grey(20), "Yard/2.png": grey(0)})
    assert on_board(issue) == {"1A": 10, "1B": 0, "2A": 20, "2B": 0}


def test_labels_in_names_choose_the_shots(bring, issue, close):
    files = {"ferry_1b_v2.png": grey(22), "ferry_1b_v1.png": grey(21), "extra.png": grey(5)}
    report = bring(files)

    assert on_board(issue) == {"1A": None, "1B": 22, "2A": 5}
    assert (report.added, report.changed, close.start_frame.takes.count()) == (1, 1, 2)
    assert [text.split(": ")[0] for text in said(report)] == ["file extra.png", "file ferry_1b_v2.png"]
    assert shots_of(issue)[1].description == close.description
    services.edit(Shot, close.pk, {"label": "1Z"})
    assert {each.outcome for each in bring(files).drawings} == {"unchanged"}


def test_slates_make_the_shots_and_scenes_that_are_missing(bring, issue, close):
    services.edit(Shot, close.pk, {"label": "1C"})
    bring({"1A.png": grey(1), "1B.png": grey(2), "12B.png": grey(4), "12A.png": grey(3)})
    assert list(on_board(issue).items()) == [("1A", 1), ("1B", 2), ("1C", None), ("12A", 3), ("12B", 4)]


def test_an_insert_is_not_taken_for_the_label_that_another_shot_got(bring, issue):
    bring({"1.png": grey(1), "1a.png": grey(2), "2.png": grey(3)})
    bring({"1.png": grey(1), "1a.png": grey(9), "2.png": grey(3)})
    assert levels(issue) == [1, 9, 3]


def test_a_label_that_two_shots_have_chooses_neither(bring, issue, close):
    services.edit(Shot, close.pk, {"label": "1A"})
    assert "Several shots are labelled 1A" in said(bring({"x 1A.png": grey(1)}))[0]
    assert levels(issue) == [None, None, 1]


def test_matches_choose_the_scene_and_overrule_labels(bring, issue, wide, rooftop):
    bring({"1A.png": grey(1)}, matches={0: rooftop.pk})
    bring({"1A.png": grey(2)}, matches={0: None})
    assert on_board(issue) == {"1A": None, "2A": 1, "3A": 2}


def test_what_people_did_since_stands(bring, issue):
    bring(THREE)
    first, second, third = shots_of(issue)
    services.delete(Shot, second.pk)
    services.move(Shot, third.pk, after=None)
    services.upload_take(slot_id=first.start_frame_id, data=grey(99))
    report = bring(THREE | {"2 a door.png": grey(21)})

    assert (levels(issue), report.drawings[1].outcome) == ([30, 99], "deleted")
    services.restore(Shot, second.pk)
    bring(THREE | {"2 a door.png": grey(21)})
    assert sorted(levels(issue)) == [21, 30, 99]


@pytest.mark.parametrize("how", ["deleted", "merged", "with its scene"])
def test_a_label_brings_no_shot_back(bring, issue, wide, close, how):
    if how == "merged":
        services.merge_shot(shot_id=wide.pk)
    else:
        services.delete(*((Shot, close.pk) if how == "deleted" else (Scene, close.scene_id)))
    before = on_board(issue)

    report = bring({"1B.png": grey(2)})

    assert (on_board(issue), report.added, report.drawings[0].outcome) == (before, 0, "deleted")
    assert said(report) == ["file 1B.png: Its shot or scene is deleted or merged here, so it was left out."]


def test_a_set_that_was_deleted_can_be_drawn_anew(bring, issue):
    services.delete(Scene, bring({"1A.png": grey(1)}).scenes.added[0].id)
    bring({"1A.png": grey(2)})
    assert levels(issue) == [2]


def test_a_deleted_scene_stays_so_and_takes_no_other_set(bring, issue):
    services.delete(Scene, bring(THREE).scenes.added[0].id)
    report = bring(THREE)
    assert (levels(issue), len(report.scenes.deleted), len(report.warnings)) == ([], 1, 1)
    bring({"1.png": grey(77)})
    assert levels(issue) == [77]


def test_a_script_omits_none_of_them(bring, issue):
    bring(THREE)
    for text in (b"INT. HALL - DAY\n\nRain.\n", b"EXT. YARD - NIGHT\n\nSnow falls on a cart.\n"):
        services.import_script(issue_id=issue.pk, screenplay=read_screenplay(text))
    assert [level for level in levels(issue) if level] == [10, 20, 30]


def test_a_folder_too_long_for_a_scene_runs_on(bring, issue, monkeypatch):
    monkeypatch.setattr(limits, "SHOTS_PER_SCENE", 4)
    monkeypatch.setattr(sheets, "_PART", 2)
    files = {f"{level}.png": grey(level) for level in range(10, 60, 10)}
    assert bring(files).added == 3
    bring(files | {"35.png": grey(35)})
    assert levels(issue) == [10, 20, 30, 35, 40, 50]
    assert [shot.scene.label for shot in shots_of(issue)] == list("112223")


def test_a_preview_stores_nothing_and_holds_the_import_to_it(bring, issue, wide, settings):
    files = {"1A.png": grey(1), "new.png": grey(2)}
    seen = bring(files, dry_run=True, thumbnails=True)

    assert [(each.shot, bool(each.thumbnail)) for each in seen.drawings] == [(wide.pk, True), (None, True)]
    assert (levels(issue), stored(settings)) == ([None], [])
    with pytest.raises(PreviewOutdated):
        bring(files | {"new.png": grey(3)}, preview=seen.preview)
    assert outcomes(bring(files, preview=seen.preview)) == outcomes(seen)


def test_replacing_an_approved_frame_is_said(bring, issue):
    bring(THREE)
    services.approve(take_id=shots_of(issue)[0].start_frame.take_id)
    assert said(bring({"1.png": grey(11)}, dry_run=True))[0].endswith("outdated: 1A.")


@pytest.mark.parametrize("dry_run", [False, True])
def test_one_damaged_picture_refuses_them_all(bring, issue, settings, dry_run):
    with pytest.raises(Invalid, match=r"11\.png: The file is not a whole"):
        bring(THREE | {"11.png": grey(5)[:45]}, dry_run=dry_run)
    assert (issue.scenes.count(), stored(settings), LooseFile.objects.count()) == (0, [], 0)


def test_a_failure_after_some_takes_leaves_no_file(bring, issue, settings, monkeypatch):
    land = Stage.land

    def land_and_fail(*arguments):
        land(*arguments)
        raise OSError

    monkeypatch.setattr(Stage, "land", land_and_fail)
    with pytest.raises(OSError):  # noqa: PT011
        bring(THREE)
    assert (issue.scenes.count(), stored(settings), LooseFile.objects.count()) == (0, [], 0)


@pytest.mark.django_db(transaction=True)
def test_what_happens_while_the_files_are_stored_is_seen(bring, issue, close, settings, monkeypatch):
    store = Stage.store

    def store_while_a_colleague_works(*arguments):
        monkeypatch.setattr(Stage, "store", store)
        store(*arguments)
        assert LooseFile.objects.count() == 4
        assert not connection.in_atomic_block
        bring(THREE)
        services.edit(Shot, close.pk, {"description": "Meanwhile."})

    monkeypatch.setattr(Stage, "store", store_while_a_colleague_works)
    bring(THREE | {"1B.png": grey(5)})

    assert (levels(issue), shots_of(issue)[1].description) == ([None, 5, 10, 20, 30], "Meanwhile.")
    assert (len(stored(settings)), LooseFile.objects.count()) == (4, 0)


@pytest.mark.parametrize("seed", range(3))
def test_parts_of_a_set_in_any_order_make_the_whole(bring, issue, seed):
    chance, expected = random.Random(seed), {}
    fresh = iter(range(256))
    for _ in range(4):
        part = {
            n: expected[n] if n in expected and chance.random() < 0.5 else next(fresh)
            for n in chance.sample(range(12), 4)
        }
        bring({f"{n}.png": grey(level) for n, level in part.items()})
        expected |= part
        assert levels(issue) == [expected[n] for n in sorted(expected)]
