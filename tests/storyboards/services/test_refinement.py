import pytest

from media_jobs.common.errors import Conflict, Gone, Invalid
from media_jobs.models import Job, Status
from media_jobs.scheduling import broker
from pipeline.web.errors import status_of
from storyboards import limits
from storyboards.models import Issue, Refinement, Scene, Shot
from storyboards.records.creation import create_scene, create_shot
from storyboards.records.deletion import delete
from storyboards.records.editing import EditConflict, edit
from storyboards.refining.refinement import RefinementFailed, refine_now, request_refinement, suggest_prompts
from storyboards.refining.rewrites import unwrap
from storyboards.refining.suggestions import accept_refinement, dismiss_refinement, revert_refinement
from storyboards.services.jobs import retry_job
from tests.generators.openai import completion, failure
from tests.jobs import fresh, live_jobs, run

State = Refinement.State

pytestmark = pytest.mark.usefixtures("chat_server")


@pytest.fixture
def applied(chase):
    return run(request_refinement(Scene, chase.pk)).refinement


@pytest.fixture
def suggestion(chase):
    job = request_refinement(Scene, chase.pk)
    edit(Scene, chase.pk, {"description": "My own words."})
    return run(job).refinement


def test_the_description_is_rewritten_and_nothing_else(chase, chat_server):
    before = Scene.objects.values().get()
    job = run(request_refinement(Scene, chase.pk))
    changed = {name for name, value in Scene.objects.values().get().items() if value != before[name]}
    assert changed - {"updated_at", "changed_in"} == {"description", "revision"}
    assert (job.status, job.kind, job.queue) == (Status.COMPLETED, "refinement", "refinements")
    assert fresh(chase).description == chat_server.REFINED
    assert (job.refinement.previous_text, job.refinement.model) == ("A chase along the quay.", "writer")


def test_the_model_is_told_the_setting_the_framing_and_the_request(wide, chat_server):
    run(request_refinement(Shot, wide.pk, model="other", instruction="Make it dawn."))
    request = chat_server.requests[0].json
    system, user = (message["content"] for message in request["messages"])
    assert user.startswith("The whole scene, for context only: A chase along the quay.\n")
    assert "\nSetting: EXT. QUAY - NIGHT\nFraming: Wide shot\nDescription: Two figures run.\n" in user
    assert (system.splitlines()[-1], request["model"]) == ("Make it dawn.", "other")


def test_a_blank_shot_is_refined_from_its_scene(chase):
    assert request_refinement(Shot, create_shot(scene_id=chase.pk).pk).prompt.endswith(chase.description)


def test_a_blank_scene_is_refused(issue):
    with pytest.raises(Invalid) as caught:
        request_refinement(Scene, create_scene(issue_id=issue.pk).pk)
    assert caught.value.code == "PIPELINE_SCENE_EMPTY_DESCRIPTION"


def test_without_a_chat_server_it_is_refused_with_the_remedy(chase, settings):
    settings.SHOTLOCK_LLM = {}
    with pytest.raises(Invalid, match="SHOTLOCK_LLM_URL is not set"):
        request_refinement(Scene, chase.pk)
    assert not Job.objects.exists()


def test_a_locked_storyboard_refuses_new_refinements_and_turns_a_late_one_into_a_suggestion(chase):
    job = request_refinement(Scene, chase.pk)
    edit(Issue, chase.issue_id, {"storyboard_locked": True})
    with pytest.raises(Invalid, match="locked"):
        request_refinement(Scene, chase.pk)
    assert (run(job).refinement.state, fresh(chase).description) == (State.SUGGESTED, chase.description)


@pytest.mark.parametrize(
    "answer",
    [
        completion(" "),
        completion('""'),
        completion("Rain on", "length"),
        completion("a" * (limits.TEXT_LENGTH + 1)),
    ],
)
def test_an_empty_cut_off_or_overlong_answer_changes_nothing(chase, chat_server, answer):
    chat_server.answers.append(answer)
    assert run(request_refinement(Scene, chase.pk)).status == Status.FAILED
    assert (fresh(chase).revision, Refinement.objects.count()) == (chase.revision, 0)


@pytest.mark.parametrize(
    "answer", ['"Rain."', "```text\nRain.\n```", "**Prompt:** “Rain.”", "Description: Rain."]
)
def test_wrapping_is_taken_off_an_answer(answer):
    assert unwrap(answer) == "Rain."


def test_quotation_marks_that_belong_to_the_text_stay():
    assert unwrap('"Open" glows above "Closed"') == '"Open" glows above "Closed"'


