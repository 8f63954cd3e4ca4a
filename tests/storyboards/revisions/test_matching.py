from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyboards.revisions.matching import match
from storyboards.revisions.merging import merge_order, moved
from storyboards.revisions.similarity import Passage
from storyboards.revisions.typography import same
from tests.shared import shared_file
from tests.storyboards.revisions.rewriting import Writer, board_of, merge

QUAY = Passage("quay", "mara runs along the wet stones with a suitcase")
DECK = Passage("deck", "a steward coils rope under the only lamp")
CABIN = Passage("cabin", "every clock shows a different hour")
NEW_TEXT = "pots swing above one cold stove"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@pytest.mark.slow
def test_random_revisions_of_big_fish_keep_their_ids():
    text = shared_file("scripts/big-fish.fountain").read_text()
    first, total = board_of(text), Counter()
    for seed in range(3):
        board, writer = deepcopy(first), Writer(text, seed).revise()
        merge(board, writer.text)
        total.update(writer.outcome(first.order, board.order))
    assert total["kept"] >= 0.99 * (total["kept"] + total["lost"]) > 500
    assert total["taken"] == 0


def test_a_heading_alone_is_no_match():
    assert match([QUAY, DECK, CABIN], [DECK, CABIN, Passage("quay", NEW_TEXT)]) == {0: 1, 1: 2}


def test_a_heading_between_the_same_neighbours_is_a_match():
    assert match([QUAY, DECK, CABIN], [QUAY, Passage("deck", NEW_TEXT), CABIN])[1] == 1


def test_a_heading_with_its_number_is_a_match_anywhere():
    old = [Passage("quay", QUAY.text, "4"), DECK, CABIN]
    assert match(old, [DECK, CABIN, Passage("quay", NEW_TEXT, "4")])[2] == 0


def test_a_new_scene_does_not_inherit_by_taking_a_number_and_a_place():
    old = [QUAY, Passage("deck", DECK.text, "2"), CABIN]
    assert 1 not in match(old, [QUAY, Passage("galley", NEW_TEXT, "2"), CABIN])


def test_text_outweighs_a_number():
    old = [Passage("hall", QUAY.text, "1"), Passage("hall", DECK.text, "2")]
    new = [Passage("hall", f"{DECK.text} slowly", "1"), Passage("hall", f"{QUAY.text} again", "2")]
    assert match(old, new) == {0: 1, 1: 0}


def test_identical_scenes_are_told_apart_by_their_neighbours():
    sea = Passage("sea", "waves")
    assert match([QUAY, sea, DECK, sea, CABIN], [QUAY, DECK, sea, CABIN])[2] == 3


def test_thousands_of_identical_scenes_stay_in_order():
    assert match([QUAY] * 2000, [QUAY] * 2000) == {index: index for index in range(2000)}


def test_a_language_without_spaces_is_matched_by_its_characters():
    old = [Passage("病院", "花子は静かに窓を開けて外を見る"), DECK]
    assert match(old, [DECK, Passage("屋上", "花子は静かに窓を開けて空を見る")])[1] == 0


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ('"Wait" -- it\'s...', "“Wait”—it’s…", True),
        ("A  dog.\nBarks.", "A DOG. *Barks.*", True),
        ("He goes.", "He goes?", False),
        ("The café.", "The cafe.", False),
    ],
)
def test_only_typography_is_ignored(one, other, expected):
    assert same(one, other) is expected


passages = st.lists(
    st.builds(
        Passage,
        st.sampled_from("ab"),
        st.sampled_from(["x y", "x y z", "w", ""]),
        st.sampled_from([None, "1"]),
    )
)


@seeded
@given(passages, passages)
def test_matches_are_one_to_one(old, new):
    pairs = match(old, new)
    assert len(set(pairs.values())) == len(pairs)


@seeded
@given(passages)
def test_a_draft_matches_itself_in_order(draft):
    assert match(draft, draft) == {index: index for index in range(len(draft))}


@seeded
@given(st.permutations(range(1, 13)), st.integers(1, 12))
def test_an_untouched_board_takes_the_drafts_order(shuffled, length):
    board, draft = list(range(1, 10)), shuffled[:length]
    placed = moved({key: key for key in draft if key in board}) | (set(draft) - set(board))
    assert merge_order(board, draft, placed=placed, removed=set(board) - set(draft)) == draft
