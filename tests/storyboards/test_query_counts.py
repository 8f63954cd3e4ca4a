import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from media_jobs.models import Event, Slot
from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
from storyboards.models import Scene, Shot
from storyboards.revisions.scripts import import_as_new_series, import_script
from tests.jobs import drain


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code in (200, 202)
    return len(captured)


def long_issue(size, owner):
    scenes = (
        ScriptScene(None, f"INT. ROOM {number} - DAY", "Ann waits.", ("ANN",), (ScriptShot("Ann waits."),))
        for number in range(size)
    )
    return import_as_new_series(screenplay=Screenplay("Long", tuple(scenes)), title="", owner=owner)


def test_the_planner_knows_of_an_import_that_follows_a_rolled_back_one(owner):
    with transaction.atomic():
        long_issue(100, owner)
        transaction.set_rollback(True)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # As autovacuum would. It finds pages, and no row in them.

    long_issue(100, owner)

    for model in (Scene, Shot, Slot):
        assert json.loads(model.objects.explain(format="json"))[0]["Plan"]["Plan Rows"] >= 100


@pytest.mark.slow
def test_a_stamp_and_a_board_read_take_as_many_queries_at_2000_scenes_as_at_20(api, owner, scripted):
    def counts(size):
        issue = long_issue(size, owner)
        shot = issue.shots.first()
        frame = queries(lambda: api.post(f"/api/v1/shots/{shot.pk}/render/"))
        video = queries(lambda: api.post(f"/api/v1/scenes/{shot.scene_id}/video/"))
        drain()
        return frame, video, queries(lambda: api.get(f"/api/v1/issues/{issue.pk}/scenes/"))

    small = counts(20)
    assert counts(2000) == small
    assert max(small) <= 16


def test_a_draft_takes_as_many_queries_to_rewrite_300_shots_as_20(owner):
    def rewritten(size):
        issue = long_issue(size, owner)
        shots = (ScriptShot('Ann waits. "Où?" \\ 100%', seconds=2),)
        scenes = (
            ScriptScene(None, f"INT. ROOM {number} - DAY", "Ann waits.", ("ANN",), shots)
            for number in range(size)
        )
        with CaptureQueriesContext(connection) as captured:
            import_script(issue_id=issue.pk, screenplay=Screenplay("Long", tuple(scenes)))
        stored = issue.shots.values_list("description", "script__description", "duration_frames", "revision")
        assert list(stored) == [(shots[0].description, shots[0].description, 48, 2)] * size
        assert Event.objects.filter(issue_key=issue.pk, action="shot.edited").count() == size
        return len(captured)

    assert rewritten(300) == rewritten(20)
