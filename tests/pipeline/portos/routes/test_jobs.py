import pytest

from media_jobs.execution.claims import claim
from media_jobs.models import Job
from storyboards.models import Issue, Season, Series
from storyboards.records.creation import create_season
from tests.pipeline.portos.routes.script import ids, ok, refused


@pytest.fixture
def imported(issue):
    Issue.objects.update(alias="iss-old")
    Series.objects.update(alias="ser-old")


def test_a_job_is_found_by_each_owner_that_a_script_would_build(script, scenes, pages, imported, issue):
    routes = ("scenes/1/video", "scenes/1/shots/0/render", "pages/1/render", "back-cover/render")
    video, frame, proof, cover = map(script.queue, routes)
    final = script.queue("pages/1/render", target="final")
    for decoy in ("scenes/0/video", "scenes/0/shots/0/render", "pages/0/render", "cover/render"):
        script.queue(decoy)
    bravo, shot = scenes[1]["id"], scenes[1]["shots"][0]["id"]
    owners = {
        "storyboards:scene1": [video],
        "storyboards:scene1:sid": [video],
        "storyboards:scene9:sidscene-02": [video],
        f"storyboards:scene0:sid{bravo}": [video],
        "storyboards:scene1:shot0": [frame],
        "storyboards:scene1:shot0:sidscene-02:tid": [frame],
        "storyboards:scene1:shot5:sid:tidshot-01": [frame],
        "storyboards:scene0:shot0:sidscene%2D02:tidshot-01": [frame],
        f"storyboards:scene0:shot3:sid{bravo}:tid{shot}": [frame],
        "comicPages:page1": [proof],
        "comicPages:page1:proof": [proof],
        "comicPages:page1:final": [final],
        "comicPages:backCover": [cover],
        "comicPages:backCover:final": [],
        "storyboards:scene1:sidscene-03": [],
        "storyboards": [],
    }
    for issue_id in ("iss-old", issue.pk):
        assert {owner: ids(script.jobs(owner=f"pipeline:{issue_id}:{owner}")) for owner in owners} == owners


def test_a_jobs_owner_has_the_old_ids_and_finds_it(script, scenes, imported, series, api):
    Season.objects.filter(pk=create_season(series_id=series.pk).pk).update(alias="sea-old")
    cover = ok(api.post("/api/pipeline/series/ser-old/seasons/sea-old/cover/render"))["jobId"]
    owners = {
        cover: "pipeline:season:ser-old:sea-old:cover:proof",
        script.queue("scenes/0/video"): f"pipeline:iss-old:storyboards:scene0:sid{scenes[0]['id']}",
    }
    for job_id, owner in owners.items():
        assert (script.job(job_id)["owner"], ids(script.jobs(owner=owner))) == (owner, [job_id])


def test_the_list_is_running_then_queued_then_the_latest_finished(script, scenes, pages):
    older, newer = script.render("pages/0/render"), script.render("pages/1/render")
    first, second, running = (
        script.queue(route) for route in ("scenes/0/video", "cover/render", "scenes/1/video")
    )
    claim(running, Job.objects.get(pk=running).slot_id)
    jobs = script.jobs()
    assert ids(jobs) == [running, first, second, newer, older]
    assert [job["position"] for job in jobs[1:3]] == [1, 2]
    assert ids(script.jobs(status="queued", kind="video")) == [first]


def test_a_finished_video_names_its_file_and_thumbnail(script, scenes, api):
    job = script.render("scenes/0/video")
    result = script.job(job)["result"]
    assert result["path"] == f"/data/videos/{job}.mp4"
    assert api.get(result["path"], headers={"Range": "bytes=0-9"}).status_code == 206
    assert api.get(f"/data/video-thumbnails/{result['thumbnail']}")["Content-Type"] == "image/jpeg"
    assert api.get(f"/data/images/{job}.png").status_code == 404


def test_a_deleted_job_leaves_the_list_and_keeps_its_file(script, pages, api):
    job = script.render("pages/0/render")
    assert ok(api.delete(f"/api/media-jobs/{job}")) == {"ok": True}
    assert (script.jobs(), refused(api.get(f"/api/media-jobs/{job}"))) == ([], (404, "NOT_FOUND"))
    assert api.get(f"/data/images/{job}.png").status_code == 200


def test_canceling_twice_is_a_conflict(script, pages, api):
    url = f"/api/media-jobs/{script.queue('pages/0/render')}/cancel"
    assert ok(api.post(url)) == {"ok": True, "status": "canceled"}
    assert refused(api.post(url)) == (409, "ALREADY_TERMINAL")


def test_a_retry_keeps_its_options_and_takes_overrides(script, pages, api):
    url = f"/api/media-jobs/{script.render('pages/0/render', steps=5, width=256)}/retry"
    assert refused(api.post(url, {"params": {"width": 1}})) == (400, "VALIDATION_ERROR")
    params = script.job(ok(api.post(url, {"params": {"prompt": "Mine", "steps": 6}}))["jobId"])["params"]
    assert (params["prompt"], params["steps"], params["width"]) == ("Mine", 6, 256)


def test_a_retry_for_a_deleted_scene_is_refused_and_the_old_job_stays(script, scenes, api):
    job = script.queue("scenes/1/video")
    script.save_scenes(scenes[:1])
    assert refused(api.post(f"/api/media-jobs/{job}/retry")) == (409, "PIPELINE_SCENE_STALE_TARGET")
    assert [job["status"] for job in script.jobs()] == ["canceled"]


def test_cancel_queued_reaches_only_the_kind_and_the_series_that_it_may(script, scenes, api, api_as):
    script.queue("scenes/0/video")
    frame = script.queue("scenes/0/shots/0/render")
    for role in ("viewer", None):
        assert ok(api_as(role).post("/api/media-jobs/cancel-queued")) == {"canceled": 0}
    assert ok(api.post("/api/media-jobs/cancel-queued?kind=video")) == {"canceled": 1}
    assert ids(script.jobs(status="queued")) == [frame]
