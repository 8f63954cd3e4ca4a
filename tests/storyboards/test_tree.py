"""What is worked out from the models' declarations."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from media_jobs.models import Slot, Tracked
from storyboards.api.views.base import RecordViewSet
from storyboards.models import Character, Cover, Issue, Page, Panel, Scene, Season, Series, Shot, tree
from storyboards.records import deletion
from storyboards.records.audit import audit
from storyboards.records.creation import create_canon
from tests.jobs import fresh


def test_the_lock_order_is_the_one_that_released_workers_use():
    released = ["series", "season", "issue", "scene", "shot", "page", "panel", "cover", "character", "place"]
    assert [name for kind in tree.kinds() if (name := kind._meta.model_name) in released] == released


def test_lookups_take_the_shortest_way_up():
    assert tree.paths_from(Shot) == {
        "shot": "pk",
        "scene": "scene",
        "issue": "issue",
        "series": "issue__series",
    }
    assert (Series.series_path, Cover.series_path) == ("pk", "series")


def test_a_season_holds_its_covers_and_not_its_issues():
    assert tree.contents_of(Season) == {Cover: "season"}
    assert {Scene, Shot, Page, Panel, Cover} <= set(tree.contents_of(Issue))
    assert [tree.part_of(kind) for kind in (Scene, Page, Issue, Shot)] == [Shot, Panel, None, None]


@pytest.mark.parametrize("kind", tree.kinds())
def test_each_kind_declares_all_its_slots_and_has_its_routes(kind):
    assert set(kind.slot_fields) == {field.name for field in kind._meta.fields if field.related_model is Slot}
    assert kind in RecordViewSet.by_model


def test_the_audit_covers_every_kind_with_a_holder(series):
    character = create_canon(Character, series_id=series.pk, name="Ann")
    deletion.delete(Series, series.pk)
    Character.objects.update(deleted_at=None, deleted_with=None)
    assert [violation.id for violation in audit()] == [str(character.pk)]


def test_no_tracked_table_lacks_its_trigger(db):
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT event_object_table, event_manipulation FROM information_schema.triggers
               WHERE action_timing = 'BEFORE' AND trigger_name LIKE '%track%' ORDER BY 1, 2"""
        )
        installed = cursor.fetchall()
    tables = sorted(model._meta.db_table for model in apps.get_models() if issubclass(model, Tracked))
    assert installed == [(table, operation) for table in tables for operation in ("INSERT", "UPDATE")]


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_any_surface_can_be_rendered_by_its_slot(api, wide, scripted):
    for slot in (wide.start_frame, wide.scene.video):
        job = api.post(f"/api/v1/slots/{slot.pk}/render/", {"seed": 7}).json()
        assert (job["slot"], fresh(slot).job.payload["seed"]) == (str(slot.pk), 7)
    assert api.post(f"/api/v1/slots/{wide.refinement_id}/render/").status_code == 400
    deletion.delete(Shot, wide.pk)
    assert (
        api.post(f"/api/v1/slots/{wide.start_frame_id}/render/").json()["code"]
        == "PIPELINE_SHOT_STALE_TARGET"
    )
