"""Metrics and logs."""

import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from media_jobs.common.clock import ago
from media_jobs.common.logs import JSONFormatter
from media_jobs.execution import claims
from media_jobs.models import Job
from media_jobs.scheduling.outages import record_outage
from media_jobs.sweeper.recovery import requeue_expired_leases
from storyboards.accounts.users import issue_token
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME
from tests import jobs


@pytest.fixture
def scrape(client, settings, db):
    settings.SHOTLOCK_METRICS_KEY = "the-key"

    def read():
        text = client.get(
            "/metrics", headers={"Authorization": "Bearer the-key", "Accept": "text/plain"}
        ).text
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return {(each.name.removeprefix("shotlock_"), *each.labels.values()): each.value for each in samples}

    return read


def abandon(job):
    claims.claim(job.pk, job.slot_id)
    Job.objects.filter(pk=job.pk).update(lease_expires_at=ago(5))


def test_an_idle_installation_shows_zeros(scrape):
    metrics = scrape()
    assert ("oldest_queued_job_age_seconds", "sketch") in metrics
    assert set(metrics.values()) == {0}


def test_the_metrics_follow_the_queue(scrape, scripted, chase, rooftop, wide, close):
    old, _, done, lost = (
        *(request_render(SHOT_FRAME, shot.pk) for shot in (wide, close)),
        *(request_render(SCENE_STILL, scene.pk) for scene in (chase, rooftop)),
    )
    jobs.run(done)
    abandon(lost)
    Job.objects.filter(pk=old.pk).update(queued_at=ago(3600))
    Job.objects.filter(pk__in=[done.pk, lost.pk]).update(queued_at=ago(9000))
    record_outage("comfyui", reason="It is down.", retry_after=600)

    metrics = {key: value for key, value in scrape().items() if value}
    assert 3600 <= metrics.pop(("oldest_queued_job_age_seconds", "scripted")) < 3900
    assert metrics.pop(("attempts_total",)) >= 2  # Earlier tests have moved the counter too.
    assert metrics == {
        ("jobs_queued", "scripted"): 2,
        ("jobs_running", "scripted"): 1,
        ("leases_expired", "scripted"): 1,
        ("queue_paused", "comfyui"): 1,
        ("recent_attempts", "completed"): 1,
    }


def test_metrics_need_an_admin_or_the_key_and_the_key_opens_nothing_else(client, settings, db):
    def status(credentials, path="/metrics"):
        return client.get(path, headers={"Authorization": credentials}).status_code

    assert [status(sent) for sent in ("", "Bearer", "Bearer ")] == [401] * 3
    assert status(f"Token {issue_token(username='ada', admin=True)}") == 200
    assert status(f"Token {issue_token(username='bo')}") == 403
    settings.SHOTLOCK_METRICS_KEY = "the-key"
    assert [status(sent) for sent in ("Bearer the-key", "Bearer the-kéy")] == [200, 401]
    assert status("Bearer the-key", "/api/v1/series/") == 401


def test_each_record_about_a_job_is_one_line_of_json_with_its_id(caplog, monkeypatch, scripted, wide, close):
    caplog.set_level(logging.INFO, "media_jobs")
    monkeypatch.setattr(caplog.handler, "formatter", JSONFormatter())  # Every test shares this handler.
    crashed = jobs.run(request_render(SHOT_FRAME, wide.pk, RenderOptions(prompt="[crash]")))
    abandon(lost := request_render(SHOT_FRAME, close.pk))
    requeue_expired_leases()
    logging.getLogger("media_jobs").info('About no job,\non "two" lines')

    *about_jobs, other = map(json.loads, caplog.text.splitlines())
    assert {entry["job"] for entry in about_jobs} == {str(crashed.pk), str(lost.pk)}
    assert all(entry["job"] in entry["message"] for entry in about_jobs)
    [crash] = [entry for entry in about_jobs if entry["level"] == "ERROR"]
    assert "KeyError" in crash["exception"]
    assert other.keys() == {"time", "level", "logger", "message", "host", "process"}
