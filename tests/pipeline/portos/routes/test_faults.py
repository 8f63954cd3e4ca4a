"""PortOS's known faults, each shown absent. Those that need two connections are in tests/races/."""

from media_jobs.models import Job
from tests.jobs import drain, live_jobs
from tests.pipeline.portos.routes.script import ids, ok, page, refused, scene


def test_a_retried_render_attaches(script, scenes, api):
    first = script.queue("scenes/0/shots/0/render")
    ok(api.post(f"/api/media-jobs/{first}/cancel"))
    second = ok(api.post(f"/api/media-jobs/{first}/retry"))["jobId"]
    drain()
    shot = script.scenes()[0]["shots"][0]
    assert (shot["startFrameJobId"], shot["startFrameFilename"]) == (second, f"{second}.png")


def test_saving_a_stale_array_erases_no_job_id(script, scenes):
    frame, video = script.queue("scenes/0/shots/0/render"), script.queue("scenes/1/video")
    scenes[0]["slugline"] = "Edited"
    script.save_scenes(scenes)
    drain()
    alpha, bravo = script.scenes()
    assert (alpha["shots"][0]["startFrameFilename"], bravo["sceneVideoJobId"]) == (f"{frame}.png", video)


def test_a_deleted_scenes_id_is_never_handed_out_again(script, scenes):
    script.save_scenes(scenes[:1])
    newcomer = script.save_scenes([scenes[0], scene("Bravo", "B1")])[1]
    assert newcomer["id"] not in ids(scenes)
    for old_id in ("scene-02", scenes[1]["id"]):
        assert refused(script.post("scenes/1/video", sceneId=old_id)) == (409, "PIPELINE_SCENE_STALE_TARGET")
    assert live_jobs() == []


def test_a_reorder_of_pages_without_ids_keeps_a_render_on_its_page(script):
    script.save_pages([page("One"), page("Two")])
    job = script.queue("pages/0/render")
    script.save_pages([page("Two"), page("One")])
    drain()
    two, one = script.pages()
    assert (two["proofImage"], one["proofImage"]["filename"]) == (None, f"{job}.png")


def test_editing_the_back_covers_script_keeps_its_renders(script):
    job = script.render("back-cover/render")
    ok(script.patch("comicPages", backCover={"script": "A calm sea."}))
    cover = script.stage("comicPages")["backCover"]
    assert (cover["script"], cover["proofImage"]["filename"]) == ("A calm sea.", f"{job}.png")


def test_a_failed_cover_render_keeps_the_previous_image(script, api):
    good = script.render("cover/render")
    bad = script.render("cover/render", coverScript="[refuse]")
    assert script.job(bad)["status"] == "failed"
    assert script.stage("comicPages")["cover"]["proofImage"]["filename"] == f"{good}.png"
    assert api.get(f"/data/images/{good}.png").status_code == 200


def test_every_speaker_is_kept(script):
    speeches = '- ZOË: "Hi"\n- BOB (SHOUTING): "Yo"\n- Ann: "Hey"'
    ok(script.patch("comicScript", output=f"## Page 1\nPanel 1\nDescription: A quay.\nDialogue:\n{speeches}"))
    (panel,) = ok(script.post("extract-pages"))["stage"]["pages"][0]["panels"]
    assert [speech["character"].upper() for speech in panel["dialogue"]] == ["ZOË", "BOB (SHOUTING)", "ANN"]


def test_deleting_a_series_deletes_its_issues_and_cancels_their_jobs(script, scenes, series, api):
    script.queue("scenes/0/video")
    script.queue("cover/render")
    assert ok(api.delete(f"/api/pipeline/series/{series.pk}")) == {"id": str(series.pk)}
    assert refused(api.get(script.url)) == (404, "PIPELINE_ISSUE_NOT_FOUND")
    assert [job.status for job in Job.objects.all()] == ["canceled", "canceled"]
