import io
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from storyboards.models import Scene
from storyboards.records.creation import create_page, create_scene
from storyboards.records.editing import edit
from tests.jobs import drain
from tests.storyboards.exporters.boards import export, fill


@pytest.fixture
def ask(api, issue):
    return lambda **body: api.post(f"/api/v1/issues/{issue.pk}/exports/", body, format="json")


def test_a_part_is_never_named_as_the_whole_or_as_another_part(ask, issue):
    scenes = [create_scene(issue_id=issue.pk).pk for _ in range(30)]
    edit(Scene, scenes[-1], {"label": "../9"})
    create_page(issue_id=issue.pk)

    def name(format="mp4", **options):
        return ask(format=format, **options).data["file_name"]

    assert name() == name(scenes=scenes) == "The Crossing.mp4"
    assert name("pdf", scenes=scenes[1:2]) == "The Crossing storyboard (scene 2).pdf"
    assert name(scenes=[scenes[4], *scenes[:3]]) == "The Crossing (scenes 1-3, 5).mp4"
    assert name("otio", scenes=scenes[:2], frames_only=True) == "The Crossing (scenes 1-2, frames only).zip"
    assert name("cbz", covers=False) == "The Crossing (no covers).cbz"
    unlisted = [name(scenes=chosen) for chosen in (scenes[::2], scenes[1::2], scenes[-1:])]
    assert len(set(unlisted)) == 3
    assert [each[:-11] for each in unlisted] == [
        *["The Crossing (15 scenes, "] * 2,
        "The Crossing (1 scene, ",
    ]


def test_xml_names_its_media_by_a_file_url(issue, tmp_path, monkeypatch):
    fill(issue, [5])
    monkeypatch.chdir(tmp_path)
    export(issue, (tmp_path / "Café #1" / "cut.xml").relative_to(tmp_path))
    (picture,) = (tmp_path / "Café #1" / "cut-media").iterdir()
    file = ElementTree.parse(tmp_path / "Café #1" / "cut.xml").find(".//file")
    assert file.findtext("pathurl") == f"file://localhost{tmp_path}/Caf%C3%A9%20%231/cut-media/{picture.name}"
    assert file.findtext("name") == picture.name


@pytest.mark.parametrize(
    ("location", "start"),
    [
        ("", "file://localhost/"),
        ("/Volumes/Edit 1/", "file://localhost/Volumes/Edit%201/"),
        ("D:\\Edit", "file://localhost/D%3A/Edit/"),
        ("\\\\nas\\Edit", "file://nas/Edit/"),
    ],
)
def test_downloaded_xml_looks_for_its_media_where_it_will_be_unpacked(api, ask, issue, location, start):
    fill(issue, [5])
    job = ask(format="xml", location=location).data
    drain()
    with ZipFile(io.BytesIO(api.get(f"/api/v1/exports/{job['id']}/file/").getvalue())) as archive:
        timeline, picture = archive.namelist()
        assert ElementTree.fromstring(archive.read(timeline)).findtext(".//pathurl") == start + picture


def test_a_location_must_be_a_full_path(ask, wide):
    answer = ask(format="xml", location="Downloads/cut")
    assert (answer.status_code, "full path" in answer.data["error"]) == (400, True)
