"""The script link follows the text through splits and merges."""

import random

import pytest

from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.models import Shot
from storyboards.records.audit import audit
from storyboards.records.deletion import delete
from storyboards.records.editing import current_values, edit
from storyboards.records.ordering import move
from storyboards.revisions.conflicts import resolve_conflict
from tests.jobs import fresh

LINES = ["Where is the ferry?", "Gone an hour ago.", "Then we swim.", "You first.", "It is cold.", "Jump."]
TALK = "".join(f"{('MARA', 'TOM')[index % 2]}\n{line}\n\n" for index, line in enumerate(LINES))
GULL, ROPE = "A gull lands on the wet iron bollard.\n\n", "A rope swings from the rusty crane above.\n\n"
CABIN = "INT. CABIN - NIGHT\n\nA lamp swings.\n\n"
SCRIPT = f"EXT. QUAY - NIGHT\n\n{TALK}{GULL}{ROPE}{CABIN}"
LONG = "Then we swim, all the way across, past the buoys and the wreck and the light, to the far shore."


def board():
    return list(Shot.objects.live().order_by("scene__position", "position"))


def said():
    return [[speech["line"] for speech in shot.dialogue] for shot in board() if shot.dialogue]


def everything():
    return [(shot.pk, shot.revision, shot.scene_id, shot.conflicts, current_values(shot)) for shot in board()]


@pytest.fixture
def halves(draft):
    """Of the first shot, which had four lines. The second shot has the other two."""
    draft(SCRIPT)
    first = board()[0]
    return first, split_shot(shot_id=first.pk, line=2)


@pytest.fixture
def merged(draft):
    """The gull's shot, which has taken in the rope's."""
    draft(SCRIPT)
    return merge_shot(shot_id=board()[2].pk)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Then we swim.", "Then we row.", [LINES[:2], ["Then we row.", LINES[3]], LINES[4:]]),
        ("Gone an hour ago.", "Sunk.", [[LINES[0], "Sunk."], LINES[2:4], LINES[4:]]),
        ("Jump.", "Now.", [LINES[:2], LINES[2:4], [LINES[4], "Now."]]),
        ("You first.", "You first.\n(beat)\nGo.", [LINES[:2], [*LINES[2:4], "Go."], LINES[4:]]),
    ],
)
def test_a_changed_line_updates_the_shot_that_holds_it_and_no_other(draft, halves, old, new, expected):
    before = board()
    report = draft(SCRIPT.replace(old, new))
    assert (said(), board(), report.conflicts) == (expected, before, ())
    [changed] = [shot for shot in before if fresh(shot).revision != shot.revision]
    assert [(text.label, text.field) for text in report.scenes.changed[0].texts] == [
        (changed.label, "dialogue")
    ]


def test_a_line_that_grows_into_a_shot_of_its_own_stays_in_the_piece_that_holds_it(draft, halves):
    before = board()
    report = draft(SCRIPT.replace("Then we swim.", LONG))
    assert (said(), board()) == ([LINES[:2], [LONG], LINES[3:]], before)
    assert (report.scenes.changed[0].shots.added, report.conflicts) == (0, ())
    assert [fresh(half).description for half in halves] == ["Mara and Tom talk.", "Mara talks to Tom."]
    draft(SCRIPT.replace("Then we swim.", LONG.replace("wreck", "reef")))
    assert "reef" in fresh(halves[1]).dialogue[0]["line"]


def test_the_link_follows_a_piece_to_another_scene_and_a_line_to_another_piece(draft, halves):
    first, second = map(fresh, halves)
    move(Shot, second.pk, after=board()[-1].pk)
    edit(Shot, first.pk, {"dialogue": first.dialogue[:1]})
    edit(Shot, second.pk, {"dialogue": [*second.dialogue, first.dialogue[1]]})
    assert draft(SCRIPT.replace("an hour", "a day")).conflicts == ()
    assert said() == [LINES[:1], LINES[4:], [*LINES[2:4], "Gone a day ago."]]


def test_only_a_line_that_both_changed_is_a_conflict_and_later_drafts_keep_it_current(draft, halves):
    second = halves[1]
    edit(Shot, second.pk, {"dialogue": [second.dialogue[0] | {"line": "Then we wade."}, second.dialogue[1]]})
    later = SCRIPT.replace("You first.", "After you.")
    assert (draft(later).conflicts, said()[1]) == ((), ["Then we wade.", "After you."])
    later = later.replace("we swim", "we row")
    assert [clash.id for clash in draft(later).conflicts] == [second.pk]
    draft(later.replace("After you", "Ladies first"))
    assert said()[1] == ["Then we wade.", "Ladies first."]
    resolve_conflict(Shot, second.pk, field="dialogue", keep="script")
    assert said() == [LINES[:2], ["Then we row.", "Ladies first."], LINES[4:]]


