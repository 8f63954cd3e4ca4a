"""A viewer may be a client, so no route tells them where a generator is."""

import pytest

from media_jobs.models import Attempt, Job
from media_jobs.scheduling.outages import record_outage
from storyboards import services
from storyboards.accounts.discretion import without_addresses
from storyboards.rendering.surfaces import SHOT_FRAME

ERROR = "Can't reach http://attic.example:8000/v1: refused."


def test_only_a_viewer_reads_errors_without_addresses(api_as, wide, scripted):
    job = services.request_render(SHOT_FRAME, wide.pk)
    Job.objects.update(error=ERROR, last_error=ERROR, warnings=[ERROR])
    Attempt.objects.create(job=job, number=1, error=ERROR)
    record_outage(job.queue, reason=ERROR, retry_after=60)
    routes = ["jobs", f"jobs/{job.pk}", "queue", "queue/jobs", f"shots/{wide.pk}"]
    routes += [f"issues/{wide.issue_id}/{part}" for part in ("scenes", "changes")]
    paths = [*(f"/api/v1/{route}/" for route in routes), "/api/media-jobs", f"/api/media-jobs/{job.pk}"]
    editor, viewer = api_as("editor"), api_as("viewer")

    for path in paths:
        assert ERROR in editor.get(path).text, path
        text = viewer.get(path).text
        assert "Can't reach [server]: refused." in text, path
        assert "attic" not in text, path


@pytest.mark.parametrize(
    ("error", "told"),
    [
        ("https://[::1]:8000/v1 answered 404: No.", "[server] answered 404: No."),
        ("The account at http://gpu is out of credit.", "The account at [server] is out of credit."),
        ("It failed (see http://gpu:1/a, or http://gpu).", "It failed (see [server], or [server])."),
    ],
)
def test_the_sentence_round_an_address_stays(error, told):
    assert without_addresses(error) == told
