"""A draft that rewords beats or rewrites scenes where they stand keeps their boards."""

from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyboards.importers import read_screenplay
from tests.shared import shared_file
from tests.storyboards.revisions.rewording import Rewording, merge_screenplay
from tests.storyboards.revisions.rewriting import board_of, merge

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)

TARS = "Mara tars the hull of a rowing boat."
PAINTS = "Mara paints tar on her dinghy by torchlight."
WATCHES = "A heron watches from the end of the jetty."
STALKS = "Some grey bird stalks through reeds nearby."
BELL = "Far off, a church bell strikes four times."
RAIN = "Rain begins to dimple the black water."
FIRST = "EXT. FIELD - DAY\n\nSheep graze under a line of pylons."
LAST = "EXT. ROAD - DUSK\n\nA bus crawls up the hill with one headlamp."


def script(*parts):
    return "\n\n".join(parts)


def origins(before, after):
    return [before.index(key) if key in before else None for key in after]


def shots_after(old, new, meddle=lambda board, shots: None):
    board = board_of(script("EXT. SLIPWAY - NIGHT", *old))
    (scene,) = board.order
    before = list(board.shot_order[scene])
    meddle(board, board.shot_order[scene])
    merge(board, script("INT. BOATHOUSE - DAWN", *new), corrections={0: scene})
    return origins(before, board.shot_order[scene])


def scenes_after(old, new):
    board = board_of(script(*old))
    before = list(board.order)
    merge(board, script(*new))
    return origins(before, board.order)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([TARS, WATCHES], [PAINTS, STALKS], [0, 1]),
        ([TARS, WATCHES], [PAINTS, STALKS, BELL], [0, 1, None]),
        ([TARS, WATCHES, BELL], [PAINTS, STALKS], [0, 1]),
        # What they share in words decides which of them is left out.
        ([WATCHES], [BELL, "A heron is fishing at the jetty.", RAIN], [None, 0, None]),
        # A beat that is cut on one side of another is not the one that is added on its other side.
        ([TARS, BELL], [BELL, STALKS], [1, None]),
        ([BELL, TARS, WATCHES, RAIN], [RAIN, BELL, PAINTS, STALKS], [3, 0, 1, 2]),
        # A beat that has moved keeps its shot, though a new one stands in its place.
        ([TARS, BELL, RAIN], [STALKS, BELL, RAIN, TARS.replace("rowing", "fishing")], [None, 1, 2, 0]),
    ],
)
def test_leftover_beats_take_over_the_leftover_shots_of_their_gap(old, new, expected):
    assert shots_after(old, new) == expected


def test_a_lone_beat_goes_to_the_shot_that_is_not_deleted():
    assert shots_after([TARS, WATCHES], [BELL], lambda board, shots: shots.pop(0)) == [1]


def test_a_beat_that_went_to_another_scene_is_not_taken_over_by_the_one_in_its_place():
    board = board_of(script(FIRST, TARS, BELL, LAST))
    tars = board.shot_order[board.order[0]][1]
    merge(board, script(FIRST, STALKS, BELL, LAST, TARS))
    assert board.shot_order[board.order[1]][-1] == tars


def test_a_scene_that_is_joined_to_another_hands_on_its_shots():
    board = board_of(script(FIRST, "EXT. SLIPWAY - NIGHT", TARS, LAST))
    (tars,) = board.shot_order[board.order[1]]
    report = merge(board, script(FIRST, TARS, LAST))
    assert (board.shot_order[board.order[0]][-1], report.omitted) == (tars, 1)


@pytest.mark.parametrize(("name", "added"), [("rewritten-opening", 0), ("filled-stub", 1)])
def test_the_shared_cases_keep_every_scene_and_shot(name, added):
    first, second = (shared_file(f"cases/revision-{name}.{n}.fountain").read_text() for n in (1, 2))
    board = board_of(first)
    shots = set(board.shots)
    report = merge(board, second)
    assert (report.added, report.omitted) == (added, 0)
    assert shots <= {shot for key in board.order for shot in board.shot_order[key]}


