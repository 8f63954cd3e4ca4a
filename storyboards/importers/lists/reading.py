"""Read a shot list, from the bytes of its file."""

import re
from dataclasses import asdict, replace
from itertools import accumulate

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.elements import excerpt
from storyboards.importers.files import check_size
from storyboards.importers.headings.divisions import division
from storyboards.importers.lists import columns
from storyboards.importers.lists.grouping import Grouper, Listed
from storyboards.importers.lists.guesses import Guesses
from storyboards.importers.lists.rows import RowReader
from storyboards.importers.lists.scenes import Pair, scenes_of
from storyboards.importers.lists.sheets import Sheet, openings, read_delimited
from storyboards.importers.lists.tables import Layout, Table, check_layout
from storyboards.importers.lists.timing import Timing
from storyboards.importers.lists.workbooks import read_workbook
from storyboards.importers.screenplay import Notice, Screenplay, capped
from storyboards.importers.sluglines import is_heading

_SUFFIXES = (".csv", ".tsv", ".tab")
_TITLED = re.compile(r"(?:(?:project|production|film)(?: title| name)?|title)(?:: ?|$)(.*)", re.I)
_GENERIC = re.compile(r"shot ?list(?: template)?|.*:.*", re.I)
_SCENE_FIELD = re.compile(r"(scene)(?: #| no\.?| number)?:? ?(?=\d)", re.I)


def is_list_text(text: str, name: str = "") -> bool:
    """By its name, or by a header that no script would have, with a row under it."""
    if name.lower().endswith(_SUFFIXES):
        return True
    for delimiter, rows in openings(text):
        for row, *below in (rows[at:] for at in range(len(rows)) if delimiter != "|"):
            known = columns.score(row)
            if known > 2 and 2 * known > sum(map(bool, row)) and any(len(each) > 2 for each in below[:3]):
                return True
    return False


def read_workbook_list(data: bytes, *, title: str, layout: Layout) -> Screenplay:
    """`title` is for a list that has none."""
    check_size(len(data))
    return _read(read_workbook(data), [], title, layout)


def read_text_list(
    text: str, warnings: list[Notice], *, lossy: bool, title: str, layout: Layout
) -> Screenplay:
    return replace(_read([read_delimited(text, columns.score)], warnings, title, layout), lossy=lossy)


def _read(sheets: list[Sheet], warnings: list[Notice], title: str, layout: Layout) -> Screenplay:
    check_layout(layout)
    filled = [sheet for sheet in sheets if any(sheet.rows)]
    tables = _tables(filled, layout, warnings)
    title = _title(tables[0]) or title
    if len(title) > limits.LINE_LENGTH:
        raise Invalid(f"The title is longer than the limit of {limits.LINE_LENGTH} characters.")

    guesses, rows, read = Guesses(), list[Pair](), list[Table]()
    for table in tables:
        own = Guesses()
        opening = _opening(table) or (table.sheet.name if tables[1:] else "")
        listed = Grouper(table, own).run(table.read(), opening=opening)
        if _repeats(listed, rows):
            warnings.append(
                table.header_notice("This sheet repeats an earlier one's shots, and was left out.")
            )
            continue
        reader = RowReader(table, Timing(table, [each.line for each in listed], own), own)
        rows += [(each, reader.shot(each.line, each.label)) for each in listed]
        warnings += table.warnings + own.notices()
        read.append(table)
    if not rows:
        raise _refusal(
            "The list has a header, but no shots under it, in the columns that were read.",
            tables[0],
            filled,
        )
    scenes = scenes_of(rows, guesses, title=title)
    return Screenplay(
        title,
        tuple(scenes),
        capped(warnings + guesses.notices()),
        partial=True,
        columns=tuple(column for table in read for column in table.columns),
        sheets=tuple(sheet.name for sheet in filled if sheet.name),
    )


def _tables(sheets: list[Sheet], layout: Layout, warnings: list[Notice]) -> list[Table]:
    """Those of the sheets that hold the list."""
    if not sheets:
        raise Invalid("The list is empty.")
    if layout.sheet and layout.sheet not in (names := [sheet.name for sheet in sheets]):
        choice = f"Choose from: {', '.join(names)}." if any(names) else "A text file has none."
        raise Invalid(f"sheet: there is no sheet {excerpt(layout.sheet)} with anything in it. {choice}")
    wanted = [sheet for sheet in sheets if layout.sheet in ("", sheet.name)]
    offsets = accumulate((len(sheet.rows) for sheet in wanted), initial=0)
    tables = [
        Table(sheet, layout, offset=at, named=len(sheets) > 1)
        for sheet, at in zip(wanted, offsets, strict=False)
    ]
    best = max(
        tables, key=lambda table: (table.is_list, not table.sheet.hidden, bool(table.lines), table.score)
    )
    if strangers := set(layout.columns).difference(*(table.corrected for table in tables)):
        raise _refusal(f"columns: the list has no column {excerpt(min(strangers))}.", best, sheets)
    if not best.is_list:
        raise _refusal(
            "No header was found that names a shot list's columns, such as Shot, Description or Size. "
            "Add one, or say what each column holds with the columns option.",
            best,
            sheets,
        )
    # A cast list or a schedule has a few of the same names.
    kinds = set(best.fields) - {""}
    lists = []
    for table in tables:
        alike = table.is_list and 3 * len(kinds.intersection(table.fields)) >= 2 * len(kinds)
        if table is best or (alike and not table.sheet.hidden):
            lists.append(table)
        else:
            cause = "is hidden" if table.sheet.hidden else "lacks the list's columns"
            warnings.append(table.header_notice(f"This sheet {cause}, and was left out."))
    return lists


def _refusal(message: str, table: Table, sheets: list[Sheet]) -> Invalid:
    """With what the page needs to offer a mapping."""
    found = [asdict(column) for column in table.columns]
    return Invalid(message, columns=found, sheets=[sheet.name for sheet in sheets if sheet.name])


def _title(table: Table) -> str:
    rows = [[" ".join(text.split()) for text in line.texts.values()] for line in table.above]
    for row in rows:
        for cell, beside in zip(row, [*row[1:], ""], strict=True):
            if (found := _TITLED.fullmatch(cell)) and (title := found[1] or beside) and ":" not in title[-1]:
                return title
    lone = (row[0] for row in rows[:2] if len(row) == 1)
    return next((text for text in lone if not _GENERIC.fullmatch(text) and not _names_a_scene(text)), "")


def _opening(table: Table) -> str:
    """A section row that stands above the header."""
    lines = (
        " ".join(" ".join(line.texts.values()).split()) for line in table.above[::-1] if len(line.texts) <= 2
    )
    return next(filter(_names_a_scene, (_SCENE_FIELD.sub(r"\1 ", text, count=1) for text in lines)), "")


def _names_a_scene(text: str) -> bool:
    return len(text) <= limits.LINE_LENGTH and bool(is_heading(text) or division(text))


def _repeats(listed: list[Listed], earlier: list[Pair]) -> bool:
    """As a sheet does that holds another version of the list."""
    labels = {(each.number, each.label) for each, _ in earlier if each.number and each.label}
    texts = {shot.description for _, shot in earlier if shot.description}
    again = sum(
        (each.number, each.label) in labels or each.line.get("description") in texts for each in listed
    )
    return 2 * again > len(listed)
