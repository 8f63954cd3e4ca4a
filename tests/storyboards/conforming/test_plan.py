"""A timeline changes only what its author changed."""

import random

import pytest

from tests.storyboards.conforming.cutting import (
    assert_all_is_reported,
    assert_only_these_moved,
    clips,
    conform,
    layout_of,
    random_edit,
    random_layout,
    scenes_of,
    shots_of,
    shows_what_was_dragged,
    written,
)

BOARD = layout_of(2, 2, 2, 3)


@pytest.mark.parametrize(
    ("cut", "result"),
    [
        ("1A 2A 2B 3A 3B 4A 1B 4B 4C", "1: 1A | 2: 2A 2B | 3: 3A 3B | 4: 4A 1B 4B 4C"),
        ("1A 4A 4B 1B 2A 2B 3A 3B 4C", "1: 1A 4A 4B 1B | 2: 2A 2B | 3: 3A 3B | 4: 4C"),
        ("1A 1B 4C 2A 2B 3A 3B 4A 4B", "1: 1A 1B 4C | 2: 2A 2B | 3: 3A 3B | 4: 4A 4B"),
        ("2A 2B 3A 3B 4B 4C 1A 4A 1B", "2: 2A 2B | 3: 3A 3B | 4: 4B 4C | 1: 1A 4A 1B"),
        ("4A 4B 4C 1A 1B 2A 2B", "4: 4A 4B 4C | 1: 1A 1B | 2: 2A 2B | 3: 3A 3B"),
        ("1A 1B 4C 4A", "1: 1A 1B | 2: 2A 2B | 3: 3A 3B | 4: 4C 4B 4A"),
        ("1A 1B 2A 4B 2B 3A 3B 4A 4B 4C", written(BOARD)),
    ],
    ids=[
        "a cutaway",
        "most of a scene as a cutaway",
        "between scenes",
        "into a scene that moves",
        "past a scene that is cut",
        "a swap around a shot that is cut",
        "a copy",
    ],
)
def test_an_edit_and_its_undoing(cut, result):
    after, report = conform(BOARD, cut.split())
    assert written(after) == result
    assert_all_is_reported(BOARD, after, report)
    assert written(conform(after, shots_of(BOARD), BOARD)[0]) == written(BOARD)


def test_a_shot_that_the_editor_did_not_move_keeps_its_scene_and_its_order():
    dice, judged = random.Random(7), 0
    for _ in range(1000):
        before = random_layout(dice)
        cut, dragged = random_edit(dice, before)
        if shows_what_was_dragged(before, cut, dragged):
            assert_only_these_moved(before, conform(before, cut)[0], cut, dragged)
            judged += 1
    assert judged > 400


def test_scenes_that_move_whole_keep_their_shots():
    dice = random.Random(8)
    for _ in range(100):
        before = random_layout(dice)
        wanted = {scene: dice.sample(before[scene], len(before[scene])) for scene in before}
        wanted = dict(dice.sample(list(wanted.items()), len(wanted)))
        assert written(conform(before, shots_of(wanted))[0]) == written(wanted)


@pytest.mark.slow
def test_any_import_follows_the_cut_is_reported_in_full_and_is_undone_by_the_original_export():
    dice = random.Random(9)
    for _ in range(300):
        original = layout = random_layout(dice)
        for _ in range(dice.choice([1, 1, 3])):
            cut, _ = random_edit(dice, layout)
            if dice.random() < 0.2:
                dice.shuffle(cut)
            before, (layout, report) = layout, conform(layout, cut, original)
            assert [shot for shot in shots_of(layout) if shot in cut] == cut
            assert_all_is_reported(before, layout, report)
            assert written(conform(layout, cut, original)[0]) == written(layout)
        undone, report = conform(layout, shots_of(original), original)
        assert written(undone) == written(original)
        assert_all_is_reported(layout, undone, report)


def test_an_export_of_some_scenes_undoes_its_own_edits():
    dice = random.Random(10)
    for _ in range(200):
        original = random_layout(dice)
        original = dict(dice.sample(list(original.items()), len(original)))
        part = {scene: shots for scene, shots in original.items() if dice.random() < 0.6} or original
        edited, _ = conform(original, random_edit(dice, part)[0])
        assert written(conform(edited, shots_of(part), original)[0]) == written(original)


