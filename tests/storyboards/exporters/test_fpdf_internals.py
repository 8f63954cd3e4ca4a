"""What `pdf.document` assumes of fpdf2 beyond its documented calls."""

import random

import pypdfium2
from PIL import Image

from storyboards.exporters.pdf.document import Box, writing_pdf
from storyboards.exporters.pdf.lettering import Lettering, Style
from tests.media_jobs.font_folders import require_font_for


def test_pictures_and_the_file_stay_out_of_memory_and_the_pdf_is_whole(tmp_path):
    path = tmp_path / "a.pdf"
    noise = Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000))
    with writing_pdf(path, title="A", author="") as document:
        document.add_page()
        for image in (noise, noise.rotate(90), noise):
            document.picture(image, Box(0, 0, 200, 200), dpi=72, quality=90)
        spooled = [b"\xff\xd8\xff" + rest for rest in document.spool.read_bytes().split(b"\xff\xd8\xff")[1:]]
        held = [value for info in document.image_cache.images.values() for value in info.values()]
        assert not [value for value in held if isinstance(value, bytes | bytearray) and len(value) > 1000]

    assert not isinstance(document.buffer, bytes | bytearray)
    data = path.read_bytes()
    assert [data.count(jpeg) for jpeg in spooled] == [1, 1]
    assert all(f"/Length {len(jpeg)}\n".encode() in data for jpeg in spooled)
    # Readers repair wrong offsets without a word, so one is checked here.
    assert data[int(data.rsplit(b"startxref", 1)[1].split()[0]) :].startswith(b"xref")
    with pypdfium2.PdfDocument(path) as pdf:
        assert [image.get_px_size() for image in pdf[0].get_objects()] == [(200, 200)] * 3


def test_text_set_in_a_cell_starts_where_plain_text_does(tmp_path):
    with writing_pdf(tmp_path / "a.pdf", title="A", author="") as document:
        lettering = Lettering(document, regular="H", bold="")
        for rtl in (False, True):
            document.add_page()
            lettering.write("H", 100, 100, Style(20), rtl=rtl)
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        plain, shaped = ([round(edge, 1) for edge in page.get_textpage().get_charbox(0)] for page in pdf)
    assert plain == shaped


def test_right_to_left_words_keep_their_order_around_a_number(tmp_path):
    require_font_for(line := "a אב 12 גד b")
    with writing_pdf(tmp_path / "a.pdf", title="A", author="") as document:
        document.add_page()
        Lettering(document, regular=line, bold="").write(line, 100, 100, Style(20))
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as pdf:
        text = pdf[0].get_textpage()
        places = sorted(range(text.count_chars()), key=text.get_charbox)
        shown = [text.get_text_range(index, 1) for index in places]
    assert [char for char in shown if char.strip()] == ["a", "ד", "ג", "1", "2", "ב", "א", "b"]
