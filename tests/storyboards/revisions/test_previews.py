"""What a preview shows is what is applied, through the API and on the command line."""

import json

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Conflict, Invalid
from storyboards.models import Scene, Shot
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.takes import upload_take
from tests.scripted import png
from tests.storyboards.services.test_scripts import CABIN, DECK, FIRST, GALLEY, QUAY, everything, scenes

#: It rewrites 2B, omits the cabin, and adds a scene.
SECOND = GALLEY + QUAY + DECK.replace("Fog swallows", "Snow swallows")


def shot(label):
    return Shot.objects.get(label=label)


def draw(label):
    upload_take(slot_id=shot(label).start_frame_id, data=png("by hand"))


MEANWHILE = {
    "an edit that makes a conflict": lambda send: edit(Shot, shot("2B").pk, {"description": "Mine."}),
    "a drawing in the omitted scene": lambda send: draw("3A"),
    "a deletion": lambda send: delete(Scene, scenes()[0].pk),
    "another draft": lambda send: send(FIRST.replace("suitcase", "trunk")),
}


@pytest.mark.parametrize("change", MEANWHILE)
def test_an_out_of_date_preview_is_refused(send, change):
    seen = send(SECOND, dry_run=True).json().get("preview", "")
    MEANWHILE[change](send)
    before = everything()
    refusal = send(SECOND, preview=seen)
    assert (refusal.status_code, refusal.json().get("code")) == (409, "PIPELINE_PREVIEW_OUTDATED")
    assert everything() == before
    assert send(SECOND, preview=send(SECOND, dry_run=True).json()["preview"]).status_code == 200


def test_a_preview_holds_for_its_own_file_and_corrections_and_only_once(send):
    seen = send(SECOND, dry_run=True).json()["preview"]
    assert send(SECOND.replace("Pots", "Pans"), preview=seen).status_code == 409
    assert send(SECOND, preview=seen, matches=json.dumps({0: str(scenes()[2].pk)})).status_code == 409
    assert [send(SECOND, preview=seen).status_code for _ in range(2)] == [200, 409]


def test_work_that_the_draft_does_not_touch_leaves_the_preview_good(send):
    seen = send(SECOND, dry_run=True).json()["preview"]
    edit(Shot, shot("1A").pk, {"description": "Mine."})
    draw("2A")
    assert send(SECOND, preview=seen).status_code == 200


def test_a_conflict_in_a_scene_that_is_still_to_be_added_leaves_the_preview_good(send):
    edit(Shot, shot("2B").pk, {"description": "Mine."})
    snow = FIRST.replace("Fog swallows", "Snow swallows")
    send(snow)
    split = snow.replace("Snow", "EXT. STERN - NIGHT\n\nSnow")
    preview = send(split, dry_run=True).json()
    assert send(split, preview=preview["preview"]).json()["conflicts"][0]["scene"] == str(scenes()[2].pk)


def test_a_preview_shows_each_text_that_will_be_written(send):
    edit(Shot, shot("1A").pk, {"description": "Mine."})
    quay = QUAY.replace("NIGHT", "DUSK").replace("runs", "limps").replace("a ticket", "a pass")
    text = quay + DECK.replace("A steward coils a rope under the only lamp.", "") + "Bells.\n\n" + CABIN
    preview = send(text, dry_run=True).json()
    quay, deck = (
        [(text["label"], text["field"], text["before"], text["after"]) for text in change["texts"]]
        for change in preview["scenes"]["changed"]
    )
    assert [text[:2] for text in quay] == [("1", "slugline"), ("1", "description"), ("1C", "dialogue")]
    assert quay[2][2:] == ("MARA: Wait! I've got a ticket!", "MARA: Wait! I've got a pass!")
    assert deck[1:] == [
        ("2A", "description", "A steward coils a rope under the only lamp.", None),
        ("2C", "description", None, "Bells."),
    ]
    assert preview["scenes"]["changed"][0]["texts"][0]["spans"] == [
        {"mark": "same", "text": "EXT. QUAY - "},
        {"mark": "removed", "text": "NIGHT"},
        {"mark": "added", "text": "DUSK"},
    ]
    assert send(text).json() == preview


@pytest.fixture
def second(send, tmp_path):
    path = tmp_path / "second.fountain"
    path.write_text(SECOND)
    return path


def test_board_previews_a_draft_and_writes_nothing(issue, second, tmp_path, capsys):
    draw("3A")
    before = everything()
    call_command("board", second, "--issue", issue.pk, "--out", tmp_path / "out", "--dry-run")
    printed = capsys.readouterr().out.splitlines()
    assert everything() == before
    assert not (tmp_path / "out").exists()
    assert {
        "Added: A1 INT. GALLEY - DAY (index 0, shots added: 1)",
        "    Shot 2B, description: [-Fog-]{+Snow+} swallows the harbour lights one by one.",
        "Scene 3 is omitted, with artists' work on shot 3A. It can be restored.",
        "Scenes added: 1, changed: 1, unchanged: 1, omitted: 1.",
    } <= set(printed)
    with pytest.raises(Invalid, match="needs --issue"):
        call_command("board", second, "--out", tmp_path / "out", "--dry-run")


def test_the_command_line_corrects_a_match_and_applies_what_it_previewed(issue, second, capsys):
    quay, deck, cabin = scenes()
    call_command("import_script", issue.pk, second, "--match", "0=3", "--dry-run", "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["added"], report["omitted"], scenes()) == (0, 0, [quay, deck, cabin])
    with pytest.raises(Conflict, match="Preview the draft again"):
        call_command("import_script", issue.pk, second, "--preview", report["preview"])
    call_command("import_script", issue.pk, second, "--match", "0=3", "--preview", report["preview"])
    assert scenes() == [cabin, quay, deck]


@pytest.mark.parametrize(
    ("match", "cause"), [("3", "like 12=14A"), ("0=9", "no scene '9'"), ("0=1", "2 scenes")]
)
def test_a_correction_that_names_no_one_scene_is_refused(issue, second, match, cause):
    edit(Scene, scenes()[1].pk, {"label": "1"})
    with pytest.raises(Invalid, match=cause):
        call_command("import_script", issue.pk, second, "--match", match)
