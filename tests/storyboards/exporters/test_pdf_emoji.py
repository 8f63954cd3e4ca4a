import pypdfium2
import pytest

from media_jobs.imaging import fonts
from storyboards.exporters.pdf.document import writing_pdf
from storyboards.exporters.pdf.lettering import Lettering, Style


def printed(line, folder):
    """The line as a PDF gives it back, and the edges of its digits."""
    if fonts.missing(line, bitmaps=True):
        pytest.skip("No installed font has these emoji.")
    with writing_pdf(folder / "line.pdf", title="Line", author="") as document:
        document.add_page()
        Lettering(document, regular=line, bold="").write(line, 20, 40, Style(12))
    with pypdfium2.PdfDocument(folder / "line.pdf") as pdf:
        page = pdf[0].get_textpage()
        digits = [index for index in range(page.count_chars()) if page.get_text_range(index, 1).isdigit()]
        return page.get_text_range(), [edge for index in digits for edge in page.get_charbox(index)]


def test_digits_beside_a_symbol_are_set_like_any_others(tmp_path):
    _, plain = printed("Ann counts 789 loaves.", tmp_path)
    _, beside = printed("Ann counts 789 loaves. 🎬", tmp_path)
    assert (len(beside), beside) == (12, pytest.approx(plain, abs=0.5))


def test_colour_emoji_are_printed(tmp_path):
    text, _ = printed("A 🥖 and a ✅.", tmp_path)
    assert {"🥖", "✅", "?"} & set(text) == {"🥖", "✅"}
