"""Decides who stands where, and where the camera goes."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from media_jobs.backends.orders import Staging
from media_jobs.backends.sketch.figure import Figure
from media_jobs.backends.sketch.geometry import Box, clamp, spread
from media_jobs.backends.sketch.looks import extra, look_of
from media_jobs.backends.sketch.reading import Setting, read_actions
from media_jobs.backends.sketch.stage import Camera
from media_jobs.backends.sketch.vocabulary import OBJECTS
from media_jobs.backends.sketch.words import fold

#: More than this many are counted in a note instead.
MOST_FIGURES = 10


@dataclass(frozen=True)
class _Framing:
    #: Metres from the top of the picture to the bottom, at the subject.
    height: float
    #: The least width, in metres, for each figure in the front row.
    elbow_room: float
    #: How far down the picture the subject's eyes are. None frames by the feet.
    eyes: float | None
    softness: float = 0
    most: int = MOST_FIGURES


_FRAMINGS = {
    "extreme-wide": _Framing(11, 1.6, None),
    "wide": _Framing(3.1, 0.95, None),
    "pov": _Framing(1.9, 0.75, 0.3, 0.05),
    "two-shot": _Framing(1.25, 0.7, 0.27, 0.14),
    "medium": _Framing(1.08, 0.62, 0.27, 0.16),
    "over-the-shoulder": _Framing(0.92, 0.5, 0.33, 0.22, most=2),
    "close": _Framing(0.5, 0.4, 0.41, 0.36, most=2),
    "extreme-close": _Framing(0.13, 0.17, 0.42, 0.55, most=1),
    "insert": _Framing(0.6, 0.4, 0.4, 0.5, most=1),
}
#: How far round the camera can go, in degrees, before a wall is in the way.
_SWINGS = {"corridor": 7, "street": 14, "church": 12, "theatre": 12, "car": 0}


@dataclass(frozen=True)
class Blocking:
    size: str
    figures: list[Figure]
    camera: Camera
    softness: float
    #: 1 if the action runs to screen right, and -1 if to the left.
    heading: int
    #: Those who are in the shot but not in the picture.
    unseen: list[str]


def block(staging: Staging, setting: Setting, frame: Box, dice: Random) -> Blocking:
    """Compose for `frame`, which may be less than the whole picture where lettering takes the top."""
    names = list(dict.fromkeys(name.strip() for name in staging.characters if name.strip()))
    size = _size(staging, setting, len(names), dice)
    framing = _FRAMINGS[size]
    order = _billing(names, staging.description, size)
    heading = _heading(staging.direction, order, setting, dice)
    shown = order[: framing.most]
    figures = _cast(shown, names, staging, setting, size, dice)
    figures = _place(figures, size, setting, heading, frontal=staging.direction == "neutral", dice=dice)
    if not figures and size != "insert":
        framing = replace(framing, height=max(framing.height, 3.1), eyes=None, softness=0)
    if size == "extreme-wide" and setting.indoors:
        framing = replace(framing, height=5)
    if setting.kind == "car" and size in {"two-shot", "medium"}:
        framing = replace(framing, height=0.95, eyes=0.36, softness=0)
    camera = _camera(framing, figures, setting, frame, dice)
    return Blocking(size, figures, camera, framing.softness, heading, [n for n in names if n not in shown])


def _size(staging: Staging, setting: Setting, count: int, dice: Random) -> str:
    size = staging.size
    if size not in _FRAMINGS:
        poses = {action.pose for action in read_actions(staging.description, list(staging.characters[:3]))}
        roomy = count not in {1, 2} or poses & {"run", "walk", "kneel"}
        size = "wide" if roomy else dice.choice(("medium", "wide") if count == 1 else ("two-shot", "wide"))
    if size in {"close", "extreme-close"} and not count and OBJECTS.first(staging.description[:500]):
        return "insert"
    if setting.kind == "car" and size in {"extreme-wide", "wide", "over-the-shoulder", "pov"}:
        return "two-shot"
    return size


def _heading(direction: str, names: list[str], setting: Setting, dice: Random) -> int:
    """Left to itself, the camera stays on one side of a pair, so that each keeps a side of the screen."""
    if direction in {"left", "right"}:
        return -1 if direction == "left" else 1
    if len(names) < 2:
        return dice.choice((-1, 1))
    return Random(setting.name).choice((-1, 1)) * (1 if fold(names[0]) < fold(names[1]) else -1)


def _billing(names: list[str], description: str, size: str) -> list[str]:
    """The subject first. We don't see someone whose eyes we look through, or the face above a shoulder."""
    text = fold(description[:500])
    owner = next(
        (n for n in names if re.search(re.escape(fold(n)) + r"'s? +(p\.?o\.?v|shoulder)", text)), None
    )
    others = [name for name in names if name != owner]
    if size == "pov":
        return others if owner or len(names) < 2 else names[1:]
    if size == "over-the-shoulder" and owner:
        return [*(others[:1] or [""]), owner]
    return names