def test_a_retry_repeats_the_request_on_the_text_as_it_now_is(chase, chat_server):
    chat_server.answers.append(failure(400))
    failed = run(request_refinement(Scene, chase.pk, instruction="Make it dawn."))
    edit(Scene, chase.pk, {"description": "A slow walk."})
    again = run(retry_job(job_id=failed.pk))
    assert (again.options, again.refinement.state) == ({"instruction": "Make it dawn."}, State.APPLIED)
    assert again.prompt.endswith("A slow walk.")


def test_accepting_a_suggestion_keeps_the_text_that_it_replaces(chase, suggestion):
    edit(Scene, chase.pk, {"description": "My later words."})
    for _ in range(2):
        accept_refinement(refinement_id=suggestion.pk)
    assert fresh(chase).description == suggestion.text
    revert_refinement(refinement_id=suggestion.pk)
    assert fresh(chase).description == "My later words."


def test_accepting_on_an_old_revision_is_a_conflict(chase, suggestion):
    with pytest.raises(EditConflict):
        accept_refinement(refinement_id=suggestion.pk, revision=chase.revision)
    assert fresh(suggestion).state == State.SUGGESTED


def test_a_dismissed_suggestion_leaves_the_text_and_has_nothing_to_revert(chase, suggestion):
    assert dismiss_refinement(refinement_id=suggestion.pk).state == State.DISMISSED
    with pytest.raises(Conflict, match="replaced no text"):
        revert_refinement(refinement_id=suggestion.pk)
    assert fresh(chase).description == "My own words."


def test_refinements_are_reverted_in_turn_back_to_the_original(chase, applied, chat_server):
    chat_server.answers.append(completion("Second thoughts."))
    second = run(request_refinement(Scene, chase.pk)).refinement
    for refinement in (second, applied, second):
        revert_refinement(refinement_id=refinement.pk)
    assert fresh(chase).description == chase.description


def test_reverting_never_erases_a_later_edit(chase, applied):
    edit(Scene, chase.pk, {"description": "Polished by hand."})
    with pytest.raises(EditConflict):
        revert_refinement(refinement_id=applied.pk)
    assert fresh(chase).description == "Polished by hand."


def test_a_suggestion_for_a_deleted_scene_cannot_be_accepted(chase, suggestion):
    delete(Scene, chase.pk)
    with pytest.raises(Gone):
        accept_refinement(refinement_id=suggestion.pk)


def test_refining_now_sends_no_message_for_a_worker_to_take(chase, chat_server):
    refinement = refine_now(Scene, chase.pk)
    assert (refinement.job.status, fresh(chase).description) == (Status.COMPLETED, chat_server.REFINED)
    assert broker.waiting_jobs("refinements", 0) == set()


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (completion(""), "PIPELINE_PROMPT_REFINE_EMPTY"),
        (completion("Rain on", "length"), "PIPELINE_PROMPT_REFINE_FAILED"),
        (failure(500), "PIPELINE_PROMPT_REFINE_FAILED"),
        (failure(503), "PIPELINE_PROMPT_REFINE_FAILED"),
    ],
)
def test_a_caller_who_is_told_of_a_failure_leaves_no_job_to_land_later(chase, chat_server, answer, code):
    chat_server.answers.append(answer)
    with pytest.raises(RefinementFailed) as caught:
        refine_now(Scene, chase.pk)
    assert (caught.value.code, status_of(caught.value), live_jobs()) == (code, 502, [])


def test_refining_now_during_a_pause_says_why_and_asks_nothing(chase, chat_server):
    chat_server.answers.append(failure(429, "Slow down.", {"Retry-After": "600"}))
    for _ in range(2):
        with pytest.raises(RefinementFailed, match="Slow down"):
            refine_now(Scene, chase.pk)
    assert (len(chat_server.requests), live_jobs()) == (1, [])


def test_alternatives_are_distinct_and_nothing_is_saved(chase, chat_server):
    chat_server.answers += map(completion, ["One.", "", "Two.", "One."])
    assert suggest_prompts(Scene, chase.pk, count=4) == ["One.", "Two."]
    assert len({request.body for request in chat_server.requests}) == 4
    assert (fresh(chase).revision, Job.objects.count()) == (chase.revision, 0)


def test_alternatives_that_are_all_empty_are_an_error(chase, chat_server):
    chat_server.answers.append(completion(""))
    with pytest.raises(RefinementFailed, match="empty"):
        suggest_prompts(Scene, chase.pk, count=1)


@pytest.mark.parametrize("count", [0, 7])
def test_the_number_of_alternatives_is_limited(chase, count):
    with pytest.raises(Invalid, match="from 1 to 6"):
        suggest_prompts(Scene, chase.pk, count=count)
