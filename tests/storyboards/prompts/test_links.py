"""Who is in a picture is a link to a character."""

import pytest

from media_jobs.common.errors import Conflict
from storyboards import services
from storyboards.importers import read_screenplay
from storyboards.models import Character, Panel, Shot
from storyboards.records.creation import create_canon, create_page, create_panel, create_scene, create_shot
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME
from tests.jobs import drain, fresh, stale

SCRIPT = """INT. TOWER - NIGHT

Will sits at the desk, holding a mug. He yawns.

A grey box. No keeper will be required.

Grey light fills the room.

WILL
There is nobody left up here at all, and there never will be again.

Grey enters. He shakes off the rain.

WILL'S POV - the door swings shut.

The men look at each other.

GREY
Well.

WILL
Well.
"""


def add(series, name, description="", **fields):
    return create_canon(Character, series_id=series.pk, name=name, description=description, **fields)


def draft(issue, text=SCRIPT):
    return services.import_script(issue_id=issue.pk, screenplay=read_screenplay(text.encode()))


def prompt(shot):
    return request_render(SHOT_FRAME, shot.pk).prompt


@pytest.fixture
def board(issue, scripted):
    draft(issue)
    services.render_batch(issue_id=issue.pk, only="all")
    drain()
    return list(issue.shots.order_by("position"))


def test_an_import_links_those_who_are_seen(board):
    assert [(shot.description[:12], shot.characters, shot.pose) for shot in board] == [
        ("Will sits at", ["WILL"], ""),
        ("A grey box. ", [], ""),
        ("Grey light f", [], ""),
        ("Will speaks.", ["WILL"], "Seated at the desk, with a mug."),
        ("Grey enters.", ["GREY"], ""),
        ("WILL'S POV -", [], ""),
        ("The men look", ["WILL", "GREY"], "Will seated at the desk, with a mug."),
        ("Grey and Wil", ["GREY", "WILL"], "Will seated at the desk, with a mug."),
    ]


def test_describing_or_renaming_stales_exactly_the_frames_that_list_them(issue, board):
    will = Character.objects.get(name="WILL")
    his = {shot.start_frame_id for shot in board if "WILL" in shot.characters}
    for change in ({"description": "A bearded man"}, {"name": "Liam"}):
        edit(Character, will.pk, change)
        assert stale(issue) == his
        edit(Character, will.pk, {name: getattr(will, name) for name in change})
        assert stale(issue) == set()


def test_a_rename_keeps_the_look_through_later_drafts(issue, board):
    will = edit(Character, Character.objects.get(name="WILL").pk, {"description": "A bearded man"})
    edit(Character, will.pk, {"name": "Liam"})
    assert (fresh(board[0]).characters, fresh(board[0]).character_ids) == (["Liam"], {"Liam": str(will.pk)})
    assert "A bearded man. The man sits" in prompt(board[0])

    report = draft(issue, SCRIPT.replace("Will sits at the desk, holding a mug. He yawns.", "Will waves."))
    assert (report.conflicts, fresh(board[0]).characters) == ((), ["Liam"])
    assert (fresh(board[3]).pose, fresh(board[3]).description) == ("", "Will speaks.")
    assert sorted(issue.series.characters.values_list("name", flat=True)) == ["GREY", "Liam"]


def test_a_released_board_is_left_alone_by_the_same_script(issue, board):
    """That release had no poses, and took the light for a listener."""
    for shot in board:
        shot.script.pop("pose")
        words = {"description": shot.description.replace("Will speaks.", "Will talks to Grey.")}
        Shot.objects.filter(pk=shot.pk).update(pose="", script=shot.script | words, **words)
    before = list(issue.shots.values("description", "pose", "characters", "revision"))
    assert len(draft(issue).scenes.unchanged) == 1
    assert list(issue.shots.values("description", "pose", "characters", "revision")) == before


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Will waves at Grey.", ["Will", "Grey"]),
        ("Grey and the waiter argue.", ["Grey", "Waiter"]),
        ("A grey box. Grey light. Grey clouds roll in.", []),
        ("Will you look at that? It will fall.", []),
        ("TOMAS'S POV: Will, far below.", ["Will"]),
        ("POV - TOMAS. The sea.", []),
        ("No sign of Tomas. Will's voice echoes.", []),
    ],
)
def test_an_unlisted_cast_is_guessed_from_the_text(series, chase, text, seen):
    for name in ("Will", "Grey", "Tomas", "Waiter"):
        add(series, name, "Tall")
    assert create_shot(scene_id=chase.pk, description=text).characters == seen


def test_the_guess_ends_once_someone_gives_a_list(api, series, wide):
    def patch(**body):
        return api.patch(f"/api/v1/shots/{wide.pk}/", body, format="json").json()["characters"]

    add(series, "Ann", "A red coat")
    assert patch(description="Ann waves at Bram.") == ["Ann"]
    add(series, "Bram", "A bald man")
    assert fresh(wide).characters == ["Ann", "Bram"]
    assert patch(characters=["Bram", "A deckhand"]) == ["Bram", "A deckhand"]
    assert patch(description="Ann is waved at.") == ["Bram", "A deckhand"]
    assert ("bald man" in prompt(wide), "red coat" in prompt(wide)) == (True, False)


def test_a_blank_shot_borrows_its_scenes_cast_and_a_blank_scene_its_shots(series, issue):
    add(series, "Ann", "A tall woman")
    told, blank = (create_scene(issue_id=issue.pk, description=text) for text in ("Ann waits.", ""))
    create_shot(scene_id=blank.pk, description="She waits.", characters=["Ann"])
    assert "A tall woman" in prompt(create_shot(scene_id=told.pk))
    assert "A tall woman" in request_render(SCENE_STILL, blank.pk).prompt


def test_a_panel_lists_its_speakers_who_are_seen(series, issue):
    speeches = [{"character": "ANN", "line": "Who?"}, {"character": "BRAM", "line": "Me.", "manner": "off"}]
    panel = create_panel(page_id=create_page(issue_id=issue.pk).pk, description="A door.", dialogue=speeches)
    assert panel.characters == ["ANN"]
    assert edit(Panel, panel.pk, {"dialogue": []}).characters == []


def test_no_two_characters_gain_the_same_alias(api, series):
    odile, bram = add(series, "Odile", "Grey braid", aliases=["the keeper"]), add(series, "Bram", "Short")
    for change in ({"aliases": ["The Keeper"]}, {"aliases": ["ODILE"]}, {"name": "the keeper"}):
        answer = api.patch(f"/api/v1/characters/{bram.pk}/", change, format="json")
        assert (answer.status_code, "already means Odile" in answer.text) == (409, True)
    with pytest.raises(Conflict):
        add(series, "Ann", aliases=["the keeper"])

    Character.objects.filter(pk=bram.pk).update(aliases=["the keeper"])  # As the first release allowed.
    assert edit(Character, odile.pk, {"aliases": ["the keeper", "Dil"]}).aliases == ["the keeper", "Dil"]


def test_an_alias_takes_over_the_shots_of_a_bare_name(series, board):
    odile = add(series, "Odile", "A tall woman")
    edit(Character, odile.pk, {"aliases": ["Grey"]})
    assert fresh(board[4]).character_ids == {"GREY": str(odile.pk)}


def test_a_deleted_character_is_back_in_its_shots_once_restored(issue, board):
    grey = edit(Character, Character.objects.get(name="GREY").pk, {"description": "A thin man"})
    services.delete(Character, grey.pk)
    assert "thin man" not in prompt(board[4])
    services.restore(Character, grey.pk)
    assert "thin man" in prompt(board[4])
