"""The exported shot list, edited in a spreadsheet and imported again."""

import random

import pytest

from media_jobs.common.errors import Invalid
from storyboards import services
from storyboards.models import Angle, Movement, Scene, Shot, ShotSize, Transition
from storyboards.records.creation import create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import current_values, edit
from storyboards.revisions.previews import PreviewOutdated
from tests.storyboards.exporters.boards import export, rows_of
from tests.storyboards.importers.lists.saving import SAVERS, as_csv, read, warnings_of


@pytest.fixture
def exported(issue, close, tmp_path):
    def rows(**options):
        export(issue, tmp_path / "shots.csv", **options)
        return rows_of(tmp_path / "shots.csv")

    return rows


@pytest.fixture
def bring(issue):
    def report(rows, name="plain.csv", save=None, **options):
        data = (save or SAVERS[name])(
            [list(rows[0]), *([row.get(key, "") for key in rows[0]] for row in rows)]
        )
        return services.import_script(issue_id=issue.pk, screenplay=read(data, name), **options)

    return report


def state():
    records = (*Scene.objects.order_by("position"), *Shot.objects.order_by("scene__position", "position"))
    return {record.pk: current_values(record) | {"conflicts": record.conflicts} for record in records}


def now(record):
    return type(record).objects.get(pk=record.pk)


TEXTS = [
    *("", "Plain.", "=1+1", "-- and then", "'=quoted", "\t@tab", " padded \n\n lines ", 'a "b", c; d', "N/A"),
    *("007", "1.10", "1-2", "10:30", "Total", "灯台\u200b\xa0🌾", "#N/A", "e\u0301"),
]


@pytest.mark.parametrize("name", SAVERS)
def test_only_the_edited_cell_changes_however_the_list_is_saved(name, exported, bring, chase, rooftop, wide):
    chance = random.Random(name)
    for text in TEXTS:
        speeches = [{"line": chance.choice(TEXTS), "character": chance.choice(["", "Dr: No", "ADA"])}] * 2
        shot = create_shot(scene_id=chase.pk, description=text, dialogue=speeches[: chance.randint(0, 2)])
        kinds = {"size": ShotSize, "angle": Angle, "movement": Movement, "transition": Transition}
        values = {field: chance.choice(["", *kind.values]) for field, kind in kinds.items()}
        values |= {field: chance.choice(TEXTS) for field in ("lens", "sound", "notes")}
        values |= {"label": text.strip() or "9", "duration_frames": chance.randint(1, 99)}
        edit(Shot, shot.pk, values | {"fade_in_frames": chance.choice([None, 12])})
    rows, expected = exported(), state()
    rows[0]["Action"] = expected[wide.pk]["description"] = "Three figures run."

    report = bring(rows, name)

    assert state() == expected
    assert (report.changed, report.unchanged, report.added) == (1, 1, 0)


def test_every_cell_that_can_be_edited(exported, bring, wide, chase):
    rows = exported()
    rows[1]["Heading"] = "EXT. DOCK - NIGHT"
    rows[0] |= {"Shot": "1X", "Size": "ECU", "Direction": "left", "Characters": "Ada, Ben", "Seconds": "2,5"}
    rows[0] |= {"Action": "'-- and stop", "Dialogue": "Ada (softly): Go.\nNow.", "Lens": "35", "Angle": "Low"}
    rows[0] |= {
        "Movement": "Push in",
        "Transition": "Fade in · Dissolve (6 f)",
        "Sound": "Gulls",
        "Notes": "-",
    }

    assert bring(rows).warnings == ()

    assert now(chase).slugline == "EXT. DOCK - NIGHT"
    assert current_values(now(wide)) == current_values(wide) | {
        "label": "1X",
        "size": "extreme-close",
        "direction": "left",
        "characters": ["Ada", "Ben"],
        "description": "-- and stop",
        "lens": "35",
        "angle": "low",
        "movement": "push-in",
        "sound": "Gulls",
        "duration_frames": 60,
        "fade_in_frames": 24,
        "transition": "dissolve",
        "transition_frames": 6,
        "dialogue": [{"character": "Ada", "line": "Go.\nNow.", "manner": "softly"}],
        "notes": "-",
    }
    assert now(wide).revision == wide.revision + 1


def test_a_colleagues_later_edit_gives_a_conflict_only_in_the_same_cell(exported, bring, wide, api):
    rows = exported()
    edit(Shot, wide.pk, {"duration_frames": 10, "description": "Theirs."})
    rows[0] |= {"Frames": "50", "Notes": "Mine."}

    [clash] = bring(rows).conflicts

    assert (clash.field, clash.mine, clash.script) == ("duration_frames", 10, 50)
    assert (now(wide).description, now(wide).notes) == ("Theirs.", "Mine.")
    api.post(f"/api/v1/shots/{wide.pk}/resolve/", {"field": "duration_frames", "keep": "script"})
    assert now(wide).duration_frames == 50


def test_the_same_file_twice_does_not_undo_what_was_done_between(exported, bring, wide):
    rows = exported()
    rows[0]["Size"] = ""
    bring(rows)
    assert now(wide).size == ""
    edit(Shot, wide.pk, {"size": "wide"})
    assert (bring(rows).changed, now(wide).size) == (0, "wide")


