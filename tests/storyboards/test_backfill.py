"""The data migration, between index-addressed documents and rows."""

import json
import uuid
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from media_jobs.models import Job, Slot, Take
from storyboards.backfill import batches
from storyboards.backfill.batches import documents_to_rows, rows_to_documents
from storyboards.backfill.ids import stamp
from storyboards.models import Cover, Issue, Page, Panel, Refinement, Scene, Season, Shot
from storyboards.records import creation
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import PAGE_PROOF, SCENE_STILL, SHOT_FRAME
from tests.jobs import drain, run, slot
from tests.shared import shared_file

INDEX_ADDRESSED = [("storyboards", "0001_issues_as_documents")]
LONG_AGO = datetime(2024, 5, 6, tzinfo=UTC)
ROWS = (Scene, Shot, Page, Panel, Cover)


@pytest.fixture
def migrate(transactional_db):
    """`migrate(targets)` gives the models as they are there. With none it goes to the latest."""

    def go(targets=None):
        executor = MigrationExecutor(connection)
        return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps

    yield go
    go()


@pytest.fixture(autouse=True)
def _later_slots(monkeypatch):
    """Some tests hand the backfill the live models, whose newer slots it doesn't know."""
    save = batches.save

    def save_with_slots(models, plans):
        for plan in plans if models is apps else ():
            for shot in plan.of("shot"):
                keys = {"series_id": plan.book.series_id, "issue_id": plan.issue_id}
                Slot.objects.bulk_create(shot.make_slots(**keys))
        save(models, plans)

    monkeypatch.setattr(batches, "save", save_with_slots)


def everything():
    found = [
        list(model.objects.order_by("pk").values())
        for model in (Issue, Season, *ROWS, Refinement, Slot, Take)
    ]
    for rows in found:
        # A shot's unused video and speech slots are made anew on the way forward. The audit sees to them.
        rows[:] = [row for row in rows if row.get("role") not in ("shot.video", "shot.speech")]
        for row in rows:
            row.pop("changed_in", None)
            if "start_frame_id" in row:
                del row["video_id"], row["speech_id"]
    return found


def lost(original, now, path=""):
    """The paths of the values in the original that are not in the same place now."""
    if isinstance(original, dict) and isinstance(now, dict):
        return [p for key in original for p in lost(original[key], now.get(key, ...), f"{path}.{key}")]
    if isinstance(original, list) and isinstance(now, list) and len(original) == len(now):
        return [p for at, item in enumerate(original) for p in lost(item, now[at], f"{path}[{at}]")]
    return [] if original == now else [path]


def backfilled(issue, *scenes, **stages):
    Issue.objects.filter(pk=issue.pk).update(stages={"storyboards": {"scenes": list(scenes)}, **stages})
    documents_to_rows(apps)
    return list(issue.scenes.all())


@pytest.mark.slow
def test_the_sample_goes_forward_back_and_forward_with_stable_ids_and_nothing_lost(migrate):
    folder = shared_file("portos/install/data/pipeline-issues")
    documents = {path.parent.name: json.loads(path.read_bytes()) for path in folder.glob("*/index.json")}
    old = migrate(INDEX_ADDRESSED)
    series = old.get_model("storyboards", "Series").objects.create(name="Sample")
    for alias, document in documents.items():
        old.get_model("storyboards", "Issue").objects.create(
            series=series,
            alias=alias,
            number=document["number"],
            title=document["title"],
            stages=document["stages"],
            updated_at=LONG_AGO,
            deleted_at=document["deletedAt"],
        )

    migrate()
    first = everything()
    assert [model.objects.count() for model in ROWS] == [13, 20, 2, 5, 2]
    assert len({pk for model in ROWS for pk in model.objects.values_list("pk", flat=True)}) == 42
    assert set(Issue.objects.values_list("updated_at", flat=True)) == {LONG_AGO}
    assert audit() == []

    issues = migrate(INDEX_ADDRESSED).get_model("storyboards", "Issue").objects
    missing = [
        path for issue in issues.all() for path in lost(documents[issue.alias]["stages"], issue.stages)
    ]
    assert missing == [
        ".storyboards.scenes[2].id"
    ]  # A duplicate. It stays as PortOS would have restamped it.

    migrate()
    assert everything() == first
    assert audit() == []


@pytest.mark.slow
def test_work_done_on_rows_survives_the_way_back_and_forward(migrate, scripted, issue):
    old_job = str(uuid.uuid4())
    shots = [{"description": "Rope.", "startFrameJobId": old_job}, {"continuityFromShotId": "shot-01"}]
    quay, roof = backfilled(issue, {"slugline": "x" * 600, "shots": shots}, {"description": "Roof."})
    edit(Issue, issue.pk, {"frame_rate": "23.976"})
    edit(Scene, quay.pk, {"slugline": "EXT. QUAY", "label": "12A"})
    made = creation.create_scene(issue_id=issue.pk, description="Made here.", after=None)
    speech = [{"character": "ADA (2)", "line": "Go.", "manner": "softly"}]
    creation.create_shot(
        scene_id=made.pk, size="insert", duration_frames=37, dialogue=speech, characters=["Ada"]
    )
    page = creation.create_page(issue_id=issue.pk)
    creation.create_panel(page_id=page.pk, description="A door.", size="wide", dialogue=speech)
    season = creation.create_season(series_id=issue.series_id)
    for model, book in ((Issue, issue), (Season, season)):
        delete(Cover, creation.create_cover(model, book.pk, side="back", description="First.").pk)
        creation.create_cover(model, book.pk, side="back", description="Second.")
    rope = quay.shots.first()
    done = run(request_render(SHOT_FRAME, rope.pk))
    Refinement.objects.create(slot=rope.refinement, job=done, state="suggested", text="A wet rope.")
    waiting = [request_render(SCENE_STILL, made.pk), request_render(PAGE_PROOF, page.pk)]
    move(Scene, roof.pk, after=None)
    delete(Shot, rope.pk)
    delete(Scene, quay.pk)
    edit(Issue, issue.pk, {"comic_locked": True})
    before = everything()

    stages = migrate(INDEX_ADDRESSED).get_model("storyboards", "Issue").objects.get().stages
    scenes = stages["storyboards"]["scenes"]
    assert [scene["description"] for scene in scenes] == ["Roof.", "Made here."]
    assert scenes[1]["imageJobId"] == str(waiting[0].pk)
    assert stages["comicPages"]["locked"]

    migrate()
    assert everything() == before
    drain()
    assert [slot(made, "still").take.job, slot(page, "proof").take.job] == waiting
    assert audit() == []


