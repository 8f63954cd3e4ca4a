"""A program that takes a PDF on standard input, and prints its text with positions as JSON.

It has a process to itself because PDFium is not thread-safe, can't be interrupted, and inflates a stream
to whatever size it has. It imports nothing of Shotlock's, so that it starts quickly.
"""

import ctypes
import json
import math
import re
import resource
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

# PDFium puts \x02 for a hyphen that ends a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_BOLD = re.compile(rb"bold|black|heavy", re.I)
_PAGES_AT_A_TIME = 25
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


class Limits(NamedTuple):
    pages: int
    page_characters: int
    characters: int
    memory: int
    page_seconds: int


class Refusal(Exception):
    """Its message is for the user."""


@dataclass
class Run:
    """Words that follow one another with single spaces, in points from the top left of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    #: Pale or translucent.
    faint: bool = False
    #: At an angle to the rest of the page.
    aslant: bool = False
    #: Not drawn, as is the text that recognition lays over a scan.
    invisible: bool = False


@dataclass
class Page:
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    #: It has pictures and no text.
    pictured: bool = False


class _Style(NamedTuple):
    degrees: int
    size: float
    bold: bool
    faint: bool
    invisible: bool


def extract(data: bytes, limits: Limits) -> Iterator[Page]:
    try:
        total = 0
        for number, page in enumerate(_pages(data, limits.pages), 1):
            text = page.get_textpage()
            total += (count := text.count_chars())
            if count > limits.page_characters:
                raise Refusal(
                    f"Page {number} has more than the limit of {limits.page_characters:,} characters."
                )
            if total > limits.characters:
                raise Refusal(f"The PDF has more than the limit of {limits.characters:,} characters.")
            yield _page(page, text)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise Refusal(
                "This PDF is locked. Open it with its password, and save a copy without."
            ) from error
        raise Refusal("This PDF is damaged or incomplete. Download or export it again.") from error


def _pages(data: bytes, most: int) -> Iterator[pypdfium2.PdfPage]:
    with pypdfium2.PdfDocument(data) as document:
        count = len(document)
    if count > most:
        raise Refusal(f"The PDF has {count:,} pages, and the limit is {most:,}.")
    # An open document keeps every font that it has loaded, and a recognised scan has new ones on each page.
    for start in range(0, count, _PAGES_AT_A_TIME):
        with pypdfium2.PdfDocument(data) as document:
            for index in range(start, min(start + _PAGES_AT_A_TIME, count)):
                with closing(document[index]) as page:
                    yield page


def _page(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> Page:
    raw = text.raw
    letters = "".join(
        [chr(min(pdfium.FPDFText_GetUnicode(raw, n), 0x10FFFF)) for n in range(text.count_chars())]
    )
    styles: dict[bytes, _Style] = {}
    words = []
    for word in _WORD.finditer(letters):
        drawn_by = bytes(pdfium.FPDFText_GetTextObject(raw, word.start()))
        if drawn_by not in styles:
            styles[drawn_by] = _style(text, word.start())
        words.append((word, styles[drawn_by]))

    # A page may be stored on its side. Most of its text shows which way is up.
    angles = Counter(style.degrees for _, style in words)
    upright = round(max(angles, key=angles.__getitem__, default=0) / 90) * 90
    turn = (-1j) ** (upright // 90)
    left, bottom, right, top = page.get_bbox()
    a, b = complex(left, bottom) * turn, complex(right, top) * turn
    corner = complex(min(a.real, b.real), max(a.imag, b.imag))
    found = Page(abs(a.real - b.real), abs(a.imag - b.imag))

    box, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for word, style in words:
        edges = []
        for index in (word.start(), word.end() - 1):
            pdfium.FPDFText_GetLooseCharBox(raw, index, box)
            edges += [(complex(box.left, box.top) * turn).real, (complex(box.right, box.bottom) * turn).real]
        pdfium.FPDFText_GetCharOrigin(raw, word.start(), x, y)
        run = Run(
            word[0].replace("\x02", "-"),
            left=min(edges) - corner.real,
            right=max(edges) - corner.real,
            baseline=corner.imag - (complex(x.value, y.value) * turn).imag,
            size=style.size,
            bold=style.bold,
            faint=style.faint,
            aslant=abs((style.degrees - upright + 180) % 360 - 180) > 8,
            invisible=style.invisible,
        )
        on_page = run.right > 0 and run.left < found.width and 0 < run.baseline < found.height + run.size
        if on_page and not (found.runs and _extend(found.runs[-1], run)):
            found.runs.append(run)
    found.pictured = not found.runs and any(True for _ in page.get_objects())
    return found


def _style(text: pypdfium2.PdfTextPage, index: int) -> _Style:
    matrix, font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    red, green, blue, alpha = (ctypes.c_uint(value) for value in (0, 0, 0, 255))
    pdfium.FPDFText_GetMatrix(text.raw, index, matrix)
    pdfium.FPDFText_GetFontInfo(text.raw, index, font, len(font), None)
    pdfium.FPDFText_GetFillColor(text.raw, index, red, green, blue, alpha)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text.raw, index))
    ink = (1 - min(red.value, green.value, blue.value) / 255) * alpha.value / 255
    return _Style(
        degrees=round(math.degrees(math.atan2(matrix.b, matrix.a))),
        size=abs(pdfium.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d),
        bold=bool(_BOLD.search(font.value)),
        faint=ink < 0.4,
        invisible=mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
    )


def _extend(run: Run, word: Run) -> bool:
    """Add the word to the run, if it comes next. An asterisk stays apart, since it may mark a revision."""
    gap = max(word.left - run.right, run.left - word.right)
    if (
        abs(run.baseline - word.baseline) > run.size / 4
        or not -run.size / 4 < gap < run.size * 0.9
        or (run.faint, run.aslant) != (word.faint, word.aslant)
        or abs(run.size - word.size) > run.size / 2
        or "*" in (run.text, word.text)
        or word.left < run.left
    ):
        return False
    run.text += f" {word.text}"
    run.right, run.bold = word.right, run.bold and word.bold
    return True


def main() -> None:
    limits = Limits(*map(int, sys.argv[1:]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # macOS doesn't enforce this limit.
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory, limits.memory))
    pages = []
    try:
        # Nothing handles SIGPROF, so it ends the process even while PDFium is running.
        signal.setitimer(signal.ITIMER_PROF, limits.page_seconds)
        for page in extract(sys.stdin.buffer.read(), limits):
            pages.append(json.dumps(page, default=vars))
            signal.setitimer(signal.ITIMER_PROF, limits.page_seconds)
    except Refusal as refusal:
        json.dump({"refusal": str(refusal)}, sys.stdout)
    except MemoryError:
        signal.raise_signal(signal.SIGABRT)  # As PDFium does.
    else:
        sys.stdout.write(f'{{"pages": [{",".join(pages)}]}}')


if __name__ == "__main__":
    main()
