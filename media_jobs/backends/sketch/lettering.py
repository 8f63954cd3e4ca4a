"""Fits a panel's caption and balloons into it, in reading order, as large as leaves the art room."""

import math
from dataclasses import dataclass, replace

from media_jobs.backends.orders import PanelLayout
from media_jobs.backends.sketch.geometry import Box
from media_jobs.backends.sketch.vocabulary import MANNERS
from media_jobs.imaging.typeset import LEADING, Typeface

#: No panel could show more, so no more is measured.
_MOST_LETTERS = 4000
#: Shares of the full size of type, each with the share of the panel's height that lettering may then take.
_STEPS = ((1, 0.42), (0.9, 0.46), (0.8, 0.52), (0.7, 0.62), (0.62, 0.8), (0.54, 1), (0.46, 1), (0.4, 1))


@dataclass(frozen=True)
class Speech:
    text: str
    face: Typeface
    #: caption, a meaning from `MANNERS`, or blank for plain speech.
    style: str
    speaker: str = ""


@dataclass(frozen=True)
class Placed:
    speech: Speech
    lines: list[str]
    size: float
    #: Around the whole balloon.
    box: Box


@dataclass(frozen=True)
class Lettering:
    placed: list[Placed]
    #: False if some of the text had to be left out.
    whole: bool


def letter_panel(panel: PanelLayout, box: Box, size: float, marks: dict[str, float]) -> Lettering:
    """`marks` says how far across the panel each speaker stands, by casefolded name."""
    written = [(panel.caption, "caption", "")]
    written += [(balloon.text, MANNERS.best(balloon.manner), balloon.speaker) for balloon in panel.balloons]
    speeches, budget = [], _MOST_LETTERS
    for text, style, speaker in written:
        if text.strip() and budget > 0:
            kept = text[:budget].upper() + "…" * (len(text) > budget)
            speeches.append(Speech(kept, Typeface(kept, bold=style == "shout"), style, speaker))
        budget -= len(text)
    for share, depth in _STEPS:
        placed = _flow(speeches, box, size * share, marks, broad=depth > 0.5)
        unbroken = depth == 1 or all(
            p.speech.face.longest_word(p.speech.text, p.size) < p.box.width for p in placed
        )
        if unbroken and all(item.box.bottom <= box.top + box.height * depth for item in placed):
            return Lettering(placed, whole=budget >= 0)
    return Lettering(_cut(placed, box), whole=False)


def _flow(
    speeches: list[Speech], box: Box, size: float, marks: dict[str, float], *, broad: bool
) -> list[Placed]:
    area = box.inset(min(size * 0.45, box.width / 8, box.height / 8))
    placed: list[Placed] = []
    for speech in speeches:
        lines, width, height = _shape(speech, size, area.width, broad=broad)
        across = 0 if speech.style == "caption" else marks.get(speech.speaker.strip().casefold(), 0.9)
        wanted = Box.around(area.at(across, 0), width, height)
        last = placed[-1].box if placed else None
        options = (
            [wanted] if last is None else [wanted, wanted.moved(max(0, last.right + size / 3 - wanted.left))]
        )
        settled = [_settle(option, area, [item.box for item in placed], size) for option in options]
        # Beside the last balloon is best, unless that strays far from the speaker.
        spot = min(settled, key=lambda option: option.top + abs(option.left - settled[0].left) * 0.6)
        placed.append(Placed(speech, lines, size, spot))
    return placed


def _shape(speech: Speech, size: float, room: float, *, broad: bool) -> tuple[list[str], float, float]:
    """The lines, and the width and height of the balloon around them."""
    swell, pad = {"caption": (1, 0.9), "shout": (1.3, 2.2), "thought": (1.25, 1.8), "radio": (1.04, 1.6)}.get(
        speech.style, (1.2, 1.2)
    )
    face, widest = speech.face, max(size, (room - pad * size) / swell)
    length = sum(face.width(word + " ", size) for word in speech.text.split())
    shapely = math.sqrt(length * size * LEADING * (9 if speech.style == "caption" else 6 if broad else 3))
    width = min(widest, max(shapely, face.longest_word(speech.text, size) + 1, size * 5))
    lines = face.wrap(speech.text, size, width) or [""]
    measured = max(face.width(line, size) for line in lines)
    return lines, measured * swell + pad * size, len(lines) * size * LEADING * swell + pad * size * 0.75


def _settle(wanted: Box, area: Box, earlier: list[Box], size: float) -> Box:
    """As high as it can go and still be read after all the earlier ones."""
    spot = wanted.kept_in(area)
    top = area.top
    for other in earlier:
        beside = spot.left >= other.right
        top = max(top, other.top + size * 0.5 if beside else other.bottom + size * 0.3)
    return spot.moved((top - spot.top) * 1j)


def _cut(placed: list[Placed], box: Box) -> list[Placed]:
    """As much as fits, ending in an ellipsis."""
    kept = []
    for item in placed:
        if item.box.bottom <= box.bottom:
            kept.append(item)
            continue
        count = int((box.bottom - item.box.top) / item.box.height * len(item.lines)) - 1
        if count > 0:
            lines = [*item.lines[: count - 1], item.lines[count - 1][:-3] + "..."]
            kept.append(replace(item, lines=lines, box=replace(item.box, bottom=box.bottom - item.size / 3)))
        break
    return kept