SLIPWAY, JETTY = f"EXT. SLIPWAY - NIGHT\n\n{TARS}\n\nMARA\nThere.", f"EXT. JETTY - NIGHT\n\n{WATCHES}"
NEW_SLIPWAY, NEW_JETTY = f"EXT. SLIPWAY - NIGHT\n\n{BELL}\n\nMARA\nLate.", f"EXT. JETTY - NIGHT\n\n{RAIN}"
CELLAR = f"INT. CELLAR - DAY\n\n{STALKS}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([FIRST, SLIPWAY, JETTY, LAST], [FIRST, NEW_SLIPWAY, NEW_JETTY, LAST], [0, 1, 2, 3]),
        ([FIRST, SLIPWAY, LAST], [FIRST, CELLAR, NEW_SLIPWAY, NEW_JETTY, LAST], [0, None, 1, None, 2]),
        ([SLIPWAY, JETTY], [NEW_SLIPWAY.replace("SLIPWAY - NIGHT", "OLD SLIPWAY - DAY"), NEW_JETTY], [0, 1]),
        # Neither the cast nor the place is enough by itself.
        ([FIRST, SLIPWAY, LAST], [FIRST, NEW_SLIPWAY.replace("SLIPWAY", "MOOR"), LAST], [0, None, 2]),
        ([FIRST, SLIPWAY, LAST], [FIRST, f"EXT. SLIPWAY - DAY\n\n{RAIN}", LAST], [0, None, 2]),
        # A stub is known by its heading anywhere, and a written scene only in its gap.
        (["EXT. JETTY - NIGHT", FIRST, LAST], [FIRST, LAST, NEW_JETTY, CELLAR], [1, 2, 0, None]),
        ([JETTY, FIRST, LAST], [FIRST, LAST, NEW_JETTY, CELLAR], [1, 2, None, None]),
    ],
)
def test_a_scene_that_is_rewritten_where_it_stands_is_the_same_scene(old, new, expected):
    assert scenes_after(old, new) == expected


def test_another_script_does_not_take_a_scene_for_sharing_one_heading():
    old = [f"INT. WARD {name} - DAY\n\n{TARS} {name}" for name in ("A", "B", "C", "D", "E")]
    new = [f"EXT. {name} - DUSK\n\n{BELL} {name}" for name in ("MOOR", "FEN", "TOR", "WOOD", "HEATH")]
    assert scenes_after([*old[:2], JETTY, *old[2:]], [*new[:3], NEW_JETTY, *new[3:]]) == [None] * 6


@seeded
@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=6), min_size=1, max_size=4), st.integers())
def test_whichever_beats_are_reworded_every_shot_stays_and_only_those_change(reworded, seed):
    random = Random(seed)

    def beat():
        rare = ["".join(random.choices("bdgklmnprstv", k=3)) + f"o{next(serial)}" for _ in range(5)]
        words = rare + random.sample(["Mara", "the", "a", "on", "her", "boat"], 2)
        return f"Then {' '.join(random.sample(words, len(words)))}."

    def text(scenes):
        return script(*(script(f"INT. ROOM {n} - DAY", *beats) for n, beats in enumerate(scenes)))

    serial = iter(range(1000))
    old = [[beat() for _ in scene] for scene in reworded]
    new = [
        [beat() if changes else was for changes, was in zip(*pair, strict=True)]
        for pair in zip(reworded, old, strict=True)
    ]
    board = board_of(text(old))
    before = deepcopy(board)
    merge(board, text(new))

    assert (board.order, board.shot_order) == (before.order, before.shot_order)
    for key, beats, flags in zip(board.order, new, reworded, strict=True):
        shots = [board.shots[shot] for shot in board.shot_order[key]]
        assert [shot.values["description"] for shot in shots] == beats
        assert [shot != before.shots[shot.id] for shot in shots] == flags


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_reworded_cut_moved_or_added_no_artists_shot_leaves_without_a_conflict(seed):
    text = shared_file("scripts/brick-and-steel.fountain").read_text()
    board = board_of(text)
    drawn = list(board.shots.values())[seed::2]
    for shot in drawn:
        shot.worked_on = True
    writer = Rewording(read_screenplay(text.encode()), seed, reworded=0.5, restructured=0.4)
    report = merge_screenplay(board, writer.screenplay, corrections=dict(enumerate(board.order)))

    assert not any(shot.omitted for shot in drawn)
    assert {clash.id for clash in report.conflicts} == {shot.id for shot in drawn if not shot.in_last_draft}
    counted = sum(change.shots.omitted for change in report.scenes.changed)
    assert counted == sum(shot.omitted for shot in board.shots.values())
