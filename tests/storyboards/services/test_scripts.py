"""Importing a script, and the drafts that follow it."""

import pytest

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.models import Status
from storyboards.importers import read_screenplay
from storyboards.models import Character, Issue, Scene, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.audit import audit
from storyboards.records.creation import create_scene, create_shot
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import EditConflict, edit
from storyboards.records.ordering import move
from storyboards.rendering import reading
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.revisions.conflicts import Keep, resolve_conflict
from storyboards.revisions.scripts import import_script
from tests.jobs import drain, fresh, live_jobs, run, slot
from tests.shared import shared_file

QUAY = """EXT. QUAY - NIGHT

Mara runs along the wet stones with a suitcase.

The ferry's ramp begins to lift -- slowly.

MARA
Wait! I've got a ticket!

"""
DECK = """EXT. FERRY DECK - NIGHT

A steward coils a rope under the only lamp.

Fog swallows the harbour lights one by one.

"""
CABIN = """INT. CABIN - DAWN

Mara opens the suitcase. It is full of clocks.

Every one of them shows a different hour.

"""
GALLEY = "INT. GALLEY - DAY\n\nPots swing on their hooks above a cold stove.\n\n"
FIRST = QUAY + DECK + CABIN


@pytest.fixture
def draft(issue):
    """Imports a text, and checks that the board is sound afterwards."""

    def import_text(text, **options):
        data = text if isinstance(text, bytes) else text.encode()
        report = import_script(issue_id=issue.pk, screenplay=read_screenplay(data), **options)
        assert audit() == []
        return report

    return import_text


@pytest.fixture
def board(draft):
    """The quay, the deck and the cabin."""
    draft(FIRST)
    return scenes()


def scenes():
    return list(Scene.objects.live())


def shots(scene):
    return list(scene.shots.filter(deleted_at=None))


def counts(report):
    return report.added, report.changed, report.unchanged, report.omitted


def everything():
    """`changed_in` is left out, as a test is one transaction. `ctid` changes with any write."""
    return [
        list(model.objects.order_by("pk").extra({"at": "ctid::text"}).values()) for model in (Scene, Shot)
    ]


def render_all(issue):
    render_batch(issue_id=issue.pk, only=Only.ALL)
    drain()


def stale_shots(issue):
    issue = reading.find_issue(issue.pk)
    rows = [shot for scene in reading.read_scenes(issue) for shot in scene.live_shots]
    stale = reading.stale_slots(rows, Bible(issue.series))
    return [shot for shot in rows if shot.start_frame_id in stale]


def test_a_first_draft_makes_labelled_scenes_and_shots(board):
    assert [scene.label for scene in board] == ["1", "2", "3"]
    assert [(shot.label, shot.size) for shot in shots(board[1])] == [("2A", "wide"), ("2B", "medium")]
    assert Character.objects.get().name == "MARA"


def test_the_writers_numbers_become_labels(draft):
    draft(QUAY.replace("NIGHT", "NIGHT #7#") + DECK + CABIN.replace("DAWN", "DAWN #8#") + GALLEY)
    assert [scene.label for scene in scenes()] == ["7", "A8", "8", "9"]


def test_typography_writes_nothing(draft, board):
    before = everything()
    report = draft(FIRST.replace("'", "’").replace(" -- ", "—").replace(" - ", " – ").replace(". ", ".  "))
    assert counts(report) == (0, 0, 3, 0)
    assert everything() == before


def test_a_switch_to_final_draft_writes_nothing(draft):
    draft(shared_file("scripts/brick-and-steel.fountain").read_bytes())
    before = everything()
    assert counts(draft(shared_file("scripts/brick-and-steel.fdx").read_bytes())) == (0, 0, 8, 0)
    assert everything() == before


@pytest.mark.slow
def test_big_fish_with_curly_quotes_keeps_every_id_and_take(draft, issue, scripted):
    draft(shared_file("scripts/big-fish.fountain").read_bytes())
    render_batch(issue_id=issue.pk, only=Only.ALL, within=[scene.pk for scene in scenes()[:4]])
    drain()
    before = everything()
    assert counts(draft(shared_file("scripts/big-fish-2012.fountain").read_bytes())) == (0, 0, 192, 0)
    assert everything() == before
    assert slot(shots(scenes()[0])[0], "start_frame").take
    assert stale_shots(issue) == []


