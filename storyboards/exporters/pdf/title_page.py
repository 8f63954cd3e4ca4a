"""The first page of a storyboard: what it is, how long it runs, and when it was printed."""

from django.utils import timezone
from PIL import Image

from storyboards.exporters.pdf.document import Box, Document
from storyboards.exporters.pdf.layout import is_rtl
from storyboards.exporters.pdf.letterhead import day, draw_logo, tally
from storyboards.exporters.pdf.lettering import Lettering, Style
from storyboards.exporters.pictures import load
from storyboards.exporters.snapshot import Board
from storyboards.exporters.timecode import clock, rate_name


def today() -> str:
    return day(timezone.localdate())


def draw_title_page(
    pdf: Document, lettering: Lettering, board: Board, logo: Image.Image | None = None
) -> None:
    measure = 0.72 * pdf.w
    left = (pdf.w - measure) / 2
    y, letterhead = 0.12 * pdf.h, board.letterhead
    if logo:
        draw_logo(pdf, logo, Box(pdf.w / 2 - 80, y - 40, 160, 44))
        y += 12

    def block(text: str, size: float, *, lines: int, bold: bool = False, grey: int = 0) -> None:
        nonlocal y
        while len(wrapped := lettering.wrap(text, Style(size, bold), measure)) > lines and size > 7:
            size *= 0.9
            lines += size < 14
        for line in wrapped:
            y += 1.3 * size
            lettering.write(line, pdf.w / 2, y, Style(size, bold, grey), align="centre", rtl=is_rtl(text))
        y += 0.4 * size if wrapped else 0

    block(
        "STORYBOARD" if board.series == board.title else f"{board.series} · STORYBOARD", 11, lines=1, grey=100
    )
    block(board.title, 32, lines=2, bold=True)
    block(board.author, 13, lines=1, grey=60)
    if letterhead.made_on:
        block(letterhead.version, 15, lines=1, bold=True)
        block(f"Version of {day(letterhead.made_on)}", 9, lines=1, grey=100)
    block(letterhead.client and f"For {letterhead.client}", 13, lines=1)

    foot = 0.84 * pdf.h
    first = next((shot.picture for shot in board.shots if shot.picture), None)
    if first and foot - y > 120 and (picture := load(first)):
        pdf.picture(
            picture.image, Box(left, y + 22, measure, foot - y - 48), dpi=200, quality=85, framed=True
        )

    scenes = f"{len(board.scenes):,}"
    facts = {
        "SCENES": scenes
        if len(board.scenes) == board.scenes_in_issue
        else f"{scenes} of {board.scenes_in_issue:,}",
        "SHOTS": f"{len(board.shots):,}",
        "RUNNING TIME": clock(board.frames / board.rate),
        "FRAME RATE": f"{rate_name(board.rate)} fps",
        "DATE": today(),
    }
    pdf.rule(left, left + measure, foot)
    for index, (name, value) in enumerate(facts.items()):
        x, room = left + measure * (index + 0.5) / len(facts), measure / len(facts)
        lettering.write(name, x, foot + 18, Style(7, grey=100), align="centre")
        lettering.write(value, x, foot + 33, Style(11, bold=True), align="centre", room=room)
    if letterhead.has_review_states:
        states = tally(shot.picture for shot in board.shots)
        lettering.write(states, pdf.w / 2, foot + 56, Style(9), align="centre", room=measure)
