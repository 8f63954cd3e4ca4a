"""What a PDF for a client carries: the version's name, the client's, a logo, and review states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from django.utils.dateformat import format as format_date
from PIL import Image

from media_jobs.imaging.typeset import clean
from storyboards.exporters.monitor import Monitor
from storyboards.exporters.pdf.document import Box, Document
from storyboards.exporters.pdf.layout import is_rtl
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pictures import load
from storyboards.exporters.snapshot import Letterhead, Media
from storyboards.rendering.verdicts import State

STATES: dict[str, str] = {
    State.APPROVED: "Approved",
    State.RETAKE: "Retake",
    State.OUTDATED: "Approval outdated",
    State.NONE: "Not reviewed",
}
STALE = "Stale picture"
_LOGO_PIXELS = (1200, 1200)


def day(when: date) -> str:
    return format_date(when, "j F Y")


def names(letterhead: Letterhead) -> list[str]:
    """The version's and the client's, of those that it has."""
    return [name for name in (letterhead.version, letterhead.client and f"For {letterhead.client}") if name]


def write_in_turn(
    lettering: Lettering, parts: Sequence[str], x: float, y: float, style: Style, room: float
) -> None:
    """With dots between. Each is set apart, or a right-to-left name would draw the next one's digits in."""
    pieces = [clean(piece) for part in parts for piece in (" · ", part)][1:]
    wanted = sum(lettering.width(piece, style) for piece in pieces)
    style = replace(style, size=style.size * min(1, room / wanted))
    for piece in pieces:
        lettering.write(piece, x, y, style, rtl=is_rtl(piece))
        x += lettering.width(piece, style)


def load_logo(letterhead: Letterhead, monitor: Monitor) -> Image.Image | None:
    if not letterhead.logo:
        return None
    if not (picture := load(letterhead.logo)):
        monitor.warn("The logo's file is missing or damaged, so it is left out.")
        return None
    picture.image.thumbnail(_LOGO_PIXELS)
    return picture.image


def draw_logo(pdf: Document, logo: Image.Image, box: Box, *, along: float = 0.5) -> None:
    """`along` is 0 to put it at the left of the box, and 1 at the right."""
    fitted = box.fit(logo.width / logo.height)
    placed = Box(box.x + along * (box.width - fitted.width), fitted.y, fitted.width, fitted.height)
    pdf.picture(logo, placed, dpi=600, quality=95)


def tally(pictures: Iterable[Media | None]) -> str:
    """Such as "Approved: 12 · Retake: 3"."""
    shown = [picture for picture in pictures if picture]
    counts = Counter(STATES[picture.review] for picture in shown)
    counts[STALE] = sum(picture.is_stale for picture in shown)
    return " · ".join(f"{name}: {counts[name]:,}" for name in (*STATES.values(), STALE) if counts[name])


def draw_state(pdf: Document, lettering: Lettering, picture: Media, box: Box, size: float) -> None:
    """Tags in the picture's corners. Their words, not their greys, tell them apart."""
    is_approved = picture.review == State.APPROVED
    tags = [(STATES[picture.review], box.y, is_approved)]
    tags += [(STALE, box.bottom - 1.5 * size, False)] if picture.is_stale else []
    for text, top, is_solid in tags:
        is_quiet = text == STATES[State.NONE]
        style = Style(size, bold=not is_quiet, grey=255 if is_solid else 70 if is_quiet else 0)
        width = min(lettering.width(text.upper(), style) + size, box.width)
        pdf.set_fill_color(30 if is_solid else 255)
        pdf.set_draw_color(30)
        pdf.set_line_width(0.6)
        pdf.rect(box.x, top, width, 1.5 * size, "DF")
        lettering.write(text.upper(), box.x + size / 2, top + 1.1 * size, style, room=width - size)
