from django.db import connection
from django.test.utils import CaptureQueriesContext

from storyboards.importers.screenplay import Screenplay, ScriptScene, ScriptShot
from storyboards.services.scripts import import_as_new_series
from tests.jobs import drain


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code in (200, 202)
    return len(captured)


def test_a_stamp_and_a_board_read_take_as_many_queries_at_2000_scenes_as_at_20(api, owner, scripted):
    def counts(size):
        scenes = (
            ScriptScene(
                None, f"INT. ROOM {number} - DAY", "Ann waits.", ("ANN",), (ScriptShot("Ann waits."),)
            )
            for number in range(size)
        )
        issue = import_as_new_series(screenplay=Screenplay("Long", tuple(scenes)), title="", owner=owner)
        shot = issue.shots.first()
        frame = queries(lambda: api.post(f"/api/v1/shots/{shot.pk}/render/"))
        video = queries(lambda: api.post(f"/api/v1/scenes/{shot.scene_id}/video/"))
        drain()
        return frame, video, queries(lambda: api.get(f"/api/v1/issues/{issue.pk}/scenes/"))

    small = counts(20)
    assert counts(2000) == small
    assert max(small) <= 16
