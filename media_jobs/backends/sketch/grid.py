"""Divides a page into panels. Wide shots and wordy panels get more room."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random

from media_jobs.backends.orders import PanelLayout
from media_jobs.backends.sketch.geometry import Box, clamp

_ROOM = {
    "extreme-wide": 1.7,
    "wide": 1.4,
    "two-shot": 1.2,
    "close": 0.85,
    "extreme-close": 0.8,
    "insert": 0.75,
}


def panel_boxes(panels: Sequence[PanelLayout], area: Box, gutter: float, dice: Random) -> list[Box]:
    """In reading order: left to right, then down."""
    weights = [_weight(panel) * dice.uniform(0.88, 1.12) for panel in panels]
    count = round(math.sqrt(len(panels) * area.height / area.width * 1.15))
    rows = _rows(weights, int(clamp(count, 1, len(panels))))
    boxes = []
    heights = [math.sqrt(sum(row)) * dice.uniform(0.9, 1.1) for row in rows]
    for row, (top, bottom) in zip(rows, _divide(area.top, area.bottom, heights, gutter), strict=True):
        boxes += [
            Box(left, top, right, bottom) for left, right in _divide(area.left, area.right, row, gutter)
        ]
    return boxes


def _weight(panel: PanelLayout) -> float:
    letters = len(panel.caption) + sum(len(balloon.text) + 20 for balloon in panel.balloons)
    return _ROOM.get(panel.staging.size, 1.05) + min(1.2, letters / 260)


def _rows(weights: list[float], count: int) -> list[list[float]]:
    """Consecutive runs of about equal weight."""
    rows = []
    for remaining in range(count, 1, -1):
        target = sum(weights) / remaining
        totals = list(accumulate(weights[: len(weights) - remaining + 1]))
        misses = [abs(total - target) for total in totals]
        length = misses.index(min(misses)) + 1
        rows.append(weights[:length])
        weights = weights[length:]
    return [*rows, weights]


def _divide(start: float, end: float, weights: list[float], gutter: float) -> list[tuple[int, int]]:
    gutter = min(gutter, (end - start) / len(weights) / 4)
    edges = [
        start + (end - start + gutter) * total / sum(weights) for total in accumulate(weights, initial=0)
    ]
    return [(round(a), max(round(a) + 1, round(b - gutter))) for a, b in pairwise(edges)]
