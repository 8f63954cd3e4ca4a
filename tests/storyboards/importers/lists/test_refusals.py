import io
import sys
import zipfile

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from tests.storyboards.importers.lists.saving import as_xlsx, read

HEADER = "Scene,Shot,Action,Length\n"
ROWS = [("Shot", "Action"), (1, "The wheel turns.")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Item,Description,Cost\n1,Camera hire,400", "No header was found"),
        (HEADER, "no shots under it"),
        (HEADER + '1,A,a,1\n1,B,"Never closed,1\n1,C,c,1', "Row 3: a quotation mark"),
        (HEADER + "1,A,a,4000", "Row 2: the shot is longer"),
        (HEADER + "1,A,a,1\n1," + "9" * 41 + ",a,1", "Row 3: the shot's label is longer"),
        (HEADER + "1,A," + "a" * 100_001, "Row 2: the description is longer"),
        (HEADER + "1,A," + "a" * 200_000, "Row 2: a cell is longer"),
        (HEADER + "1,,a,1\n" * 201, "this scene has 201 shots"),
        (HEADER + ",,a,1\n" * 2001, "has 2,001 shots, and the limit is 2,000"),
        (HEADER + "1,,a,1\n" * 50_000, "limit of 50,000 rows"),
        (HEADER + "a," * 201, "limit of 200 columns"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_text_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ({"columns": {"Lens": "lens"}}, "has no column “Lens”"),
        ({"columns": {"A": "colour"}}, "can't be read as “colour”"),
        ({"sheet": "Two"}, "no sheet “Two”"),
        ({"header": -1}, "give a row's number"),
    ],
)
def test_a_wrong_correction_is_refused(layout, cause):
    with pytest.raises(Invalid, match=cause):
        read(HEADER + "1,A,a,1", **layout)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("A60000", "limit of 50,000 rows"),
        ("ZZ1", "limit of 200 columns"),
        pytest.param(
            "XFD1048576",
            "stray cell",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="No memory limit"),
        ),
    ],
)
def test_a_far_cell_is_refused(cell, cause):
    def add(book):
        book["Sheet1"][cell] = "x"

    with pytest.raises(Invalid, match=cause):
        read(as_xlsx(ROWS, change=add), "a.xlsx")


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LIST_UNPACKED_BYTES", 2**20)
    file = io.BytesIO(as_xlsx(ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 2**20)
    with pytest.raises(Invalid, match="Unpacked, the workbook is larger"):
        read(file.getvalue(), "a.xlsx")


def test_a_workbook_that_is_cut_short_is_refused():
    with pytest.raises(Invalid, match="damaged or incomplete"):
        read(as_xlsx(ROWS)[:2000], "a.xlsx")
