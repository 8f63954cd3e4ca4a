"""Where a job that was in flight goes, and what it asks for."""

import pytest

from media_jobs.models import Job, Status
from storyboards.models import Cover, Issue, Page, Scene, Shot
from storyboards.records.audit import audit
from storyboards.services.jobs import retry_job
from tests.jobs import drain, live_jobs
from tests.pipeline.portos.importer.installs import new_id, notes, scene, shot

FIRST_SHOT = "storyboards:scene0:shot0"


def landed_on(job_id):
    """The description of the shot that shows the job's take, once all jobs have run."""
    drain()
    assert audit() == []
    return Shot.objects.filter(start_frame__take__job=job_id).values_list("description", flat=True).first()


def canceled_because(job_id):
    job = Job.objects.get(pk=job_id)
    assert job.status == Status.CANCELED
    return job.error


def test_a_job_under_an_old_owner_string_follows_its_shot_through_a_reorder(install):
    job = install.job(FIRST_SHOT, status="running")
    install.issue(scene("Roof", shot("Gulls.")), scene("Quay", shot("A rope.", startFrameJobId=job)))
    install.run()
    assert landed_on(job) == "A rope."
    assert Job.objects.get(pk=job).owner == f"pipeline:iss-1:{FIRST_SHOT}"


def test_the_record_that_holds_the_id_beats_the_ids_in_the_owner(install):
    job = install.job(f"{FIRST_SHOT}:sida:tids")
    install.issue(scene("Roof", shot("Gulls.", id="s"), id="a"))
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job)))
    install.run()
    assert landed_on(job) == "A rope."


def test_the_ids_in_an_owner_beat_its_index(install):
    job = install.job(f"{FIRST_SHOT}:sida%3Ab%20%C3%A9:tids")
    install.issue(scene("Roof", shot("Gulls.", id="s")), scene("Quay", shot("A rope.", id="s"), id="a:b é"))
    install.run()
    assert landed_on(job) == "A rope."


def test_an_owner_whose_id_is_gone_never_falls_back_to_its_index(install):
    job = install.job(f"{FIRST_SHOT}:sidgone:tidshot-01", prompt="Ink. Gulls.")
    install.issue(scene("Roof", shot("Gulls.")))
    report = install.run()
    assert canceled_because(job) == "Its shot is gone."
    assert notes(report, "canceled") == [f"{job} Its shot is gone."]
    assert Job.objects.get(pk=job).issue_key == Issue.objects.get().pk


def test_an_index_is_followed_where_the_prompt_bears_it_out(install):
    job = install.job("storyboards:scene1:shot1", prompt="Ink wash. A frayed  rope.")
    install.issue(None, scene("Quay", shot("Rope."), shot("A frayed rope.")))
    install.run()
    assert landed_on(job) == "A frayed rope."


@pytest.mark.parametrize(
    "shots",
    [["Gulls.", "A rope."], ["Gulls."], ["A rope.", "A rope."], ["rope"]],
    ids=["moved", "deleted", "twins", "part of the text"],
)
def test_an_index_in_doubt_is_not_followed(install, shots):
    job = install.job(FIRST_SHOT, prompt="Ink wash. A rope.")
    install.issue(scene("Quay", *map(shot, shots)))
    install.run()
    assert "may not be its target" in canceled_because(job)
    assert Job.objects.get(pk=job).slot is None


def test_a_page_is_found_by_index_only_if_the_prompt_holds_its_panels(install):
    right = install.job("comicPages:page0", prompt="Panel 1: A door. Panel 2: A key. No colour.")
    wrong = install.job("comicPages:page1:final", prompt="Panel 1: A door. Panel 2: A key. No colour.")
    pages = [{"panels": [shot("A door."), shot("A key.")]}, {"panels": [shot("A cat.")]}]
    install.issue(comic={"pages": pages})
    install.run()
    assert str(Page.objects.get(position=0).proof.job_id) == right
    assert "may not be its target" in canceled_because(wrong)


@pytest.mark.parametrize("newer_status", ["queued", "completed", "failed"])
def test_a_superseded_job_is_canceled(install, newer_status):
    older = install.job(f"{FIRST_SHOT}:sidscene-01:tidshot-01")
    newer = install.job(f"{FIRST_SHOT}:sidscene-01:tidshot-01", status=newer_status)
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=newer)))
    install.run()
    assert canceled_because(older) == "Superseded by a newer request."
    assert str(Shot.objects.get().start_frame.job_id) == newer


def test_a_retry_lands_though_the_record_holds_the_id_of_the_job_that_it_replaced(install):
    retry = install.job(f"{FIRST_SHOT}:sidscene-01:tidshot-01")
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=new_id())))
    install.run()
    assert landed_on(retry) == "A rope."


def test_of_two_copies_of_a_shot_the_one_that_the_owner_names_gets_the_job(install):
    job = install.job("storyboards:scene1:shot0")
    install.issue(*(scene("Quay", shot(text, startFrameJobId=job)) for text in ("Copy.", "Original.")))
    install.run()
    assert landed_on(job) == "Original."


def test_a_job_that_two_shots_hold_and_its_owner_names_neither_is_canceled(install):
    job = install.job("storyboards:scene7:shot0")
    install.issue(*(scene("Quay", shot(text, startFrameJobId=job)) for text in ("One.", "Two.")))
    install.run()
    assert "Several records" in canceled_because(job)


@pytest.mark.parametrize("deleted", ["issues", "series"])
def test_a_job_of_a_deleted_record_is_canceled(install, deleted):
    job = install.job(FIRST_SHOT)
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job)))
    getattr(install, deleted)[0]["deleted"] = True
    install.run()
    assert canceled_because(job) == "Its target has been deleted."
    assert audit() == []


