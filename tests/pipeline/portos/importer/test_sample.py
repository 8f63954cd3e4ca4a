"""The install that PortOS itself wrote, against the results that come with it."""

import json
import shutil
from collections import Counter

import pytest

from media_jobs.models import Job, Slot, Status, Take
from pipeline.portos.reader.database import open_database
from storyboards.models import Cover, Issue, Page, Panel, Scene, Season, Series, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.audit import audit
from storyboards.rendering.reading import read_scenes, stale_slots, targets, with_parts
from tests.events import assert_the_log_is_whole
from tests.jobs import drain, live_pages, wait_for
from tests.pipeline.portos.importer.installs import (
    portos_database,
    records_in,
    run,
    snapshot,
    write_single_files,
)
from tests.shared import shared_file

COUNTED = {"issues": Issue, "scenes": Scene, "shots": Shot, "pages": Page, "panels": Panel}


@pytest.fixture
def data():
    return shared_file("portos/install/data")


@pytest.fixture
def expected():
    return json.loads(shared_file("portos/install/expected.json").read_text())


@pytest.fixture
def without_records(data, tmp_path):
    """The sample's jobs and media alone."""
    for name in ("images", "videos"):
        shutil.copytree(data / name, tmp_path / name, copy_function=shutil.copyfile)
        (tmp_path / name).chmod(0o700)
    shutil.copyfile(data / "media-jobs.json", tmp_path / "media-jobs.json")
    return tmp_path


def check_counts(expected):
    assert (Series.objects.count(), Season.objects.count()) == (
        expected["series"]["total"],
        expected["seasons"],
    )
    for name, model in COUNTED.items():
        assert model.objects.count() == expected["allRecords"][name]
        assert model.objects.live().count() == expected["notDeleted"][name]
    statuses = Counter(expected["jobs"]["byStatus"])
    statuses["queued"] += statuses.pop("running")
    assert Counter(Job.objects.values_list("status", flat=True)) == statuses
    assert Take.objects.count() == expected["files"]["images"] + expected["files"]["videos"]
    assert audit() == []
    assert_the_log_is_whole()


def expected_slot(active):
    """Found by the words that the results give, not by anything that the importer derives."""
    if active["target"] == "seasonBackCover":
        return Cover.objects.get(season__alias=active["seasonId"], side="back").proof
    issue = Issue.objects.get(alias=active["issueId"])
    if active["target"] == "backCover":
        return issue.covers.get(side="back").proof
    if active["target"] == "page":
        return issue.pages.get(position=active["pageIndex"], panels__description=active["firstPanel"]).proof
    scene = issue.scenes.get(position=active["sceneIndex"], slugline=active["slugline"])
    if active["target"] == "sceneVideo":
        return scene.video
    return scene.shots.get(position=active["shotIndex"], description=active["shotDescription"]).start_frame


def check_landed(data, expected):
    old = {job["id"]: job for job in json.loads((data / "media-jobs.json").read_text())["jobs"]}
    for active in expected["activeJobs"]:
        take = expected_slot(active).take
        assert (str(take.job_id), take.job.owner) == (active["jobId"], active["owner"])
        assert take.prompt == old[active["jobId"]]["params"]["prompt"]
    assert audit() == []


@pytest.mark.parametrize("generation", ["folders", "single files", "postgres"])
@pytest.mark.slow
def test_each_generation_imports_to_the_expected_counts_and_its_jobs_land(
    db, scripted, stack, data, without_records, expected, generation
):
    if generation == "postgres":
        with portos_database(stack, records_in(data)) as url, open_database(url) as database:
            report = run(without_records, database)
    elif generation == "single files":
        write_single_files(without_records, records_in(data))
        report = run(without_records)
    else:
        report = run(data)
    assert report.failures == 0
    check_counts(expected)
    drain()
    check_landed(data, expected)

    before = snapshot()
    again = run(data)
    assert snapshot() == before
    assert (sum(again.added.values()), again.unchanged) == (0, 5)


def test_aliases_are_the_ids_that_portos_itself_stamps(db, scripted, data):
    run(data)
    found = {
        issue.alias: [
            {"id": scene.alias, "shots": [shot.alias for shot in scene.shots.all()]}
            for scene in issue.scenes.all()
        ]
        for issue in Issue.objects.all()
    }
    assert found == json.loads(shared_file("portos/install/ids-after-migration-222.json").read_text())


def test_files_known_only_by_a_job_id_become_current_takes(db, scripted, data, expected):
    run(data)
    for known in expected["finishedButNoFilenameOnRecord"]:
        scene = Scene.objects.get(slugline=known["slugline"], position=known["sceneIndex"])
        take = (scene.video if known["target"] == "sceneVideo" else scene.still).take
        assert str(take.job_id) == known["jobId"]
        with take.file.open() as file:
            assert file.read() == (data / known["file"]).read_bytes()


def test_no_take_is_stale_on_arrival(db, scripted, data):
    run(data)
    records = list(targets(Cover))
    for issue in Issue.objects.live():
        records += with_parts([*read_scenes(issue), *live_pages(issue)])
    assert Slot.objects.exclude(take=None).exclude(take__fingerprint="").count() == 8
    assert stale_slots(records, Bible(Series.objects.get())) == set()


@pytest.mark.slow
def test_the_command_imports_and_real_workers_finish_the_jobs(
    shotlock, start_worker, start_shotlock, data, expected
):
    done = shotlock("migrate_portos", data.parent, "--json", "--owner", "ann")
    assert done.returncode == 0, done.stderr
    assert "5/5" in done.stderr
    assert json.loads(done.stdout).items() >= {"issues": 5, "scenes": 13, "jobs": 22, "queued": 10}.items()
    assert Series.objects.get().members.get().user.username == "ann"

    start_shotlock("sweeper")
    start_worker("--concurrency", "2")
    for active in expected["activeJobs"]:
        wait_for(Job(pk=active["jobId"]), Status.COMPLETED, timeout=120)
    check_landed(data, expected)
