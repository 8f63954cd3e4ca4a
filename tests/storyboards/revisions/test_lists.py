"""A shot list that is imported again, after someone has changed it or the board."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from storyboards import limits
from storyboards.models import Scene, Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.revisions.scripts import import_script
from tests.storyboards.importers.lists.saving import read, warnings_of

HEADER = "Scene,Shot,Action,Size,Length\n"
WHEEL, FLOUR = "1,A,The wheel turns.,WS,2\n", "1,B,Flour falls.,CU,3\n"
CART, HORSE = "2,A,A cart waits.,WS,4\n", "2,B,The horse stamps.,CU,1\n"
LIST = HEADER + WHEEL + FLOUR + CART + HORSE


def bring(issue, text, name="list.csv", **options):
    return import_script(issue_id=issue.pk, screenplay=read(text, name), **options)


def shots(issue):
    return list(Shot.objects.live().filter(issue=issue).order_by("scene__position", "position"))


def board(issue):
    return [f"{shot.label} {shot.description}" for shot in shots(issue)]


@pytest.fixture
def listed(issue):
    bring(issue, LIST)
    return shots(issue)


def test_the_same_list_changes_nothing(issue, listed):
    report = bring(issue, LIST)
    assert (report.unchanged, report.warnings) == (2, ())
    assert [(shot.revision, shot.timed_by) for shot in shots(issue)] == [(1, "person")] * 4


def test_a_partial_list_omits_nothing_and_leaves_other_columns_alone(issue, listed):
    report = bring(issue, "Scene,Shot,Lens\n2,B,85")
    assert (report.changed, report.omitted, shots(issue)) == (1, 0, listed)
    horse = shots(issue)[3]
    assert (horse.lens, horse.size, horse.description) == ("85mm", "close", "The horse stamps.")
    assert "stay on the board: 1A, 1B, 2A." in warnings_of(report)


def test_an_artists_edit_stands_and_meets_the_lists_in_a_conflict(issue, listed, api):
    edit(Shot, listed[0].pk, {"description": "Mine.", "size": "pov"})
    changed = LIST.replace("turns.,WS,2", "turns.,MS,5")

    [clash] = bring(issue, changed).conflicts

    wheel = shots(issue)[0]
    assert (wheel.description, wheel.duration_frames) == ("Mine.", 120)
    assert (clash.field, clash.mine, clash.script) == ("size", "pov", "medium")
    assert (
        api.post(f"/api/v1/shots/{wheel.pk}/resolve/", {"field": "size", "keep": "mine"}).status_code == 200
    )
    assert bring(issue, changed).conflicts == ()


def test_a_cleared_cell_clears_its_field_but_not_a_length(issue, listed):
    bring(issue, LIST.replace("turns.,WS,2", "turns.,,"))
    assert (shots(issue)[0].size, shots(issue)[0].duration_frames) == ("", 48)


def test_renumbered_shots_keep_their_ids(issue, listed):
    bring(issue, HEADER + "1,A,Dawn.,WS,1\n1,B,The wheel turns.,WS,2\n1,C,Flour falls softly.,CU,3\n")
    assert board(issue)[:3] == ["1A Dawn.", "1B The wheel turns.", "1C Flour falls softly."]
    assert shots(issue)[1:] == listed


def test_renumbered_scenes_keep_their_ids(issue, listed):
    bring(issue, HEADER + WHEEL + FLOUR + "2,A,Night.,WS,1\n" + (CART + HORSE).replace("2,", "3,"))
    assert board(issue)[2:] == ["2A Night.", "3A A cart waits.", "3B The horse stamps."]
    assert shots(issue)[3:] == listed[2:]


def test_a_shot_that_recurs_under_a_new_label_is_a_new_shot(issue, listed):
    bring(issue, HEADER + "1,C,Flour falls.,CU,3\n")
    assert board(issue)[1:3] == ["1B Flour falls.", "1C Flour falls."]


def test_rows_with_no_labels_go_by_their_text_and_place(issue):
    bring(issue, "Action,Size\nThe wheel turns.,WS\nFlour falls.,CU\nA cart waits.,WS")
    before = shots(issue)
    bring(issue, "Action,Size\nThe wheel turns.,WS\nDust everywhere!,CU\nA cart waits.,WS", "list-v2.csv")
    assert (shots(issue), board(issue)[1]) == (before, "1B Dust everywhere!")
    bring(issue, "Action,Size\nNight comes.,WS")
    assert (shots(issue)[:3], len(shots(issue))) == (before, 4)


@pytest.mark.parametrize("numbered", [True, False])
def test_a_long_list_with_no_scenes_runs_on_and_keeps_its_shots(issue, monkeypatch, numbered):
    monkeypatch.setattr(limits, "SHOTS_PER_SCENE", 4)
    monkeypatch.setattr(limits, "SHOTS_PER_PART", 2)

    def bring_all(texts, **options):
        rows = (f"{at if numbered else ''},{text}.,2" for at, text in enumerate(texts.split(), 1))
        return bring(issue, "\n".join(["Shot,Action,Length", *rows]), **options)

    def scenes():
        rows = Scene.objects.order_by("position")
        return [" ".join(shot.description for shot in shots(issue) if shot.scene_id == s.pk) for s in rows]

    texts = "Wheel Flour Cart Horse Gate"
    report = bring_all(texts, preview=bring_all(texts, dry_run=True).preview)
    assert [change.shots.added for change in report.scenes.added] == [2, 2, 1]
    assert "it runs on in scenes of 2" in warnings_of(report)
    assert (bring_all(texts).unchanged, scenes()) == (1, ["Wheel. Flour.", "Cart. Horse.", "Gate."])
    before = {shot.description: shot.pk for shot in shots(issue)}

    bring_all("Wheel Stream Flour Cart Sack Horse Gate Lane Hill")

    assert scenes() == ["Wheel. Stream. Flour.", "Cart. Sack. Horse.", "Gate. Lane.", "Hill."]
    assert before.items() <= {shot.description: shot.pk for shot in shots(issue)}.items()


@pytest.mark.parametrize("gone", [0, 1, 2])
def test_a_long_list_adds_no_row_to_a_part_that_was_deleted(issue, monkeypatch, gone):
    monkeypatch.setattr(limits, "SHOTS_PER_SCENE", 4)
    monkeypatch.setattr(limits, "SHOTS_PER_PART", 2)
    rows = ["Shot,Action,Length", *(f"{at},Thing {at}.,2" for at in range(1, 8))]
    bring(issue, "\n".join(rows[:6]))
    delete(Scene, Scene.objects.order_by("position")[gone].pk)
    before = [shot.label for shot in shots(issue)]

    report = bring(issue, "\n".join(rows))

    assert [shot.label for shot in shots(issue)] == [*before, "6", "7"]
    assert sum(change.shots.added for change in report.scenes.added + report.scenes.changed) == 2


@pytest.mark.parametrize(("action", "count"), [("", 1), ("Flour falls.", 1), ("A cat yawns.", 2)])
def test_a_row_brings_back_no_shot_of_the_script(issue, action, count):
    bring(issue, "INT. MILL - DAY\n\nThe wheel turns.\n\nFlour falls.", "mill.fountain")
    delete(Shot, shots(issue)[1].pk)
    report = bring(issue, f"Shot,Action,Lens\n1A,The wheel turns.,50\n1B,{action},35")
    assert (len(shots(issue)), "1B is deleted or merged" in warnings_of(report)) == (count, count == 1)


def test_what_was_deleted_or_relabelled_on_the_board_stays_so(issue, listed):
    delete(Shot, listed[0].pk)
    edit(Shot, listed[1].pk, {"label": "1X"})
    delete(Scene, listed[2].scene_id)
    bring(issue, LIST)
    assert board(issue) == ["1X Flour falls."]


def test_frames_and_timecode_count_at_the_issues_rate(issue):
    edit(type(issue), issue.pk, {"frame_rate": "25"})
    bring(issue, "Shot,Action,Length\n1,a,37f\n2,b,00:00:02:24\n3,c,2")
    assert [shot.duration_frames for shot in shots(issue)] == [37, 74, 50]


def test_a_list_over_a_script_is_an_artists_work_to_the_next_draft(issue):
    script = "INT. MILL - DAY\n\nThe wheel turns.\n\nFlour falls.\n"
    bring(issue, script, "a.fountain")
    bring(issue, "Shot,Action,Notes\n1A,The wheel spins.,Crane")
    edit(Shot, shots(issue)[0].pk, {"notes": "Drone"})
    bring(issue, "Shot,Action,Notes\n1A,The wheel spins.,Jib")

    [clash] = bring(issue, script, "a.fountain").conflicts

    assert board(issue) == ["1A The wheel spins.", "1B Flour falls."]
    assert (clash.field, clash.mine, clash.script) == ("notes", "Drone", "Jib")


def test_a_script_replaces_what_the_reader_filled_in_and_nothing_else(issue):
    bring(issue, "Scene,Heading,Action\n1,INT. MILL - DAY,The wheel turns.\n2,EXT. YARD - DAY,A cart waits.")
    edit(Scene, Scene.objects.get(label="2").pk, {"description": "Mine."})
    script = "INT. MILL - DAY\n\nThe wheel turns.\n\nFlour falls.\n\nEXT. YARD - DAY\n\nA cart waits."

    [clash] = bring(issue, script, "mill.fountain").conflicts

    assert (clash.label, clash.mine) == ("2", "Mine.")
    assert Scene.objects.get(label="1").description == "The wheel turns.\n\nFlour falls."


def test_a_lists_location_leaves_the_scripts_heading(issue):
    bring(issue, "INT. MILL - DAY\n\nThe wheel turns.\n", "a.fountain")
    assert bring(issue, "Scene,Location,Shot,Lens\n1,Mill,A,35").conflicts == ()
    assert (shots(issue)[0].scene.slugline, shots(issue)[0].lens) == ("INT. MILL - DAY", "35mm")


UNKNOWN = b"Ref,Stuff\n7,The wheel turns."


def test_the_api_offers_the_columns_and_holds_to_the_preview(issue, api):
    def send(**fields):
        return api.post(
            f"/api/v1/issues/{issue.pk}/script/",
            {"file": SimpleUploadedFile("a.csv", UNKNOWN), **fields},
            "multipart",
        )

    assert send().json()["context"]["columns"][1]["samples"] == ["The wheel turns."]
    assert send(columns='{"A": ["shot"]}').status_code == 400
    columns = '{"Ref": "shot", "B": "description"}'
    report = send(columns=columns, dry_run=True, header="", sheet="").json()
    assert [column["field"] for column in report["columns"]] == ["shot", "description"]
    assert send(columns='{"B": "description"}', preview=report["preview"]).status_code == 409
    assert send(columns=columns, preview=report["preview"]).status_code == 200
    assert board(issue) == ["7 The wheel turns."]


def test_the_commands_take_corrections(issue, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(UNKNOWN)
    options = ("--column", "Ref=none", "--column", "B=description")
    for command in (("parse", path), ("board", path, "--issue", issue.pk, "--out", tmp_path, "--dry-run")):
        call_command(*command, *options, stdout=(out := io.StringIO()), stderr=io.StringIO())
        assert "Column A Ref: not read\nColumn B Stuff: description" in out.getvalue()
    call_command("import_script", issue.pk, path, *options, stdout=io.StringIO(), stderr=io.StringIO())
    assert board(issue) == ["1A The wheel turns."]


def test_admin_previews_and_applies(issue, admin_client):
    def send(**fields):
        chosen = {
            "action": "import_file",
            "_selected_action": issue.pk,
            "file": SimpleUploadedFile("a.csv", UNKNOWN),
        }
        return admin_client.post("/admin/storyboards/issue/", chosen | fields)

    assert "No header was found" in send(step="preview").text
    page = send(step="preview", columns="Ref=shot\nStuff=description")
    assert ("Scenes added: 1" in page.text, board(issue)) == (True, [])
    send(step="apply", columns="Ref=shot\nStuff=description", preview=page.context["preview"])
    assert board(issue) == ["7 The wheel turns."]
