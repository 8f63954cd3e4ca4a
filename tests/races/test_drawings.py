"""An import of drawings that races an edit or another import."""

import pytest

from storyboards.drawings import imports
from storyboards.drawings.files import Stage
from storyboards.models import Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.lookups import find
from tests.jobs import fresh
from tests.races.naive import also_against
from tests.races.test_drafts import rows_not_locked
from tests.races.threads import elsewhere, start, until_blocked_or_done
from tests.storyboards.drawings.sets import board, grey, on_board, read, scene

pytestmark = pytest.mark.django_db(transaction=True)

SET = {"1.png": grey(10), "2.png": grey(20)}


def issue_not_locked(monkeypatch):
    monkeypatch.setattr(imports, "lock", find)


def not_planned_again(monkeypatch):
    """Applies the plan that it made before the files were stored."""
    plan, plans = imports._Plan, {}

    def first_plan(issue_id, drawings, *args, **options):
        return plans.setdefault(id(drawings), (drawings, plan(issue_id, drawings, *args, **options)))[1]

    monkeypatch.setattr(imports, "_Plan", first_plan)


@pytest.fixture
def bring(issue):
    return lambda files: imports.import_drawings(issue_id=issue.pk, drawings=read(files))


def once(monkeypatch, holder, name, action):
    """Do the action just before the next call of that method."""
    method = getattr(holder, name)

    def act_and_call(*args):
        monkeypatch.setattr(holder, name, method)
        action()
        return method(*args)

    monkeypatch.setattr(holder, name, act_and_call)


def before_it_writes(monkeypatch, action):
    """Start the action on another connection, once the import has read the board for the last time."""
    started = []
    once(monkeypatch, imports._Plan, "apply", lambda: started.append(until_blocked_or_done(start(action))))
    return lambda: started[0]


@also_against(not_planned_again)
def test_a_shot_that_is_deleted_while_the_files_are_stored_stays_so(monkeypatch, bring, issue):
    bring(SET)
    shot = Shot.objects.get(label="1A")
    once(monkeypatch, Stage, "store", lambda: elsewhere(lambda: delete(Shot, shot.pk)))
    imported = start(lambda: bring({"1.png": grey(30), "2.png": grey(40)}))
    assert (imported.exception(30), on_board(issue), audit()) == (None, {"1B": 40}, [])
    assert [each.outcome for each in imported.result().drawings] == ["deleted", "redrawn"]


@also_against(issue_not_locked)
def test_two_imports_at_once_land_one_set(monkeypatch, bring, issue):
    second = before_it_writes(monkeypatch, lambda: bring(SET))
    assert (start(lambda: bring(SET)).exception(30), second().exception(30)) == (None, None)
    assert (Scene.objects.count(), on_board(issue), audit()) == (1, {"1A": 10, "1B": 20}, [])


@also_against(rows_not_locked)
def test_an_edit_during_an_import_is_not_lost(monkeypatch, bring):
    bring(scene("Hall", [board("U1", action="Ada waits.")]))
    shot = Shot.objects.get()
    edited = before_it_writes(monkeypatch, lambda: edit(Shot, shot.pk, {"description": "Mine."}))
    bring(scene("Hall", [board("U1", action="Ada sits.")]))
    edited().result(30)
    assert fresh(shot).description == "Mine."
