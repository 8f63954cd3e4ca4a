"""Screenplays that come as laid-out documents: PDF and Word."""

from storyboards.importers.documents.lines import Places
from storyboards.importers.documents.pdf import is_pdf, read_pdf
from storyboards.importers.documents.word import is_word, read_word, word_text
from storyboards.importers.elements import Document
from storyboards.importers.files import check_size

__all__ = ["is_document", "is_pdf", "is_word", "read_document", "word_text"]


def is_document(data: bytes) -> bool:
    return is_pdf(data) or is_word(data)


def read_document(data: bytes) -> tuple[Document, Places]:
    check_size(len(data))
    return read_pdf(data) if is_pdf(data) else read_word(data)
