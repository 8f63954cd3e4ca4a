import pytest

from media_jobs.common.errors import Invalid
from storyboards.importers.documents import pdf
from storyboards.importers.documents.extraction import Refusal, extract


@pytest.fixture(scope="module")
def in_this_process():
    """Saves a process start for each PDF. test_pdf_process.py tests the process."""

    def pages(data):
        try:
            return list(extract(data, pdf.pdf_limits()))
        except Refusal as refusal:
            raise Invalid(str(refusal)) from refusal

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pdf, "_extract", pages)
        yield