@pytest.mark.parametrize(
    "regrouped",
    [
        {"1": ["1A"], "2": ["1B", "2A", "2B"], "3": ["3A", "3B"], "4": ["4A", "4B", "4C"]},
        {"1": ["1A", "1B", "2A", "2B"], "2": [], "3": ["3A", "3B"], "4": ["4A", "4B", "4C"]},
        {"1": ["1A", "1B"], "2": ["2A", "2B"], "3": ["3A"], "A4": ["3B"], "4": ["4A", "4B", "4C"]},
    ],
    ids=["a border moved", "two scenes joined", "a scene split"],
)
def test_shots_that_a_colleague_regrouped_after_the_export_stay_so(regrouped):
    after, report = conform(regrouped, clips("1A 1B 2A 2B 3A 3B 4C 4A 4B"), BOARD)
    assert scenes_of(after) == scenes_of(regrouped)
    assert [shot.label for shot in report.moved_shots] == ["4C"]


@pytest.mark.parametrize(
    ("cut", "expected"),
    [
        ("4A 4B 4C", "1: 1A 1B | 2: 2A 2B | 3: 3A 3B 4A | 4: 4B 4C"),
        ("4A 4C 4B", "1: 1A 1B | 2: 2A 2B | 3: 3A 3B 4A | 4: 4C 4B"),
        ("4B 4C 4A", "1: 1A 1B | 2: 2A 2B | 3: 3A 3B | 4: 4B 4C 4A"),
        ("4B 4A 4C", "1: 1A 1B | 2: 2A 2B | 3: 3A 3B | 4: 4B 4A 4C"),
    ],
)
def test_a_shot_regrouped_into_a_scene_that_the_cut_leaves_out_does_not_drag_that_scene(cut, expected):
    regrouped = BOARD | {"3": ["3A", "3B", "4A"], "4": ["4B", "4C"]}
    after, report = conform(regrouped, clips(cut), BOARD)
    assert (written(after), report.moved_scenes) == (expected, [])


def test_a_cut_of_one_scene_moves_no_scene_wherever_colleagues_have_put_some_of_its_shots():
    dice = random.Random(1)
    for _ in range(500):
        exported = random_layout(dice)
        scene = dice.choice(list(exported))
        cut = dice.sample(exported[scene], len(exported[scene]))
        board = {label: list(shots) for label, shots in exported.items()}
        for shot in dice.sample(cut, min(2, len(cut) - 1)):
            board[scene].remove(shot)
            other = dice.choice(list(board.values()))
            other.insert(dice.choice([0, len(other), dice.randint(0, len(other))]), shot)
        after, _ = conform(board, cut, exported)
        assert list(after) == list(board), (written(board), cut, written(after))


def test_a_second_cut_of_one_export_leaves_the_first_ones_moves_alone():
    first, _ = conform(BOARD, clips("1A 1B 2A 4A 4B 2B 3A 3B 4C"))
    second, report = conform(first, clips("1A 1B 4A 4B 2B 2A 3A 3B 4C"), BOARD)
    assert written(second) == "1: 1A 1B | 2: 4A 4B 2B 2A | 3: 3A 3B | 4: 4C"
    assert [shot.label for shot in report.moved_shots] == ["2A"]


def test_a_cutaway_that_is_in_order_by_chance_does_not_hold_its_scene_back():
    before = layout_of(2, 3, 5)
    after, _ = conform(before, clips("1A 1B 3A 2C 3B 3C 3D 3E 2A 2B"))
    assert written(after) == "1: 1A 1B | 3: 3A 2C 3B 3C 3D 3E | 2: 2A 2B"


def test_a_swap_across_a_border_could_be_either_shots_move_and_the_report_says_so():
    after, report = conform(BOARD, clips("1A 1B 2A 2B 3A 4A 3B 4B 4C"))
    assert written(after).endswith("3: 3A | 4: 4A 3B 4B 4C")
    (warning,) = report.warnings
    assert warning.startswith("Shots 3B and 4A have changed places")


def test_scenes_that_all_overlap_in_reverse_are_still_told_apart():
    before = layout_of(*[4] * 40)
    cut = shots_of(dict(reversed(before.items())))
    for border in range(4, len(cut), 4):
        cut[border - 1], cut[border] = cut[border], cut[border - 1]
    after, _ = conform(before, cut)
    assert shots_of(after) == cut
    assert all({f"{scene}B", f"{scene}C"} <= set(shots) for scene, shots in after.items())
