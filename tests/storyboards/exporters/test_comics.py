import io
from xml.etree import ElementTree
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image

from media_jobs.common.errors import Invalid
from storyboards.exporters.capture import NothingToExport
from storyboards.exporters.exports import write_comic_pdf
from storyboards.models import Issue, Page, Season
from storyboards.records.creation import create_cover, create_issue, create_page, create_season
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.reading import read_pages
from tests.storyboards.exporters.boards import bookmarks_of, export, give_picture, number_of

SIZE = (40, 60)


@pytest.fixture
def comic(issue):
    """Its pictures are 1 to 4. The first page also has a proof, and the second only a proof."""
    give_picture(create_cover(Issue, issue.pk, side="back").proof_id, 4, SIZE)
    give_picture(create_cover(Issue, issue.pk, side="front").final_id, 1, SIZE, "JPEG")
    first, cut, second = (create_page(issue_id=issue.pk) for _ in range(3))
    give_picture(first.final_id, 2, SIZE)
    give_picture(first.proof_id, 20, SIZE)
    give_picture(second.proof_id, 3, SIZE)
    delete(Page, cut.pk)
    return issue


@pytest.fixture
def season(comic):
    season = create_season(series_id=comic.series_id, title="Tides")
    edit(Issue, comic.pk, {"season": season.pk, "number": 7})
    earlier = create_issue(series_id=comic.series_id, title="Ebb & <Flow>", season=season.pk, number=6)
    give_picture(create_page(issue_id=earlier.pk).proof_id, 11, SIZE)
    create_issue(series_id=comic.series_id, title="Unwritten", season=season.pk)
    give_picture(create_cover(Season, season.pk, side="front").proof_id, 10, SIZE)
    create_cover(Season, season.pk, side="back")
    return season


def unpack(path):
    with ZipFile(path) as archive:
        names = sorted(set(archive.namelist()) - {"ComicInfo.xml"})
        numbers = [number_of(Image.open(io.BytesIO(archive.read(name)))) for name in names]
        return numbers, ElementTree.fromstring(archive.read("ComicInfo.xml"))


def printed(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [number_of(page.render(0.1).to_pil()) for page in pdf]


def test_an_issue_has_its_covers_and_finals_before_proofs(comic, tmp_path):
    assert export(comic, tmp_path / "book.cbz") == export(comic, tmp_path / "book.pdf", "comic-pdf") == []
    numbers, info = unpack(tmp_path / "book.cbz")
    assert numbers == printed(tmp_path / "book.pdf") == [1, 2, 3, 4]
    facts = [info.findtext(name) for name in ("Title", "Series", "Number", "PageCount")]
    assert facts == ["The Crossing", "Night Ferry", "1", "4"]
    assert [page.get("Type") for page in info.iter("Page")] == ["FrontCover", "Story", "Story", "BackCover"]


def test_a_season_binds_its_issues_by_number(season, tmp_path):
    export(season, tmp_path / "book.cbz")
    export(season, tmp_path / "book.pdf", "comic-pdf")
    numbers, info = unpack(tmp_path / "book.cbz")
    assert numbers == printed(tmp_path / "book.pdf") == [10, 11, 1, 2, 3, 4]
    chapters = [("#6 Ebb & <Flow>", 1), ("#7 The Crossing", 2)]
    assert [(title, page) for level, title, page in bookmarks_of(tmp_path / "book.pdf") if not level][
        1:
    ] == chapters
    assert [
        (page.get("Bookmark"), int(page.get("Image"))) for page in info.findall(".//*[@Bookmark]")
    ] == chapters


def test_covers_can_be_left_off_and_paper_chosen(season, tmp_path):
    export(season, tmp_path / "book.pdf", "comic-pdf", covers=False, paper="letter")
    assert printed(tmp_path / "book.pdf") == [11, 2, 3]
    with pypdfium2.PdfDocument(tmp_path / "book.pdf") as pdf:
        assert pdf[0].get_size() == (612, 792)


def test_write_comic_pdf_is_deprecated_and_works(season, tmp_path):
    with pytest.deprecated_call(match="Use export_to_path"):
        assert write_comic_pdf(Season, season.pk, tmp_path / "book.pdf", covers=False) == []
    assert printed(tmp_path / "book.pdf") == [11, 2, 3]


def test_read_pages_is_deprecated_and_works(comic):
    with pytest.deprecated_call(match="Use in_issue"):
        pages = read_pages(comic)
    assert [(page.position, page.live_panels) for page in pages] == [(0, []), (1, [])]


def test_a_page_with_no_take_keeps_its_place(comic, tmp_path):
    create_page(issue_id=comic.pk)
    assert export(comic, tmp_path / "book.cbz")[0].endswith("no take: Page 3.")
    assert len(unpack(tmp_path / "book.cbz")[0]) == 5


def test_an_issue_with_no_pages_is_refused(issue, tmp_path):
    with pytest.raises(NothingToExport):
        export(issue, tmp_path / "book.pdf", "comic-pdf")


def test_a_season_is_no_storyboard(season, tmp_path):
    with pytest.raises(Invalid, match="comic-pdf or cbz"):
        export(season, tmp_path / "board.pdf")