def test_a_new_frame_rate_is_no_change_to_the_script(draft, board, issue):
    edit(Issue, issue.pk, {"frame_rate": "25"})
    assert counts(draft(FIRST)) == (0, 0, 3, 0)


def test_an_unchanged_script_leaves_all_of_an_artists_work_alone(draft, board, issue):
    quay, deck, cabin = board
    create_scene(issue_id=issue.pk, after=quay.pk, slugline="EXT. SKY - NIGHT", description="A gull.")
    create_shot(scene_id=quay.pk, after=None, description="A puddle.")
    edit(Shot, shots(quay)[1].pk, {"description": "Low on her feet.", "size": "close"})
    move(Shot, shots(quay)[2].pk, after=None, into=cabin.pk)
    delete(Shot, shots(cabin)[1].pk)
    move(Scene, cabin.pk, after=None)
    delete(Scene, deck.pk)
    edit(Character, Character.objects.get().pk, {"name": "Mara Voss"})
    before = everything()
    report = draft(FIRST)
    assert everything() == before
    assert counts(report) == (0, 0, 3, 0)
    assert [change.id for change in report.scenes.deleted] == [deck.pk]
    assert Character.objects.count() == 1


def test_only_the_rewritten_shot_goes_stale(draft, board, issue, scripted):
    render_all(issue)
    fog = shots(board[1])[1]
    report = draft(FIRST.replace("Fog swallows the harbour", "Snow hides the harbour") + GALLEY)
    assert counts(report) == (1, 1, 2, 0)
    assert stale_shots(issue) == [fog]
    assert (fresh(fog).description[:4], fresh(fog).revision) == ("Snow", fog.revision + 1)
    assert len(render_batch(issue_id=issue.pk, only=Only.NEEDED).job_ids) == 2


def test_a_new_opening_beat_leaves_the_old_ones_take_current(draft, board, issue, scripted):
    render_all(issue)
    draft(FIRST.replace("A steward coils", "Black water churns astern.\n\nA steward coils"))
    assert [shot.label for shot in shots(board[1])] == ["2C", "2A", "2B"]
    assert stale_shots(issue) == []


def test_a_beat_that_is_rewritten_outright_keeps_its_shot(draft, board):
    before = shots(board[1])
    draft(FIRST.replace("Fog swallows the harbour lights one by one.", "Somewhere below, an engine coughs."))
    assert shots(board[1]) == before


def test_a_job_lands_on_its_scene_after_a_move_and_a_new_heading(draft, board, scripted):
    quay, deck, cabin = board
    job = request_render(SHOT_FRAME, shots(cabin)[0].pk)
    report = draft(CABIN.replace("INT. CABIN - DAWN", "INT. CARGO HOLD - NIGHT") + QUAY + DECK)
    assert scenes() == [cabin, quay, deck]
    assert [(change.id, change.former_slugline) for change in report.scenes.moved] == [
        (cabin.pk, cabin.slugline)
    ]
    assert run(job).status == Status.COMPLETED
    assert slot(shots(cabin)[0], "start_frame").take.job == job


def test_new_numbers_relabel_scenes_and_their_shots(draft, board):
    report = draft(GALLEY.replace("DAY", "DAY #1#") + QUAY.replace("NIGHT", "NIGHT #2#") + DECK + CABIN)
    assert counts(report) == (1, 0, 3, 0)
    assert [scene.label for scene in scenes()] == ["1", "2", "A3", "3"]
    assert [shot.label for shot in Shot.objects.order_by("scene__position", "position")] == [
        *("1A", "2A", "2B", "2C", "A3A", "A3B", "3A", "3B")
    ]


def test_an_artists_scene_travels_with_the_scene_before_it(draft, board, issue):
    quay, deck, cabin = board
    sky = create_scene(issue_id=issue.pk, after=quay.pk, slugline="EXT. SKY - NIGHT")
    draft(DECK + CABIN + QUAY)
    assert scenes() == [deck, cabin, quay, sky]


