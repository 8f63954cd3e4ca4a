"""Making a backup, and getting back what was in it."""

import gzip
import resource
import stat

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.execution import claims
from media_jobs.filestore.files import StorageFailed
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Job, Status, Take
from pipeline.backups import back_up, restore, saving, tables
from storyboards.feed.changes import Check, read_changes
from storyboards.models import Scene, Series, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_shot
from storyboards.records.editing import edit
from storyboards.review.logos import logo_of, set_logo
from storyboards.review.versions import content_of, create_version, takes_of
from tests import jobs
from tests.operations import studio
from tests.races import threads
from tests.scripted import png
from tests.sounds import tone
from tests.storyboards.sound.scoring import add_track, placed

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def work(scripted):
    return studio.fill()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "studio.tar"


@pytest.mark.parametrize("storages", ["folder to folder", "folder to bucket", "bucket to folder"])
@pytest.mark.slow
def test_a_restore_brings_back_every_row_and_file(request, settings, scripted, file, storages):
    choices = {"folder": settings.STORAGES}
    if "bucket" in storages:
        request.getfixturevalue("bucket")
        choices["bucket"] = settings.STORAGES
    source, target = (choices[name] for name in storages.split(" to "))
    settings.STORAGES = source
    studio.fill()
    before, made = studio.contents(), back_up(file)
    assert (made.files, stat.S_IMODE(file.stat().st_mode)) == (3, 0o600)

    studio.lose_everything()
    settings.STORAGES = target
    assert restore(file) == made
    assert (studio.contents(), audit()) == (before, [])
    assert len(jobs.stored_files()) == (3 if storages.endswith("folder") else 0)


def test_a_restore_brings_back_a_version_with_its_takes_and_the_logo(series, wide, upload, file):
    shown, logo = upload(wide, "then"), set_logo(series_id=series.pk, data=png("logo"))
    version = create_version(issue_id=wide.issue_id, name="Round 1")
    content = content_of(version)
    upload(wide, "now")
    back_up(file)
    studio.lose_everything()
    restore(file)
    assert (purge(Rule(keep=0)).takes, content_of(version), audit()) == (0, content, [])
    assert (list(takes_of(version)), logo_of(series.pk).file.read()) == ([shown], png("logo"))
    assert logo_of(series.pk) == logo


def test_a_restore_brings_back_a_track_with_its_pin_and_its_file(issue, wide, close, file):
    track = add_track(issue, data=(data := tone(0.2, "mp3")), shot=close.pk, offset_frames=3)
    back_up(file)
    studio.lose_everything()
    restore(file)
    assert (placed(issue), jobs.fresh(track).audio.take.file.read(), audit()) == ({"Theme": 99}, data, [])


def test_work_goes_on_after_a_restore_of_a_compressed_backup(work, file):
    job = Job.objects.get(status=Status.QUEUED)
    claims.claim(job.pk, job.slot_id)
    back_up(file)
    file.write_bytes(gzip.compress(file.read_bytes()))
    studio.lose_everything()
    with connection.cursor() as cursor:
        cursor.execute(
            "ALTER TABLE auth_user ALTER id RESTART; ALTER TABLE media_jobs_attempt ALTER id RESTART"
        )
    restore(file)
    assert (jobs.fresh(job).status, jobs.fresh(job).attempts) == (Status.QUEUED, 0)
    assert jobs.run(job).status == Status.COMPLETED
    assert User.objects.create_user("bo").pk > User.objects.get(username="ada").pk


def test_the_feed_works_whatever_the_old_servers_transaction_ids_were(work, file):
    tracked = [name for name, model in tables.Schema().models().items() if hasattr(model, "changed_in")]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No triggers.
        for table in tracked:
            cursor.execute(f"UPDATE {table} SET changed_in = 1e15")
    back_up(file)
    studio.lose_everything()
    restore(file)
    with connection.cursor() as cursor:
        latest = " UNION ".join(f"SELECT changed_in FROM {table}" for table in tracked)
        cursor.execute(f"SELECT changed_in < pg_current_xact_id()::text::bigint FROM ({latest}) AS stamps")
        assert cursor.fetchall() == [(True,)]

    def news(since):
        return read_changes(series_id=work.series_id, issue_id=work.pk, since=since, check=Check.NONE)

    cursor = news("").cursor
    scene = edit(Scene, Scene.objects.get().pk, {"description": "Calm."})
    assert [row["id"] for row in news(cursor).records] == [scene.pk]


