"""Exports of a version, of a comparison, and with a letterhead."""

import json
from zipfile import ZipFile

import pypdfium2
import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command

from media_jobs.common.errors import NotFound
from media_jobs.models import Job, Status, Take
from storyboards.exporters.exports import file_name
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.pdf.document import Document
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pdf.marked_text import _marked_stretches, marked_lines
from storyboards.models import Issue, Scene, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.review.approvals import approve, ask_for_retake
from storyboards.review.logos import set_logo
from storyboards.review.versions import create_version, delete_version
from storyboards.revisions.wording import Mark, compare
from tests.jobs import run
from tests.pictures import drawing, saved
from tests.storyboards.exporters.boards import (
    export,
    fill,
    give_picture,
    give_video,
    number_of,
    pages_of,
    rows_of,
    shades_of,
    timeline_of,
)

MARKUP = "<b>{nb}</b> **Ltd**"


def words_of(path):
    return [" ".join(page.split()) for page in pages_of(path)]


def pictures_of(path, page):
    with pypdfium2.PdfDocument(path) as pdf:
        images = pdf[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        return [image.get_bitmap().to_pil().copy() for image in images]


@pytest.fixture
def shots(issue):
    return fill(issue, [2, 3], [4])


@pytest.fixture
def version(issue, shots):
    """Made before the board was changed in every way."""
    page = creation.create_page(issue_id=issue.pk)
    give_picture(page.proof_id, 7)
    version = create_version(issue_id=issue.pk, name="Round 1")
    edit(Shot, shots[0].pk, {"description": "Snow falls.", "duration_frames": 9})
    give_picture(shots[0].start_frame_id, 8)
    give_picture(page.proof_id, 9)
    move(Shot, shots[1].pk, after=None)
    delete(Scene, shots[2].scene_id)
    edit(Issue, issue.pk, {"frame_rate": "12"})
    return version


def test_every_format_shows_the_version_and_not_the_board(issue, version, tmp_path):
    for format in set(Format) - {Format.COMPARISON_PDF}:
        export(issue, tmp_path / f"{format}.{format.extension}", format, version=version.pk)
    assert shades_of(tmp_path / "mp4.mp4") == [1, 1, 2, 2, 2, 3, 3, 3, 3]
    assert [row["Shot"] for row in rows_of(tmp_path / "csv.csv")] == ["1A", "1B", "2A"]
    for name in ("otio", "edl", "xml"):
        clips = timeline_of(tmp_path / f"{name}.{name}").find_clips()
        assert [clip.duration().to_frames(24) for clip in clips] == [2, 3, 4]
    assert [number_of(picture) for picture in pictures_of(tmp_path / "pdf.pdf", 1)] == [1, 2, 3]
    assert [number_of(picture) for picture in pictures_of(tmp_path / "comic-pdf.pdf", 0)] == [7]
    assert (
        ZipFile(tmp_path / "cbz.cbz").read("0001.png") == Take.objects.order_by("created_at")[3].file.read()
    )
    for page in words_of(tmp_path / "pdf.pdf") + words_of(tmp_path / "comic-pdf.pdf"):
        assert "Round 1" in page
        assert "Snow" not in page


def test_the_command_takes_a_version_and_its_scenes_by_name(issue, version, tmp_path, capsys):
    arguments = ["export", issue.pk, "--format=csv", f"--out={tmp_path}", "--json"]
    call_command(*arguments, "--version", "round 1", "--scenes=2")
    path = tmp_path / "The Crossing shot list (Round 1, scene 2).csv"
    assert json.loads(capsys.readouterr().out)["path"] == str(path)
    assert [row["Shot"] for row in rows_of(path)] == ["2A"]
    with pytest.raises(NotFound, match=r"no version 'Round 9'\. It has: 'Round 1'"):
        call_command(*arguments, "--version=Round 9")


def test_long_names_give_files_that_differ_and_fit(issue):
    issue.title = "語" * 500
    one, other = (create_version(issue_id=issue.pk, name="語" * 30 + end).pk for end in "12")
    options = (ExportOptions(Format.COMPARISON_PDF, version=pk, to=other) for pk in (one, other))
    names = {file_name(issue, each.format, each).encode() for each in options}
    assert len(names) == 2
    assert max(map(len, names)) < 250


def test_the_comparison_is_a_job_whose_pdf_has_both_pictures_and_texts(api, issue, version):
    body = {"format": "comparison-pdf", "version": version.pk, "client": MARKUP}
    answer = api.post(f"/api/v1/issues/{issue.pk}/exports/", body, format="json").json()
    assert answer["file_name"] == "The Crossing changes (Round 1 to the board).pdf"
    path = run(Job.objects.get(pk=answer["id"])).take.file.path
    text = " ".join(words_of(path))
    summary = "1 shot changed · 1 shot removed · 1 shot moved · 1 scene removed · 1 page changed"
    for words in (summary, f"For {MARKUP}", "Rain. Snow falls.", "2 frames 9 frames", "Frame rate 24 12"):
        assert words in text
    assert [number_of(picture) for picture in pictures_of(path, 0)][:3] == [1, 8, 3]


def test_a_comparison_shows_videos_long_texts_and_no_change(issue, shots, tmp_path):
    first = create_version(issue_id=issue.pk, name="A")
    export(issue, tmp_path / "none.pdf", "comparison-pdf", version=first.pk)
    assert "Nothing has changed." in words_of(tmp_path / "none.pdf")[0]

    give_video(shots[2].scene, [5, 6], 24)
    edit(Shot, shots[0].pk, {"description": " ".join(f"word{n}" for n in range(900))})
    default_storage.delete(Take.objects.get(slot=shots[0].start_frame_id).file.name)
    to = create_version(issue_id=issue.pk, name="B")
    edit(Shot, shots[1].pk, {"description": "Later."})
    warnings = export(issue, tmp_path / "long.pdf", "comparison-pdf", version=first.pk, to=to.pk)
    pages = words_of(tmp_path / "long.pdf")
    assert warnings == ["The take's file is missing or damaged: Shot 1A."]
    assert {f"word{n}" for n in range(900)} <= set(" ".join(pages).replace(".", "").split())
    assert "Later" not in " ".join(pages)
    assert [number_of(picture) for picture in pictures_of(tmp_path / "long.pdf", len(pages) - 1)] == [5]


@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        ("One two", "One two three", "right"),
        ("שלום עולם", "שלום עולם יפה", "left"),
        ("雨が", "雨が降る", "right"),
    ],
    ids=["Latin", "Hebrew", "Japanese"],
)
def test_the_mark_is_where_the_added_words_are_on_the_page(before, after, place, tmp_path):
    pdf, style = Document(tmp_path), Style(10)
    pdf.add_page()
    lettering = Lettering(pdf, regular=after, bold="")
    [line] = marked_lines(lettering, compare(before, after), Mark.ADDED, style, 500)
    whole, added = (lettering.width(text, style) for text in (after, after.removeprefix(before).strip()))
    wanted = (0, added) if place == "left" else (whole - added, whole)
    assert list(_marked_stretches(lettering, line, style)) == [pytest.approx(wanted, abs=0.1)]


