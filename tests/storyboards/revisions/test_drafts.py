"""Any run of drafts and of an artist's changes leaves a sound board."""

from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from storyboards.revisions.board import Board
from tests.storyboards.revisions.rewriting import merge

BEATS = [
    "Mara runs along the wet stones with a suitcase.",
    "Mara runs along the dry stones with a trunk.",
    "A steward coils a rope under the only lamp.",
    "Fog swallows the harbour lights one by one.",
    "MARA\nWait! I have got a ticket here!",
    "Rain.",
]
HEADINGS = ["EXT. QUAY - NIGHT", "INT. CABIN - DAY", "INT. CABIN - DAY #2#"]
scenes = st.builds(
    lambda heading, beats: "\n\n".join([heading, *beats]),
    st.sampled_from(HEADINGS),
    st.lists(st.sampled_from(BEATS), max_size=4),
)
drafts = st.lists(st.lists(scenes, min_size=1, max_size=4).map("\n\n".join), min_size=1, max_size=4)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def reading(board):
    return [
        (
            board.scenes[key].values["slugline"],
            [
                (board.shots[s].values["description"], board.shots[s].values["dialogue"])
                for s in board.shot_order[key]
            ],
        )
        for key in board.order
    ]


def meddle(board, random):
    """Rewrite, delete or move a shot, and shuffle the scenes."""
    random.shuffle(board.order)
    source, destination = (random.choice(board.order) for _ in range(2))
    if shots := board.shot_order[source]:
        shot, action = board.shots[random.choice(shots)], random.choice(["rewrite", "delete", "move"])
        if action == "rewrite":
            shot.values["description"] = "Mine."
            return
        shots.remove(shot.id)
        if action == "move":
            shot.scene = destination
            board.shot_order[destination].append(shot.id)


@seeded
@given(drafts)
def test_an_untouched_board_reads_as_its_last_draft(texts):
    board, fresh = Board(), Board()
    for text in texts:
        merge(board, text)
    merge(fresh, texts[-1])
    assert reading(board) == reading(fresh)


@seeded
@given(drafts, st.randoms(use_true_random=False))
def test_a_repeated_draft_changes_nothing_whatever_an_artist_did(texts, random):
    board = Board()
    for text in texts:
        merge(board, text)
        meddle(board, random)
        before = deepcopy(board)
        merge(board, text)
        assert board == before
        listed = [(key, shot) for key, order in board.shot_order.items() for shot in order]
        assert len(set(listed)) == len(listed)
        assert all(board.shots[shot].scene == key for key, shot in listed)
