from uuid import UUID

import pytest

from media_jobs.models import Job
from storyboards.models import Cover, Scene, Shot
from storyboards.records.creation import create_issue, create_scene, create_season
from storyboards.records.deletion import delete
from storyboards.rendering.takes import pick_take, upload_take
from tests.jobs import fresh, live_jobs
from tests.pipeline.portos.routes.script import ok, refused, scene
from tests.scripted import png, prompt_in


def picture(script, name):
    return prompt_in(b"".join(script.api.get(f"/data/images/{name}").streaming_content))


def test_a_render_answers_with_the_issue_as_it_then_is(script, scenes):
    answer = ok(script.post("scenes/0/shots/1/render"))
    assert (answer["sceneIndex"], answer["shotIndex"], answer["mode"]) == (0, 1, "local")
    assert answer["stage"]["scenes"][0]["shots"][1]["startFrameJobId"] == answer["jobId"]
    assert answer["issue"] == script.issue()
    assert "A2" in answer["prompt"]


def test_a_render_makes_the_stage_edited_without_writing_to_the_issue(script, scenes, issue):
    ok(script.patch("storyboards", status="ready"))
    before = fresh(issue)
    assert ok(script.post("scenes/0/video"))["stage"]["status"] == "edited"
    assert (fresh(issue).stages, fresh(issue).updated_at) == (before.stages, before.updated_at)
    assert ok(script.patch("storyboards", status="ready"))["stages"]["storyboards"]["status"] == "ready"


def test_the_options_reach_the_job(script, scenes):
    options = {"width": 512, "height": 256, "steps": 9, "modelId": "dev", "negativePrompt": "blur"}
    job = script.queue("scenes/0/shots/0/render", **options, cfgScale=3, seed=2**32 + 5, extraStyle="Chalk")
    params = script.job(job)["params"]
    assert "Chalk" in params.pop("prompt")
    assert params == options | {"guidance": 3, "seed": 5}


def test_a_repeat_with_the_same_idempotency_key_gets_the_same_job(script, scenes):
    url, key = f"{script.url}/stages/storyboards/scenes/0/video", {"Idempotency-Key": "once"}
    assert len({ok(script.api.post(url, headers=key))["jobId"] for _ in range(2)}) == 1


def test_an_id_in_the_body_decides_whatever_the_index(script, scenes):
    video = ok(script.post("scenes/7/video", sceneId="scene-02"))
    by_old_ids = ok(script.post("scenes/0/shots/1/render", sceneId="scene-02", shotId="shot-01"))
    by_uuid = ok(script.post("scenes/7/shots/7/render", shotId=scenes[0]["shots"][1]["id"]))
    assert video["sceneIndex"] == 1
    assert [(each["sceneIndex"], each["shotIndex"]) for each in (by_old_ids, by_uuid)] == [(1, 0), (0, 1)]


def test_an_id_of_something_deleted_is_a_conflict(script, scenes, pages):
    shot = scenes[0]["shots"][0]
    delete(Shot, UUID(shot["id"]))
    script.save_pages(pages[1:])
    for shot_id in (shot["id"], "shot-01"):
        answer = script.post("scenes/0/shots/0/render", shotId=shot_id)
        assert refused(answer) == (409, "PIPELINE_SHOT_STALE_TARGET")
    answer = script.post("pages/0/render", pageId=pages[0]["id"])
    assert refused(answer) == (409, "PIPELINE_COMIC_PAGE_STALE_TARGET")
    assert live_jobs() == []


def test_a_scene_of_another_issue_is_not_found(script, scenes, series):
    other = create_scene(issue_id=create_issue(series_id=series.pk, title="Two").pk, description="Far")
    assert refused(script.post("scenes/0/video", sceneId=str(other.pk))) == (404, "PIPELINE_SCENE_NOT_FOUND")


def test_each_refusal_has_portos_code_and_leaves_no_job(script, pages):
    script.save_scenes([{"shots": [{}]}, scene("Fine", "Fine")])
    script.save_pages([*pages, {}])
    for route, body, status, code in [
        ("scenes/-1/video", {}, 400, "SCENE_BAD_INDEX"),
        (f"scenes/{10**30}/video", {}, 404, "SCENE_NOT_FOUND"),
        ("scenes/0/video", {}, 400, "SCENE_EMPTY_DESCRIPTION"),
        ("scenes/x/shots/0/render", {}, 400, "SHOT_BAD_INDEX"),
        ("scenes/5/shots/0/render", {}, 404, "SCENE_NOT_FOUND"),
        ("scenes/1/shots/0/render", {"shotId": "nope"}, 404, "SHOT_NOT_FOUND"),
        ("scenes/0/shots/0/render", {}, 400, "SHOT_EMPTY_DESCRIPTION"),
        ("pages/1.5/render", {}, 400, "COMIC_PAGE_BAD_INDEX"),
        ("pages/9/render", {}, 404, "COMIC_PAGE_NOT_FOUND"),
        ("pages/2/render", {}, 400, "COMIC_PAGE_NO_PANELS"),
        ("pages/0/render", {"target": "final", "useProofAsBase": True}, 400, "COMIC_PROOF_MISSING"),
        ("pages/0/render", {"referencePage": 0}, 400, "COMIC_REFERENCE_SELF"),
        ("pages/0/render", {"referencePage": "prior"}, 400, "COMIC_REFERENCE_RANGE"),
        ("pages/0/render", {"referencePage": "next"}, 400, "COMIC_REFERENCE_MISSING"),
        ("pages/0/panels/x/refine-prompt", {}, 400, "PANEL_BAD_INDEX"),
        ("pages/0/panels/9/refine-prompt", {}, 404, "COMIC_PANEL_NOT_FOUND"),
    ]:
        assert refused(script.post(route, **body)) == (status, f"PIPELINE_{code}"), route
    assert not Job.objects.exists()


