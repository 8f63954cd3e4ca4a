"""`batch.finished` comes once each time that a batch's last job ends."""

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from media_jobs.models import Event, Job, QueueingLease, Status
from media_jobs.scheduling import batch_endings
from media_jobs.scheduling.batch_endings import announce_finished_batches
from media_jobs.scheduling.batches import cancel_batch
from media_jobs.scheduling.endings import end_jobs_in
from storyboards.records.creation import create_shot
from storyboards.records.lookups import lock
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch, retry_batch
from tests.jobs import drain, live_jobs, run
from tests.races.threads import elsewhere

pytestmark = pytest.mark.usefixtures("scripted", "shots")


@pytest.fixture
def shots(monkeypatch, chase):
    """Two chunks of them."""
    monkeypatch.setattr(batches, "CHUNK", 2)
    return [create_shot(scene_id=chase.pk) for _ in range(3)]


def announced():
    announce_finished_batches()
    events = Event.objects.filter(action="batch.finished").order_by("pk")
    return [{name: count for name, count in event.after.items() if count} for event in events]


def between_the_chunks(monkeypatch, action):
    enqueuing = batches.enqueuing

    def act_and_enqueue(**options):
        if Job.objects.exists():
            action()
        return enqueuing(**options)

    monkeypatch.setattr(batches, "enqueuing", act_and_enqueue)


def test_it_comes_after_the_last_job_and_again_after_a_retry(issue):
    batch = render_batch(issue_id=issue.pk, only=Only.ALL)
    first, second, _ = live_jobs()
    with CaptureQueriesContext(connection) as landing:
        run(first)
    assert not [query for query in landing if "media_jobs_batch" in query["sql"]]
    end_jobs_in([second.slot_id], Status.FAILED)
    assert announced() == []
    cancel_batch(batch_id=batch.id)
    retry_batch(batch_id=batch.id, actor="mara")  # Before any sweeper has looked.
    mixed = {"total": 3, "completed": 1, "failed": 1, "canceled": 1}
    assert announced() == [mixed]
    drain()
    assert announced() == [mixed, {"total": 3, "completed": 3}]

    retry_batch(batch_id=batch.id)
    render_batch(issue_id=issue.pk, only=Only.MISSING)
    assert len(announced()) == 2
    assert set(Event.objects.filter(action="batch.finished").values_list("actor", flat=True)) == {""}


def test_it_never_comes_between_two_chunks(monkeypatch, issue):
    between_the_chunks(monkeypatch, lambda: (drain(), announce_finished_batches()))
    render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()
    assert announced() == [{"total": 3, "completed": 3}]


def test_it_comes_when_the_request_has_died(monkeypatch, issue):
    left_behind = []

    def die():
        left_behind.extend(QueueingLease.objects.all())
        raise SystemExit

    between_the_chunks(monkeypatch, die)
    with pytest.raises(SystemExit):
        render_batch(issue_id=issue.pk, only=Only.ALL)
    QueueingLease.objects.bulk_create(left_behind)  # A killed process cleans nothing up.
    drain()
    assert announced() == []
    QueueingLease.objects.update(expires_at=Now())
    assert announced() == [{"total": 2, "completed": 2}]


@pytest.mark.django_db(transaction=True)
def test_a_chunk_that_waits_past_its_lease_is_not_taken_for_dead(monkeypatch, settings, issue):
    settings.SHOTLOCK_LEASE_SECONDS = 0
    seen = []

    def sweep_and_lock(*args):
        if jobs := live_jobs():
            elsewhere(lambda: end_jobs_in([job.slot_id for job in jobs], Status.FAILED))
            seen.append(elsewhere(announced))
        return lock(*args)

    monkeypatch.setattr(batches, "lock", sweep_and_lock)
    render_batch(issue_id=issue.pk, only=Only.ALL)
    assert seen == [[]]


@pytest.mark.django_db(transaction=True)
def test_two_sweepers_announce_it_once(monkeypatch, issue):
    announce = batch_endings._announce

    def let_another_go_first(batch_id):
        monkeypatch.setattr(batch_endings, "_announce", announce)
        assert elsewhere(announce_finished_batches) == 1
        return announce(batch_id)

    cancel_batch(batch_id=render_batch(issue_id=issue.pk, only=Only.ALL).id)
    monkeypatch.setattr(batch_endings, "_announce", let_another_go_first)
    assert announced() == [{"total": 3, "canceled": 3}]
