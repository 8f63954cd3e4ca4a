"""Comments as a CSV file, and as markers on a timeline."""

import io
from xml.etree import ElementTree

import opentimelineio as otio
import pytest
from django.core.management import call_command

from media_jobs.models import Job
from storyboards.conforming.timelines import import_timeline
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue, Panel, Scene, Shot
from storyboards.records.creation import create_page, create_panel
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.review.comments import add_comment, resolve_comment
from storyboards.review.comments_authors import Guest
from storyboards.review.versions import create_version
from tests.jobs import fresh, run
from tests.storyboards.exporters.boards import export, fill, give_picture, rows_of, timeline_of

SAM = Guest("=Sam")
AWKWARD = '=1+1, "<b>" & 灯\n002  AX \x1b\uffff'


@pytest.fixture
def shots(issue, owner):
    """They start at frames 0, 30 and 50."""
    shots = fill(issue, [30, 20], [1])
    first = add_comment(Shot, shots[1].pk, by=SAM, text="Too dark", marks=[{"type": "pin", "x": 0, "y": 0}])
    add_comment(Shot, shots[1].pk, by=owner, text="Secret", parent_id=first.pk)
    add_comment(Shot, shots[1].pk, by=owner, text="Agreed", parent_id=first.pk, internal=False)
    add_comment(Shot, shots[1].pk, by=SAM, text=f"Like {shots[0].pk} {'again ' * 50}")
    resolve_comment(add_comment(Shot, shots[0].pk, by=SAM, text="Settled").pk, actor=owner)
    add_comment(Scene, shots[2].scene_id, by=SAM, text="Too slow")
    add_comment(Shot, shots[2].pk, by=SAM, text=AWKWARD)
    return shots


def markers_in(path):
    """Each as its frame in the timeline, and its name. An EDL's are given in those frames already."""
    timeline, found = timeline_of(path), []
    for clip in timeline.find_clips():
        start = 0 if path.suffix == ".edl" else clip.range_in_parent().start_time.value
        found += [(start + marker.marked_range.start_time.value, marker.name) for marker in clip.markers]
    return found


def test_the_list_is_in_board_order_and_its_text_stays_text(issue, shots, tmp_path):
    give_picture(shots[1].start_frame_id, 9)
    warnings = export(issue, path := tmp_path / "notes.csv", "comments-csv")
    assert warnings == ["Internal comments are left out: 1."]
    rows = rows_of(path)
    assert [
        (row["On"], row["In"], row["Comment"][:8], row["Status"], row["Current take"]) for row in rows
    ] == [
        ("Shot 1A", "00:00:00:00", "Settled", "Resolved", "Yes"),
        ("Shot 1B", "00:00:01:06", "Too dark", "Open", "No"),
        ("Shot 1B", "00:00:01:06", "Agreed", "Open", "No"),
        ("Shot 1B", "00:00:01:06", f"Like {shots[0].pk}"[:8], "Open", "No"),
        ("Scene 2", "00:00:02:02", "Too slow", "Open", ""),
        ("Shot 2A", "00:00:02:02", "'=1+1, \"", "Open", "Yes"),
    ]
    assert (rows[1]["Author"], rows[1]["Marks"], rows[5]["Comment"]) == (
        "'=Sam (guest)",
        "1 pin",
        f"'{AWKWARD}",
    )
    assert rows[2]["Reply to"] == rows[1]["Comment ID"]


def test_the_command_takes_internal_comments_and_chosen_scenes(issue, shots, tmp_path):
    flags = ("--format", "comments-csv", "--internal", "--scenes", "1", "--out", str(tmp_path))
    call_command("export", str(issue.pk), *flags, stdout=io.StringIO(), verbosity=0)
    rows = rows_of(tmp_path / "The Crossing comments (scene 1, with internal comments).csv")
    assert [(row["Comment"], row["Internal"]) for row in rows[2:4]] == [("Secret", "Yes"), ("Agreed", "No")]
    assert len(rows) == 5


def test_a_viewer_exports_the_comments_of_a_comic(api_as, issue):
    panel = create_panel(page_id=create_page(issue_id=issue.pk).pk)
    add_comment(Panel, panel.pk, by=SAM, text="Bigger")
    answer = api_as("viewer").post(f"/api/v1/issues/{issue.pk}/exports/", {"format": "comments-csv"}).json()
    with run(Job.objects.get(pk=answer["id"])).take.file.open("rb") as file:
        assert b'"Page 1, panel 1",,,\'=Sam (guest),Bigger,' in file.read()


@pytest.mark.parametrize("extension", ["otio", "xml", "edl"])
def test_open_threads_are_markers_on_their_shots_and_the_cut_still_imports(issue, shots, tmp_path, extension):
    export(issue, path := tmp_path / f"cut.{extension}")
    assert markers_in(path) == []
    warnings = export(issue, path, markers=True)
    frames, names = zip(*markers_in(path), strict=True)
    assert frames == (30, 31, 50, 50)
    assert names[0].startswith("=Sam (guest): Too dark [1 pin]")
    assert names[3] == "Scene 2, =Sam (guest): Too slow"
    text = path.read_text()
    assert ("owner: Agreed" in text, "Secret" in text, text.count("again") >= 50) == (True, False, True)
    assert any("comments on these shots are simplified: 2A" in each for each in warnings) == (
        extension == "edl"
    )

    export(issue, path, markers=True, internal=True)
    assert "owner: Secret" in path.read_text()
    move(Shot, shots[1].pk, after=None)
    cut = otio.adapters.write_to_string(timeline_of(path)).encode()
    import_timeline(issue_id=issue.pk, timeline=read_timeline(cut))
    assert [(fresh(shot).position, fresh(shot).duration_frames) for shot in shots] == [
        (0, 30),
        (1, 20),
        (0, 1),
    ]


def test_each_format_holds_a_thread_where_an_editor_looks_for_it(issue, shots, tmp_path):
    edit(Issue, issue.pk, {"frame_rate": "29.97"})
    edit(Shot, shots[0].pk, {"duration_frames": 1800})
    for extension in ("xml", "edl"):
        export(issue, tmp_path / f"cut.{extension}", markers=True)
    marker = ElementTree.parse(tmp_path / "cut.xml").find(".//clipitem/marker")
    assert marker.findtext("comment") == "=Sam (guest): Too dark [1 pin]\nowner: Agreed"
    edl = (tmp_path / "cut.edl").read_text()
    assert "* LOC: 00:01:00;02 YELLOW  =Sam (guest): Too dark [1 pin] / owner: Agreed\n" in edl
    assert len(timeline_of(tmp_path / "cut.edl", 30000 / 1001).find_clips()) == 3


@pytest.mark.django_db(transaction=True)
def test_a_version_has_the_comments_of_its_own_shots_at_its_own_frames(issue, shots, tmp_path):
    version = create_version(issue_id=issue.pk, name="Round 1")
    delete(Shot, shots[1].pk)
    for chosen, frames in ((None, [30, 30]), (version.pk, [30, 31, 50, 50])):
        export(issue, path := tmp_path / "cut.otio", markers=True, version=chosen)
        assert [frame for frame, _ in markers_in(path)] == frames
        export(issue, path := tmp_path / "notes.csv", "comments-csv", version=chosen)
        assert ("Shot 1B" in {row["On"] for row in rows_of(path)}) == bool(chosen)