@pytest.mark.parametrize("body", [{"width": "512"}, {"width": 3840, "height": 3840}, {"seed": -1}])
def test_a_bad_option_is_named(script, pages, body):
    (detail,) = ok(script.post("pages/0/render", **body), 400)["context"]["details"]
    assert detail["path"] == next(iter(body))


def test_a_final_starts_from_its_proof(script, pages):
    script.render("pages/0/render", extraStyle="Pencil")
    job = script.render("pages/0/render", target="final", useProofAsBase=True)
    final = script.pages()[0]["finalImage"]
    assert (final["jobId"], final["fromProof"]) == (job, True)
    assert "Pencil" in picture(script, final["filename"]).partition("FROM")[2]


def test_a_page_starts_from_the_one_before_in_the_same_scene(script, pages):
    script.render("pages/0/render")
    answer = ok(script.post("pages/1/render"))
    assert (answer["fromReference"], answer["autoReference"], answer["referencePageIndex"]) == (True, True, 0)
    assert "Alpha" in picture(script, f"{script.render('pages/1/render')}.png").partition("FROM")[2]
    assert not ok(script.post("pages/1/render", referencePage="none"))["fromReference"]
    script.save_pages([pages[0], {**pages[1], "sceneNumber": 2}])
    assert not ok(script.post("pages/1/render"))["fromReference"]


def test_a_pages_file_name_is_null_while_it_renders_again(script, pages):
    script.render("pages/0/render")
    again = ok(script.post("pages/0/render"))
    proof = again["stage"]["pages"][0]["proofImage"]
    assert (proof["jobId"], proof["filename"]) == (again["jobId"], None)


def test_a_chosen_or_uploaded_take_is_the_one_that_is_named(script, scenes):
    first = script.render("scenes/0/shots/0/render")
    script.render("scenes/0/shots/0/render")
    take = pick_take(take_id=Job.objects.get(pk=first).take.pk)
    assert script.scenes()[0]["shots"][0]["startFrameJobId"] == first
    upload = upload_take(slot_id=take.slot_id, data=png("By hand"))
    assert script.scenes()[0]["shots"][0]["startFrameFilename"] == f"{upload.pk}.png"
    assert picture(script, f"{upload.pk}.png") == "By hand"


def test_a_refused_cover_render_does_not_save_its_script(script):
    answer = script.post("cover/render", coverScript="New", target="final", useProofAsBase=True)
    assert refused(answer) == (400, "PIPELINE_COMIC_PROOF_MISSING")
    assert script.stage("comicPages")["cover"] is None


def test_a_seasons_cover_becomes_the_series_image(script, series, api):
    url = f"/api/pipeline/series/{series.pk}"
    of_issue = script.render("cover/render")
    assert ok(api.get(url))["coverImage"] == f"{of_issue}.png"
    season = create_season(series_id=series.pk)
    answer = ok(api.post(f"{url}/seasons/{season.pk}/cover/render", {"coverScript": "A ferry."}))
    script.render("cover/render")
    assert answer["season"]["cover"]["script"] == Cover.objects.get(season=season).description == "A ferry."
    assert ok(api.get(url))["coverImage"] == f"{answer['jobId']}.png"


def test_a_still_goes_to_the_scene_or_panel_that_is_described_or_named(script, scenes, pages):
    def still(stage, **body):
        return script.api.post(f"{script.url}/stages/{stage}/visual", body)

    bravo = ok(still("storyboards", description="Bravo"))["jobId"]
    alpha = ok(still("storyboards", description="Something else", sceneId="scene-01"))
    panel = ok(still("comicPages", description="Alpha again"))["jobId"]
    assert [entry["imageJobId"] for entry in script.scenes()] == [alpha["jobId"], bravo]
    assert (alpha["prompt"], Scene.objects.first().description) == ("Something else", "Alpha")
    assert script.pages()[0]["panels"][1]["imageJobId"] == panel
    assert "sceneId" in ok(still("storyboards", description="Nowhere"), 400)["error"]
