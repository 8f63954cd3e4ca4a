import io

import pytest
from PIL import Image

from media_jobs.common.errors import Invalid
from media_jobs.models import Job
from storyboards.exporters.contact_sheet import MANIFEST, write_contact_sheet
from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot, Speech
from storyboards.models import Shot
from storyboards.records.editing import edit
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from storyboards.revisions.scripts import import_as_new_series
from tests.jobs import run

pytestmark = pytest.mark.django_db


def board(*, text="Rain.", shots=2, image_format="PNG"):
    """An issue of one scene, with a frame for each shot."""
    shot = ScriptShot(text, dialogue=(Speech(text, text, text),))
    screenplay = Screenplay(text, (ScriptScene(None, text, text, (), (shot,) * shots),), author=text)
    issue = import_as_new_series(screenplay=screenplay, title="")
    Image.new("RGB", (16, 9)).save(picture := io.BytesIO(), image_format)
    for each in issue.shots.all():
        upload_take(slot_id=each.start_frame_id, data=picture.getvalue())
    return issue


def frames(folder):
    return sorted(path.name for path in (folder / "frames").iterdir())


def test_a_writers_text_stays_text(tmp_path):
    write_contact_sheet(board(text='<b id="x">Zoë</b>'), tmp_path)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert '<b id="x">' not in page
    assert "&lt;b id=&quot;x&quot;&gt;Zoë" in page


def test_names_are_safe_unique_and_ordered_whatever_the_labels(tmp_path):
    issue = board(shots=3)
    for shot, label in zip(issue.shots.all(), ["../z", "../z", "五"], strict=True):
        edit(Shot, shot.pk, {"label": label})
    write_contact_sheet(issue, tmp_path)
    assert frames(tmp_path) == ["0001-001-Z.png", "0001-002-Z.png", "0001-003.png"]


def test_a_jpeg_take_becomes_a_png(tmp_path):
    write_contact_sheet(board(shots=1, image_format="JPEG"), tmp_path)
    with Image.open(tmp_path / "frames" / "0001-001-1A.png") as frame:
        assert frame.format == "PNG"


def test_a_second_run_removes_only_the_frames_that_the_first_wrote(tmp_path):
    write_contact_sheet(board(shots=3), tmp_path)
    (tmp_path / "frames" / "0009-001-MINE.png").touch()
    (tmp_path / "notes.png").touch()
    with (tmp_path / MANIFEST).open("a") as manifest:
        manifest.write("../notes.png\n")
    write_contact_sheet(board(shots=1), tmp_path)
    assert frames(tmp_path) == ["0001-001-1A.png", "0009-001-MINE.png"]
    assert (tmp_path / "notes.png").exists()


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My site")
    with pytest.raises(Invalid, match="not a Shotlock board"):
        write_contact_sheet(board(), tmp_path)
    assert (tmp_path / "index.html").read_text() == "My site"


def test_a_frame_that_is_gone_from_storage_is_reported(tmp_path):
    issue = board()
    file = issue.shots.first().start_frame.take.file
    file.storage.delete(file.name)
    sheet = write_contact_sheet(issue, tmp_path)
    assert (sheet.frames, sheet.problems) == (1, ["Shot 1A: Its frame is missing from the media folder."])


@pytest.mark.usefixtures("scripted")
def test_the_page_gives_a_failure_in_plain_words_and_the_operator_its_details(tmp_path):
    issue = board(shots=1)
    job = run(request_render(SHOT_FRAME, issue.shots.get().pk, RenderOptions(prompt="[refuse]")))
    error = "http://gpu.internal:8000/v1 answered 404: The model 'paintr' does not exist."
    Job.objects.filter(pk=job.pk).update(error=error, options={"model": "paintr"})
    sheet = write_contact_sheet(issue, tmp_path)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "The render failed. The model “paintr” can&#x27;t be found." in page
    assert "gpu.internal" not in page
    assert sheet.problems == [f"Shot 1A: The render failed. {error}"]


def test_the_number_of_queries_does_not_grow_with_the_shots(tmp_path, django_assert_max_num_queries):
    issue = board(shots=20)
    with django_assert_max_num_queries(3):
        write_contact_sheet(issue, tmp_path)