def test_a_letterhead_is_on_every_page_and_only_where_it_is_asked_for(series, issue, shots, tmp_path):
    give_picture(creation.create_page(issue_id=issue.pk).final_id, 7)
    set_logo(series_id=series.pk, data=saved(drawing(size=(90, 30))))
    approve(take_id=Take.objects.get(slot=shots[0].start_frame_id).pk)
    for format in ("pdf", "comic-pdf"):
        export(issue, plain := tmp_path / "plain.pdf", format)
        export(issue, full := tmp_path / "full.pdf", format, logo=True, client=MARKUP)
        for number, (was, now) in enumerate(zip(words_of(plain), words_of(full), strict=True)):
            assert (f"For {MARKUP}" in now, "For " in was, "APPROVED" in (was + now).upper()) == (
                True,
                False,
                False,
            )
            shapes = [[picture.size for picture in pictures_of(path, number)] for path in (plain, full)]
            assert [sizes.count((90, 30)) for sizes in shapes] == [0, 1]


def test_review_states_are_of_the_takes_and_text_that_the_pdf_shows(issue, tmp_path):
    shots = fill(issue, [1] * 4)
    takes = [Take.objects.get(slot=shot.start_frame_id).pk for shot in shots]
    version = create_version(issue_id=issue.pk, name="Round 1")
    approve(take_id=takes[0])
    ask_for_retake(take_id=takes[1])
    approve(take_id=takes[2])
    edit(Shot, shots[2].pk, {"description": "Snow."})
    approve(take_id=give_picture(shots[3].start_frame_id, 9).pk)

    def tags(**options):
        export(issue, tmp_path / "board.pdf", review_states=True, **options)
        title, page = pages_of(tmp_path / "board.pdf")
        known = ("APPROVED", "RETAKE", "APPROVAL OUTDATED", "NOT REVIEWED", "STALE PICTURE")
        return title.splitlines()[-1], [tag for line in page.splitlines() for tag in known if tag in line]

    assert tags() == (
        "Approved: 2 · Retake: 1 · Approval outdated: 1 · Stale picture: 1",
        ["APPROVED", "RETAKE", "APPROVAL OUTDATED", "STALE PICTURE", "APPROVED"],
    )
    assert tags(version=version.pk)[1] == ["APPROVED", "RETAKE", "APPROVED", "NOT REVIEWED"]


def test_what_cannot_be_exported_is_refused_at_once(api, series, issue, version):
    other = create_version(issue_id=creation.create_issue(series_id=series.pk, title="B").pk, name="B")
    for body, status, words in [
        ({"format": "pdf", "version": other.pk}, 404, "no version"),
        ({"format": "comparison-pdf", "version": version.pk, "to": other.pk}, 404, "no version"),
        ({"format": "comparison-pdf"}, 400, "version: name the version"),
        ({"format": "pdf", "version": version.pk, "to": version.pk}, 400, "to: only"),
        ({"format": "pdf", "logo": True}, 400, "logo: the series has none"),
        ({"format": "pdf", "client": "x" * 101}, 400, "client"),
    ]:
        answer = api.post(f"/api/v1/issues/{issue.pk}/exports/", body, format="json")
        assert (answer.status_code, words in answer.json()["error"]) == (status, True), body
    assert not Job.objects.exists()


def test_an_export_whose_version_is_deleted_while_it_waits_fails_and_says_why(api, issue, version):
    api.post(f"/api/v1/issues/{issue.pk}/exports/", {"format": "csv", "version": version.pk}, format="json")
    delete_version(version_id=version.pk)
    job = run(Job.objects.get())
    assert (job.status, job.error) == (Status.FAILED, "This version has been deleted.")
