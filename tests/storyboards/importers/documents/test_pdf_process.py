"""PDFium runs in a process of its own, within limits."""

import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers import read_screenplay
from tests.storyboards.importers.documents.scripts import SCRIPT, as_fountain, as_pdf, story


def with_content(packed):
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents[" + b"4 0 R " * 400 + b"]>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length " + str(len(packed)).encode() + b">>stream\n" + packed + b"\n"
        b"endstream endobj\ntrailer<</Root 1 0 R>>"
    )


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(3) as threads:
        read = list(threads.map(read_screenplay, [as_pdf(SCRIPT)] * 3))
    assert [story(each) for each in read] == [story(read_screenplay(as_fountain(SCRIPT)))] * 3


def test_its_refusal_reaches_the_caller():
    with pytest.raises(Invalid, match="damaged or incomplete"):
        read_screenplay(b"%PDF-1.7\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PDF_MEMORY_BYTES", 128 * 2**20)
    with pytest.raises(Invalid, match="128 MB unpacked"):
        read_screenplay(with_content(zlib.compress(b" " * 2**20)))


def test_a_file_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PDF_SECONDS", 0.01)
    with pytest.raises(Invalid, match="takes longer than the limit"):
        read_screenplay(as_pdf(SCRIPT))