def test_a_second_edit_of_a_cell_replaces_only_ones_own(exported, bring, wide):
    rows = exported()

    def with_lens(lens, actor):
        return bring([rows[0] | {"Lens": lens}], actor=actor)

    with_lens("35mm", "mara")
    assert "It replaces the lens from your last import" in warnings_of(with_lens("50mm", "mara"))
    assert (now(wide).lens, now(wide).conflicts) == ("50mm", {})
    with_lens("85mm", "theo")
    assert (now(wide).lens, now(wide).conflicts) == ("50mm", {"lens": "85mm"})
    edit(Shot, wide.pk, {"lens": "18mm"})
    with_lens("24mm", "mara")
    assert (now(wide).lens, now(wide).conflicts) == ("18mm", {"lens": "24mm"})


def test_an_edit_after_the_preview_outdates_it(exported, bring, wide):
    rows = exported()
    rows[0]["Notes"] = "Mine."
    preview = bring(rows, dry_run=True).preview
    edit(Shot, wide.pk, {"notes": "Theirs."})
    with pytest.raises(PreviewOutdated):
        bring(rows, preview=preview)


def test_sorted_rows_and_missing_rows_and_columns_change_nothing(exported, bring, rooftop):
    rows, before = exported(), state()
    assert "not in the board's order" in warnings_of(bring(rows[::-1]))
    assert bring([{name: rows[1][name] for name in ("Notes", "Shot ID", "Revision")}]).omitted == 0
    assert state() == before


def test_without_scene_ids_a_colleagues_heading_and_number_still_stand(exported, bring, chase):
    rows = [{name: cell for name, cell in row.items() if name != "Scene ID"} for row in exported()]
    edit(Scene, chase.pk, {"slugline": "EXT. DOCK - DAY", "label": "7"})
    before = state()
    bring(rows)
    assert state() == before


def test_a_typed_row_and_a_copied_row_are_new_shots_once(exported, bring, chase):
    first, second = exported()
    rows = [first | {"Action": "A copy."}, first, {"Action": "Typed in.", "Seconds": "1"}, second]
    for _ in range(2):
        bring(rows)
        shots = [(shot.label, shot.description) for shot in chase.shots.order_by("position")]
        assert shots == [
            ("1C", "A copy."),
            ("1A", "Two figures run."),
            ("1D", "Typed in."),
            ("1B", "A hand grabs a rope."),
        ]


def test_a_deleted_shot_stays_deleted(exported, bring, wide):
    rows = exported()
    delete(Shot, wide.pk)
    rows[0]["Notes"] = "Mine."
    assert "row 2: Shot 1A is deleted" in warnings_of(bring(rows))
    assert now(wide).deleted_at


def test_a_scene_with_no_shots_and_a_borrowed_description(exported, bring, rooftop, wide):
    edit(Shot, wide.pk, {"description": ""})
    rows = exported()
    rows[0]["Action"], rows[2]["Action"] = "Its own.", "No gulls."
    assert bring(rows).conflicts == ()
    assert (now(wide).description, now(rooftop).description, rooftop.shots.count()) == (
        "Its own.",
        "No gulls.",
        0,
    )


def test_letters_that_a_code_page_lacks_are_not_lost(exported, bring, wide, close):
    for shot in (wide, close):
        edit(Shot, shot.pk, {"description": "The 灯台 at dusk."})
    rows = exported()
    rows[1]["Action"] += " Rain."

    report = bring(rows, save=lambda rows: as_csv(rows, encoding="cp1252"))

    assert "row 2: Letters were lost" in warnings_of(report)
    assert [now(shot).description for shot in (wide, close)] == ["The 灯台 at dusk."] * 2
    assert [clash.id for clash in report.conflicts] == [close.pk]


def test_a_text_that_goes_on_in_another_column_is_whole_again(exported, bring, wide):
    edit(Shot, wide.pk, {"description": "a " * 16_000 + "=b", "notes": "n" * 64_001})
    rows = exported()
    rows[0]["Continued 1"] += "c"
    bring(rows)
    assert (now(wide).description, now(wide).notes) == ("a " * 16_000 + "=bc", "n" * 64_001)


def test_a_list_with_no_revisions_never_writes_over_an_artist(exported, bring, wide):
    rows = [{name: cell for name, cell in row.items() if name != "Revision"} for row in exported()]
    edit(Shot, wide.pk, {"description": "Theirs."})
    rows[0]["Notes"] = "Mine."
    report = bring(rows)
    assert "It has no Revision" in warnings_of(report)
    assert (now(wide).description, now(wide).notes, len(report.conflicts)) == ("Theirs.", "Mine.", 1)


def test_a_versions_list_comes_back_too(exported, bring, issue, wide):
    version = services.create_version(issue_id=issue.pk, name="First")
    edit(Shot, wide.pk, {"description": "Later."})
    rows = exported(version=version.pk)
    rows[0]["Lens"] = "50mm"
    assert bring(rows).conflicts == ()
    assert (now(wide).description, now(wide).lens) == ("Later.", "50mm")


def test_an_export_makes_a_new_board_with_ids_of_its_own(exported, tmp_path, chase):
    exported()
    copy = services.import_as_new_series(screenplay=read((tmp_path / "shots.csv").read_bytes()), title="Copy")
    shots = [[current_values(shot) for shot in each.shots.order_by("position")] for each in (copy, chase)]
    assert shots[0] == shots[1]


def test_rows_that_a_spreadsheet_left_in_one_cell_are_refused(exported, tmp_path):
    exported()
    header, row, _ = (tmp_path / "shots.csv").read_text("utf-8-sig").splitlines()
    with pytest.raises(Invalid, match="the whole row is in one cell"):
        read(f'{header}\n"{row}"')
