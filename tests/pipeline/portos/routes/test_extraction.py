from storyboards.importers import read_screenplay
from storyboards.models import Character, Scene
from storyboards.revisions.scripts import import_script
from tests.jobs import live_jobs
from tests.pipeline.portos.routes.script import ids, ok, refused

TELEPLAY = (
    "INT. CABIN - NIGHT\n\nMara lights a lamp.\n\nMARA\n(softly)\nThere.\n\nEXT. DECK - DAWN\n\nFog lifts.\n"
)
COMIC = "## Cover\nA ferry.\n## Page 1\nPanel 1\nDescription: A quay.\nPanel 2\nDescription: A rope.\n"


def test_scenes_and_shots_are_read_from_the_teleplay(script):
    ok(script.patch("teleplay", output=TELEPLAY))
    answer = ok(script.post("extract-scenes"))
    cabin, deck = answer["stage"]["scenes"]
    assert (answer["sceneCount"], answer["sourceKind"], answer["stage"]["status"]) == (2, "teleplay", "ready")
    assert (cabin["heading"], deck["description"]) == ("Scene 1 — INT. CABIN - NIGHT", "Fog lifts.")
    assert cabin["dialogue"] == [{"character": "MARA (softly)", "line": "There."}]
    assert cabin["shots"]
    assert Character.objects.get().name.upper() == "MARA"


def test_force_replaces_the_scenes_and_a_later_draft_merges_into_the_new_ones(script, issue):
    ok(script.patch("teleplay", output=TELEPLAY))
    old = ok(script.post("extract-scenes"))["stage"]["scenes"]
    script.queue("scenes/0/video")
    new = ok(script.post("extract-scenes", force=True))["stage"]["scenes"]
    assert (len(new), set(ids(new)) & set(ids(old)), live_jobs()) == (2, set(), [])
    import_script(
        issue_id=issue.pk, screenplay=read_screenplay(TELEPLAY.replace("lifts", "rolls in").encode())
    )
    assert ids(script.scenes()) == ids(new)
    assert script.scenes()[1]["description"] == "Fog rolls in."


def test_the_ideas_list_of_scenes_stands_in_for_a_teleplay(script):
    idea = (
        "Scene 9 — NOT: listed\n## Scenes\n1. **Scene 1 — INT. CABIN - 10:30 PM:** Mara waits: alone.\n"
        "- Scene 2 - EXT. DECK\n## Notes\nScene 3 — NOT: listed"
    )
    ok(script.patch("idea", output=idea))
    scenes = ok(script.post("extract-scenes"))["stage"]["scenes"]
    assert [(scene["slugline"], scene["description"]) for scene in scenes] == [
        ("INT. CABIN - 10:30 PM", "Mara waits: alone."),
        ("EXT. DECK", ""),
    ]


def test_prose_with_no_scene_headings_is_refused_and_replaces_nothing(script, scenes):
    ok(script.patch("prose", output="It was a dark night."))
    assert (
        "No scene headings"
        in ok(script.post("extract-scenes", force=True, **{"from": "prose"}), 400)["error"]
    )
    assert Scene.objects.live().count() == 2


def test_pages_and_a_blank_cover_are_read_from_the_comic_script(script, pages):
    assert refused(script.post("extract-pages", force=True)) == (400, "PIPELINE_NO_SOURCE_FOR_PAGE_EXTRACT")
    cover = script.render("cover/render")
    ok(script.patch("comicScript", output=COMIC))
    answer = ok(script.post("extract-pages", force=True))
    stage = answer["stage"]
    assert (answer["pageCount"], answer["panelCount"], stage["status"]) == (1, 2, "ready")
    assert (stage["cover"]["script"], stage["cover"]["proofImage"]["jobId"]) == ("A ferry.", cover)


def test_a_locked_stage_refuses_extraction(script):
    for stage, route in (("storyboards", "extract-scenes"), ("comicPages", "extract-pages")):
        ok(script.patch(stage, locked=True))
        assert refused(script.post(route, force=True)) == (400, "PIPELINE_STAGE_LOCKED")


def test_rewriting_a_pages_text_keeps_its_render(script, pages, api):
    job = script.render("pages/1/render")
    body = {"rawText": "Panel 1\nDescription: A gull."}
    page = ok(api.patch(f"{script.url}/stages/comicPages/pages/1", body))["page"]
    assert (page["panels"][0]["description"], page["proofImage"]["filename"]) == ("A gull.", f"{job}.png")
