import json

import pytest
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.models import Job, Server, Status
from media_jobs.scheduling.outages import record_outage
from pipeline import doctor
from storyboards.models import Series
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.processes import wait_until


@pytest.fixture
def faults(db, monkeypatch):
    """What is wrong, by check, apart from there being no worker."""
    monkeypatch.setattr(doctor, "REPLY_SECONDS", 0.01)
    return lambda: {
        check: f"{finding.message} {finding.remedy}"
        for check, finding in doctor.examine()
        if not finding.ok and check != "workers"
    }


@pytest.mark.slow
def test_a_sound_installation_passes_once_every_queue_has_a_worker(
    shotlock, start_worker, comfyui, openai_server
):
    env = {
        "SHOTLOCK_COMFYUI_URL": comfyui.url,
        "SHOTLOCK_LLM_URL": openai_server.url,
        "SHOTLOCK_LLM_MODEL": "writer",
    }
    start_worker("--queue=sketch", "--queue=animatic", "--queue=exports", "--queue=piper")
    partly = shotlock("doctor", env=env)
    assert partly.returncode == 1
    assert "Start `shotlock worker --queue comfyui --queue refinements`." in partly.stdout

    start_worker("--queue=comfyui", "--queue=refinements", env=env).wait_for_log("Worker ready", count=2)
    wait_until(Server.objects.filter(state="ready").exists)
    result = shotlock("doctor", "--json", env=env)
    report = json.loads(result.stdout)
    checks = "database broker workers sweeper storage servers sketch animatic comfyui piper refinement"
    assert (result.returncode, report["ok"]) == (0, True)
    assert {finding["check"] for finding in report["findings"]} == set(checks.split())
    assert {request.method for request in comfyui.requests + openai_server.requests} == {"GET"}


def test_servers_that_are_down_are_all_reported_and_no_password_is_shown(shotlock, tmp_path, openai_server):
    openai_server.stop()
    env = {
        "DATABASE_URL": f"postgres://me:swordfish@{str(tmp_path).replace('/', '%2F')}/shotlock",
        "REDIS_URL": f"redis+socket://:swordfish@{tmp_path}/redis",
        "SHOTLOCK_OPENAI_URL": openai_server.url.replace("//", "//me:swordfish@"),
        "SHOTLOCK_OPENAI_MODEL": "painter",
    }
    result = shotlock("doctor", "--json", env=env)
    failed = [finding for finding in json.loads(result.stdout)["findings"] if not finding["ok"]]
    assert [finding["check"] for finding in failed] == ["database", "broker", "openai"]
    assert all(finding["remedy"] for finding in failed)
    assert result.returncode == 1
    assert "swordfish" not in result.stdout + result.stderr


def test_a_back_end_that_a_series_has_chosen_is_checked(faults, series):
    assert faults() == {}
    edit(Series, series.pk, {"image_backend": "comfyui"})
    assert "SHOTLOCK_COMFYUI_URL is not set" in faults()["comfyui"]


def test_a_default_back_end_of_the_wrong_kind_is_named(faults, settings):
    settings.SHOTLOCK_VIDEO_BACKEND = "sketch"
    assert "one of: animatic, comfyui" in faults()["settings"]


def test_a_media_folder_that_cannot_be_written_is_reported(faults, settings, tmp_path):
    (tmp_path / "file").touch()
    settings.MEDIA_ROOT = tmp_path / "file" / "media"
    assert "Can't write" in faults()["storage"]


def test_a_job_that_nobody_recovered_points_at_the_sweeper(faults, wide):
    request_render(SHOT_FRAME, wide.pk)
    Job.objects.update(status=Status.RUNNING, started_at=Now(), lease_expires_at=ago(600))
    assert "shotlock sweeper" in faults()["sweeper"]


def test_a_paused_queue_is_reported_with_its_reason(faults):
    record_outage("openai", reason="Slow down.", retry_after=600)
    assert "openai queue is paused. Slow down." in faults()["queues"]
