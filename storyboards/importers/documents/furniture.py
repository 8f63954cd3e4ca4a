"""What a printed page has besides the script: watermarks, headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

from storyboards.importers.documents.extraction import Page, Run
from storyboards.importers.documents.lines import LETTER
from storyboards.importers.documents.page_breaks import is_continued, is_more
from storyboards.importers.sluglines import is_heading

_PAGE_NUMBER = re.compile(
    r"(?:p(?:age|g)?\.? ?)?[-(\[]? ?\d{1,4}[A-Z]{0,2}"
    r"(?:(?:-| ?/ ?| of )\d{1,4}[A-Z]?)? ?[-.)\]]?|[ivx]{1,4}\.?",
    re.I,
)
_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d\d")
_DIGITS = re.compile(r"\d+[A-Z]?\b")
#: The share of a page's height, at its top and at its bottom, in which headers and footers stand.
_EDGE = 0.125


@dataclass
class Row:
    """The runs on one baseline, from left to right."""

    runs: list[Run]

    @property
    def text(self) -> str:
        return " ".join(run.text for run in self.runs)

    @property
    def baseline(self) -> float:
        return self.runs[0].baseline


def rows_of(runs: list[Run]) -> list[Row]:
    rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        if not rows or run.baseline - rows[-1].baseline > run.size * 0.45:
            rows.append(Row([run]))
        # Bold is sometimes made by printing twice.
        elif not any(each.text == run.text and abs(each.left - run.left) < 2 for each in rows[-1].runs[-8:]):
            rows[-1].runs.append(run)
    for row in rows:
        row.runs.sort(key=lambda run: run.left)
    return rows


def script_rows(pages: list[Page]) -> tuple[list[list[Row]], dict[str, int]]:
    """Each page's rows less the furniture, and each kind of wording that went, with its first page."""
    dropped: dict[str, tuple[str, int]] = {}

    def note(text: str, page: int) -> None:
        if any(map(str.isalpha, text)) and not (_PAGE_NUMBER.fullmatch(text) or is_continued(text)):
            dropped.setdefault(_pattern(text), (text, page))

    runs = [run for page in pages for run in page.runs]
    size = median(run.size for run in runs)
    dark = 2 * sum(run.faint for run in runs) < len(runs)
    stamps = _stamps(pages, size)
    sheets = []
    for index, page in enumerate(pages):
        kept: list[Run] = []
        marks: list[Run] = []
        for run in page.runs:
            is_mark = run.aslant or (dark and run.faint) or _spot(run) in stamps
            (marks if is_mark else kept).append(run)
        note(" ".join(dict.fromkeys(run.text for run in marks)), index)
        sheets.append(rows_of(kept))

    margins = _Margins(pages, sheets)
    for index, (page, rows) in enumerate(zip(pages, sheets, strict=True)):
        for end in (0, -1):
            while rows and margins.hold(rows[end], page):
                note(rows.pop(end).text, index)
    return sheets, dict(dropped.values())


def _pattern(text: str) -> str:
    return _DIGITS.sub("#", text).strip("#. ")


def _spot(run: Run) -> tuple[str, int, int]:
    return run.text, round(run.left / LETTER), round(run.baseline / LETTER)


def _stamps(pages: list[Page], size: float) -> set[tuple[str, int, int]]:
    """Watermarks that are neither pale nor aslant: the same words in the same place on nearly every page."""
    spots: Counter[tuple[str, int, int]] = Counter()
    large = set()
    for page in pages:
        inside = [run for run in page.runs if _EDGE < run.baseline / page.height < 1 - _EDGE]
        spots.update({_spot(run) for run in inside})
        large |= {_spot(run) for run in inside if run.size > 1.5 * size}
    repeated = {
        spot for spot, count in spots.items() if count >= max(0.8 * len(pages), 2 if spot in large else 4)
    }
    if 2 * len(repeated) > len(spots):
        return set()  # The pages are copies of one another.
    # A name that also stands at other heights is a cue.
    elsewhere = {spot[:2] for spot in spots.keys() - repeated}
    return {spot for spot in repeated if spot in large or spot[:2] not in elsewhere}


class _Margins:
    """Tells headers and footers by where they stand, and by coming back on page after page."""

    def __init__(self, pages: list[Page], sheets: list[list[Row]]) -> None:
        heights: defaultdict[str, list[int]] = defaultdict(list)
        story = set()
        for page, rows in zip(pages, sheets, strict=True):
            outer = _set_off(rows) + _set_off(rows[::-1])
            for row in rows:
                if not _at_edge(row, page):
                    story.add((_pattern(row.text), round(row.runs[0].left / LETTER)))
                elif any(row is each for each in outer) and not _is_heading(row):
                    heights[_pattern(row.text)].append(round(row.baseline))
        self.story = story
        often = max(2, len(pages) / 4)
        self.repeated = {
            (text, height + offset)
            for text, found in heights.items()
            for height in set(found)
            if sum(abs(each - height) <= 2 for each in found) >= often
            for offset in (-1, 0, 1)
        }

    def hold(self, row: Row, page: Page) -> bool:
        if not _at_edge(row, page) or _is_heading(row) or is_more(row.text):
            return False
        last, pattern = row.runs[-1], _pattern(row.text)
        if _PAGE_NUMBER.fullmatch(row.text) and (last.left > 0.42 * page.width or _at_edge(row, page, 0.075)):
            return True
        # A revised page has a header of its own, which ends with the page's number.
        numbered = _PAGE_NUMBER.fullmatch(last.text) and last.left > 0.7 * page.width
        outermost = _at_edge(row, page, 0.08) or _DATE.search(row.text)
        if numbered and outermost and last.text != row.runs[0].text:
            return True
        is_story = (pattern, round(row.runs[0].left / LETTER)) in self.story
        return (pattern, round(row.baseline)) in self.repeated and not is_story


def _at_edge(row: Row, page: Page, share: float = _EDGE) -> bool:
    return not share < row.baseline / page.height < 1 - share


def _set_off(rows: list[Row]) -> list[Row]:
    """Those of the first three rows that have a space between them and the rest."""
    for count in range(min(3, len(rows)), 0, -1):
        last = rows[count - 1]
        if count == len(rows) or abs(rows[count].baseline - last.baseline) > 1.4 * last.runs[0].size:
            return rows[:count]
    return []


def _is_heading(row: Row) -> bool:
    return is_heading(row.text, set_apart=False)
