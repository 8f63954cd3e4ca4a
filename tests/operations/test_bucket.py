"""Everything that touches media, on a real S3-style server."""

import io
import random
import socket
import zipfile

import av
import pytest
from django.core.exceptions import ImproperlyConfigured, SuspiciousOperation
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from media_jobs.execution.heartbeat import Run
from media_jobs.filestore.files import StorageFailed, remove_loose_files
from media_jobs.filestore.purging import Rule, purge
from media_jobs.filestore.thumbnails import thumbnail
from media_jobs.models import LooseFile, Status, Take
from pipeline import doctor
from storyboards.records.audit import audit
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME
from storyboards.rendering.takes import upload_take
from tests import jobs
from tests.guests import guest_of, share
from tests.pipeline.portos.importer.installs import Install, scene, shot
from tests.scripted import mp4, png, prompt_in
from tests.sounds import heard, pitch_of, tone
from tests.storyboards.exporters.boards import export
from tests.storyboards.sound.scoring import add_track, sound_in

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _nothing_is_kept_on_this_machine():
    yield
    assert jobs.stored_files() == []


@pytest.fixture
def silent_server():
    """The address of one that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_a_worker_with_a_home_of_its_own_renders_for_the_web_server(
    bucket, api, wide, start_worker, tmp_path
):
    worker = start_worker(env=bucket.env | {"SHOTLOCK_HOME": tmp_path, "SHOTLOCK_LOG_FORMAT": "json"})
    frame = request_render(SHOT_FRAME, wide.pk)
    video = request_render(SCENE_VIDEO, wide.scene_id)
    takes = [jobs.wait_for(job, Status.COMPLETED).take for job in (frame, video)]

    picture, clip = (io.BytesIO(api.get(f"/api/v1/takes/{take.pk}/file/").getvalue()) for take in takes)
    assert Image.open(picture).size == (takes[0].width, takes[0].height)
    with av.open(clip) as container:
        assert container.streams.video[0].frames == wide.duration_frames
    assert takes[1].sources == {str(wide.start_frame_id): str(takes[0].pk), str(wide.video_id): None}
    assert bucket.names() == sorted(take.file.name for take in takes)
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
    assert f'"job": "{video.pk}"' in worker.log
    assert audit() == []


@pytest.mark.slow
def test_a_large_file_is_stored_in_parts_and_read_from_any_point(bucket):
    data = random.Random(1).randbytes(9 * 2**20)
    with default_storage.open(default_storage.save("takes/large.mp4", ContentFile(data))) as file:
        assert file.size == len(data)
        for start, count in ((5_000_000, 600_000), (3, 10), (len(data) - 5, 100), (len(data) + 1, 1)):
            file.seek(start)
            assert file.read(count) == data[start : start + count]
        file.seek(0)
        assert file.read() == data


def test_a_name_outside_the_prefix_is_not_opened(bucket):
    with pytest.raises(SuspiciousOperation):
        default_storage.open("../another/take.png")


def test_a_read_goes_on_after_its_connection_is_dropped(bucket):
    data = random.Random(2).randbytes(2**23)
    with default_storage.open(default_storage.save("takes/paused.mp4", ContentFile(data))) as file:
        start = file.read(1000)
        with socket.fromfd(
            file.file.raw._body._raw_stream.fileno(), socket.AF_INET, socket.SOCK_STREAM
        ) as line:
            line.shutdown(socket.SHUT_RDWR)
        assert start + file.read() == data


def test_ranges_and_thumbnails_are_served(bucket, api, chase, wide, upload):
    video, drawing = upload_take(slot_id=chase.video_id, data=(clip := mp4())), upload(wide)
    for header, status, content in (
        ("", 200, clip),
        ("bytes=4-7", 206, b"ftyp"),
        ("bytes=-9", 206, clip[-9:]),
    ):
        response = api.get(f"/api/v1/takes/{video.pk}/file/", headers={"Range": header})
        assert (response.status_code, response.getvalue()) == (status, content)
    for take in (video, drawing, drawing):
        assert Image.open(io.BytesIO(api.get(f"/api/v1/takes/{take.pk}/thumbnail/").content)).format == "JPEG"
    assert [name.partition("/")[0] for name in bucket.names()] == ["takes"] * 2 + ["thumbnails"] * 2


def test_a_track_is_mixed_and_reaches_a_guest(bucket, issue, wide, tmp_path):
    add_track(issue, data=tone(1, "m4a"))  # Its index is at its end, so reading it takes seeks.
    guest = guest_of(share(issue))
    [sound] = guest.get("version/").json()["version"]["sounds"]
    export(issue, tmp_path / "film.mp4")
    for samples in (sound_in(tmp_path / "film.mp4")[0], heard(guest.client.get(sound["url"]).getvalue())):
        assert pitch_of(samples[:48_000]) == 440


def test_a_render_reads_its_start_image(bucket, scripted, wide, close, upload):
    upload(wide, "the drawing")
    job = jobs.run(request_render(SHOT_FRAME, close.pk, RenderOptions(start_from=wide.start_frame_id)))
    with job.take.file.open("rb") as file:
        assert prompt_in(file.read()).endswith("FROM the drawing")


@pytest.mark.parametrize(("format", "mark"), [("pdf", b"%PDF"), ("mp4", b"ftyp"), ("otio", b"PK")])
def test_an_export_reads_takes_and_is_stored(bucket, api, issue, wide, rooftop, upload, format, mark):
    upload(wide, "the drawing")
    upload_take(slot_id=rooftop.video_id, data=mp4())
    export = api.post(f"/api/v1/issues/{issue.pk}/exports/", {"format": format}).json()
    jobs.drain()
    export = api.get(f"/api/v1/exports/{export['id']}/").json()
    assert not [warning for warning in export["warnings"] if "missing or damaged" in warning]
    data = api.get(export["url"]).getvalue()
    assert mark in data[:8]
    if format == "otio":
        bundle = zipfile.ZipFile(io.BytesIO(data))
        assert png("the drawing") in map(bundle.read, bundle.namelist())


def test_an_import_from_portos_brings_its_pictures(bucket, scripted, tmp_path):
    install = Install(tmp_path)
    install.issue(scene("A quay.", shot("A rope.", startFrameJobId=install.image(colour="red"))))
    install.run()
    with Take.objects.get().file.open("rb") as file:
        assert prompt_in(file.read()) == "red"
    assert len(bucket.names()) == 1


def test_a_missing_file_is_404_and_fails_the_audit(bucket, api, wide, upload):
    take = upload(wide)
    default_storage.delete(take.file.name)
    for route in ("file", "thumbnail"):
        assert api.get(f"/api/v1/takes/{take.pk}/{route}/").status_code == 404
    assert [(violation.invariant, violation.id) for violation in audit()] == [(6, str(take.pk))]


def test_the_sweeper_and_a_purge_remove_only_their_files(bucket, wide, upload):
    old, current = upload(wide, "old"), upload(wide, "current")
    thumbnail(old)
    LooseFile.objects.create(name=default_storage.save("takes/ab/abandoned.png", ContentFile(b"half")))
    assert remove_loose_files() == 1
    assert purge(Rule(keep=0)).bytes == len(png("old"))
    assert bucket.names() == [current.file.name]


def test_a_silent_server_is_an_outage_and_not_a_missing_file(
    bucket, use_storage, silent_server, api, scripted, wide, upload
):
    take = upload(wide)
    use_storage(bucket.env | {"SHOTLOCK_S3_URL": silent_server, "SHOTLOCK_S3_TIMEOUT_SECONDS": "0.05"})
    response = api.get(f"/api/v1/takes/{take.pk}/file/")
    assert (response.status_code, response.json()["code"]) == (503, "PIPELINE_STORAGE_FAILED")
    with pytest.raises(StorageFailed):
        audit()
    job = jobs.run(request_render(SHOT_FRAME, wide.pk))
    assert (job.status, job.error) == (Status.QUEUED, "The storage server can't be used: ReadTimeoutError.")
    assert LooseFile.objects.count() == 1  # For the sweeper, in case the upload did arrive.


@pytest.mark.django_db(transaction=True)
def test_a_render_is_held_while_the_bucket_is_away(
    bucket, use_storage, silent_server, monkeypatch, scripted, wide
):
    use_storage(bucket.env | {"SHOTLOCK_S3_URL": silent_server, "SHOTLOCK_S3_TIMEOUT_SECONDS": "0.05"})
    monkeypatch.setattr(
        Run, "sleep", lambda *_: use_storage(bucket.env | {"SHOTLOCK_S3_TIMEOUT_SECONDS": "20"})
    )
    job = jobs.run(request_render(SHOT_FRAME, wide.pk))
    assert (jobs.outcomes(job), bucket.names()) == (["completed"], [job.take.file.name])
    assert prompt_in(job.take.file.read()) == job.prompt


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "can be written, read and deleted"),
        ({"SHOTLOCK_S3_SECRET_KEY": "mistyped"}, "SignatureDoesNotMatch"),
        ({"SHOTLOCK_S3_ACCESS_KEY": "mistyped"}, "InvalidAccessKeyId"),
    ],
)
def test_doctor_tries_the_bucket(bucket, use_storage, change, message):
    use_storage(bucket.env | change)
    finding = doctor._storage()
    assert (finding.ok, message in finding.message, bucket.names()) == (not change, True, [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"SHOTLOCK_S3_BUCKET": ""}, "SHOTLOCK_S3_BUCKET must be set"),
        ({"SHOTLOCK_S3_ACCESS_KEY": ""}, "SHOTLOCK_S3_ACCESS_KEY must be set"),
        ({"SHOTLOCK_S3_SECRET_KEY": " "}, "SHOTLOCK_S3_SECRET_KEY must be set"),
        ({"SHOTLOCK_S3_URL": "127.0.0.1:8333"}, "SHOTLOCK_S3_URL must look like"),
    ],
)
def test_half_a_setting_is_refused(bucket, use_storage, change, message):
    with pytest.raises(ImproperlyConfigured, match=message):
        use_storage(bucket.env | change)
