"""The `export` command, and how its files come to be on disk."""

import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Invalid, NotFound
from storyboards.exporters.contact_sheet import check_folder
from storyboards.exporters.exports import export_to_path
from storyboards.exporters.monitor import Unwatched
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Issue
from storyboards.records.editing import edit
from tests.storyboards.exporters.boards import export, fill, give_picture, rows_of


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class Impatient(Unwatched):
    def progress(self, fraction):
        if fraction:
            raise KeyboardInterrupt


@pytest.mark.parametrize("format", [Format.PDF, Format.MP4, Format.OTIO, Format.CSV])
def test_an_interrupted_export_leaves_the_earlier_file_and_nothing_else(issue, tmp_path, format):
    fill(issue, [1], [1])
    (out := tmp_path / f"cut.{format}").write_bytes(b"earlier")
    with pytest.raises(KeyboardInterrupt):
        export_to_path(Issue, issue.pk, ExportOptions(format, grid="1x1"), out, Impatient())
    assert contents(tmp_path) == {out: b"earlier"}


def test_media_is_taken_back_if_the_timeline_cannot_follow_it(issue, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    fill(issue, [1])
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(Invalid, match="No space left"):
        export(issue, tmp_path / "cut.otio")
    assert contents(tmp_path) == {}


def test_a_second_export_only_adds_to_the_media_folder(issue, tmp_path):
    shots = fill(issue, [1, 1])
    export(issue, tmp_path / "cut.otio")
    (tmp_path / "cut-media" / "music.wav").write_bytes(b"la")
    before = contents(tmp_path / "cut-media")
    give_picture(shots[0].start_frame_id, 9)
    export(issue, tmp_path / "cut.otio")
    after = contents(tmp_path / "cut-media")
    assert before.items() < after.items()
    assert len(after) == len(before) + 1


@pytest.mark.parametrize(
    ("existing", "out"), [("draft.fountain", "draft.fountain"), ("cut-media", "cut.otio")]
)
def test_an_unrelated_file_is_never_replaced(issue, wide, tmp_path, existing, out):
    (tmp_path / existing).write_bytes(b"mine")
    with pytest.raises(Invalid):
        export(issue, tmp_path / out, "otio")
    assert contents(tmp_path) == {tmp_path / existing: b"mine"}


def test_board_will_not_replace_someone_elses_pdf(tmp_path):
    (tmp_path / "board.pdf").write_bytes(b"minutes")
    with pytest.raises(Invalid, match="not part of a Shotlock board"):
        check_folder(tmp_path)


def test_the_command_names_the_file_in_a_folder_and_takes_labels_and_ranges(issue, tmp_path):
    edit(Issue, issue.pk, {"title": "../Маяк: 1"})
    fill(issue, *[[1]] * 5)
    stdout = io.StringIO()
    call_command(
        "export", issue.pk, "--format=csv", f"--out={tmp_path}", "--scenes=5, 1..3", "--json", stdout=stdout
    )
    assert json.loads(stdout.getvalue())["path"] == str(
        path := tmp_path / "Маяк 1 shot list (scenes 1-3, 5).csv"
    )
    assert [row["Scene"] for row in rows_of(path)] == ["1", "2", "3", "5"]


def test_the_command_names_a_scene_that_it_cannot_find(issue, wide, tmp_path):
    with pytest.raises(Invalid, match="no scene '1-3'"):
        call_command("export", issue.pk, "--format=csv", f"--out={tmp_path}", "--scenes=1-3")


def test_the_command_takes_an_imported_issues_old_id(issue, wide, tmp_path):
    Issue.objects.update(alias="iss-old")
    call_command("export", "iss-old", "--format=csv", f"--out={tmp_path}")
    assert len(rows_of(tmp_path / "The Crossing shot list.csv")) == 1
    with pytest.raises(NotFound, match="no issue or season with the id 'iss-other'"):
        call_command("export", "iss-other", "--format=csv", f"--out={tmp_path}")
