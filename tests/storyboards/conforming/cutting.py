"""A board in memory, and an editor who cuts it at random.

A layout maps each scene's label to its shots' labels, in order. A cut is a list of shots' labels.
"""

import json
from fractions import Fraction
from functools import cache
from uuid import NAMESPACE_OID, uuid5

from storyboards.conforming.plan import Plan
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.importers.timeline import read_timeline

_TIME = {"start_time": {"value": 0, "rate": 24}, "duration": {"value": 10, "rate": 24}}


def layout_of(*sizes):
    return {str(n): [f"{n}{letter}" for letter in "ABCDEFGH"[:size]] for n, size in enumerate(sizes, 1)}


def random_layout(dice):
    return layout_of(*dice.choices([1, 2, 2, 3, 4, 7], k=dice.randint(2, 9)))


def clips(text):
    return text.split()


def shots_of(layout):
    return [shot for shots in layout.values() for shot in shots]


def scenes_of(layout):
    """Of each shot."""
    return {shot: scene for scene, shots in layout.items() for shot in shots}


def written(layout):
    return " | ".join(f"{scene}: {' '.join(shots)}".strip() for scene, shots in layout.items())


@cache
def _id(label):
    return uuid5(NAMESPACE_OID, label)


def conform(layout, cut, exported=None):
    """The layout after an import, and the report. The clips come from an export of `exported`."""
    scenes = tuple(
        BoardScene(
            _id(scene), scene, "", "", tuple(BoardShot(_id(s), s, 0, 10, None, "") for s in shots or [scene])
        )
        for scene, shots in layout.items()
    )
    named = scenes_of(exported or layout)
    ours = ({"shot": str(_id(shot)), "scene": str(_id(named[shot]))} for shot in cut)
    order, shots = ([str(_id(label)) for label in labels] for labels in (exported or layout, named))
    file = {
        "OTIO_SCHEMA": "Track.1",
        "metadata": {"shotlock": {"scenes": order, "shots": shots, "frames": [10] * len(shots)}},
        "children": [
            {"OTIO_SCHEMA": "Clip.2", "source_range": _TIME, "metadata": {"shotlock": each}} for each in ours
        ],
    }
    board = Board(_id(""), "", "", "", Fraction(24), 1, scenes, len(scenes))
    plan = Plan(board, read_timeline(json.dumps(file).encode()))
    labels = {_id(label): label for label in (*layout, *shots_of(layout))}
    return {labels[pk]: [labels[shot] for shot in plan.shots[pk]] for pk in plan.scenes}, plan.report


def random_edit(dice, layout):
    """Drop some clips, and drag one to three shots, runs or scenes. Returns the cut and what was dragged."""
    scenes = scenes_of(layout)
    dropped = dice.choice([*layout.values(), *[[]] * len(layout)])
    cut = [shot for shot in scenes if shot not in dropped and dice.random() > 0.08] or list(scenes)
    dragged = set()
    for _ in range(dice.choice([1, 1, 2, 3])):
        start = dice.randrange(len(cut))
        scene = [shot for shot in cut if scenes[shot] == scenes[cut[start]]]
        block = dice.choice([cut[start : start + 1], cut[start : start + dice.randint(1, 3)], scene])
        cut = [shot for shot in cut if shot not in block]
        place = dice.randint(0, len(cut))
        cut[place:place] = block
        dragged.update(block)
    return cut, dragged


def shows_what_was_dragged(layout, cut, dragged):
    """Whether every other edit that gives this cut drags more. Of two that swap, either may have moved."""
    places = [shots_of(layout).index(shot) for shot in cut]
    rising = []  # For each clip, the longest rising runs that end on it: their length and their number.
    for place in [*places, len(shots_of(layout))]:
        earlier = [run for run, other in zip(rising, places, strict=False) if other < place] or [(0, 1)]
        longest, _ = max(earlier)
        rising.append((longest + 1, sum(count for length, count in earlier if length == longest)))
    return rising[-1] == (len(cut) - len(dragged) + 1, 1)


def assert_only_these_moved(before, after, cut, dragged):
    """A scene whose clips were all dragged may take its absent shots along."""
    carried = {scene for scene, shots in before.items() if set() < set(shots) & set(cut) <= dragged}

    def others(layout):
        return [
            pair for pair in scenes_of(layout).items() if pair[0] not in dragged and pair[1] not in carried
        ]

    assert others(after) == others(before), (written(before), " ".join(cut), dragged, written(after))


def assert_all_is_reported(before, after, report):
    """Without what the report names, the two layouts are the same."""
    scenes, shots = ({item.label for item in moved} for moved in (report.moved_scenes, report.moved_shots))
    assert [scene for scene in after if scene not in scenes] == [s for s in before if s not in scenes]
    for scene in before:
        assert [s for s in after[scene] if s not in shots] == [s for s in before[scene] if s not in shots]
    was, now = scenes_of(before), scenes_of(after)
    assert all((m.from_scene, m.to_scene) == (was[m.label], now[m.label]) for m in report.moved_shots)
    assert not shots & {shot.label for shot in report.absent}
