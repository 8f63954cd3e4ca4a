"""Finding the records, and the command's refusals."""

import io
import json

import psycopg
import pytest
from django.core.management import CommandError, call_command

from media_jobs.common.errors import Invalid, ShotlockError
from pipeline.portos.owners import Owner, parse_owner
from pipeline.portos.reader.database import open_database
from pipeline.portos.reader.folder import Folder
from pipeline.portos.reader.records import Unreadable
from storyboards.models import Issue
from tests.pipeline.portos.importer.installs import portos_database, scene, write_single_files

PASSWORD = "hunter2"


def issues_in(path):
    return list(Folder(path).read("issues"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_single_file_is_read_however_it_was_saved(tmp_path, encoding):
    issue = {"id": "iss-1", "title": "Zoë 😀 " * 30_000, "n": 1.5}
    (tmp_path / "pipeline-issues.json").write_text(
        json.dumps({"issues": [None, issue]}, ensure_ascii=False), encoding
    )
    assert [found.data for found in issues_in(tmp_path)] == [issue]


def test_a_single_file_may_hold_lone_surrogates(tmp_path):
    write_single_files(tmp_path, {"issues": [{"id": "iss-1", "title": "a\ud800b\udc00\0"}]})
    [found] = issues_in(tmp_path)
    assert json.loads(found.originals["title"]) == "a\ud800b\udc00\0"


def test_a_single_file_that_is_cut_short_gives_what_comes_before(tmp_path):
    (tmp_path / "pipeline-issues.json").write_text('{"issues": [{"id": "iss-1"}, 7, {"id": "iss-2", "ti')
    first, number, rest = issues_in(tmp_path)
    assert (first.id, number.problem) == ("iss-1", "It is not a JSON object.")
    assert "after entry 2" in rest.problem


def test_a_single_file_of_another_shape_is_not_taken_for_an_empty_one(tmp_path):
    (tmp_path / "pipeline-issues.json").write_text('[{"id": "iss-1"}]')
    assert issues_in(tmp_path) == [Unreadable("pipeline-issues.json", 'It has no list called "issues".')]


def test_leftovers_are_not_read(install):
    install.issue()
    install.write()
    for name in (
        "pipeline-issues.json.bak-035",
        "pipeline-issues/index.json",
        "pipeline-issues/iss-1/index.json.tmp",
        "pipeline-issues/iss-9/index.json.imported",
        "pipeline-issues.imported/iss-8/index.json",
    ):
        (install.path / name).parent.mkdir(parents=True, exist_ok=True)
        (install.path / name).write_text('{"id": "iss-old", "issues": [{"id": "iss-old"}]}')
    assert [found.id for found in issues_in(install.path)] == ["iss-1"]


def test_after_half_an_upgrade_the_folders_win_and_the_single_file_fills_in(install):
    moved = install.issue(title="Newer")
    write_single_files(
        install.path, {"issues": [moved | {"title": "Older"}, moved | {"id": "iss-2", "title": "Left"}]}
    )
    install.run()
    assert set(Issue.objects.values_list("title", flat=True)) == {"Newer", "Left"}


def migrate(*args):
    out = io.StringIO()
    call_command("migrate_portos", *map(str, args), stdout=out, verbosity=0)
    return out.getvalue()


@pytest.mark.parametrize("marked", [True, False])
def test_an_install_that_lives_in_postgres_is_refused_without_its_database(install, marked):
    if marked:
        install.write()
        (install.path / "pipeline-issues.migrated.json").write_text("{}")
    with pytest.raises(Invalid, match="--database"):
        migrate(install.path)


def test_the_command_lists_its_notes_and_fails_if_a_record_did(install):
    install.issue(scene("Quay", slugline=7), id="iss-\x1b[2J")
    install.write()
    printed = migrate(install.path)
    assert "Repaired iss-\\x1b[2J: storyboards.scenes[0]: slugline is not text" in printed
    assert "Imported: series 1, issues 1, scenes 1." in printed
    (install.path / "media-jobs.json").write_text("{")
    with pytest.raises(ShotlockError, match="1 failed"):
        migrate(install.path)


def test_a_dry_run_creates_no_owner(install, django_user_model):
    install.write()
    assert "Would import: series 1." in migrate(install.path, "--dry-run", "--owner", "ann")
    assert not django_user_model.objects.exists()


def test_the_database_is_opened_read_only(db, stack):
    with (
        portos_database(stack, {"series": [], "issues": [{"id": "iss-1"}]}) as url,
        open_database(url) as database,
    ):
        assert [found.id for found in database.read("issues")] == ["iss-1"]
        assert list(database.read("universes")) == []
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            database.connection.execute("DELETE FROM pipeline_issues")


def test_a_database_that_is_not_portos_is_refused(install, stack):
    with pytest.raises(Invalid, match="no table pipeline_series"):
        migrate(install.path, "--database", stack.postgres.url)


@pytest.mark.parametrize(
    "password", [PASSWORD, f"a@{PASSWORD}", f"{PASSWORD}/a", f"{PASSWORD}%zz", f"a {PASSWORD}"]
)
def test_no_error_shows_the_password(install, tmp_path, password):
    with pytest.raises(Invalid) as refusal:
        migrate(install.path, "--database", f"postgres://portos:{password}@/portos?host={tmp_path}")
    assert PASSWORD not in str(refusal.value)
    assert refusal.value.__context__ is None or refusal.value.__suppress_context__


@pytest.mark.parametrize("before", [[], [".", "--databse"]])
def test_a_url_in_the_wrong_place_is_not_echoed(before, tmp_path):
    with pytest.raises((Invalid, CommandError)) as refusal:
        migrate(*before, f"postgres://portos:{PASSWORD}@/portos?host={tmp_path}")
    assert PASSWORD not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("i:storyboards:scene2", Owner("video", "i", scene_index=2)),
        ("i:storyboards:scene2:sida%3Ab", Owner("video", "i", scene_index=2, scene_id="a:b")),
        ("i:storyboards:scene0:sid%41%", Owner("video", "i", scene_index=0, scene_id="%41%")),
        ("i:storyboards:scene0:sid%FF", Owner("video", "i", scene_index=0, scene_id="%FF")),
        (
            "i:storyboards:scene0:shot1:sid:tidt",
            Owner("frame", "i", scene_index=0, shot_index=1, shot_id="t"),
        ),
        ("i:comicPages:page3", Owner("page", "i", page_index=3, variant="proof")),
        ("i:comicPages:backCover:final", Owner("cover", "i", side="back", variant="final")),
        ("season:r:s:cover:proof", Owner("cover", series="r", season="s", side="front", variant="proof")),
        ("i:comicPages", Owner("still", "i")),
        ("i:audio", None),
        ("i:storyboards:scene-1", None),
    ],
)
def test_owner_strings_are_parsed(text, owner):
    assert parse_owner(f"pipeline:{text}") == owner