def test_a_cut_scene_is_omitted_and_its_jobs_are_canceled(draft, board, scripted):
    deck = board[1]
    job = request_render(SHOT_FRAME, shots(deck)[0].pk)
    report = draft(QUAY + CABIN)
    assert [(change.id, change.slugline) for change in report.scenes.omitted] == [(deck.pk, deck.slugline)]
    assert fresh(deck).omitted
    assert (fresh(job).status, live_jobs()) == (Status.CANCELED, [])


def test_an_omitted_scene_comes_back_with_its_takes(draft, board, issue, scripted):
    deck = board[1]
    create_shot(scene_id=deck.pk, description="The artist's own gull.")
    render_all(issue)
    before = [(shot, slot(shot, "start_frame").take) for shot in shots(deck)]
    draft(QUAY + CABIN)
    assert counts(draft(QUAY + CABIN)) == (0, 0, 2, 0)
    report = draft(FIRST)
    assert [change.id for change in report.scenes.restored] == [deck.pk]
    assert scenes() == board
    assert [(shot, slot(shot, "start_frame").take) for shot in shots(deck)] == before
    assert request_render(SHOT_FRAME, shots(deck)[0].pk).status == Status.QUEUED


def test_a_scene_restored_by_hand_is_not_omitted_again(draft, board):
    draft(QUAY + CABIN)
    restore(Scene, board[1].pk)
    assert draft(QUAY + CABIN).omitted == 0
    assert scenes() == board


def test_a_cut_shot_is_omitted_and_comes_back(draft, board):
    rope, fog = shots(board[1])
    draft(FIRST.replace(fog.description, ""))
    assert (shots(board[1]), fresh(fog).omitted) == ([rope], True)
    draft(FIRST)
    assert shots(board[1]) == [rope, fog]


def test_a_deleted_scene_stays_deleted_but_takes_in_the_new_text(draft, board):
    delete(Scene, board[1].pk)
    draft(FIRST.replace("one by one.", "one by one.\n\nA bell rings."))
    assert len(scenes()) == 2
    assert shots(restore(Scene, board[1].pk))[-1].description == "A bell rings."


def test_a_shot_moved_to_another_scene_is_updated_there(draft, board):
    fog = move(Shot, shots(board[1])[1].pk, after=None, into=board[0].pk)
    draft(FIRST.replace("Fog swallows", "Fog slowly swallows"))
    assert (shots(board[0])[0], len(shots(board[1]))) == (fog, 1)
    assert "slowly" in fresh(fog).description


def test_a_shot_moved_into_a_scene_that_is_cut_goes_home(draft, board):
    before = shots(board[1])
    move(Shot, before[1].pk, after=None, into=board[0].pk)
    draft(DECK + CABIN)
    assert shots(board[1]) == before


def test_a_beat_keeps_its_shot_when_its_scene_is_split(draft, board):
    rope, fog = shots(board[1])
    assert counts(draft(FIRST.replace("Fog swallows", "EXT. STERN - NIGHT\n\nFog swallows"))) == (1, 1, 2, 0)
    assert [shots(scene) for scene in scenes()[1:3]] == [[rope], [fog]]


def test_the_text_before_the_first_heading_does_not_decide_which_scene_is_which(draft):
    opening = "".join(f"Title card number {n} fades up over black water.\n\n" for n in range(9))
    draft(opening + FIRST)
    before, cards = scenes(), shots(scenes()[0])[:9]
    draft(opening + GALLEY + FIRST.replace("suitcase", "trunk"))
    assert scenes()[1:] == before
    assert shots(scenes()[0])[:9] == cards


def test_changes_to_different_fields_are_both_kept(draft, board):
    fog = edit(Shot, shots(board[1])[1].pk, {"size": "pov", "duration_frames": 7, "characters": ["GULL"]})
    report = draft(FIRST.replace("Fog swallows", "As Mara watches, fog swallows"))
    fog = fresh(fog)
    assert (fog.size, fog.duration_frames, fog.characters) == ("pov", 7, ["GULL", "MARA"])
    assert (fog.description[:7], report.conflicts) == ("As Mara", ())


@pytest.fixture
def contested(draft, board):
    """A shot whose description the artist and the writer have both changed."""
    fog = edit(Shot, shots(board[1])[1].pk, {"description": "Mine."})
    (clash,) = draft(FIRST.replace("Fog swallows", "Snow swallows")).conflicts
    assert (clash.id, clash.field, clash.mine) == (fog.pk, "description", "Mine.")
    return fresh(fog)