def _cast(
    shown: list[str], names: list[str], staging: Staging, setting: Setting, size: str, dice: Random
) -> list[Figure]:
    if not shown and "person" in setting.features and size != "insert":
        shown = [""]
    if size in {"over-the-shoulder", "two-shot"} and setting.kind != "car":
        shown = [*shown, "", ""][: max(2, len(shown))]
    readers = names[: MOST_FIGURES + 1] or [""]
    doing = f"{staging.description.rstrip('.')}, {staging.pose}" if staging.pose else staging.description
    actions = dict(zip(readers, read_actions(doing, readers), strict=True))
    seated = any(action.pose == "sit" for action in actions.values()) and "table" in setting.features
    bed = setting.indoors and (setting.kind in {"bedroom", "ward"} or "bed" in setting.features)
    figures: list[Figure] = []
    for index, name in enumerate(shown):
        figure = Figure(name, look_of(name) if name else extra(index, staging.description[:200]))
        action = actions.get(name)
        idle = dice.choice(
            ("stand", "talk") if len(shown) > 1 and not index else ("stand", "stand", "akimbo")
        )
        pose = (action.pose if action else "") or ("sit" if seated else idle)
        if pose == "talk" and any(other.pose == "talk" for other in figures):
            pose = idle
        if setting.kind == "car":
            pose = "ride"
        elif "afloat" in setting.features:
            pose = "sit"
        elif pose == "lie" and bed and "floor" not in setting.features:
            pose = "recline"
        if action:
            holding = action.holding if pose not in {"lie", "recline", "wave", "ride"} else ""
            pose = "hold" if holding and pose in {"stand", "talk", "akimbo"} else pose
            figure = replace(figure, mood=action.mood, holding=holding)
        figures.append(replace(figure, pose=pose))
    return figures


def _place(
    figures: list[Figure], size: str, setting: Setting, heading: int, *, frontal: bool, dice: Random
) -> list[Figure]:
    """Marks are worked out for action that runs to the right, and mirrored if it runs to the left."""
    count = len(figures)
    if not count:
        return []
    marks: list[tuple[float, float, int, float]]  # Across, depth, facing and turn.
    turned = 6 if frontal or size == "pov" else dice.uniform(22, 42)
    if size == "over-the-shoulder":
        marks = [(0.36, 1, 1, 20), (0.79, 0.56, -1, 140)]
    elif size == "extreme-close":
        marks = [(0.48, 1, 1, turned / 2)]
    elif size == "close" and count == 2:
        marks = [(0.34, 1, 1, turned), (0.77, 2, -1, 30)]
    elif count == 1:
        marks = [(0.5 if turned == 6 else dice.uniform(0.33, 0.41), 1, 1, turned)]
    else:
        front = min(count, 2 if setting.kind == "car" else 5)
        reach = min(0.36, dice.uniform(0.07, 0.11) + 0.055 * front) * (0.55 if size == "extreme-wide" else 1)
        middle = 0.42 if size == "extreme-wide" else 0.5
        xs = spread(middle - reach, middle + reach, front)
        marks = [
            (x, dice.uniform(1, 1.14) if n else 1, 1 if x <= middle else -1, turned + dice.uniform(0, 10))
            for n, x in enumerate(xs)
        ]
        gaps = [(a + b) / 2 for a, b in pairwise(xs)] + [xs[-1] + 0.08, xs[0] - 0.08]
        marks += [(gaps[n % len(gaps)], 1.4 + n // len(gaps) / 2, -1, 20) for n in range(count - front)]
    placed = []
    for figure, (across, depth, facing, angle) in zip(figures, marks, strict=False):
        if figure.pose in {"walk", "run"} and angle < 90:
            facing = 1
        elif figure.pose in {"akimbo", "talk"} and angle > 90:
            figure = replace(figure, pose="stand")
        across = 0.5 + (across - 0.5) * heading
        placed.append(replace(figure, across=across, depth=depth, facing=facing * heading, turned=angle))
    return placed


def _camera(framing: _Framing, figures: list[Figure], setting: Setting, frame: Box, dice: Random) -> Camera:
    row = [figure for figure in figures if figure.depth < 1.3]
    lying = sum(figure.pose in {"lie", "recline"} for figure in row) * (framing.height > 0.8)
    needed = framing.elbow_room * (max(1, len(row)) + 0.25 + lying)
    height = framing.height * dice.uniform(0.94, 1.08)
    heads = [figure.head_height for figure in row] or [1.6]
    if framing.eyes is not None:
        # Someone seated beside someone standing must not drop out of the picture.
        height += (max(heads) - min(heads)) * 1.1
    scale = min(frame.height / height, frame.width / needed)
    # A narrow picture has a longer side to fill, and the camera must stay inside the room.
    distance = clamp(frame.height / scale * 1.25, 1.1, 6 if setting.indoors else 18)
    if framing.eyes is None:
        eye = (
            dice.uniform(0.9, 1.6)
            if framing.height < 4
            else 2.2
            if setting.indoors
            else dice.uniform(2.4, 3.4)
        )
        spare = max(0, frame.height / scale - height) * 0.3 * scale
        horizon = frame.top + frame.height * dice.uniform(0.82, 0.88) - spare - eye * scale
    else:
        eye = max(0.5, max(heads) - dice.uniform(0.08, 0.34) * min(1, height))
        horizon = frame.top + frame.height * framing.eyes + (max(heads) - eye) * scale
    swing = dice.choice((-1, 1)) * dice.uniform(0.25, 1) * _SWINGS.get(setting.kind, 22)
    return Camera(distance, eye, swing, scale * distance, complex(frame.centre.real, horizon))
