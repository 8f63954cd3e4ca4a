from tests.generators.openai import completion
from tests.pipeline.portos.routes.script import ok, refused


def test_a_scene_is_refined_and_nothing_else_changes(script, scenes, chat_server):
    answer = ok(script.post("scenes/1/refine-prompt", providerId="anything"))
    assert answer["scene"] == scenes[1] | {"description": chat_server.REFINED}
    assert answer["stage"]["scenes"] == [scenes[0], answer["scene"]]
    assert script.jobs() == []


def test_a_panel_is_refined_and_its_page_keeps_its_render(script, pages, chat_server):
    job = script.queue("pages/0/render")
    answer = ok(script.post("pages/0/panels/1/refine-prompt"))
    assert answer["panel"] == answer["page"]["panels"][1]
    assert (answer["panel"]["description"], answer["page"]["proofImage"]["jobId"]) == (
        chat_server.REFINED,
        job,
    )


def test_an_empty_answer_changes_nothing(script, scenes, chat_server):
    chat_server.answers = [completion("")]
    assert refused(script.post("scenes/0/refine-prompt")) == (502, "PIPELINE_PROMPT_REFINE_EMPTY")
    assert script.scenes() == scenes


def test_image_prompts_saves_nothing(script, scenes, pages, chat_server):
    tag = script.tag()
    chat_server.answers = [completion("Near."), completion("Far.")]
    answer = ok(script.post("scenes/1/image-prompts", count=2))
    assert [candidate["prompt"] for candidate in answer["candidates"]] == ["Near.", "Far."]
    assert (answer["requested"], answer["sceneIndex"]) == (2, 1)
    assert ok(script.post("pages/0/panels/1/image-prompts", count=1))["panelIndex"] == 1
    assert script.tag() == tag


def test_with_no_chat_server_the_answer_says_what_to_set(script, scenes):
    assert "SHOTLOCK_LLM_URL" in ok(script.post("scenes/0/refine-prompt"), 400)["error"]