def test_a_job_whose_issue_has_been_erased_is_canceled(install):
    job = install.job(FIRST_SHOT)
    install.run()
    assert canceled_because(job) == "Its issue or season is gone."


def test_jobs_of_other_features_are_reported_and_left(install):
    jobs = [install.job("", owner=None), install.job("", owner="gallery"), install.job("audio", kind="audio")]
    report = install.run()
    assert {note.split()[0] for note in notes(report, "skipped")} == set(jobs)
    assert not Job.objects.exists()


def test_a_job_finishes_in_a_locked_stage_which_stays_locked(install):
    job = install.job(FIRST_SHOT)
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job)))["stages"]["storyboards"]["locked"] = (
        True
    )
    install.run()
    assert landed_on(job) == "A rope."
    assert Issue.objects.get().storyboard_locked


def test_jobs_whose_targets_have_no_text_finish_from_their_prompts(install):
    frame, video, page = map(install.job, (FIRST_SHOT, "storyboards:scene0", "comicPages:page0"))
    blank = scene("", shot("", startFrameJobId=frame), sceneVideoJobId=video)
    install.issue(blank, comic={"pages": [{"proofImage": {"jobId": page}}]})
    install.run()
    drain()
    assert list(Job.objects.values_list("status", "take__prompt")) == [("completed", "An old prompt.")] * 3


def test_a_shot_does_not_wait_for_a_frame_that_portos_never_asked_it_to_start_from(install):
    job = install.job("storyboards:scene0:shot1")
    second = shot("A rope.", continuityFromShotId="shot-01", startFrameJobId=job)
    install.issue(scene("Quay", shot("Never rendered."), second))
    install.run()
    assert landed_on(job) == "A rope."


def test_an_order_keeps_the_prompts_size_and_seed_but_not_the_old_model(install):
    params = {
        "negativePrompt": "neon",
        "width": 640,
        "height": 320.0,
        "seed": "7",
        "modelId": "old",
        "steps": 4,
    }
    job = install.job(FIRST_SHOT, params=params)
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job)))
    install.run()
    order = Job.objects.get().payload
    assert [order[key] for key in ("prompt", "negative_prompt", "width", "height", "seed")] == [
        *("An old prompt.", "neon", 640, 320, 7)
    ]
    assert not {"model", "steps"} & order.keys()
    assert order["portos_params"] == {"prompt": "An old prompt.", **params}


def test_secrets_and_paths_are_left_out_of_the_old_params(install):
    private = {"apiKey": "k", "hf_token": "t", "pythonPath": "python3", "mask": "/srv/m.png", "out": "C:\\x"}
    params = {
        **private,
        "remote": {"password": "p", "name": "gpu"},
        "loras": ["/srv/a/b", "ink"],
        "keyframes": 2,
    }
    install.job("storyboards", status="failed", prompt="/not/a path", params=params)
    install.run()
    kept = {"prompt": "/not/a path", "remote": {"name": "gpu"}, "loras": ["ink"], "keyframes": 2}
    assert Job.objects.get().payload == {"portos_params": kept}


@pytest.fixture
def final(install):
    """A queued final that starts from its proof, by a path on the old host."""
    proof = install.image()
    params = {"initImagePath": f"/srv/old/data/images/{proof}.png", "initImageStrength": 0.25}
    job = install.job("comicPages:cover:final", params=params)
    cover = {"proofImage": {"jobId": proof, "filename": f"{proof}.png"}, "finalImage": {"jobId": job}}
    install.issue(comic={"cover": cover})
    return job


def test_an_old_start_image_path_leads_to_the_imported_take(install, final):
    install.run()
    drain()
    cover = Cover.objects.get()
    assert cover.final.take.sources == {str(cover.proof_id): str(cover.proof.take_id)}
    assert cover.final.job.payload["strength"] == 0.25


@pytest.mark.parametrize("cause", ["missing", "unsupported"])
def test_a_job_goes_on_without_a_start_image_that_it_cannot_have(install, final, monkeypatch, cause):
    if cause == "missing":
        next((install.path / "images").iterdir()).unlink()
    else:
        monkeypatch.setattr("tests.scripted.ScriptedBackend.takes_start_image", False)
    report = install.run()
    drain()
    assert str(Cover.objects.get().final.take.job_id) == final
    assert "without its start image" in notes(report, "repaired")[0]


def test_a_job_that_the_back_end_refuses_waits_for_another_run(install, monkeypatch):
    job = install.job(FIRST_SHOT)
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job)))
    with monkeypatch.context() as patch:
        patch.setattr("tests.scripted.ScriptedBackend.refusal", lambda *_: "it has no key")
        assert "it has no key" in notes(install.run(), "failed")[0]
    assert live_jobs() == []
    install.run()
    assert landed_on(job) == "A rope."


def test_a_running_job_whose_file_the_record_names_is_not_rendered_again(install):
    job = install.image(install.job(FIRST_SHOT, status="running"))
    install.issue(scene("Quay", shot("A rope.", startFrameJobId=job, startFrameFilename=f"{job}.png")))
    install.run()
    assert live_jobs() == []
    assert landed_on(job) == "A rope."


def test_an_imported_failure_can_be_retried(install):
    failed = install.job("storyboards", status="failed", error="Out of memory")
    install.issue(scene("Quay", imageJobId=failed))
    install.run()
    assert Scene.objects.get().still.job.error == "Out of memory"
    retry = retry_job(job_id=failed)
    drain()
    assert Scene.objects.get().still.take.job == retry
