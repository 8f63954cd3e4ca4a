"""The order, length and names of the lists of jobs, on the Queue page and in admin."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from media_jobs.models import Job
from media_jobs.scheduling import broker
from media_jobs.scheduling.endings import end_jobs_in
from media_jobs.scheduling.outages import end_outage, record_outage
from media_jobs.sweeper.fairness import give_each_series_a_turn
from media_jobs.sweeper.republishing import publish_due_jobs
from storyboards.exporters.exports import request_export
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Issue, Season, Shot
from storyboards.records import creation
from storyboards.refining.refinement import request_refinement
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import (
    COVER_FINAL,
    COVER_PROOF,
    PAGE_PROOF,
    PANEL_STILL,
    SCENE_VIDEO,
    SHOT_FRAME,
)
from tests import jobs


def listed(api, name, query=""):
    return api.get(f"/api/v1/queue/jobs/{query}").json()[name]


def titles(api):
    return [job["title"].removeprefix("Shot ") for job in listed(api, "next")]


def queue_scenes(issue, count):
    """A batch of one shot for each scene."""
    scenes = [creation.create_scene(issue_id=issue.pk, slugline="EXT. QUAY - DAY") for _ in range(count)]
    shots = [creation.create_shot(scene_id=scene.pk, description="Rain.") for scene in scenes]
    return shots, render_batch(issue_id=issue.pk, only=Only.ALL).job_ids


def scramble():
    """Rewrite the rows backwards, so that their order on disk is no help."""
    for job in Job.objects.order_by("-queued_at", "-place"):
        Job.objects.filter(pk=job.pk).update(priority=0)
        Job.objects.filter(pk=job.pk).update(priority=job.priority)


def test_next_is_in_running_order(api, scripted, issue):
    shots, ids = queue_scenes(issue, 12)
    scramble()
    assert titles(api) == [f"{number}A" for number in range(1, 13)]

    request_render(SHOT_FRAME, shots[10].pk)
    Job.objects.filter(pk=ids[0]).update(published_at=None, waiting_on=shots[11].start_frame_id)
    Job.objects.filter(pk=ids[1]).update(published_at=None, run_after=Now() + timedelta(minutes=1))
    Job.objects.filter(pk=ids[2]).update(published_at=Now())  # Sent again, so behind the rest.

    assert titles(api) == ["11A", "4A", "5A", "6A", "7A", "8A", "9A", "10A", "12A", "3A", "2A", "1A"]


def test_a_paused_batch_goes_on_in_the_order_that_is_listed(api, scripted, issue, monkeypatch):
    _, ids = queue_scenes(issue, 12)
    scramble()
    record_outage("scripted", reason="Down.", retry_after=0)
    Job.objects.filter(pk__in=ids[:3]).update(published_at=None)
    assert [job["id"] for job in listed(api, "next")] == list(map(str, ids))

    sent = []
    monkeypatch.setattr(broker, "publish", lambda batch, again: sent.extend(job.pk for job in batch))
    Job.objects.update(published_at=None)
    publish_due_jobs()
    end_outage("scripted")
    publish_due_jobs()
    assert sent == ids


def test_series_are_listed_by_turns(api, scripted, owner, issue):
    other = creation.create_issue(series_id=creation.create_series(owner=owner, name="Other").pk, title="Two")
    queue_scenes(issue, 9)
    queue_scenes(other, 9)
    scramble()
    give_each_series_a_turn()

    turns = [["1A", "2A", "3A", "4A"], ["5A", "6A", "7A", "8A"], ["9A"]]
    assert titles(api) == [label for turn in turns for label in turn * 2]


def test_jobs_that_were_waiting_before_an_upgrade_get_their_places(api, scripted, issue):
    queue_scenes(issue, 12)
    scramble()
    Job.objects.update(place=0)
    with connection.cursor() as cursor:
        cursor.execute(import_module("media_jobs.migrations.0008_job_places").PLACE_WAITING_JOBS)

    assert titles(api) == [f"{number}A" for number in range(1, 13)]


def test_failures_are_counted_in_full_and_go_by_when_they_failed(api, api_as, scripted, issue):
    shots, ids = queue_scenes(issue, 24)
    end_jobs_in([shot.start_frame_id for shot in shots[:23]], "failed", reason="No.")
    Job.objects.update(queued_at=Now() - timedelta(hours=30))
    Job.objects.filter(pk=ids[0]).update(finished_at=Now() - timedelta(hours=25))
    Job.objects.filter(pk=ids[9]).update(finished_at=Now())

    assert [job["title"] for job in listed(api, "failed")[:3]] == ["Shot 10A", "Shot 2A", "Shot 3A"]
    assert [len(listed(api, "failed", query)) for query in ("", "?limit=100")] == [20, 22]
    assert api.get("/api/v1/queue/").json()["totals"] == {"running": 0, "next": 1, "failed": 22}
    assert api_as(None).get("/api/v1/queue/").json()["totals"] == {"running": 0, "next": 0, "failed": 0}
    assert api.get("/api/v1/queue/jobs/?limit=1001").status_code == 400


@pytest.fixture
def one_of_each(scripted, chat_server, series, issue, wide):
    season = creation.create_season(series_id=series.pk, number=2)
    creation.create_page(issue_id=issue.pk)
    page = creation.create_page(issue_id=issue.pk)
    panel = creation.create_panel(page_id=page.pk, description="A gull.")
    request_render(SHOT_FRAME, wide.pk)
    request_render(SCENE_VIDEO, wide.scene_id)
    request_render(PAGE_PROOF, page.pk)
    request_render(PANEL_STILL, panel.pk)
    request_render(COVER_FINAL, creation.create_cover(Issue, issue.pk, side="back", description="Sea.").pk)
    request_render(COVER_PROOF, creation.create_cover(Season, season.pk, side="front", description="Sky.").pk)
    request_refinement(Shot, wide.pk)
    request_export(Issue, issue.pk, ExportOptions(format=Format("cbz")))
    request_export(Season, season.pk, ExportOptions(format=Format("cbz")))
    return [
        ("Shot 1A", "Frame", "The Crossing"),
        ("Scene 1 EXT. QUAY - NIGHT", "Video", "The Crossing"),
        ("Page 2", "Proof", "The Crossing"),
        ("Page 2, panel 1", "Picture", "The Crossing"),
        ("Back cover", "Final", "The Crossing"),
        ("Front cover", "Proof", "Season 2"),
        ("Shot 1A", "Refinement", "The Crossing"),
        ("The Crossing", "Export", "The Crossing"),
        ("Season 2", "Export", "Season 2"),
    ]


def test_every_kind_of_job_names_its_target_and_its_book(api, admin_client, series, issue, one_of_each):
    rows = listed(api, "next")
    assert [(job["title"], job["result"], job["issue_title"]) for job in rows] == one_of_each
    assert {job["series_name"] for job in rows} == {series.name}

    keys = {"series_key": series.pk, "issue_key": issue.pk}
    Job.objects.create(kind="image", status="completed", finished_at=Now(), **keys)
    html = admin_client.get("/admin/media_jobs/job/").text
    for title, result, book in one_of_each:
        assert f"<b>{title} · {result}</b><br>{series.name} · {book}" in html
    assert f"<b>Image</b><br>{series.name} · The Crossing" in html

    panel_job = jobs.run(Job.objects.get(pk=rows[3]["id"]))
    for path in (f"job/{panel_job.pk}/change/", "take/", f"take/{panel_job.take.pk}/change/"):
        assert "Page 2, panel 1 · Picture" in admin_client.get(f"/admin/media_jobs/{path}").text


@pytest.mark.parametrize("path", ["/api/v1/queue/jobs/", "/admin/media_jobs/job/", "/admin/media_jobs/take/"])
def test_names_take_no_query_for_each_row(admin_client, scripted, issue, path):
    def queries_with_more_panels(count):
        for _ in range(count):
            panel = creation.create_panel(
                page_id=creation.create_page(issue_id=issue.pk).pk, description="A."
            )
            jobs.run(request_render(PANEL_STILL, panel.pk))
            request_render(PANEL_STILL, panel.pk)
        with CaptureQueriesContext(connection) as queries:
            assert "panel 1" in admin_client.get(path).text
        return len(queries)

    assert queries_with_more_panels(1) == queries_with_more_panels(4)


def test_a_retry_may_leave_out_the_options(api, admin_client, scripted, issue, wide):
    def failed():
        return jobs.run(request_render(SHOT_FRAME, wide.pk, RenderOptions(model="paintr", prompt="[refuse]")))

    same = api.post(f"/api/v1/jobs/{failed().pk}/retry/").json()
    plain = api.post(f"/api/v1/jobs/{failed().pk}/retry/", {"plain": True}, format="json").json()
    assert (same["options"], plain["options"]) == ({"model": "paintr", "prompt": "[refuse]"}, {})

    admin_client.post("/admin/media_jobs/job/", {"action": "retry_plain", "_selected_action": failed().pk})
    assert Job.objects.get(status="queued").options == {}

    export = request_export(Issue, issue.pk, ExportOptions(format=Format("pdf")))
    api.post(f"/api/v1/jobs/{export.pk}/cancel/")
    assert api.post(f"/api/v1/jobs/{export.pk}/retry/", {"plain": True}, format="json").status_code == 400
