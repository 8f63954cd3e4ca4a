"""A comic page: panels in a grid, with their borders and lettering."""

import math
from dataclasses import dataclass, replace
from random import Random

from msgspec import structs
from PIL import Image, ImageDraw

from media_jobs.backends.orders import PageLayout, PanelLayout, Staging
from media_jobs.backends.sketch.balloons import draw_balloon, write_balloon, write_sfx
from media_jobs.backends.sketch.frame import draw_frame, marks
from media_jobs.backends.sketch.geometry import Box, Size, unit
from media_jobs.backends.sketch.grid import panel_boxes
from media_jobs.backends.sketch.lettering import Lettering, Placed, letter_panel
from media_jobs.backends.sketch.notes import Tag, letter_tags
from media_jobs.backends.sketch.palette import INK, PAPER
from media_jobs.backends.sketch.pen import Pen
from media_jobs.backends.sketch.players import Spot
from media_jobs.backends.sketch.reading import names_a_place
from media_jobs.backends.sketch.take import Sheet, Take
from media_jobs.backends.sketch.vocabulary import MANNERS

_LEGIBLE = 6


@dataclass(frozen=True)
class _Panel:
    layout: PanelLayout
    box: Box
    lettering: Lettering
    #: Relative to the panel.
    spots: list[Spot]
    tags: list[Tag]


def draw_page(layout: PageLayout, size: Size, take: Take) -> Sheet:
    scale = math.sqrt(size[0] * size[1])
    area = Box(0, 0, *size).inset(min(size) * 0.04)
    boxes = (
        panel_boxes(layout.panels, area, scale * 0.014, Random(take.staging_seed)) if layout.panels else []
    )
    page = Image.new("RGB", size, PAPER)
    pen = Pen(size, take.line_seed, nib=scale / 1150)
    type_size = scale / (62 + 1.1 * len(boxes))
    panels, place = [], ""
    for index, (panel, box) in enumerate(zip(layout.panels, boxes, strict=True)):
        take.control.progress(0.8 * index / len(boxes))
        # A script names the place once, and the panels that follow stay there.
        place = panel.staging.description if names_a_place(panel.staging.description) else place
        own = replace(take, staging_seed=take.staging_seed * 100 + index)
        panels.append(_draw_panel(page, panel, box, own, place=place, nib=pen.nib, type_size=type_size))
        pen.outline(box.corners(), INK, 4.2)
    for drawn in panels:
        for item in drawn.lettering.placed:
            draw_balloon(pen, item, _mouth(item, drawn))
    page = pen.image(take.control.check, over=take.trace(page))
    return Sheet(page, _write(page, panels, take, scale))


def _draw_panel(
    page: Image.Image, panel: PanelLayout, box: Box, take: Take, *, place: str, nib: float, type_size: float
) -> _Panel:
    staging, size = _with_speakers(panel), (round(box.width), round(box.height))
    lettering = letter_panel(panel, box, type_size, marks(staging, take, place=place))
    bottom = max((item.box.bottom for item in lettering.placed), default=box.top)
    headroom = min(0.74, max(0, (bottom - box.top + type_size) / box.height - 0.04))
    drawing = draw_frame(staging, size, take, nib=nib, headroom=headroom, place=place, storyboard=False)
    page.paste(drawing.picture, (round(box.left), round(box.top)))
    return _Panel(panel, box, lettering, drawing.spots, drawing.tags)


def _with_speakers(panel: PanelLayout) -> Staging:
    """Those who speak are in the picture, with the first on the left, unless they are only heard."""
    staging = panel.staging
    seen, heard = {}, set()
    for balloon in panel.balloons:
        key = balloon.speaker.strip().casefold()
        if MANNERS.find(balloon.manner).keys() & {"off", "radio"}:
            heard.add(key)
        else:
            seen[key] = balloon.speaker
    for name in staging.characters:
        key = name.strip().casefold()
        if key not in heard or key in staging.description.casefold():
            seen.setdefault(key, name)
    direction = staging.direction or ("right" if len(seen) > 1 else "")
    return structs.replace(staging, characters=tuple(seen.values()), direction=direction)


def _mouth(item: Placed, panel: _Panel) -> complex | None:
    speaker, centre = item.speech.speaker.strip().casefold(), item.box.centre
    if not speaker:
        return None
    for spot in panel.spots:
        if spot.figure.name.casefold() == speaker and item.speech.style != "off":
            head = panel.box.at(0, 0) + spot.head
            return head + unit(centre - head) * min(spot.head_radius * 1.25, abs(centre - head) * 0.4)
    side = panel.box.right if centre.real > panel.box.centre.real else panel.box.left
    return complex(side, min(item.box.bottom + item.size * 1.5, panel.box.bottom))


def _write(page: Image.Image, panels: list[_Panel], take: Take, scale: float) -> list[Box]:
    canvas, boxes, texts = ImageDraw.Draw(page), [], []
    for number, panel in enumerate(panels, 1):
        take.control.check()
        box, placed, whole = panel.box, panel.lettering.placed, panel.lettering.whole
        clear = [item.box for item in placed]
        if panel.layout.sfx.strip():
            clear.append(_sfx_box(panel))
            whole &= write_sfx(page, panel.layout.sfx, clear[-1], scale / 13)
        tags = [replace(tag, at=tag.at + box.at(0, 0)) for tag in panel.tags]
        boxes += clear + letter_tags(page, tags, scale / 105, within=box, avoid=clear)
        for item in placed:
            write_balloon(canvas, item)
        if not whole:
            take.control.warn(f"Panel {number} has more text than fits, so it is cut short. Split the panel.")
        texts += [panel.layout.sfx[:600], *(item.speech.text for item in placed), *(tag.text for tag in tags)]
    if any(item.size < _LEGIBLE for panel in panels for item in panel.lettering.placed):
        take.control.warn("Some lettering is too small to read. Render the page larger, or use fewer words.")
    take.check_fonts(" ".join(texts))
    return boxes


def _sfx_box(panel: _Panel) -> Box:
    """Low down, on the side with fewer figures."""
    box = panel.box
    crowded_left = sum(0.5 - spot.figure.across for spot in panel.spots) > 0
    width, height = box.width * 0.58, box.height * 0.36
    return Box.around(box.at(0.7 if crowded_left else 0.3, 0.77), width, height)
