"""A cover: one picture, under a masthead, a number, a title and an author."""

from random import Random

from msgspec import structs
from PIL import ImageDraw

from media_jobs.backends.orders import CoverLayout
from media_jobs.backends.sketch.display import fit_display
from media_jobs.backends.sketch.frame import draw_frame
from media_jobs.backends.sketch.geometry import Box, Size
from media_jobs.backends.sketch.palette import LAMP, PAPER, RED, Colour
from media_jobs.backends.sketch.take import Sheet, Take

_MASTHEADS: tuple[Colour, ...] = (LAMP, (255, 132, 96), (150, 220, 232), (255, 196, 72))


def draw_cover(layout: CoverLayout, size: Size, take: Take) -> Sheet:
    staging = layout.staging
    if not staging.size:
        staging = structs.replace(staging, size="extreme-wide" if layout.back else "wide")
    art = draw_frame(staging, size, take, headroom=0 if layout.back else 0.16, storyboard=False, footroom=0.1)
    picture = take.trace(art.picture)
    if layout.back:
        return Sheet(picture, [])
    take.control.progress(0.7)
    canvas, short = ImageDraw.Draw(picture), min(size)
    area = Box(0, 0, *size).inset(short * 0.05)
    boxes, texts = [], []

    def write(name: str, text: str, room: Box, type_size: float, colour: Colour, *, hang: float) -> float:
        """Returns the height used. `hang` is 0 to start at the top of the room and 1 to end at its bottom."""
        if not text.strip():
            return 0
        display = fit_display(text, room.width, room.height, type_size)
        boxes.append(display.write(canvas, room.at(0.5, hang) + (0.5 - hang) * display.height * 1j, colour))
        texts.extend(display.lines)
        if not display.whole:
            take.control.warn(f"The cover's {name} is too long to fit, so it is cut short.")
        return display.height

    top = area.top
    if layout.number.strip():
        width = min(area.width, short * (0.07 + 0.03 * len(layout.number)))
        badge = Box(area.left, top - short * 0.015, area.left + width, top + short * 0.06)
        canvas.rectangle((badge.left, badge.top, badge.right, badge.bottom), RED, PAPER, max(1, short // 200))
        write("number", layout.number, badge.inset(short * 0.008), short * 0.05, PAPER, hang=0.5)
        top = badge.bottom
    colour = Random(ascii(layout.masthead)).choice(_MASTHEADS)
    masthead = Box(area.left, top, area.right, top + area.height * 0.21)
    write("masthead", layout.masthead.upper(), masthead, short * 0.22, colour, hang=0)
    credit = Box(area.left, area.bottom - area.height * 0.06, area.right, area.bottom)
    bottom = area.bottom - write("author", layout.author, credit, short * 0.036, PAPER, hang=1) * 1.25
    title = Box(area.left, bottom - area.height * 0.13, area.right, bottom)
    write("title", layout.title, title, short * 0.08, PAPER, hang=1)
    take.check_fonts(" ".join(texts))
    return Sheet(picture, boxes)