def test_a_deleted_piece_stays_deleted_and_its_lines_go_to_no_other(draft, halves):
    delete(Shot, halves[1].pk)
    draft(SCRIPT.replace("we swim", "we row"))
    assert (said(), fresh(halves[1]).dialogue[0]["line"]) == ([LINES[:2], LINES[4:]], "Then we row.")


def test_a_merged_shot_takes_changes_to_either_part_and_loses_one_that_is_cut(draft, merged):
    draft(SCRIPT.replace(ROPE, ROPE.replace("rusty", "red") + "DISSOLVE TO:\n\n"))
    shot = fresh(merged)
    assert (shot.description, shot.transition) == (
        f"{GULL.strip()} {ROPE.strip().replace('rusty', 'red')}",
        "dissolve",
    )
    assert shot.duration_frames == merged.duration_frames
    assert (draft(SCRIPT.replace(ROPE, "")).conflicts, fresh(merged).description) == ((), GULL.strip())


def test_a_merged_shot_that_is_cut_whole_is_flagged_and_can_come_back(draft, merged):
    [clash] = draft(SCRIPT.replace(GULL + ROPE, "")).conflicts
    assert (clash.id, clash.field, fresh(merged).description) == (merged.pk, "omitted", merged.description)
    resolve_conflict(Shot, merged.pk, field="omitted", keep="script")
    assert draft(SCRIPT).conflicts == ()
    assert (board()[2], len(board()), fresh(merged).description) == (merged, 4, merged.description)


def test_a_cut_shot_that_was_kept_and_merged_keeps_its_text(draft, merged):
    later = SCRIPT.replace(GULL + ROPE, "")
    draft(later)
    resolve_conflict(Shot, merged.pk, field="omitted", keep="mine")
    merge_shot(shot_id=board()[1].pk)
    before = everything()
    assert (draft(later).unchanged, everything()) == (2, before)


def test_pieces_go_where_the_writer_moves_their_passage(draft):
    draft(SCRIPT)
    *_, gull, rope, lamp = board()
    half = split_shot(shot_id=gull.pk, frame=10)
    draft(SCRIPT.replace(GULL + ROPE, ROPE + GULL))
    assert board()[2:] == [rope, gull, half, lamp]
    draft(SCRIPT.replace(GULL, "") + GULL)
    assert (board()[2:], fresh(half).scene_id, audit()) == ([rope, lamp, gull, half], lamp.scene_id, [])


def test_after_an_undo_each_shot_is_an_ordinary_one_again(draft, merged):
    rope = Shot.objects.get(merged_into=merged.pk)
    draft(SCRIPT)
    restore_shot(shot_id=rope.pk)
    report = draft(SCRIPT.replace(ROPE, "").replace("wet", "dry"))
    assert (report.conflicts, fresh(rope).omitted, "dry" in fresh(merged).description) == ((), True, True)


def test_a_draft_changes_the_original_and_not_its_duplicate(draft):
    draft(SCRIPT)
    duplicate_shot(shot_id=board()[1].pk)
    draft(SCRIPT.replace("Jump.", "Now."))
    assert said()[1:] == [[LINES[4], "Now."], LINES[4:]]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_cuts_an_unchanged_draft_changes_nothing_and_a_changed_line_lands_in_place(draft, seed):
    dice, text = random.Random(seed), SCRIPT
    draft(text)
    for line in dice.sample(LINES, 3):
        for _ in range(3):
            *shots, last = board()[:-1]
            if shots and dice.random() < 0.45:
                merge_shot(shot_id=dice.choice(shots).pk)
            elif (shot := dice.choice([*shots, last])).duration_frames > 1:
                split_shot(shot_id=shot.pk, frame=dice.randrange(1, shot.duration_frames))
        before = everything()
        assert (draft(text).unchanged, everything()) == (2, before)
        text, expected = text.replace(line, f"{line} Ho."), str(said()).replace(line, f"{line} Ho.")
        assert (draft(text).conflicts, str(said())) == ((), expected)
        assert [shot.pk for shot in board()] == [row[0] for row in before]