def test_where_both_changed_a_text_both_are_kept(contested):
    assert contested.description == "Mine."
    assert contested.conflicts == {"description": "Snow swallows the harbour lights one by one."}


@pytest.mark.parametrize(("keep", "start"), [(Keep.MINE, "Mine"), (Keep.SCRIPT, "Snow")])
def test_a_settled_conflict_stays_settled(draft, contested, keep, start):
    resolve_conflict(Shot, contested.pk, field="description", keep=keep)
    assert draft(FIRST.replace("Fog swallows", "Snow swallows")).conflicts == ()
    assert fresh(contested).description.startswith(start)
    with pytest.raises(Conflict, match="no open conflict"):
        resolve_conflict(Shot, contested.pk, field="description", keep=keep)


def test_taking_the_scripts_text_does_not_overwrite_a_later_edit(contested):
    edit(Shot, contested.pk, {"description": "A colleague's."})
    with pytest.raises(EditConflict):
        resolve_conflict(
            Shot, contested.pk, field="description", keep=Keep.SCRIPT, revision=contested.revision
        )
    assert fresh(contested).conflicts == contested.conflicts


def test_a_cut_shot_that_an_artist_rewrote_stays_until_they_decide(draft, board):
    fog = shots(board[1])[1]
    edit(Shot, fog.pk, {"description": "Mine."})
    assert [clash.field for clash in draft(FIRST.replace(fog.description, "")).conflicts] == ["omitted"]
    assert fog in shots(board[1])
    assert resolve_conflict(Shot, fog.pk, field="omitted", keep=Keep.SCRIPT).omitted
    draft(FIRST)
    assert shots(board[1])[1].description == "Mine."


def test_a_scene_made_by_hand_is_matched_but_never_omitted(draft, issue, chase):
    text = "A steward coils a rope under a lamp."
    deck = create_scene(issue_id=issue.pk, slugline="EXT. FERRY DECK - NIGHT", description=text)
    assert counts(draft(DECK + CABIN)) == (1, 1, 0, 0)
    assert (scenes()[:2], fresh(deck).description) == ([chase, deck], text)
    assert draft(CABIN).omitted == 0
    assert scenes()[:2] == [chase, deck]


def test_a_preview_stores_nothing_and_says_what_applying_does(draft, board):
    text = CABIN + GALLEY + QUAY.replace("suitcase", "trunk")
    before = everything()
    preview = draft(text, dry_run=True)
    assert everything() == before
    applied = draft(text)
    assert preview.scenes.added[0].id is None
    preview.scenes.added[0].id = applied.scenes.added[0].id
    assert preview == applied
    assert counts(applied) == (1, 1, 1, 1)


def test_a_correction_gives_a_scene_to_a_text_that_is_nothing_like_it(draft, board):
    assert counts(draft(QUAY + GALLEY + CABIN, matches={1: board[1].pk})) == (0, 1, 2, 0)
    assert (scenes(), fresh(board[1]).slugline) == (board, "INT. GALLEY - DAY")


def test_a_correction_can_say_that_a_scene_is_new(draft, board):
    assert counts(draft(FIRST, matches={1: None})) == (1, 0, 2, 1)
    replaced = scenes()
    assert counts(draft(FIRST)) == (0, 0, 3, 0)
    assert scenes() == replaced != board


def test_a_wrong_correction_is_refused(draft, board, issue):
    for matches, cause in [
        ({3: None}, "no scene 3"),
        ({0: issue.pk}, "not a scene of this issue"),
        ({0: board[0].pk, 1: board[0].pk}, "matched twice"),
    ]:
        with pytest.raises(Invalid, match=cause):
            draft(FIRST, matches=matches)


def test_a_draft_that_would_pass_a_limit_stores_nothing(draft, board, monkeypatch):
    monkeypatch.setattr(Scene, "limit", 3)
    before = everything()
    with pytest.raises(Invalid, match="at most 3 scenes"):
        draft(FIRST.replace("suitcase", "trunk") + GALLEY)
    assert everything() == before
