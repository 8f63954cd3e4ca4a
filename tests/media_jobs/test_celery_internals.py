"""What Shotlock assumes of Celery and kombu beyond their documented calls."""

import json
from uuid import uuid4

import pytest
from celery import current_app
from celery.fixups.django import DjangoWorkerFixup

from media_jobs.models import Job, Priority
from media_jobs.scheduling import broker

pytestmark = pytest.mark.django_db


@pytest.fixture
def queue():
    name = f"internals-{uuid4()}"
    yield name
    with current_app.connection_for_write() as connection:
        connection.default_channel.queue_purge(name)


def send_task(job):
    args, options = (str(job.id), str(job.slot_id)), {"queue": job.queue, "priority": int(job.priority)}
    current_app.send_task(job.task, args, task_id=args[0], root_id=args[0], ignore_result=True, **options)


def new_job(queue, priority):
    return Job(id=uuid4(), slot_id=uuid4(), task="media_jobs.render", queue=queue, priority=priority)


def test_a_published_message_is_the_one_that_send_task_makes(queue):
    job = new_job(queue, Priority.BATCH)
    assert broker.publish([job])
    send_task(job)
    with current_app.connection_for_read() as connection:
        ours, theirs = (connection.default_channel.basic_get(queue, no_ack=True) for _ in range(2))
    assert (json.loads(ours.body), ours.headers) == (json.loads(theirs.body), theirs.headers)
    for name in ("priority", "correlation_id", "delivery_mode", "delivery_info"):
        assert ours.properties[name] == theirs.properties[name]


@pytest.mark.parametrize("priority", Priority)
def test_waiting_jobs_reads_each_band_in_the_order_that_workers_do(queue, priority):
    first, second = new_job(queue, priority), new_job(queue, priority)
    for job in (first, second, *(new_job(queue, other) for other in Priority if other > priority)):
        send_task(job)
    assert broker.waiting_jobs(queue, priority) == {first.id, second.id}
    assert broker.waiting_jobs(queue, priority, first=1) == {first.id}
    with current_app.connection_for_read() as connection:
        assert connection.default_channel.basic_get(queue, no_ack=True).headers["id"] == str(first.id)


def test_celery_reads_the_setting_that_keeps_database_connections_open(settings):
    assert DjangoWorkerFixup(current_app).db_reuse_max == settings.CELERY_DB_REUSE_MAX
