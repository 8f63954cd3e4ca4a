"""Read a screenplay from a PDF, by where its text stands on the page."""

import json
import re
import subprocess
import sys
import unicodedata

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.documents import extraction
from storyboards.importers.documents.audio_video import columns_named
from storyboards.importers.documents.columns import Typesetting
from storyboards.importers.documents.extraction import Limits, Page, Run
from storyboards.importers.documents.front_matter import without_front_pages
from storyboards.importers.documents.furniture import Row, rows_of, script_rows
from storyboards.importers.documents.layout import read_lines
from storyboards.importers.documents.lines import Line, Places
from storyboards.importers.elements import Document, check_line_count, excerpt
from storyboards.importers.files import clean
from storyboards.importers.screenplay import Notice

_LIGATURE = re.compile("[\ufb00-\ufb06\ufb1d-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]")
# No word is spelt so, but text recognition makes many such of a poor scan.
_GARBLED = re.compile(r"\w[~·]|[~·]\w|[^\W\d][;:!<>{}\[\]\\]+[^\W\d]", re.A)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")


def is_pdf(data: bytes) -> bool:
    return data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"%PDF-")


def read_pdf(data: bytes) -> tuple[Document, Places]:
    return read_pages(_extract(data))


def pdf_limits() -> Limits:
    return Limits(
        limits.PDF_PAGES,
        limits.PDF_PAGE_CHARACTERS,
        limits.PDF_CHARACTERS,
        limits.PDF_MEMORY_BYTES,
        limits.PDF_PAGE_SECONDS,
    )


def read_pages(pages: list[Page]) -> tuple[Document, Places]:
    _tidy(pages)
    check_line_count(sum(len(page.runs) for page in pages))
    _check_legible(pages)
    _check_not_a_table([rows_of(page.runs) for page in pages[:2]])
    sheets, dropped = script_rows(pages)
    typesetting = Typesetting(pages, sheets)
    document, places = Document(), Places()
    paged: list[list[Line]] = []
    index = 1
    for rows in sheets:
        places.starts.append(index)
        paged.append(typesetting.lines(rows, index))
        index += len(paged[-1]) + 1

    for text, number in dropped.items():
        message = f"{excerpt(text)} was taken for a header, footer or watermark, and left out."
        document.warnings.append(Notice(places.starts[number], message))
    for page, start in zip(pages, places.starts, strict=True):
        if page.pictured:
            document.warnings.append(Notice(start, "This page is a picture with no text, and was left out."))
    for page, start in zip(pages, places.starts, strict=True):
        if 2 * sum(run.invisible for run in page.runs) > len(page.runs):
            message = "This is a scan. Its text was recognised by a program, and may have mistakes."
            document.warnings.append(Notice(start, message))
            break
    read_lines(without_front_pages(paged, document), document)
    return document, places


def _extract(data: bytes) -> list[Page]:
    # -P keeps this folder off the path, where its modules could hide the standard library's.
    command = [sys.executable, "-P", extraction.__file__, *map(str, pdf_limits())]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.PDF_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Invalid(f"The PDF takes longer than the limit of {limits.PDF_SECONDS} s to read.") from error
    if done.returncode < 0:
        raise Invalid(
            f"The PDF is damaged, or needs more than the limit of {limits.PDF_MEMORY_BYTES // 2**20} MB "
            f"unpacked, or of {limits.PDF_PAGE_SECONDS} s for a page. Export it again."
        )
    if done.returncode:
        raise RuntimeError(f"Reading a PDF failed:\n{done.stderr.decode(errors='replace')}")
    answer = json.loads(done.stdout)
    if "refusal" in answer:
        raise Invalid(answer["refusal"])
    return [Page(**page | {"runs": [Run(**run) for run in page["runs"]]}) for page in answer["pages"]]


def _tidy(pages: list[Page]) -> None:
    for page in pages:
        for run in page.runs:
            text = _LIGATURE.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), run.text)
            # Some fonts map their hyphen to the soft one.
            run.text = " ".join(clean(text.replace("\xad", "-")).split())
        page.runs = [run for run in page.runs if run.text]
    runs = [run for page in pages for run in page.runs]
    if 2 * sum(bool(_RIGHT_TO_LEFT.search(run.text)) for run in runs) > len(runs):
        for page in pages:
            for run in page.runs:
                run.left, run.right = page.width - run.right, page.width - run.left


def _check_legible(pages: list[Page]) -> None:
    if 2 * sum(page.pictured for page in pages) > len(pages) or not any(page.runs for page in pages):
        raise Invalid(
            "This PDF has no text to read: its pages are blank, or pictures, as in a scan. "
            "Run text recognition (OCR) on it, or ask for the writer's own file."
        )
    sample = "".join(run.text for page in pages[:20] for run in page.runs).replace(" ", "")
    if 2 * sum(unicodedata.category(letter)[0] in "LM" for letter in sample) < len(sample):
        raise Invalid(
            "This PDF's text can't be read, since its font doesn't say which letters it draws. "
            "Export it again, or run text recognition (OCR) on it."
        )
    words = [word for page in pages[:20] for run in page.runs for word in run.text.split()]
    if sum(bool(_GARBLED.search(word)) for word in words) > 50 + len(words) / 25:
        raise Invalid(
            "This PDF's text is garbled, as when a poor scan is put through text recognition (OCR). "
            "Ask for the writer's own file."
        )


def _check_not_a_table(sheets: list[list[Row]]) -> None:
    for number, rows in enumerate(sheets, 1):
        if any(columns_named([run.text for run in row.runs]) for row in rows[:20]):
            raise Invalid(
                f"Page {number}: the rows of an audio and video table can't be told apart in a PDF. "
                "Import the Word file that it was made from."
            )
