"""A new draft that races an edit, a render or another draft."""

from functools import cache, partial

import pytest

from media_jobs.common.errors import Gone
from media_jobs.models import Status
from storyboards.importers import read_screenplay
from storyboards.models import Character, Issue, Scene, Shot
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import EditConflict, edit
from storyboards.records.lookups import find
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from storyboards.review.comments import add_comment
from storyboards.revisions import scripts, stored_board
from storyboards.revisions.previews import PreviewOutdated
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


def board_not_confirmed(monkeypatch):
    monkeypatch.setattr(stored_board.StoredBoard, "confirm", lambda self, lock: None)


def only_the_board_confirmed(monkeypatch):
    monkeypatch.setattr(scripts._Draft, "confirm", lambda self, issue, lock: self._stored.confirm(lock=lock))


@pytest.fixture
def draft(issue):
    return lambda text: scripts.import_script(issue_id=issue.pk, screenplay=read_screenplay(text.encode()))


@pytest.fixture
def fog(draft):
    """The second shot of the second scene."""
    draft(FIRST)
    return Shot.objects.get(label="2B")


def before_the_write(monkeypatch, action):
    """Start the action on another connection, once the import has its locks and before it writes."""
    add_names, started = scripts.add_names, []

    def start_then_add(**names):
        monkeypatch.setattr(scripts, "add_names", add_names)
        started.append(until_blocked_or_done(start(action)))
        add_names(**names)

    monkeypatch.setattr(scripts, "add_names", start_then_add)
    return lambda: started[0]


def during_the_merge(monkeypatch, action):
    """Run the action to its end while the import first merges. Returns a list with an item for each merge."""
    merge, merges = scripts.merge_draft, []

    def act_then_merge(*args, **options):
        merges.append(args)
        if len(merges) == 1:
            elsewhere(action)
        return merge(*args, **options)

    monkeypatch.setattr(scripts, "merge_draft", act_then_merge)
    return merges


@also_against(rows_not_locked)
def test_an_edit_during_an_import_is_not_lost(monkeypatch, draft, fog):
    edited = before_the_write(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}))
    draft(SNOW)
    edited().result(30)
    assert fresh(fog).description == "Mine."


@also_against(rows_not_locked)
def test_an_edit_from_before_an_import_gets_a_conflict(monkeypatch, draft, fog):
    edited = before_the_write(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}, revision=1))
    draft(SNOW)
    assert isinstance(edited().exception(30), EditConflict)


@also_against(rows_not_locked)
def test_a_render_asked_for_while_its_scene_is_cut_is_refused(monkeypatch, draft, fog):
    asked = before_the_write(monkeypatch, lambda: request_render(SHOT_FRAME, fog.pk))
    draft(QUAY + CABIN)
    assert isinstance(asked().exception(30), Gone)
    assert (live_jobs(), audit()) == ([], [])


@also_against(uploads_not_checked_again)
def test_a_drawing_that_lands_while_its_shot_is_cut_keeps_the_shot(monkeypatch, draft, fog):
    drawn = before_the_write(
        monkeypatch, lambda: upload_take(slot_id=fog.start_frame_id, data=png("by hand"))
    )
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
    landed = before_the_write(monkeypatch, lambda: run(job))
    draft(GALLEY + CABIN + QUAY + DECK)
    assert landed().result(30).status == Status.COMPLETED
    assert (slot(fog, "start_frame").take.job, audit()) == (job, [])


@also_against(issue_not_locked)
def test_two_imports_at_once_add_each_scene_once(monkeypatch, draft):
    second = before_the_write(monkeypatch, lambda: draft(FIRST))
    first = start(lambda: draft(FIRST))
    assert (first.exception(30), second().exception(30)) == (None, None)
    assert (first.result().added, second().result().added, Scene.objects.count()) == (3, 0, 3)


def test_a_render_that_lands_during_the_merge_costs_no_second_one(monkeypatch, draft, fog):
    merges = during_the_merge(monkeypatch, lambda: run(request_render(SHOT_FRAME, fog.pk)))
    draft(SNOW)
    assert (len(merges), fresh(fog).description) == (1, fog.description.replace("Fog", "Snow"))


@also_against(board_not_confirmed)
def test_an_edit_during_the_merge_is_kept_as_a_conflict(monkeypatch, draft, fog):
    during_the_merge(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}))
    report = draft(SNOW)
    assert (fresh(fog).description, [clash.id for clash in report.conflicts]) == ("Mine.", [fog.pk])


@also_against(board_not_confirmed)
def test_an_edit_during_the_merge_outdates_a_preview(monkeypatch, issue, fog):
    snow = partial(scripts.import_script, issue_id=issue.pk, screenplay=read_screenplay(SNOW.encode()))
    seen = snow(dry_run=True).preview
    during_the_merge(monkeypatch, lambda: edit(Shot, fog.pk, {"description": "Mine."}))
    assert isinstance(start(lambda: snow(preview=seen)).exception(30), PreviewOutdated)


@also_against(board_not_confirmed)
def test_a_scene_deleted_during_the_merge_stays_deleted(monkeypatch, draft, fog):
    during_the_merge(monkeypatch, lambda: delete(Scene, fog.scene_id))
    assert [change.id for change in draft(SNOW).scenes.deleted] == [fog.scene_id]
    assert audit() == []


@also_against(board_not_confirmed)
def test_a_comment_during_the_merge_keeps_its_shot(monkeypatch, draft, fog, owner):
    during_the_merge(monkeypatch, lambda: add_comment(Shot, fog.pk, by=owner, text="Closer."))
    draft(FIRST.replace(fog.description, ""))
    assert fresh(fog).deleted_at is None


@also_against(only_the_board_confirmed)
def test_a_frame_rate_set_during_the_merge_times_the_new_shots(monkeypatch, draft, issue):
    during_the_merge(monkeypatch, lambda: edit(Issue, issue.pk, {"frame_rate": "50"}))
    draft(QUAY)
    seconds = read_screenplay(QUAY.encode()).scenes[0].shots[0].seconds
    assert Shot.objects.get(label="1A").duration_frames == seconds * 50


@also_against(only_the_board_confirmed)
def test_a_character_renamed_during_the_merge_has_the_new_name(monkeypatch, draft, issue):
    ada = Character.objects.create(series=issue.series, name="ADA")
    during_the_merge(monkeypatch, lambda: edit(Character, ada.pk, {"name": "BEA"}))
    draft("INT. HALL - DAY\n\nADA\nHello.")
    assert Shot.objects.get().characters == ["BEA"]
