"""Drawings through the API, the commands and admin."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from storyboards import limits
from tests.storyboards.drawings.sets import grey, levels, written, zipped

FILES = {"10.png": grey(30), "2.png": grey(20), "ReadMe.txt": b"From Ada."}


@pytest.fixture
def send(api, issue):
    def post(files, client=api, **fields):
        uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
        return client.post(
            f"/api/v1/issues/{issue.pk}/script/", {"file": uploads, **fields}, format="multipart"
        )

    return post


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.mark.parametrize("files", [FILES, {"boards.zip": zipped(FILES)}], ids=["several", "zip"])
def test_the_route_answers_as_for_a_script(send, issue, files):
    seen = send(files, dry_run=True).json()
    report = send(files, preview=seen["preview"]).json()
    of_script = send({"a.fountain": b"INT. HALL - DAY\n\nRain.\n"}, dry_run=True).json()

    assert report.keys() == {*of_script, "drawings"}
    assert (report["added"], levels(issue)) == (1, [20, 30])
    assert [(each["name"], each["label"]) for each in report["drawings"]] == [
        ("2.png", "1A"),
        ("10.png", "1B"),
    ]
    assert [each["place"] for each in report["warnings"]] == ["file ReadMe.txt"]


def test_one_picture_is_a_set_too(send, issue, close, tmp_path):
    send({"1B.png": grey(2)})
    run("import_script", issue.pk, written(tmp_path, {"1A.png": grey(1)}) / "1A.png")
    assert levels(issue) == [1, 2]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_board_takes_a_folder_and_renders_nothing(shotlock, tmp_path):
    folder = written(tmp_path / "Hall", FILES)
    assert "--out is inside" in shotlock("board", folder, "--out", folder / "out").stderr
    result = shotlock("board", folder, "--out", tmp_path / "out", "--json", "--workers", 1)

    counts = json.loads(result.stdout)
    assert (counts["shots"], counts["rendered"], counts["failed"]) == (2, 0, 0)
    assert (levels(counts["issue"]), "ReadMe.txt" in result.stderr) == ([20, 30], True)


def test_a_zip_may_be_larger_than_a_script(send, monkeypatch):
    monkeypatch.setattr(limits, "SCRIPT_BYTES", 100)
    assert send({"boards.zip": zipped(FILES)}).status_code == 200
    assert "larger than the limit" in send({"a.fountain": b"INT. HALL\n" * 11}).json()["error"]


def test_a_viewer_imports_none(send, api_as, issue):
    assert (send(FILES, api_as("viewer")).status_code, levels(issue)) == (403, [])


def test_parse_takes_a_folder_or_a_zip(tmp_path):
    written(tmp_path, {"Hall.zip": zipped(FILES)})
    for path in written(tmp_path / "Hall", FILES), tmp_path / "Hall.zip":
        [scene] = json.loads(run("parse", path, "--json")[0])["scenes"]
        assert (scene["slugline"], [shot["drawing"] for shot in scene["shots"]]) == (
            "Hall",
            ["2.png", "10.png"],
        )
        assert run("parse", path)[1].startswith("File ReadMe.txt: It is not")


def test_import_script_previews_each_file(issue, tmp_path):
    out, _ = run("import_script", issue.pk, written(tmp_path, FILES), "--dry-run")
    assert ("10.png: added, shot 1B" in out, levels(issue)) == (True, [])
    report = json.loads(run("import_script", issue.pk, tmp_path, "--json", "--preview", out.split()[-1])[0])
    assert (report["added"], levels(issue)) == (1, [20, 30])


def test_admin_previews_and_imports(admin_client, client, owner, issue):
    address = f"/admin/storyboards/issue/{issue.pk}/drawings/"

    def post(data, **fields):
        return admin_client.post(
            address, {"file": SimpleUploadedFile("a.zip", data), **fields}, follow=True
        ).text

    assert address in admin_client.get(f"/admin/storyboards/issue/{issue.pk}/change/").text
    assert "not a ZIP" in post(b"text")
    assert ("<td>10.png</td><td>1B</td>" in post(zipped(FILES), dry_run="on"), levels(issue)) == (True, [])
    assert "Drawings added: 2." in post(zipped(FILES | {"padding.bin": bytes(3 * 2**20)}, compression=0))
    owner.is_staff = True
    owner.save()
    client.force_login(owner)
    assert client.get(address).status_code == 403