@pytest.mark.slow
def test_a_backup_is_of_one_moment_and_holds_nobody_up(work, file, upload, monkeypatch):
    before, dump, scene = studio.contents(), tables.dump, Scene.objects.get()

    def dump_while_people_work(table, *args):
        if table.endswith(("_slot", "_take", "_shot")):
            threads.elsewhere(lambda: upload(create_shot(scene_id=scene.pk, description="Later.")))
        return dump(table, *args)

    monkeypatch.setattr(tables, "dump", dump_while_people_work)
    back_up(file)
    assert Shot.objects.filter(description="Later.").count() == 3
    studio.lose_everything()
    restore(file)
    assert studio.contents() == before


def test_a_purge_waits_until_the_backup_has_the_files(work, file, monkeypatch):
    save_tables, purges = saving._save_tables, []

    def save_then_purge(*args, **options):
        summary = save_tables(*args, **options)
        purges.append(threads.until_blocked_or_done(threads.start(lambda: purge(Rule(keep=0)))))
        return summary

    monkeypatch.setattr(saving, "_save_tables", save_then_purge)
    assert (back_up(file).files, purges[0].result(30).takes) == (3, 1)


def test_a_backup_that_fails_leaves_the_earlier_one(work, file, tmp_path):
    back_up(file)
    earlier = file.read_bytes()

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(earlier) // 2, limits[1]))
    try:
        with pytest.raises(Invalid, match=r"Can't write .*File too large"):
            back_up(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    default_storage.delete(name := Take.objects.first().file.name)
    with pytest.raises(Invalid, match=f"{name}, is missing"):
        back_up(file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], earlier)
    assert back_up(file, skip_missing=True).files == 2


def test_a_backup_replaces_nothing_but_a_backup(file, tmp_path):
    file.write_text("FADE IN:")
    for path in (file, tmp_path):
        with pytest.raises(Invalid, match="exists, and is not a Shotlock backup"):
            back_up(path)
    assert file.read_text() == "FADE IN:"


def test_a_restore_overwrites_no_data_even_if_that_arrives_meanwhile(work, file, monkeypatch):
    back_up(file)
    before = studio.contents()
    with pytest.raises(Conflict, match="already has users or series"):
        restore(file)
    assert studio.contents() == before

    studio.lose_everything()
    monkeypatch.setattr(tables.Schema, "apply", lambda *_: User.objects.create_user("early"))
    with pytest.raises(Conflict, match="already has users or series"):
        restore(file)
    assert (User.objects.get().username, Series.objects.count(), jobs.stored_files()) == ("early", 0, [])


def test_a_restore_that_fails_half_way_leaves_nothing_and_can_be_repeated(work, file, monkeypatch):
    before, _ = studio.contents(), back_up(file)
    studio.lose_everything()
    empty, save = studio.contents(), default_storage.save

    def save_two(name, content):
        if len(jobs.stored_files()) == 2:
            raise StorageFailed("The disk is full.")
        return save(name, content)

    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "save", save_two)
        with pytest.raises(StorageFailed):
            restore(file)
    assert (studio.contents(), jobs.stored_files()) == (empty, [])
    restore(file)
    assert studio.contents() == before


def test_files_that_outlived_their_database_are_kept_or_mended(work, file):
    before, _ = studio.contents(), back_up(file)
    default_storage.delete(name := Take.objects.first().file.name)
    default_storage.save(name, ContentFile(b"cut sh"))
    studio.lose_the_database()
    restore(file)
    assert (studio.contents(), len(jobs.stored_files())) == (before, 3)