def test_a_length_that_nobody_gave_may_be_fitted(issue):
    [scene] = backfilled(issue, {"shots": [{}, {"durationSeconds": 7}]})
    assert [shot.timed_by for shot in scene.shots.all()] == ["estimate", "person"]


def test_ids_are_the_same_on_every_machine(series):
    issue = Issue.objects.create(id=uuid.UUID(int=1), series=series, number=1, title="Fixed")
    [scene] = backfilled(issue, {"shots": [{}]})
    assert scene.pk == uuid.uuid5(issue.pk, "scene:scene-01")
    assert scene.shots.get().pk == uuid.uuid5(scene.pk, "shot:shot-01")


def test_of_duplicate_ids_the_first_holds_it_and_the_rest_are_stamped():
    entries = [{}, {"id": "scene-01"}, None, {"id": "scene-01"}, {"id": " "}, {"id": 6}]
    assert stamp(entries, "scene") == {
        0: "scene-01-2",
        1: "scene-01",
        3: "scene-04",
        4: "scene-05",
        5: "scene-06",
    }


def test_old_keys_become_fields(issue):
    second = {
        "shotType": "close",
        "screenDirection": "left",
        "durationSeconds": 2,
        "continuityFromShotId": "a",
    }
    panel = {"dialogue": [{"character": "ADA (WHISPERED)", "line": "Go."}]}
    comic = {"pages": [{"panels": [panel]}], "backCover": {"script": "A wake."}, "locked": True}
    [scene] = backfilled(issue, {"summary": "Kept.", "shots": [{"id": "a"}, second]}, comicPages=comic)
    first, shot = scene.shots.all()
    assert (shot.label, shot.size, shot.direction, shot.duration_frames) == ("1B", "close", "left", 48)
    assert (shot.continues, shot.extra, scene.extra) == (first, {}, {"summary": "Kept."})
    assert Panel.objects.get().dialogue == [{"character": "ADA", "manner": "WHISPERED", "line": "Go."}]
    assert Cover.objects.values_list("side", "description").get() == ("back", "A wake.")
    assert Issue.objects.values_list("stages", "storyboard_locked", "comic_locked").get() == ({}, False, True)


def test_what_does_not_fit_is_kept_whole_and_logged(issue, caplog):
    odd = {"shotType": "dutch", "durationSeconds": -1, "continuityFromShotId": "later"}
    [scene] = backfilled(issue, "a note", {"slugline": "x" * 501, "shots": [odd, {"id": "later"}]})
    assert (scene.position, scene.alias, len(scene.slugline)) == (0, "scene-02", 500)
    assert (scene.extra, scene.shots.first().extra) == ({"slugline": "x" * 501}, odd)
    assert Issue.objects.get().stages == {"storyboards": {"leftOut": {"scenes[0]": "a note"}}}
    assert len(caplog.records) == 5


def test_an_old_job_id_is_kept_and_finds_its_job_if_that_is_on_record(issue):
    job = Job.objects.create(
        series_key=issue.series_id, kind="video", status="failed", finished_at=timezone.now()
    )
    pointers = {"sceneVideoJobId": str(job.pk), "imageJobId": str(uuid.uuid4())}
    [scene] = backfilled(issue, pointers)
    assert (scene.extra, scene.video.job) == (pointers, job)
    assert audit() == []


def test_edits_to_the_documents_in_between_are_honoured(issue):
    backfilled(issue, {"description": "Quay."}, comicPages={"pages": [{"rawText": "First."}]})
    scene_id, page_id = Scene.objects.get().pk, Page.objects.get().pk
    rows_to_documents(apps)
    stages = Issue.objects.get().stages
    [scene] = stages["storyboards"]["scenes"]
    stages["storyboards"]["scenes"] = [scene | {"description": "Pier."}, scene]
    stages["comicPages"]["pages"].insert(0, {"rawText": "New."})
    Issue.objects.update(stages=stages)
    documents_to_rows(apps)
    assert (Scene.objects.get(pk=scene_id).description, Scene.objects.count()) == ("Pier.", 2)
    assert Page.objects.values_list("position", "raw_text").get(pk=page_id) == (1, "First.")
    assert audit() == []


def test_a_migration_that_is_cut_off_keeps_its_finished_batches_and_goes_on(series, monkeypatch):
    for number in range(3):
        Issue.objects.create(
            series=series, number=number, title="Part", stages={"storyboards": {"scenes": [{}]}}
        )

    def save(*args, real=batches.save):
        real(*args)
        assert Scene.objects.count() < 3

    monkeypatch.setattr(batches, "BATCH", 2)
    with monkeypatch.context() as patch:
        patch.setattr(batches, "save", save)
        with pytest.raises(AssertionError):
            documents_to_rows(apps)
    assert Scene.objects.count() == 2
    documents_to_rows(apps)
    assert Scene.objects.count() == 3
