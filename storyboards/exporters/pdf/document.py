"""An fpdf2 document whose pictures wait on disk.

fpdf2 keeps every picture in memory, and then builds the whole file there too. For a feature film in
photographic frames, that is over a gigabyte.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from fpdf import FPDF
from fpdf.output import OutputProducer, PDFXObject
from PIL import Image

from media_jobs.imaging.fonts import Font
from storyboards.exporters.names import one_line


@dataclass(frozen=True)
class Box:
    """In points, from the top left of the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def fit(self, aspect: float) -> "Box":
        """The largest box of that shape in the middle of this one."""
        width = min(self.width, self.height * aspect)
        height = width / aspect
        return Box(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)


class Document(FPDF):
    """`writing_pdf` makes one."""

    def __init__(self, scratch: Path) -> None:
        super().__init__(unit="pt")
        self.scratch = scratch
        self.spool = scratch / "pictures"
        self._families: dict[Font, str] = {}
        self.set_auto_page_break(False)
        self.set_margin(0)
        self.c_margin = 0  # The padding of a cell, which has no setter.
        self.alias_nb_pages(None)  # type: ignore[arg-type]  # Or "{nb}" in a script would become a number.

    def file_id(self) -> str:
        """The default is a hash of the whole file, in memory."""
        return f"<{uuid.uuid4().hex}>" * 2

    def family(self, font: Font) -> str:
        """The name to give `set_font`. The font is added on first use."""
        if font not in self._families:
            path = font.path
            if path is None:
                path = self.scratch / "built-in.ttf"
                path.write_bytes(font.data())
            name = f"font{len(self._families)}"
            self.add_font(name, fname=path, collection_font_number=font.index)
            self._families[font] = name
        return self._families[font]

    def bookmark(self, name: str, *, level: int = 0, y: float = 0) -> None:
        self.set_xy(0, y)
        self.start_section(one_line(name), level)

    def rule(self, left: float, right: float, y: float) -> None:
        self.set_draw_color(190)
        self.set_line_width(0.4)
        self.line(left, y, right, y)

    def frame(self, box: Box) -> None:
        self.set_draw_color(30)
        self.set_line_width(0.6)
        self.rect(box.x, box.y, box.width, box.height)

    def picture(self, image: Image.Image, box: Box, *, dpi: int, quality: int, framed: bool = False) -> None:
        """Show all of the image, as large as fits. Detail beyond `dpi` is dropped."""
        self.jpeg(jpeg_for(image, box, dpi=dpi, quality=quality), box, framed=framed)

    def jpeg(self, data: bytes, box: Box, *, framed: bool = False) -> Box:
        """Show the file as it is, as large as fits, and return where it stands."""
        shown = self.image(BytesIO(data), box.x, box.y, box.width, box.height, keep_aspect_ratio=True)
        box = box.fit(shown.width / shown.height)
        if framed:
            self.frame(box)
        # Private to fpdf2, which has no public way to keep a picture out of memory.
        newest: Any = next(reversed(self.image_cache.images.values()))
        if newest["data"]:  # Otherwise the same picture was there already.
            with self.spool.open("ab") as spool:
                newest["spooled"] = (spool.tell(), spool.write(newest["data"]))
            newest["data"] = b""
        return box


def jpeg_for(image: Image.Image, box: Box, *, dpi: int, quality: int) -> bytes:
    scale = box.fit(image.width / image.height).width / 72 * dpi / image.width
    if scale < 0.8:
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    jpeg = BytesIO()
    # From quality 90, colour keeps its full resolution, for the sake of lettering.
    image.save(jpeg, "JPEG", quality=quality, subsampling=0 if quality >= 90 else 2)
    return jpeg.getvalue()


@contextmanager
def writing_pdf(path: Path, *, title: str, author: str) -> Iterator[Document]:
    with TemporaryDirectory(dir=path.parent) as scratch:
        document = Document(Path(scratch))
        document.set_title(one_line(title))
        document.set_creator("Shotlock")
        if author:
            document.set_author(one_line(author))
        yield document
        with path.open("wb") as file:
            document.output(output_producer_class=partial(_Streamer, file=file))  # type: ignore[call-overload]


class _Sink:
    """Stands in for the producer's bytearray, which it only appends to and measures."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __iadd__(self, data: bytes) -> "_Sink":
        self._file.write(data)
        return self

    def __len__(self) -> int:
        return self._file.tell()


class _Streamer(OutputProducer):
    def __init__(self, document: Document, file: IO[bytes]) -> None:
        super().__init__(document)
        self._spool = document.spool
        # Private to fpdf2, whose `output` builds the whole file in memory even when it is given a path.
        self.buffer = _Sink(file)  # type: ignore[assignment]

    def _add_image(self, info: dict[str, Any]) -> PDFXObject:
        # Private to fpdf2, which has no public hook for a picture's bytes.
        image = super()._add_image(info)
        if "spooled" not in info:  # A colour emoji.
            return image
        start, image.length = info["spooled"]
        image.content_stream = partial(self._read, start, image.length)  # type: ignore[method-assign]
        return image

    def _read(self, start: int, length: int) -> bytes:
        with self._spool.open("rb") as spool:
            spool.seek(start)
            return spool.read(length)
