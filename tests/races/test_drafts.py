"""A new draft that races an edit, a render or another draft."""

from functools import cache

import pytest

from media_jobs.common.errors import Gone
from media_jobs.models import Status
from storyboards.importers import read_screenplay
from storyboards.models import Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.editing import EditConflict, edit
from storyboards.records.lookups import find
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from storyboards.revisions import scripts, stored_board
from tests.jobs import fresh, live_jobs, run, slot
from tests.races.naive import also_against
from tests.races.threads import elsewhere, start, until_blocked_or_done
from tests.scripted import png
from tests.storyboards.services.test_scripts import CABIN, DECK, FIRST, GALLEY, QUAY

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("scripted")]

SNOW = FIRST.replace("Fog swallows", "Snow swallows")


def rows_not_locked(monkeypatch):
    monkeypatch.setattr(stored_board, "for_update", lambda rows: rows)


def issue_not_locked(monkeypatch):
    monkeypatch.setattr(scripts, "lock", find)


def jobs_not_canceled(monkeypatch):
    monkeypatch.setattr(stored_board, "close_slots", lambda ids, reason: None)


def uploads_not_checked_again(monkeypatch):
    monkeypatch.setattr(stored_board, "with_chosen_takes", cache(stored_board.with_chosen_takes))


@pytest.fixture
def draft(issue):
    return lambda text: scripts.import_script(issue_id=issue.pk, screenplay=read_screenplay(text.encode()))


@pytest.fixture
def fog(draft):
    """The second shot of the second scene."""
    draft(FIRST)
    return Shot.objects.get(label="2B")


def after_the_merge(monkeypatch, action):
    """Start the action on another connection, once the import has read the board and before it writes."""
    merge, started = scripts.merge_draft, []

    def merge_then_start(*args, **options):
        monkeypatch.setattr(scripts, "merge_draft", merge)
        report = merge(*args, **options)
        started.append(until_blocked_or_done(start(action)))
        return report

    monkeypatch.setattr(scripts, "merge_draft", merge_then_start)
    return lambda: started[0]


@also_against(rows_not_locked)
def test_an_edit_during_an_import_is_not_lost(monkeypatch, draft, fog):
    edited = after_the_merge(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}))
    draft(SNOW)
    edited().result(30)
    assert fresh(fog).description == "Mine."


@also_against(rows_not_locked)
def test_an_edit_from_before_an_import_gets_a_conflict(monkeypatch, draft, fog):
    edited = after_the_merge(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}, revision=1))
    draft(SNOW)
    assert isinstance(edited().exception(30), EditConflict)


@also_against(rows_not_locked)
def test_a_render_asked_for_while_its_scene_is_cut_is_refused(monkeypatch, draft, fog):
    asked = after_the_merge(monkeypatch, lambda: request_render(SHOT_FRAME, fog.pk))
    draft(QUAY + CABIN)
    assert isinstance(asked().exception(30), Gone)
    assert (live_jobs(), audit()) == ([], [])


@also_against(uploads_not_checked_again)
def test_a_drawing_that_lands_while_its_shot_is_cut_keeps_the_shot(monkeypatch, draft, fog):
    drawn = after_the_merge(monkeypatch, lambda: upload_take(slot_id=fog.start_frame_id, data=png("by hand")))
    report = draft(FIRST.replace(fog.description, ""))
    assert drawn().result(30) == slot(fog, "start_frame").take
    assert ([clash.id for clash in report.conflicts], fresh(fog).deleted_at) == ([fog.pk], None)


@also_against(jobs_not_canceled)
def test_a_job_never_lands_on_a_scene_that_was_cut(draft, fog):
    job = request_render(SHOT_FRAME, fog.pk)
    elsewhere(lambda: draft(QUAY + CABIN))
    assert (run(job).status, slot(fog, "start_frame").take) == (Status.CANCELED, None)


def test_a_render_lands_during_an_import_that_moves_its_scene(monkeypatch, draft, fog):
    job = request_render(SHOT_FRAME, fog.pk)
    landed = after_the_merge(monkeypatch, lambda: run(job))
    draft(GALLEY + CABIN + QUAY + DECK)
    assert landed().result(30).status == Status.COMPLETED
    assert (slot(fog, "start_frame").take.job, audit()) == (job, [])


@also_against(issue_not_locked)
def test_two_imports_at_once_add_each_scene_once(monkeypatch, draft):
    second = after_the_merge(monkeypatch, lambda: draft(FIRST))
    first = start(lambda: draft(FIRST))
    assert (first.exception(30), second().exception(30)) == (None, None)
    assert (first.result().added, second().result().added, Scene.objects.count()) == (3, 0, 3)
