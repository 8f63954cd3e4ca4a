"""`audit`, `backup` and `purge` know every table and stored file. A new one fails here until they do."""

import re
import tarfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from django.test.utils import CaptureQueriesContext

from media_jobs.filestore.files import thumbnail_name
from media_jobs.filestore.purging import Rule, purge
from media_jobs.filestore.thumbnails import thumbnail
from media_jobs.models import Slot, Take
from pipeline.backups import archive, back_up, tables
from storyboards import services
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Character, Comment, Issue, Review, Shot, VersionTake
from storyboards.records.audit import audit
from tests import jobs
from tests.operations import studio
from tests.processes import ROOT
from tests.scripted import mp4, png
from tests.sounds import tone

#: Tables that `audit` doesn't read, by the reason.
UNAUDITED = {
    "Django's own": """
        auth_group auth_group_permissions auth_permission auth_user auth_user_groups
        auth_user_user_permissions authtoken_token django_admin_log django_content_type
    """,
    "Settings and people, of which no invariant speaks": """
        media_jobs_budget media_jobs_defaultprice media_jobs_preset media_jobs_server media_jobs_webhook
        storyboards_comment_mentions storyboards_guestlink storyboards_invitation storyboards_member
        storyboards_seriesrestriction
    """,
    "History, which may have gaps": """
        media_jobs_batch media_jobs_delivery media_jobs_event storyboards_refinement storyboards_seenevent
        portos_importedfile portos_importedrecord
    """,
}
#: References to a take that don't keep it from a purge by `holds_take`.
UNHELD = {
    "media_jobs.Slot.take",  # A current take is never purged.
    "portos.ImportedFile.take",  # It outlives its take.
}
#: The modules that write to storage.
WRITERS = {
    "media_jobs/filestore/files.py",  # A take's file.
    "media_jobs/filestore/thumbnails.py",  # Removed with its take, and made again when it is missing.
    "pipeline/backups/restoring.py",
    "pipeline/doctor.py",  # A trial file, removed at once.
}


def lasting_tables():
    return set(connection.introspection.table_names()) - tables.PASSING - {"django_migrations"}


def test_audit_reads_every_table_or_there_is_a_reason_not_to(db):
    with CaptureQueriesContext(connection) as queries:
        audit()
    read = set(re.findall(r"\w+", " ".join(query["sql"] for query in queries)))
    assert lasting_tables() - read == set(" ".join(UNAUDITED.values()).split())


def test_a_purge_knows_everything_that_refers_to_a_take():
    references = [each.field for each in Take._meta.get_fields(include_hidden=True) if each.auto_created]
    holding = [f for f in references if f.name == "take" and hasattr(f.model, "holds_take")]
    assert {str(field) for field in references if field not in holding} == UNHELD


def test_only_a_take_keeps_a_file():
    """All three find files through takes."""
    fields = [field for model in apps.get_models() for field in model._meta.fields]
    assert [str(field) for field in fields if isinstance(field, models.FileField)] == ["media_jobs.Take.file"]
    sources = [
        path for app in ("media_jobs", "storyboards", "pipeline") for path in (ROOT / app).rglob("*.py")
    ]
    writers = [
        path for path in sources if re.search(r"(storage|storages\[.*\]|file)\.save\(", path.read_text())
    ]
    assert {str(path.relative_to(ROOT)) for path in writers} == WRITERS


@pytest.fixture
def drawn(transactional_db, scripted):
    """A shot in a studio that has every kind of file."""
    issue = studio.fill()
    shot = Shot.objects.get(description="Shot 0.")
    services.upload_take(slot_id=shot.speech_id, data=tone(0.1))
    services.upload_take(slot_id=shot.video_id, data=mp4())
    services.upload_reference(Character, Character.objects.get().pk, data=png("face"))
    services.upload_track(issue_id=issue.pk, data=tone(0.1), name="Rain")
    services.set_logo(series_id=issue.series_id, data=png("logo"))
    services.approve(take_id=shot.start_frame.take_id)
    services.create_version(issue_id=issue.pk, name="Round 1")
    jobs.run(services.request_export(Issue, issue.pk, ExportOptions(format=Format.CSV)))
    for take in Take.objects.filter(content_type="image/png"):
        thumbnail(take)
    return shot


def test_every_table_and_file_is_backed_up_audited_and_purged(drawn, tmp_path):
    def stored_takes():
        names = set(Take.objects.values_list("file", flat=True))
        assert set(jobs.stored_files()) - set(map(thumbnail_name, names)) == names
        return names

    back_up(tmp_path / "studio.tar")
    with tarfile.open(tmp_path / "studio.tar") as backup:
        saved = backup.getnames()
    assert {Path(name).stem for name in saved if name.startswith(archive.TABLES)} == lasting_tables()
    assert {
        name.removeprefix(archive.MEDIA) for name in saved if name.startswith(archive.MEDIA)
    } == stored_takes()

    purged = purge(Rule(keep=0, export_days=0, event_days=0))
    assert (purged.takes, purged.exports, audit()) == (1, 1, [])
    for name in stored_takes():
        default_storage.delete(name)
    assert {found.id for found in audit()} == {str(take.pk) for take in Take.objects.all()}


def other_slot():
    return Shot.objects.get(description="Shot 1.").start_frame


DAMAGE = {
    "chosen take is gone": lambda shot: Slot.objects.filter(pk=shot.start_frame_id).update(take=None),
    "another shot's take": lambda shot: Comment.objects.update(slot=other_slot()),
    "than its thread": lambda shot: Comment.objects.exclude(parent=None).update(slot=other_slot()),
    "left behind by a merge": lambda shot: Shot.objects.filter(pk=shot.pk).update(
        merged_into=other_slot().target_key
    ),
    "approved take is gone": lambda shot: Review.objects.update(take=None),
    "keep from a purge": lambda shot: VersionTake.objects.filter(take__slot=shot.start_frame_id).delete(),
}


def test_audit_finds_damage_to_choices_comments_approvals_and_versions(drawn):
    for message, spoil in DAMAGE.items():
        with transaction.atomic():
            spoil(drawn)
            assert {message in found.message for found in audit()} == {True}, message
            transaction.set_rollback(True)
