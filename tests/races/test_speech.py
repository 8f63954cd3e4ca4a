"""Speech jobs on real workers while the board changes, and casting from two issues at once."""

import threading
from contextlib import suppress
from functools import partial

import pytest

from media_jobs.models import Job, Status, Take
from storyboards.models import Character, Shot
from storyboards.records.audit import audit
from storyboards.rendering import voices
from storyboards.services import create_issue, create_scene, delete, move, speak
from tests.jobs import live_jobs, slot, stored_files
from tests.processes import wait_until
from tests.races.threads import together
from tests.storyboards.speech.helpers import reading, says

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.slow
def test_a_reorder_and_a_delete_land_each_reading_on_its_own_shot(
    start_worker, speech_server, issue, chase, rooftop
):
    env = {
        "SHOTLOCK_SPEECH_BACKEND": "openai",
        "SHOTLOCK_SPEECH_URL": speech_server.url,
        "SHOTLOCK_SPEECH_MODEL": "reader",
    }
    start_worker("--concurrency", "3", env=env)
    # The server speaks a hundredth of a second for each character, so a file's length tells whose it is.
    shots = [says(chase, ("MARA", "a" * length)) for length in range(10, 90, 10)]
    speech_server.hold()
    speak(issue_id=issue.pk)
    wait_until(lambda: speech_server.waiting == 3)

    running = [shot for shot in shots if slot(shot, "speech").job.status == Status.RUNNING]
    deleted = [running[0], next(shot for shot in shots if shot not in running)]
    for shot in shots:
        move(Shot, shot.pk, after=None)
    move(Shot, running[1].pk, after=None, into=rooftop.pk)
    for shot in deleted:
        delete(Shot, shot.pk)
    wait_until(lambda: speech_server.hang_ups == 1)
    speech_server.resume()
    wait_until(lambda: not live_jobs())

    for shot in shots:
        if shot in deleted:
            assert (slot(shot, "speech").job.status, reading(shot)) == (Status.CANCELED, None)
        else:
            assert reading(shot).seconds == pytest.approx(len(shot.dialogue[0]["line"]) / 100)
    assert (Job.objects.count(), Take.objects.count(), len(stored_files())) == (8, 6, 6)
    assert deleted[1].dialogue[0]["line"] not in [request.json["input"] for request in speech_server.requests]
    assert audit() == []


def test_two_issues_that_are_cast_at_once_get_different_voices(monkeypatch, scripted, series):
    issues = [create_issue(series_id=series.pk, title=name) for name in ("MARA", "TOM")]
    for issue in issues:
        says(create_scene(issue_id=issue.pk), (issue.title, "Hello."))
    both_have_read, lock_ids = threading.Barrier(2), voices.lock_ids

    def wait_for_the_other(rows):
        with suppress(threading.BrokenBarrierError):  # The other is behind the series' lock, as it should be.
            both_have_read.wait(timeout=0.3)
        return lock_ids(rows)

    monkeypatch.setattr(voices, "lock_ids", wait_for_the_other)
    together(*(partial(speak, issue_id=issue.pk) for issue in issues))
    assert sorted(Character.objects.values_list("voice_number", flat=True)) == [0, 1]
