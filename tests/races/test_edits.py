"""Edits that race a stamp, and each other."""

import random
import threading
from contextlib import suppress
from functools import partial

import pytest

from media_jobs.common.errors import ShotlockError
from storyboards.models import Scene, Shot
from storyboards.records import editing
from storyboards.records.audit import audit
from storyboards.records.creation import create_scene, create_shot
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import EditConflict, edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME
from storyboards.services.jobs import cancel_issue_jobs
from tests.forms import admin_url, open_form
from tests.jobs import fresh, slot
from tests.races import naive
from tests.races.naive import also_against
from tests.races.targets import after_the_read
from tests.races.threads import start, together, until_blocked_or_done

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("scripted")]


@pytest.fixture(params=["api", "admin"])
def save(request, chase):
    """Changes the description of `chase`, through one of the ways in."""
    if request.param == "api":
        api = request.getfixturevalue("api")
        return lambda text: api.patch(f"/api/v1/scenes/{chase.pk}/", {"description": text})
    client, url = request.getfixturevalue("admin_client"), admin_url(Scene, "change", chase.pk)
    form = open_form(client, url)
    return lambda text: client.post(url, form | {"description": text})


def inside_the_edit(monkeypatch, action):
    """Start the action on another connection, after the edit has read its row and before it writes."""
    clean, started = editing.clean, []

    def start_then_clean(*args):
        monkeypatch.setattr(editing, "clean", clean)
        started.append(until_blocked_or_done(start(action)))
        return clean(*args)

    monkeypatch.setattr(editing, "clean", start_then_clean)
    return lambda: started[0].result(30)


@also_against(naive.full_row_save)
def test_a_stamp_during_a_save_loses_neither(monkeypatch, chase, save):
    stamped = inside_the_edit(monkeypatch, lambda: request_render(SCENE_VIDEO, chase.pk))
    save("Edited.")
    job = stamped()
    assert (fresh(chase).description, slot(chase, "video").job) == ("Edited.", job)


@also_against(naive.full_row_save)
def test_a_save_during_a_stamp_loses_neither(monkeypatch, chase, save):
    after_the_read(monkeypatch, lambda: save("Edited."))
    job = request_render(SCENE_VIDEO, chase.pk)
    assert (fresh(chase).description, slot(chase, "video").job) == ("Edited.", job)


@also_against(naive.full_row_save)
def test_a_delete_during_a_save_stays_deleted(monkeypatch, chase, save):
    deleted = inside_the_edit(monkeypatch, lambda: delete(Scene, chase.pk))
    save("Edited.")
    deleted()
    assert fresh(chase).deleted_at
    assert fresh(chase).description == "Edited."


def test_of_two_edits_from_one_revision_the_second_is_a_conflict(monkeypatch, chase):
    second = inside_the_edit(
        monkeypatch, lambda: edit(Scene, chase.pk, {"description": "Second."}, revision=1)
    )
    edit(Scene, chase.pk, {"description": "First."}, revision=1)
    with pytest.raises(EditConflict):
        second()
    assert fresh(chase).description == "First."


@pytest.mark.slow
def test_concurrent_reorders_deletes_and_renders_never_deadlock(issue):
    scenes = [create_scene(issue_id=issue.pk, description="A scene.").pk for _ in range(4)]
    shots = [create_shot(scene_id=scene).pk for scene in scenes for _ in range(3)]
    go = threading.Barrier(5, timeout=30)

    def work(seed):
        pick = random.Random(seed).choice
        actions = [
            lambda: move(Scene, pick(scenes), after=pick([None, *scenes])),
            lambda: move(Shot, pick(shots), after=pick([None, *shots])),
            lambda: edit(Shot, pick(shots), {"continues": pick(shots)}),
            lambda: edit(Scene, pick(scenes), {"description": str(pick(shots))}),
            lambda: [change(Scene, scene) for scene in [pick(scenes)] for change in (delete, restore)],
            lambda: [change(Shot, shot) for shot in [pick(shots)] for change in (delete, restore)],
            lambda: create_shot(scene_id=pick(scenes), after=None),
            lambda: request_render(SHOT_FRAME, pick(shots)),
            lambda: request_render(SCENE_VIDEO, pick(scenes)),
            lambda: render_batch(issue_id=issue.pk, only=Only.ALL),
            lambda: cancel_issue_jobs(issue_id=issue.pk),
            lambda: renumber(issue_id=issue.pk),
        ]
        go.wait()
        done = 0
        for _ in range(40):
            with suppress(ShotlockError):  # A deadlock is not one of these.
                pick(actions)()
                done += 1
        return done

    assert sum(together(*(partial(work, seed) for seed in range(5)))) > 100
    assert audit() == []
